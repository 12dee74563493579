//! A picture as a file, to go inside another.

use std::io;

use glam::{DAffine2, DVec2};

use super::jpeg;
use super::png::{Colours, begin};
use crate::engine::drawing::colour::{Rgba, straight};
use crate::engine::drawing::texture::Texture;
use crate::engine::units::Size;

/// A PNG with more bits than this to a pixel is a photograph, which JPEG holds far better.
const PHOTOGRAPH_BITS: usize = 6;
/// A smaller PNG is kept, whatever it shows.
const SMALL_BYTES: usize = 50_000;
/// Texels that are kept around the part that is seen, for filtering.
const FRINGE: f64 = 2.0;

#[derive(Debug, Clone, Copy)]
pub enum Encoding {
    Png,
    Jpeg,
}

pub struct Picture {
    pub bytes: Vec<u8>,
    pub encoding: Encoding,
    pub size: Size,
    /// From its own pixels to fractions of the whole picture that it is a part of.
    pub to_fractions: DAffine2,
}

impl Encoding {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
        }
    }
}

impl Picture {
    /// All of `texture`, made no longer than so many pixels either way.
    pub fn whole(texture: &Texture, longest_side: f64) -> io::Result<Self> {
        let size = DVec2::new(texture.size().width.into(), texture.size().height.into());
        let size = (size * (longest_side / size.max_element()).min(1.0)).round().max(DVec2::ONE);
        Self::new(texture, None, (DVec2::ZERO, DVec2::ONE), size)
    }

    /// The part of `texture` between the fractions `seen`, at a scale at which all of it would be `whole`
    /// pixels. With a `grey`, it is its silhouette.
    pub fn new(
        texture: &Texture,
        grey: Option<u8>,
        seen: (DVec2, DVec2),
        whole: DVec2,
    ) -> io::Result<Self> {
        let lo = (seen.0 * whole - FRINGE).floor().clamp(DVec2::ZERO, whole - 1.0);
        let hi = (seen.1 * whole + FRINGE).ceil().clamp(lo + 1.0, whole);
        let size = Size { width: (hi - lo).x as u32, height: (hi - lo).y as u32 };
        let to_fractions = DAffine2::from_scale(whole.recip()) * DAffine2::from_translation(lo);
        let texels = texture.level(1.0 / whole.element_product()).resample(whole, lo, size);
        let shown = |colour: Rgba| grey.map_or(colour, |grey| [grey, grey, grey, colour[3]]);
        let rgba = Vec::from_iter(texels.into_iter().map(straight).flat_map(shown));

        let mut png = Vec::new();
        let mut writer = begin(&mut png, size, &Colours::Full)?;
        writer.write_image_data(&rgba).and_then(|()| writer.finish())?;
        let is_photograph = png.len() > SMALL_BYTES.max(size.pixels() * PHOTOGRAPH_BITS / 8);
        let (bytes, encoding) = match is_photograph && texture.is_opaque() {
            true => (jpeg::encode(size, &rgba)?, Encoding::Jpeg),
            false => (png, Encoding::Png),
        };
        Ok(Self { bytes, encoding, size, to_fractions })
    }
}
