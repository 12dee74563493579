//! A picture that is painted part by part with no cache: a very large one, or one with nothing still.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::compose::Canvas;
use super::frame::{BAND_ROWS, Band, ContentKey, Frame};
use super::rasteriser;
use super::sprite::Sprite;
use crate::engine::drawing::Drawing;
use crate::engine::drawing::colour::Ramp;
use crate::engine::units::Size;

const MARKS_AT_ONCE: usize = 128;

pub struct Easel {
    size: Size,
    ramp: Option<Ramp>,
    bands: Vec<Canvas>,
}

impl Easel {
    /// A blank picture of the same kind as `part`.
    pub fn new(part: &Drawing) -> Self {
        let count = part.size.height.div_ceil(BAND_ROWS) as usize;
        Self {
            size: part.size,
            ramp: (!part.is_full_colour).then_some(part.ramp),
            bands: (0..count).map(|index| Canvas::new(part, index)).collect(),
        }
    }

    pub fn add(&mut self, part: &Drawing) {
        for section in &part.sections {
            let marks = section.groups.iter().flat_map(|group| &group.marks);
            let marks = Vec::from_iter(marks.map(|mark| (mark, section.bounds)));
            let sprites: Vec<Sprite> =
                marks.par_chunks(MARKS_AT_ONCE).flat_map_iter(rasteriser::sprites).collect();
            let mut crossing = vec![Vec::new(); self.bands.len()];
            for sprite in &sprites {
                crossing
                    .get_mut(sprite.bands())
                    .unwrap_or_default()
                    .iter_mut()
                    .for_each(|band| band.push(sprite));
            }
            self.bands.par_iter_mut().zip(crossing).for_each(|(band, sprites)| band.add(&sprites));
        }
    }

    pub fn finish(self) -> Frame {
        let band = |canvas: Canvas| {
            let pixels = canvas.finish();
            Arc::new(Band { key: ContentKey(FixedState::default().hash_one(&pixels)), pixels })
        };
        Frame {
            size: self.size,
            ramp: self.ramp,
            bands: self.bands.into_par_iter().map(band).collect(),
        }
    }
}
