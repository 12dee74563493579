//! A picture as a file, to go inside another. It holds nothing of the original that is not seen.

use std::io;

use glam::{DAffine2, DVec2};
use tiny_skia::{FillRule, LineJoin, Mask, PathBuilder, Stroke, Transform};

use super::bleed::{bleed, bleed_under_clear};
use super::jpeg_encoder;
use super::png_encoder::{Colours, begin};
use crate::engine::drawing::colour::{Rgba, straight};
use crate::engine::drawing::texture::Texture;
use crate::engine::geometry::polygon;
use crate::engine::units::Size;

/// A PNG with more bits than this to a pixel is a photograph, which JPEG holds far better.
const PHOTOGRAPH_BITS: usize = 6;
/// A smaller PNG is kept, whatever it shows.
const SMALL_BYTES: usize = 50_000;
/// This many pixels are kept around the part that is seen, since filtering reads them.
const FRINGE: f64 = 1.0;
/// Edge colours are carried this many pixels further, which is enough for a texture seen from afar.
const BLEED: usize = 16;

#[derive(Debug, Clone, Copy)]
pub enum Encoding {
    Png,
    Jpeg,
}

impl Encoding {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
        }
    }
}

/// A polygon on a picture, in fractions of its width and height from its top left.
pub type SeenPart = Vec<DVec2>;

pub struct Picture {
    pub bytes: Vec<u8>,
    pub encoding: Encoding,
    pub size: Size,
    /// It takes its own pixels to fractions of the whole picture that it is a part of.
    pub to_fractions: DAffine2,
}

impl Picture {
    /// A picture with the proportions of `texture`, no longer than `longest_side` pixels either
    /// way, that is blank outside `seen`.
    pub fn masked(texture: &Texture, seen: &[DVec2], longest_side: f64) -> io::Result<Self> {
        let whole = shrunk(texture, DVec2::ONE, longest_side);
        let mut cutout = Cutout::new(texture, whole, DVec2::ZERO, whole);
        cutout.blank_outside(&[seen.into()]);
        cutout.encode()
    }

    /// The largest part from the middle of `texture` that has the proportions of `shape`.
    pub fn cropped_to(texture: &Texture, shape: DVec2, longest_side: f64) -> io::Result<Self> {
        let own = texture.size().vector();
        let share = shape / own / (shape / own).max_element();
        let whole = shrunk(texture, share, longest_side);
        let kept = (whole * share).round().max(DVec2::ONE);
        let corner = ((whole - kept) / 2.0).round();
        Cutout::new(texture, whole, corner, corner + kept).encode()
    }

    /// Keeps just the parts of `texture` that are `seen`, at a scale at which all of it would be
    /// `whole` pixels. With a `grey`, it is their silhouette.
    pub fn of_parts(
        texture: &Texture,
        grey: Option<u8>,
        seen: &[SeenPart],
        whole: DVec2,
    ) -> io::Result<Self> {
        let (lo, hi) = polygon::bounds(seen.iter().flatten().copied());
        let lo = (lo * whole - FRINGE).floor().max(DVec2::ZERO).min(whole - 1.0);
        let hi = (hi * whole + FRINGE).ceil().max(lo + 1.0).min(whole);
        let mut cutout = Cutout::new(texture, whole, lo, hi);
        if let Some(grey) = grey {
            cutout.pixels.iter_mut().for_each(|pixel| *pixel = [grey, grey, grey, pixel[3]]);
        }
        cutout.blank_outside(seen);
        cutout.encode()
    }
}

/// The size of all of `texture`, once that `share` of it is no longer than `longest_side`.
fn shrunk(texture: &Texture, share: DVec2, longest_side: f64) -> DVec2 {
    let size = texture.size().vector();
    (size * (longest_side / (size * share).max_element()).min(1.0)).round().max(DVec2::ONE)
}

/// A rectangle of a picture, with straight alpha.
struct Cutout {
    pixels: Vec<Rgba>,
    size: Size,
    to_fractions: DAffine2,
    is_opaque: bool,
}

