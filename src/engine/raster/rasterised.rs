//! The sprites of one part of a frame, which shares those of its still marks with an earlier frame.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::frame::ContentHash;
use super::rasteriser::add_sprites;
use super::sprites::{Sprite, Sprites};
use crate::engine::drawing::{Drawing, Latest, Mark, Rect, Section};

/// Costs are uneven, so the pieces of work are kept small enough for an idle thread to steal.
const MARKS_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct Rasterised {
    /// The keys are in the order that their sprites are laid.
    keys: Vec<ContentHash>,
    /// Each sprite is here as its list, and its place in that.
    sprites: HashMap<ContentHash, (Arc<Sprites>, usize)>,
}

impl Rasterised {
    /// Rasterises the marks that `latest` has no sprites for, and leaves the result there for the
    /// next frame.
    pub fn new(drawing: &Drawing, latest: &Latest<Self>) -> Arc<Self> {
        let known = latest.get();
        let mut keys = Vec::with_capacity(known.keys.len());
        let mut sprites = HashMap::with_capacity(known.sprites.len());
        let mut missing = Vec::new();
        for Section { bounds, groups, .. } in &drawing.sections {
            let hasher = FixedState::with_seed(FixedState::default().hash_one(bounds));
            for mark in groups.iter().flat_map(|group| &group.marks) {
                let key = ContentHash(hasher.hash_one(mark));
                keys.push(key);
                match known.sprites.get(&key) {
                    Some(sprite) => _ = sprites.insert(key, sprite.clone()),
                    None => missing.push((key, (mark, *bounds))),
                }
            }
        }
        // A still sprite keeps its whole list alive, so moving ones get lists of their own.
        missing.sort_by_key(|(_, (mark, _))| mark.is_moving_bundle());
        let (new_keys, marks): (Vec<_>, Vec<_>) = missing.into_iter().unzip();
        for (new_keys, list) in new_keys.chunks(MARKS_AT_ONCE).zip(rasterise(&marks)) {
            let list = Arc::new(list);
            sprites
                .extend((0..).zip(new_keys).map(|(place, &key)| (key, (Arc::clone(&list), place))));
        }
        let new = Arc::new(Self { keys, sprites });
        latest.set(Arc::clone(&new));
        new
    }

    pub fn sprites(&self) -> impl Iterator<Item = (ContentHash, Sprite<'_>)> {
        self.keys.iter().map(|key| {
            let (list, place) = &self.sprites[key];
            (*key, list.get(*place))
        })
    }
}

/// Returns one sprite for each of `marks`, in order, in lists of [`MARKS_AT_ONCE`]. Each mark comes
/// with the rectangle that cuts it off.
pub fn rasterise(marks: &[(&Mark, Rect)]) -> Vec<Sprites> {
    let list = |marks: &[(&Mark, Rect)]| {
        let parts = marks
            .iter()
            .flat_map(|&(mark, clip)| mark.parts().iter().map(move |part| (part, clip)));
        let parts = Vec::from_iter(parts);
        let mut list = Sprites::with_room_for(parts.len());
        add_sprites(&parts, &mut list);
        list.join(marks.iter().map(|(mark, _)| mark.parts().len()));
        list
    };
    marks.par_chunks(MARKS_AT_ONCE).with_max_len(1).map(list).collect()
}
