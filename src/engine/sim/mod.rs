//! Both families of glass behind one interface, which steps forward and hands out snapshots.

mod bend;
mod buckets;
mod connected;
mod face;
mod fracture;
mod grain;
mod grid;
mod model;
mod projectile;
mod radial;
mod random;
mod sag;
mod scale;
mod simulation;
mod snapshot;
mod stagger;
mod trail;
mod turn;
mod visible;

pub(crate) use buckets::Buckets;
pub(crate) use connected::Connected;
pub(crate) use face::Frost;
pub(crate) use fracture::{Bond, Crack, CrackGroup, Cut, Seam};
pub(crate) use grain::{Grain, Speck};
pub(crate) use grid::{RebuildErrors, Rebuilt};
#[cfg(any(test, target_family = "wasm"))]
pub(crate) use model::Dents;
pub(crate) use projectile::Projectile;
pub(crate) use radial::{Bars, search_from_frame};
pub(crate) use sag::Sag;
pub use simulation::Simulation;
pub(crate) use simulation::{
    crushed_radius, likely_shards, longest_delay, may_drop_glass, push, stagger,
};
pub(crate) use snapshot::{Event, EventKind, Swing};
pub use snapshot::{Shard, ShardState, Snapshot};
pub(crate) use stagger::Stagger;
pub(crate) use trail::Trail;
pub(crate) use turn::Turn;
pub(crate) use visible::{VisibleCrack, visible_cracks};
