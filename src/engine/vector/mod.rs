//! Marks in the terms that SVG, PDF and a browser's canvas share: paint that covers, and flat
//! pictures.

mod elements;
mod flatten;

pub use elements::{Element, LaidPicture, Subpath, Tone, elements, solids};
