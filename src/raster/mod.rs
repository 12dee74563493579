//! From a [`Drawing`] to pixels.
//!
//! Each mark is rasterised by itself into a sprite, and sprites are laid into bands of rows. Both
//! are known by a hash of what they hold, so a still mark is rasterised once and a band in which
//! nothing moved is shared between frames. No byte depends on what happens to be cached.

mod compose;
mod frame;
mod glyphs;
mod shape;
mod sprite;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use rayon::prelude::*;

pub use frame::Frame;
pub(crate) use frame::{BAND_ROWS, Band, ContentKey, UNUSED_INK};
use sprite::Sprite;

use crate::drawing::Drawing;

/// Holds the still layer: the sprites and bands of the last frame that it painted.
#[derive(Default)]
pub(crate) struct Painter {
    sprites: Cache<Sprite>,
    bands: Cache<Band>,
}

impl Painter {
    pub fn paint(&mut self, drawings: &[&Drawing]) -> Vec<Frame> {
        let marks = |drawing: &'_ &Drawing| -> Vec<_> {
            let groups = drawing.groups.iter().enumerate();
            let marks = groups.flat_map(|(g, group)| {
                group.marks.iter().enumerate().map(move |(m, mark)| (group, mark, (g, m)))
            });
            marks
                .map(|(group, mark, place)| {
                    (ContentKey(FixedState::default().hash_one((group.window, mark))), place)
                })
                .collect()
        };
        let marks: Vec<Vec<_>> = drawings.par_iter().map(marks).collect();
        let (sprites, slots) = self.sprites.fetch(&marks, |frame, &(group, mark)| {
            let group = &drawings[frame].groups[group];
            Sprite::new(&group.marks[mark], group.window)
        });

        let bands = |((drawing, marks), slots): ((&&Drawing, &Vec<_>), &Vec<usize>)| {
            let keyed = marks.iter().zip(slots).map(|(&(key, _), &slot)| (key, &*sprites[slot]));
            sort_into_bands(drawing, keyed)
        };
        let bands: Vec<Vec<_>> = drawings.par_iter().zip(&marks).zip(&slots).map(bands).collect();
        let (bands, slots) = self.bands.fetch(&bands, |frame, (key, index, sprites)| Band {
            key: *key,
            pixels: compose::band(drawings[frame], *index, sprites),
        });

        let frame = |(drawing, slots): (&&Drawing, Vec<usize>)| Frame {
            size: drawing.size,
            ramp: (!drawing.has_images).then_some(drawing.ramp),
            bands: slots.into_iter().map(|slot| Arc::clone(&bands[slot])).collect(),
        };
        drawings.iter().zip(slots).map(frame).collect()
    }
}

/// A band's key, its place from the top, and the sprites that cross it in order.
type BandRecipe<'a> = (ContentKey, usize, Vec<&'a Sprite>);

fn sort_into_bands<'a>(
    drawing: &Drawing,
    sprites: impl Iterator<Item = (ContentKey, &'a Sprite)>,
) -> Vec<(ContentKey, BandRecipe<'a>)> {
    let empty = |index: u32| {
        let mut hasher = FixedState::default().build_hasher();
        (index, drawing.size, drawing.ramp, drawing.has_images).hash(&mut hasher);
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

/// Makes each distinct thing in a batch of frames once, and keeps those of the last frame.
pub(crate) struct Cache<T>(HashMap<ContentKey, Arc<T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Send + Sync> Cache<T> {
    /// Takes each frame's keyed recipes. Returns the distinct things, and each frame's indices into them.
    pub fn fetch<R: Sync>(
        &mut self,
        frames: &[Vec<(ContentKey, R)>],
        make: impl Fn(usize, &R) -> T + Sync,
    ) -> (Vec<Arc<T>>, Vec<Vec<usize>>) {
        let mut slot_of = HashMap::default();
        let mut distinct = Vec::new();
        let mut slots = Vec::with_capacity(frames.len());
        for (frame, recipes) in frames.iter().enumerate() {
            let slot = |(index, (key, _)): (usize, &(ContentKey, R))| {
                *slot_of.entry(*key).or_insert_with(|| {
                    distinct.push((frame, index));
                    distinct.len() - 1
                })
            };
            slots.push(recipes.iter().enumerate().map(slot).collect::<Vec<usize>>());
        }
        let thing = |&(frame, index): &(usize, usize)| {
            let (key, recipe) = &frames[frame][index];
            self.0.get(key).cloned().unwrap_or_else(|| Arc::new(make(frame, recipe)))
        };
        // Costs are uneven, so the pieces are kept small enough for an idle thread to steal.
        let things: Vec<Arc<T>> =
            distinct.par_iter().with_max_len(distinct.len() / 256 + 1).map(thing).collect();
        if let Some((recipes, slots)) = frames.last().zip(slots.last()) {
            self.0 = recipes
                .iter()
                .zip(slots)
                .map(|((key, _), &slot)| (*key, Arc::clone(&things[slot])))
                .collect();
        }
        (things, slots)
    }
}
