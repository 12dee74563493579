//! Pixels to a JPEG file's bytes.

use std::io;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use crate::engine::units::Size;

/// The quality is out of 100. Any lower, and thin lines ring.
const QUALITY: u8 = 92;

/// Encodes `rgba`, which must be opaque.
pub fn encode(size: Size, rgba: &[u8]) -> io::Result<Vec<u8>> {
    let rgb = Vec::from_iter(rgba.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, QUALITY)
        .encode(&rgb, size.width, size.height, ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}
