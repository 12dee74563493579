//! From a [`Drawing`] to pixels.
//!
//! Each mark is rasterised by itself into a sprite, and sprites are laid into bands of rows. Both
//! are known by a hash of what they hold, so a still mark is rasterised once and a band in which
//! nothing moved is shared between frames. No byte depends on what happens to be cached.

mod cache;
mod compose;
mod easel;
mod fill;
mod frame;
mod glyphs;
mod rasteriser;
mod reach;
mod runs;
mod sampling;
mod shape;
mod sprite;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::quality::FixedState;
use rayon::prelude::*;

pub(crate) use cache::Cache;
pub(crate) use easel::Easel;
pub use frame::Frame;
pub(crate) use frame::{BAND_ROWS, Band, ContentKey, UNUSED_INK};
use sprite::Sprite;

use crate::engine::drawing::{Drawing, Mark, Rect, Section};

/// Holds the still layer: the sprites and bands of the last frame that it painted.
#[derive(Default)]
pub(crate) struct Painter {
    sprites: Cache<Sprite>,
    bands: Cache<Arc<Band>>,
}

impl Painter {
    pub fn paint(&mut self, drawings: &[&Drawing]) -> Vec<Frame> {
        let marks: Vec<_> = drawings.par_iter().map(|drawing| keyed_marks(drawing)).collect();
        let (sprites, slots) = self.sprites.fetch(&marks, |marks| {
            rasteriser::sprites(&Vec::from_iter(marks.iter().map(|&(_, &mark)| mark)))
        });

        let bands = |((drawing, marks), slots): ((&&Drawing, &Vec<_>), &Vec<usize>)| {
            let keyed = marks.iter().zip(slots).map(|(&(key, _), &slot)| (key, &sprites[slot]));
            sort_into_bands(drawing, keyed)
        };
        let bands: Vec<Vec<_>> = drawings.par_iter().zip(&marks).zip(&slots).map(bands).collect();
        let band = |&(frame, (key, index, sprites)): &(usize, &BandRecipe<'_>)| {
            Arc::new(Band { key: *key, pixels: compose::band(drawings[frame], *index, sprites) })
        };
        let (bands, slots) = self.bands.fetch(&bands, |recipes| recipes.iter().map(band).collect());

        let frame = |(drawing, slots): (&&Drawing, Vec<usize>)| Frame {
            size: drawing.size,
            ramp: (!drawing.is_full_colour).then_some(drawing.ramp),
            bands: slots.into_iter().map(|slot| Arc::clone(&bands[slot])).collect(),
        };
        drawings.iter().zip(slots).map(frame).collect()
    }
}

fn keyed_marks(drawing: &Drawing) -> Vec<(ContentKey, (&Mark, Rect))> {
    let mut keyed = Vec::new();
    for Section { bounds, groups, .. } in &drawing.sections {
        let hasher = FixedState::with_seed(FixedState::default().hash_one(bounds));
        let marks = groups.iter().flat_map(|group| &group.marks);
        keyed.extend(marks.map(|mark| (ContentKey(hasher.hash_one(mark)), (mark, *bounds))));
    }
    keyed
}

/// A band's key, its place from the top, and the sprites that cross it in order.
type BandRecipe<'a> = (ContentKey, usize, Vec<&'a Sprite>);

fn sort_into_bands<'a>(
    drawing: &Drawing,
    sprites: impl Iterator<Item = (ContentKey, &'a Sprite)>,
) -> Vec<(ContentKey, BandRecipe<'a>)> {
    let empty = |index: u32| {
        let mut hasher = FixedState::default().build_hasher();
        (index, drawing.size, drawing.ramp, drawing.is_full_colour).hash(&mut hasher);
        (hasher, Vec::new())
    };
    let mut bands: Vec<_> = (0..drawing.size.height.div_ceil(BAND_ROWS)).map(empty).collect();
    for (key, sprite) in sprites {
        for (hasher, crossing) in bands.get_mut(sprite.bands()).unwrap_or_default() {
            key.hash(hasher);
            crossing.push(sprite);
        }
    }
    let keyed = bands
        .into_iter()
        .enumerate()
        .map(|(index, (hasher, sprites))| (ContentKey(hasher.finish()), index, sprites));
    keyed.map(|recipe| (recipe.0, recipe)).collect()
}
