//! Whether glass that has no floor to land on has left the picture for good.

use glam::DVec3;

use super::camera::Camera;
use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::scene::Scene;
use crate::engine::sim::Snapshot;

/// Metres that something may yet fall. It is further than any picture reaches.
const FALL: f64 = 1e4;

pub fn has_all_gone(scene: &Scene, snapshot: &Snapshot, camera: &Camera) -> bool {
    let fall = DVec3::NEG_Z
        * if scene.physics.gravity > 0.0 || scene.variant.grid().is_some() { FALL } else { 0.0 };
    let will_show = |(a, b): (WorldPoint, WorldPoint)| {
        camera.segment([a, a + fall]).is_some()
            || !camera.polygon([a, b, b + fall, a + fall].into_iter()).is_empty()
    };
    let mut loose = snapshot.shards.iter().filter(|shard| shard.state.has_left());
    let mut specks = snapshot
        .grit
        .iter()
        .filter(|grain| grain.is_flying(snapshot.time))
        .filter_map(|grain| grain.speck(snapshot.time));
    !loose.any(|shard| polygon::sides(&Vec::from_iter(shard.corners())).any(will_show))
        && !specks.any(|speck| will_show((speck.at, speck.at)))
}
