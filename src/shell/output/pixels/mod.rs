//! Preparing and compressing pixels, for any format that holds some.

pub mod bleed;
pub mod deflate;
pub mod embedded;
pub mod jpeg_encoder;
pub mod packing;
pub mod png_encoder;
