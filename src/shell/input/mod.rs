//! Opening scene files and their pictures.

mod assets;
mod colour_space;
pub mod examples;
mod fonts;
mod images;
mod loaded;
mod metadata;
mod picture_recipe;
mod scene_text;
mod source;

pub use loaded::loaded_bytes;
pub use source::{Source, scene_of};
