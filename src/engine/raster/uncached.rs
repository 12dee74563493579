//! A picture that is painted part by part with no cache: a very large one, or one with nothing
//! still.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::compose::Canvas;
use super::frame::{BAND_ROWS, Band, ContentHash, Frame};
use super::rasterised::rasterise;
use super::sprites::{Sprite, Sprites};
use crate::engine::drawing::colour::Ramp;
use crate::engine::drawing::{Drawing, Mark, Rect};
use crate::engine::units::Size;

/// Each thread rasterises only this many marks at once, so that their sprites are still in the
/// processor's cache when they are laid.
const MARKS_PER_THREAD: usize = 2048;

pub struct UncachedPainter {
    size: Size,
    ramp: Option<Ramp>,
    bands: Vec<Canvas>,
}

impl UncachedPainter {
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
        let at_once = MARKS_PER_THREAD * rayon::current_num_threads();
        for section in &part.sections {
            for marks in section.groups.iter().flat_map(|group| group.marks.chunks(at_once)) {
                self.lay(&Vec::from_iter(marks.iter().map(|mark| (mark, section.bounds))));
            }
        }
    }

    fn lay(&mut self, marks: &[(&Mark, Rect)]) {
        let sprites = rasterise(marks);
        let mut slices = vec![Vec::new(); self.bands.len()];
        for (band, slice) in sprites.iter().flat_map(Sprites::iter).flat_map(Sprite::slices) {
            slices[band].push(slice);
        }
        self.bands.par_iter_mut().zip(slices).for_each(|(band, slices)| band.add(&slices));
    }

    pub fn finish(self) -> Frame {
        let band = |canvas: Canvas| {
            let pixels = canvas.finish();
            Arc::new(Band { key: ContentHash(FixedState::default().hash_one(&pixels)), pixels })
        };
        Frame {
            size: self.size,
            ramp: self.ramp,
            bands: self.bands.into_par_iter().map(band).collect(),
        }
    }
}
