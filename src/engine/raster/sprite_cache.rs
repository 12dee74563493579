//! The sprites of a batch of frames, of which the last frame's are kept for the next batch.

use foldhash::HashMap;
use rayon::prelude::*;

use super::frame::ContentHash;
use super::rasteriser::add_sprites;
use super::sprites::{Sprite, Sprites};
use crate::engine::drawing::{Mark, Rect};

/// Costs are uneven, so the pieces are kept small enough for an idle thread to steal.
const MARKS_AT_ONCE: usize = 256;

/// A sprite's place in a [`SpriteCache`].
#[derive(Clone, Copy)]
pub struct Slot(u32);

#[derive(Default)]
pub struct SpriteCache {
    slots: HashMap<ContentHash, Slot>,
    /// These are the sprites of the last batch's last frame, which have the first slots.
    kept: Sprites,
    /// The rest, [`MARKS_AT_ONCE`] to a list.
    made: Vec<Sprites>,
    /// The room that `kept` had before.
    spare: Sprites,
}

impl SpriteCache {
    /// Rasterises the marks that it lacks. Each comes with its key and the rectangle that cuts it off.
    pub fn fetch(&mut self, frames: &[Vec<(ContentHash, &Mark, Rect)>]) -> Vec<Vec<Slot>> {
        let mut missing = Vec::new();
        let mut slot = |&(key, mark, clip)| {
            *self.slots.entry(key).or_insert_with(|| {
                missing.push((mark, clip));
                Slot((self.kept.len() + missing.len() - 1) as u32)
            })
        };
        let slots = frames.iter().map(|marks| marks.iter().map(&mut slot).collect()).collect();
        rasterise(&missing, &mut self.made);
        slots
    }

    #[inline]
    pub fn get(&self, Slot(slot): Slot) -> Sprite<'_> {
        match (slot as usize).checked_sub(self.kept.len()) {
            Some(index) => self.made[index / MARKS_AT_ONCE].get(index % MARKS_AT_ONCE),
            None => self.kept.get(slot as usize),
        }
    }

    /// Forgets all others. It must be called between one `fetch` and the next.
    pub fn keep(&mut self, sprites: impl Iterator<Item = (ContentHash, Slot)>) {
        if self.made.is_empty() {
            return;
        }
        let mut kept = std::mem::take(&mut self.spare);
        kept.clear();
        self.slots.clear();
        for (key, slot) in sprites {
            self.slots.insert(key, Slot(kept.len() as u32));
            kept.push(self.get(slot));
        }
        self.spare = std::mem::replace(&mut self.kept, kept);
    }
}

/// Fills `lists` with the sprites of `marks`, in order.
pub fn rasterise(marks: &[(&Mark, Rect)], lists: &mut Vec<Sprites>) {
    lists.resize_with(marks.len().div_ceil(MARKS_AT_ONCE), Sprites::default);
    marks.par_chunks(MARKS_AT_ONCE).zip(lists).with_max_len(1).for_each(|(marks, list)| {
        list.clear();
        add_sprites(marks, list);
    });
}
