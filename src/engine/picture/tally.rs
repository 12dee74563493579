//! What has become of a radial pane, as its caption tells it.

use super::bend::Bend;
use crate::engine::scene::Scene;
use crate::engine::sim::{Shard, ShardState, Snapshot};
use crate::engine::units::rounded;

/// Loose glass still looks to be in the frame within this many metres of its place, on the default
/// pane.
const BARELY_MOVED: f64 = 0.06;

#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub(super) shards: usize,
    pub(super) percent_held: f64,
    pub(super) bend: Option<Bend>,
}

impl Tally {
    /// Counts what the picture shows, so glass that has let go is in the frame until it has moved.
    pub fn of(scene: &Scene, snapshot: &Snapshot) -> Self {
        let pane = &scene.simulation.pane;
        let plane = pane.placement();
        let is_in_frame = |shard: &&Shard| match shard.state {
            ShardState::Falling => {
                (shard.centre() - plane.point(shard.face.centroid)).length()
                    < BARELY_MOVED * pane.scale()
            }
            state => !state.has_left(),
        };
        let in_frame: f64 = snapshot.shards.iter().filter(is_in_frame).map(Shard::area).sum();
        let whole: f64 = snapshot.shards.iter().map(Shard::area).sum();
        let percent_held = rounded(100.0 * in_frame / whole.max(f64::MIN_POSITIVE), 1);
        Self { shards: snapshot.shards.len(), percent_held, bend: Bend::of(scene, snapshot) }
    }
}
