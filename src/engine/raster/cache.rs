//! Keeping what stood still from one batch of frames to the next.

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::frame::ContentHash;

/// Makes each distinct thing in a batch of frames once, and keeps those of the last frame.
pub struct Cache<T>(HashMap<ContentHash, T>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Clone + Send + Sync> Cache<T> {
    /// Takes each frame's keyed recipes. Returns the distinct things, and each frame's indices into
    /// them. `make` is given a recipe and its frame.
    pub fn fetch<R: Sync>(
        &mut self,
        frames: &[Vec<(ContentHash, R)>],
        make: impl Fn(usize, &R) -> T + Sync,
    ) -> (Vec<T>, Vec<Vec<usize>>) {
        let mut slot_of = HashMap::with_capacity(2 * frames.first().map_or(0, Vec::len));
        let mut distinct = Vec::new();
        let mut slots = Vec::with_capacity(frames.len());
        for (frame, recipes) in frames.iter().enumerate() {
            let slot = |(index, (key, _)): (usize, &(ContentHash, R))| {
                *slot_of.entry(*key).or_insert_with(|| {
                    distinct.push((frame, index));
                    distinct.len() - 1
                })
            };
            slots.push(recipes.iter().enumerate().map(slot).collect::<Vec<usize>>());
        }
        let thing = |&(frame, index): &(usize, usize)| {
            let (key, recipe) = &frames[frame][index];
            self.0.get(key).cloned().unwrap_or_else(|| make(frame, recipe))
        };
        // Costs are uneven, so an idle thread may steal any one.
        let things: Vec<T> = distinct.par_iter().with_max_len(1).map(thing).collect();
        if let Some((recipes, slots)) = frames.last().zip(slots.last()) {
            self.0 = recipes
                .iter()
                .zip(slots)
                .map(|((key, _), &slot)| (*key, things[slot].clone()))
                .collect();
        }
        (things, slots)
    }
}
