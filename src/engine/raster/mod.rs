//! From a [`Drawing`] to pixels.
//!
//! Each mark is rasterised by itself into a *sprite*, and sprites are laid into *bands* of rows.
//!
//! A sequence has two caches. A sprite is kept under a hash of its mark, so a mark that stands still
//! is rasterised once. A band is kept under a hash of the marks in it, so a band in which nothing
//! has moved is shared between frames, and the PNG encoder does not compress it again. The obvious
//! way would be for the simulation to say what has moved, but a mark also changes with the camera,
//! the light and its neighbours, and one missed case would leave a stale picture. Going by content
//! cannot: no byte depends on what happens to be cached. Each cache keeps only what the latest frame
//! used, so neither grows with the length of the sequence.

mod cache;
mod compose;
mod fill;
mod frame;
mod glyphs;
mod rasteriser;
mod reach;
mod sampling;
mod shape;
mod sprite_cache;
mod sprites;
mod uncached;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::quality::FixedState;
use rayon::prelude::*;

pub(crate) use cache::Cache;
pub use frame::Frame;
pub(crate) use frame::{BAND_ROWS, Band, ContentHash, UNUSED_INK, blank_pixels};
use sprite_cache::SpriteCache;
use sprites::{Sprite, SpriteSlice};
pub(crate) use uncached::UncachedPainter;

use crate::engine::drawing::{Drawing, Mark, Rect, Section};

/// Holds the still layer: the sprites and bands of the last frame that it painted.
#[derive(Default)]
pub(crate) struct Painter {
    sprites: SpriteCache,
    bands: Cache<Arc<Band>>,
}

impl Painter {
    pub fn paint(&mut self, drawings: &[&Drawing]) -> Vec<Frame> {
        let marks: Vec<_> = drawings.par_iter().map(|drawing| keyed_marks(drawing)).collect();
        let slots = self.sprites.fetch(&marks);
        let keyed =
            |frame: usize| marks[frame].iter().map(|mark| mark.0).zip(slots[frame].iter().copied());

        let recipes = |(frame, drawing): (usize, &&Drawing)| {
            band_recipes(drawing, keyed(frame).map(|(key, slot)| (key, self.sprites.get(slot))))
        };
        let recipes: Vec<Vec<_>> = drawings.par_iter().enumerate().map(recipes).collect();
        let (bands, band_slots) = self.bands.fetch(&recipes, |frame, (key, index, slices)| {
            Arc::new(Band { key: *key, pixels: compose::band(drawings[frame], *index, slices) })
        });
        if let Some(last) = drawings.len().checked_sub(1) {
            self.sprites.keep(keyed(last));
        }

        let frame = |(drawing, slots): (&&Drawing, Vec<usize>)| Frame {
            size: drawing.size,
            ramp: (!drawing.is_full_colour).then_some(drawing.ramp),
            bands: slots.into_iter().map(|slot| Arc::clone(&bands[slot])).collect(),
        };
        drawings.iter().zip(band_slots).map(frame).collect()
    }
}

fn keyed_marks(drawing: &Drawing) -> Vec<(ContentHash, &Mark, Rect)> {
    let mut keyed = Vec::new();
    for Section { bounds, groups, .. } in &drawing.sections {
        let hasher = FixedState::with_seed(FixedState::default().hash_one(bounds));
        let marks = groups.iter().flat_map(|group| &group.marks);
        keyed.extend(marks.map(|mark| (ContentHash(hasher.hash_one(mark)), mark, *bounds)));
    }
    keyed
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
