//! Opening scene files and their pictures.

pub mod examples;
mod images;
mod source;

pub use source::Source;
