//! From a [`Drawing`] to pixels.
//!
//! Each mark is rasterised by itself into a *sprite*, and sprites are laid into *bands* of rows.
//!
//! A sequence reuses both. A sprite is kept under a hash of its mark, so a mark that stands still
//! is rasterised once. A band is kept under a hash of the marks in it, so a band in which nothing
//! has moved is shared between frames, and the PNG encoder does not compress it again. Both go by
//! content, so no byte depends on what happens to be kept. Only what one frame used is kept, so
//! memory does not grow with the length of the sequence.

mod cache;
mod compose;
mod fill;
mod frame;
mod glyphs;
mod rasterised;
mod rasteriser;
mod reach;
mod sampling;
mod shape;
mod sprites;
mod uncached;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::quality::FixedState;
use rayon::prelude::*;

pub(crate) use cache::Cache;
pub use frame::Frame;
pub(crate) use frame::{BAND_ROWS, Band, ContentHash, UNUSED_INK, blank_pixels};
pub(crate) use rasterised::Rasterised;
use sprites::{Sprite, SpriteSlice};
pub(crate) use uncached::UncachedPainter;

use crate::engine::drawing::Drawing;

/// Holds the bands of the last frame that it painted.
#[derive(Default)]
pub(crate) struct Painter {
    bands: Cache<Arc<Band>>,
}

impl Painter {
    /// Each of `frames` comes as its parts, from the back. `kind` has the size and the colours of
    /// them all.
    pub fn paint(&mut self, kind: &Drawing, frames: &[Vec<Arc<Rasterised>>]) -> Vec<Frame> {
        let recipes: Vec<Vec<_>> = frames
            .par_iter()
            .map(|parts| band_recipes(kind, parts.iter().flat_map(|part| part.sprites())))
            .collect();
        let (bands, band_slots) = self.bands.fetch(&recipes, |_, (key, index, slices)| {
            Arc::new(Band { key: *key, pixels: compose::band(kind, *index, slices) })
        });
        let frame = |slots: Vec<usize>| Frame {
            size: kind.size,
            ramp: (!kind.is_full_colour).then_some(kind.ramp),
            bands: slots.into_iter().map(|slot| Arc::clone(&bands[slot])).collect(),
        };
        band_slots.into_iter().map(frame).collect()
    }
}

/// A band's key, its place from the top, and what is laid in it, in order.
type BandRecipe<'a> = (ContentHash, usize, Vec<SpriteSlice<'a>>);

fn band_recipes<'a>(
    drawing: &Drawing,
    sprites: impl Iterator<Item = (ContentHash, Sprite<'a>)>,
) -> Vec<(ContentHash, BandRecipe<'a>)> {
    let empty = |index: u32| {
        let mut hasher = FixedState::default().build_hasher();
        (index, drawing.size, drawing.ramp, drawing.is_full_colour).hash(&mut hasher);
        (hasher, Vec::new())
    };
    let mut bands: Vec<_> = (0..drawing.size.height.div_ceil(BAND_ROWS)).map(empty).collect();
    for (key, sprite) in sprites {
        for (band, slice) in sprite.slices() {
            let (hasher, slices) = &mut bands[band];
            key.hash(hasher);
            slices.push(slice);
        }
    }
    let keyed = bands
        .into_iter()
        .enumerate()
        .map(|(index, (hasher, slices))| (ContentHash(hasher.finish()), index, slices));
    keyed.map(|recipe| (recipe.0, recipe)).collect()
}
