//! Keeping the marks of still things from one frame to the next.
//!
//! Making and cutting marks is most of the cost of a frame, and most of a picture stands still. So
//! a still thing's marks are kept under a hash of all that they were made from. A frame hands on
//! only what it has used, so what has stopped being drawn is forgotten.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::{FixedState, FoldHasher};
use foldhash::{HashMap, HashMapExt};

use super::rank::Rank;
use crate::engine::drawing::{Bundle, Latest};
use crate::engine::picture::camera::Camera;

/// The marks of a cell's still things, each under the hash of its inputs.
#[derive(Default)]
pub struct KeptMarks(HashMap<u64, StillThing>);

/// A still thing has one bundle for each rank that it has marks in.
pub type StillThing = Arc<[(Rank, Arc<Bundle>)]>;

/// The hasher that a still thing feeds with all that its marks depend on.
pub type Inputs = FoldHasher<'static>;

/// One frame's use of a cell's kept marks.
pub struct Keeping<'a> {
    latest: &'a Latest<KeptMarks>,
    /// An earlier frame has kept these.
    known: Arc<KeptMarks>,
    /// This frame will keep these.
    used: KeptMarks,
    /// Every hash starts from the camera's, so nothing is reused once that has moved.
    seed: FixedState,
}

impl<'a> Keeping<'a> {
    pub fn new(latest: &'a Latest<KeptMarks>, camera: &Camera) -> Self {
        let known = latest.get();
        let used = KeptMarks(HashMap::with_capacity(known.0.len()));
        let seed = FixedState::with_seed(FixedState::default().hash_one(camera));
        Self { latest, known, used, seed }
    }

    pub fn hasher(&self) -> Inputs {
        self.seed.build_hasher()
    }

    /// Returns the thing that was kept under `key`, or else the one that `make` makes.
    pub fn fetch(&mut self, key: u64, make: impl FnOnce() -> StillThing) -> &StillThing {
        let thing = self.known.0.get(&key).cloned().unwrap_or_else(make);
        self.used.0.entry(key).or_insert(thing)
    }

    /// Leaves what this frame has used for the next one.
    pub fn finish(self) {
        self.latest.set(Arc::new(self.used));
    }
}
