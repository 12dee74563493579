//! Embedding each picture once: the part that is seen, at the size that it is seen.

use std::io;
use std::sync::Arc;

use glam::DVec2;

use crate::engine::drawing::texture::Texture;
use crate::engine::geometry::polygon;
use crate::engine::units::Size;
use crate::engine::vector::LaidPicture;
use crate::shell::output::pixels::embedded::{Picture, SeenPart};

/// A shard that flies at the camera must not set the size of the whole: this many pixels of a
/// picture to each of the drawing's are the most.
const MOST_DENSITY: f64 = 2.0;
/// libxml2 refuses an attribute of 10 MB, and base64 adds a third.
const MOST_BYTES: usize = 7_000_000;
pub struct EmbeddedPictures {
    uses: Vec<PictureUse>,
    /// There is one for each of `uses`, in the same order.
    pub files: Vec<Picture>,
}

struct PictureUse {
    texture: Arc<Texture>,
    /// With a grey, only the picture's silhouette is drawn, in that grey, to shade it.
    grey: Option<u8>,
    seen: Vec<SeenPart>,
    /// The most pixels that its whole width and height are drawn across.
    drawn: DVec2,
}

impl EmbeddedPictures {
    pub fn new<'a>(
        all: impl Iterator<Item = &'a LaidPicture<'a>>,
        drawing: Size,
    ) -> io::Result<Self> {
        let mut pictures = Self { uses: Vec::new(), files: Vec::new() };
        for laid in all {
            let index = pictures.index_of(laid);
            if index == pictures.uses.len() {
                pictures.uses.push(PictureUse {
                    texture: Arc::clone(laid.texture),
                    grey: laid.grey,
                    seen: Vec::new(),
                    drawn: DVec2::ZERO,
                });
            }
            pictures.uses[index].include(laid);
        }
        let files =
            pictures.uses.iter().map(|usage| usage.encode(MOST_DENSITY * drawing.pixels() as f64));
        Ok(Self { files: files.collect::<io::Result<_>>()?, ..pictures })
    }

    /// Returns the index of the file that holds `laid`. For a picture that is not here yet, that is
    /// the next free index.
    pub fn index_of(&self, laid: &LaidPicture<'_>) -> usize {
        self.uses
            .iter()
            .take_while(|known| {
                !(Arc::ptr_eq(&known.texture, laid.texture) && known.grey == laid.grey)
            })
            .count()
    }
}

impl PictureUse {
    fn include(&mut self, LaidPicture { clip, map, .. }: &LaidPicture<'_>) {
        let to_fractions = map.inverse();
        for outline in clip {
            let corners = outline.points.iter().map(|corner| corner.as_dvec2());
            self.seen.push(corners.map(|corner| to_fractions.transform_point2(corner)).collect());
        }
        self.drawn = self.drawn.max(DVec2::new(map.x_axis.length(), map.y_axis.length()));
    }

    fn encode(&self, most_pixels: f64) -> io::Result<Picture> {
        let whole = self.drawn.round().min(self.texture.size().vector());
        let (lo, hi) = polygon::bounds(self.seen.iter().flatten().copied());
        let share = (hi.min(DVec2::ONE) - lo.max(DVec2::ZERO)).abs();
        let shrinking = (most_pixels / (whole * share).element_product()).sqrt().min(1.0);
        let picture = Picture::of_parts(
            &self.texture,
            self.grey,
            &self.seen,
            (whole * shrinking).round().max(DVec2::ONE),
        )?;
        if picture.bytes.len() > MOST_BYTES {
            self.encode(picture.size.pixels() as f64 / 2.0)
        } else {
            Ok(picture)
        }
    }
}
