//! Both families of glass behind one interface, which steps forward and hands out snapshots.

mod grid;
mod model;
mod radial;
mod random;
mod simulation;
mod snapshot;

pub(crate) use grid::{Figures, Rebuilt};
pub use simulation::Simulation;
pub(crate) use simulation::push;
pub(crate) use snapshot::{Bond, Event, EventKind};
pub use snapshot::{Shard, ShardState, Snapshot};
