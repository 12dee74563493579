//! Keeping what stood still from one batch of frames to the next.

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::frame::ContentKey;

/// Makes each distinct thing in a batch of frames once, and keeps those of the last frame.
pub struct Cache<T>(HashMap<ContentKey, T>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Clone + Send + Sync> Cache<T> {
    /// Takes each frame's keyed recipes. Returns the distinct things, and each frame's indices into them.
    /// `make` is given a few recipes at a time, each with its frame.
    pub fn fetch<R: Sync>(
        &mut self,
        frames: &[Vec<(ContentKey, R)>],
        make: impl Fn(&[(usize, &R)]) -> Vec<T> + Sync,
    ) -> (Vec<T>, Vec<Vec<usize>>) {
        let mut slot_of = HashMap::with_capacity(2 * frames.first().map_or(0, Vec::len));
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
        let some_things = |places: &[(usize, usize)]| {
            let recipes = places.iter().map(|&(frame, index)| (frame, &frames[frame][index]));
            let known = Vec::from_iter(recipes.clone().map(|(_, (key, _))| self.0.get(key)));
            let missing = recipes.zip(&known).filter(|(_, known)| known.is_none());
            let mut made =
                make(&Vec::from_iter(missing.map(|((frame, (_, recipe)), _)| (frame, recipe))))
                    .into_iter();
            Vec::from_iter(
                known.into_iter().filter_map(|known| known.cloned().or_else(|| made.next())),
            )
        };
        // Costs are uneven, so the pieces are kept small enough for an idle thread to steal.
        let pieces: Vec<Vec<T>> = distinct
            .par_chunks(distinct.len() / 256 + 1)
            .with_max_len(1)
            .map(some_things)
            .collect();
        let mut things = Vec::with_capacity(distinct.len());
        pieces.into_iter().for_each(|piece| things.extend(piece));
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
