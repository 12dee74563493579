//! Opening scene files and their pictures.

mod assets;
pub mod examples;
mod images;
mod source;

pub use assets::FILE_KEYS;
pub use source::Source;
