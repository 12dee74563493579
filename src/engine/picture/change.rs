//! The one rule for what may differ between the pictures of two snapshots of a scene.
//!
//! A sequence uses it to skip a frame in which nothing has changed, and a page to draw again only
//! the glass that has moved.

use super::layers::impact;
use crate::engine::scene::Scene;
use crate::engine::sim::{ShardState, Snapshot};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Nothing,
    /// Some shards, bonds, grit, projectiles or impact rings have changed, and nothing else has.
    Glass,
    /// Any part of the picture may differ.
    Anything,
}

impl Change {
    pub fn between(scene: &Scene, before: &Snapshot, after: &Snapshot) -> Self {
        let is_cracking = |snapshot: &Snapshot| snapshot.fracture.is_running(snapshot.time);
        if is_cracking(before)
            || is_cracking(after)
            || before.impacts.len() != after.impacts.len()
            || scene.cell.camera_at(before.time) != scene.cell.camera_at(after.time)
            || scene
                .cell
                .notes
                .iter()
                .any(|note| note.is_due(before.time) != note.is_due(after.time))
        {
            return Self::Anything;
        }
        let is_in_motion = |snapshot: &Snapshot| {
            impact::is_showing(snapshot)
                || snapshot.grit.iter().any(|grain| grain.is_flying(snapshot.time))
                || snapshot.shards.iter().any(|shard| shard.state == ShardState::Falling)
        };
        let counts = |snapshot: &Snapshot| {
            [snapshot.shards.len(), snapshot.bonds.len(), snapshot.grit.len()]
        };
        let is_same = !is_in_motion(before)
            && !is_in_motion(after)
            && counts(before) == counts(after)
            && before.projectiles == after.projectiles
            && before.has_sag_of(after)
            && before.shards.iter().zip(&after.shards).all(|(one, other)| one.looks_like(other));
        if is_same { Self::Nothing } else { Self::Glass }
    }
}
