//! Embedding each picture once: the part that is seen, at the size that it is seen.

use std::io;
use std::sync::Arc;

use glam::DVec2;

use super::flatten::FlatPart;
use crate::engine::drawing::texture::Texture;
use crate::engine::geometry::polygon;
use crate::engine::units::Size;
use crate::shell::output::embedded::Picture;

/// A shard that flies at the camera must not set the size of the whole: this many pixels of a
/// picture to each of the drawing's are the most.
const MOST_DENSITY: f64 = 2.0;
/// libxml2 refuses an attribute of 10 MB, and base64 adds a third.
const MOST_BYTES: usize = 7_000_000;
#[derive(Debug, Clone, Copy)]
pub struct PictureId(pub usize);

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
        let picture = Picture::new(
            &self.texture,
            self.grey,
            self.seen,
            (whole * shrinking).round().max(DVec2::ONE),
        )?;
        match picture.bytes.len() > MOST_BYTES {
            true => self.encode(picture.size.pixels() as f64 / 2.0),
            false => Ok(picture),
        }
    }
}