impl Cutout {
    /// The pixels from `lo` to `hi`, were the picture `whole` pixels across and down.
    fn new(texture: &Texture, whole: DVec2, lo: DVec2, hi: DVec2) -> Self {
        let size = Size { width: (hi - lo).x as u32, height: (hi - lo).y as u32 };
        let texels = texture.level(1.0 / whole.element_product()).resample(whole, lo, size);
        Self {
            pixels: texels.into_iter().map(straight).collect(),
            size,
            to_fractions: DAffine2::from_scale(whole.recip()) * DAffine2::from_translation(lo),
            is_opaque: texture.is_opaque(),
        }
    }

    /// What is not seen is painted over with the edge of what is, and beyond that with one colour.
    fn blank_outside(&mut self, seen: &[SeenPart]) {
        let is_seen = self.coverage(seen);
        let shown = self.pixels.iter().zip(&is_seen).filter(|(_, is_seen)| **is_seen);
        let [r, g, b] = mean_colour(shown.map(|(pixel, _)| pixel));
        for (pixel, is_seen) in self.pixels.iter_mut().zip(&is_seen) {
            if !is_seen {
                *pixel = [r, g, b, if self.is_opaque { 255 } else { 0 }];
            }
        }
        bleed(&mut self.pixels, self.size, is_seen, BLEED);
    }

    /// For each pixel, whether it is in one of `parts` or its fringe.
    fn coverage(&self, parts: &[SeenPart]) -> Vec<bool> {
        let Some(mut mask) = Mask::new(self.size.width, self.size.height) else {
            return Vec::new();
        };
        let to_pixels = self.to_fractions.inverse();
        let fringe =
            Stroke { width: FRINGE as f32, line_join: LineJoin::Round, ..Stroke::default() };
        for part in parts {
            let mut outline = PathBuilder::new();
            for (index, corner) in part.iter().enumerate() {
                // tiny-skia cannot take a point that is very far away.
                let corner = corner.max(DVec2::splat(-1.0)).min(DVec2::splat(2.0));
                let corner = to_pixels.transform_point2(corner).as_vec2();
                if index == 0 {
                    outline.move_to(corner.x, corner.y);
                } else {
                    outline.line_to(corner.x, corner.y);
                }
            }
            outline.close();
            let Some(outline) = outline.finish() else { continue };
            for path in outline.stroke(&fringe, 1.0).iter().chain([&outline]) {
                mask.fill_path(path, FillRule::Winding, true, Transform::identity());
            }
        }
        mask.data().iter().map(|&coverage| coverage > 0).collect()
    }

    fn encode(mut self) -> io::Result<Picture> {
        let Self { size, to_fractions, is_opaque, .. } = self;
        if !is_opaque {
            let [r, g, b] = mean_colour(self.pixels.iter());
            for pixel in self.pixels.iter_mut().filter(|pixel| pixel[3] == 0) {
                *pixel = [r, g, b, 0];
            }
            bleed_under_clear(&mut self.pixels, size, BLEED);
        }
        let rgba = self.pixels.as_flattened();
        let mut png = Vec::new();
        let mut writer = begin(&mut png, size, &Colours::Full)?;
        writer.write_image_data(rgba).and_then(|()| writer.finish())?;
        let is_photograph = png.len() > SMALL_BYTES.max(size.pixels() * PHOTOGRAPH_BITS / 8);
        if is_photograph && is_opaque {
            let bytes = jpeg_encoder::encode(size, rgba)?;
            return Ok(Picture { bytes, encoding: Encoding::Jpeg, size, to_fractions });
        }
        Ok(Picture { bytes: png, encoding: Encoding::Png, size, to_fractions })
    }
}

/// Each pixel counts by its alpha.
fn mean_colour<'a>(pixels: impl Iterator<Item = &'a Rgba>) -> [u8; 3] {
    let mut sums = [0_u64; 3];
    let mut weight = 0;
    for pixel in pixels {
        let alpha = u64::from(pixel[3]);
        weight += alpha;
        for (sum, &level) in sums.iter_mut().zip(pixel) {
            *sum += alpha * u64::from(level);
        }
    }
    sums.map(|sum| (sum / weight.max(1)) as u8)
}
