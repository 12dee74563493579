//! Embedding each picture once: the part that is seen, at the size that it is seen.

use std::io;
use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::flatten::FlatPart;
use crate::engine::drawing::colour::straight;
use crate::engine::drawing::texture::Texture;
use crate::engine::geometry::polygon;
use crate::engine::units::Size;
use crate::shell::output::jpeg;
use crate::shell::output::png::{Colours, begin};

/// A shard that flies at the camera must not set the size of the whole: this many pixels of a
/// picture to each of the drawing's are the most.
const MOST_DENSITY: f64 = 2.0;
/// libxml2 refuses an attribute of 10 MB, and base64 adds a third.
const MOST_BYTES: usize = 7_000_000;
/// A PNG with more bits than this to a pixel is a photograph, which JPEG holds far better.
const PHOTOGRAPH_BITS: usize = 6;
/// A smaller PNG is kept, whatever it shows.
const SMALL_BYTES: usize = 50_000;
/// Texels that are kept around the part that is seen, for filtering.
const FRINGE: f64 = 2.0;

#[derive(Debug, Clone, Copy)]
pub struct PictureId(pub usize);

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

#[derive(Default)]
pub struct Gallery(Vec<Exhibit>);

struct Exhibit {
    texture: Arc<Texture>,
    /// Its silhouette in this grey, which shades it.
    grey: Option<u8>,
    /// The corners of what is seen, in fractions.
    seen: (DVec2, DVec2),
    /// The most pixels that its whole width and height are drawn across.
    drawn: DVec2,
}

impl Gallery {
    pub fn show(&mut self, texture: &Arc<Texture>, grey: Option<u8>, part: &FlatPart) -> PictureId {
        let known = self
            .0
            .iter()
            .position(|known| Arc::ptr_eq(&known.texture, texture) && known.grey == grey);
        let index = known.unwrap_or_else(|| {
            let seen = (DVec2::ONE, DVec2::ZERO);
            self.0.push(Exhibit { texture: Arc::clone(texture), grey, seen, drawn: DVec2::ZERO });
            self.0.len() - 1
        });
        let (exhibit, back) = (&mut self.0[index], part.map.inverse());
        let (lo, hi) = polygon::bounds(
            part.outlines.iter().flatten().map(|&point| back.transform_point2(point)),
        );
        exhibit.seen = (exhibit.seen.0.min(lo), exhibit.seen.1.max(hi));
        exhibit.drawn =
            exhibit.drawn.max(DVec2::new(part.map.x_axis.length(), part.map.y_axis.length()));
        PictureId(index)
    }

    /// In order of id.
    pub fn encode(&self, drawing: Size) -> io::Result<Vec<Picture>> {
        self.0
            .iter()
            .map(|exhibit| exhibit.encode(MOST_DENSITY * drawing.pixels() as f64))
            .collect()
    }
}

impl Exhibit {
    fn encode(&self, most_pixels: f64) -> io::Result<Picture> {
        let Size { width, height } = self.texture.size();
        let whole = self.drawn.round().min(DVec2::new(width.into(), height.into()));
        let share = (self.seen.1.min(DVec2::ONE) - self.seen.0.max(DVec2::ZERO)).abs();
        let shrinking = (most_pixels / (whole * share).element_product()).sqrt().min(1.0);
        let picture = self.at((whole * shrinking).round().max(DVec2::ONE))?;
        match picture.bytes.len() > MOST_BYTES {
            true => self.encode(picture.size.pixels() as f64 / 2.0),
            false => Ok(picture),
        }
    }

    /// `whole` is the size that all of it would have.
    fn at(&self, whole: DVec2) -> io::Result<Picture> {
        let lo = (self.seen.0 * whole - FRINGE).floor().clamp(DVec2::ZERO, whole - 1.0);
        let hi = (self.seen.1 * whole + FRINGE).ceil().clamp(lo + 1.0, whole);
        let size = Size { width: (hi - lo).x as u32, height: (hi - lo).y as u32 };
        let to_fractions = DAffine2::from_scale(whole.recip()) * DAffine2::from_translation(lo);
        let texel = |(x, y): (u32, u32)| {
            let place = to_fractions.transform_point2(DVec2::new(x.into(), y.into()) + 0.5);
            let colour = straight(self.texture.sample(place, 1.0 / whole.element_product()));
            self.grey.map_or(colour, |grey| [grey, grey, grey, colour[3]])
        };
        let places = (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y)));
        let rgba = Vec::from_iter(places.flat_map(texel));

        let mut png = Vec::new();
        let mut writer = begin(&mut png, size, &Colours::Full)?;
        writer.write_image_data(&rgba).and_then(|()| writer.finish())?;
        let is_photograph = png.len() > SMALL_BYTES.max(size.pixels() * PHOTOGRAPH_BITS / 8);
        let (bytes, encoding) = match is_photograph && self.texture.is_opaque() {
            true => (jpeg::encode(size, &rgba)?, Encoding::Jpeg),
            false => (png, Encoding::Png),
        };
        Ok(Picture { bytes, encoding, size, to_fractions })
    }
}
