//! JPEG stills.

use std::io;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use super::sink::{self, FrameData, Sink};
use super::staged::Staged;
use super::target::Target;
use crate::engine::error::Result;
use crate::engine::units::Size;

/// Out of 100. Any lower, and thin lines ring.
const QUALITY: u8 = 92;

pub struct Jpeg(Staged);

impl Jpeg {
    pub fn create(target: &Target) -> Result<Self> {
        Staged::create(target).map(Self)
    }
}

impl Sink for Jpeg {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for (_, frame) in sink::frames(batch) {
            let bytes = encode(frame.size, &frame.to_rgba());
            self.0.write(&bytes.map_err(|cause| self.0.target.error(cause))?)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        self.0.commit()
    }
}

/// `rgba` is opaque.
pub fn encode(size: Size, rgba: &[u8]) -> io::Result<Vec<u8>> {
    let rgb = Vec::from_iter(rgba.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, QUALITY)
        .encode(&rgb, size.width, size.height, ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}
