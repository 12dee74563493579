//! From a point of the picture to the shard under it.

use glam::DVec2;

use super::camera::Camera;
use crate::engine::geometry::{PanePoint, polygon};
use crate::engine::scene::{Aim, Scene};
use crate::engine::sim::{Shard, Snapshot};
use crate::engine::units::ShardId;

/// The glass at a point of a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The nearest shard there.
    pub shard: ShardId,
    /// Strikes it: at that very point while it is in the frame, and in its middle once it has left.
    pub aim: Aim,
}

pub fn pick(scene: &Scene, snapshot: &Snapshot, camera: &Camera, pixel: DVec2) -> Option<Pick> {
    let under = |shard: &Shard| {
        // The third coordinate comes out as one over the depth.
        let place = camera.homography(&shard.placement).try_inverse()? * pixel.extend(1.0);
        let point: PanePoint = place.truncate() / place.z;
        let is_inside = polygon::sides(&shard.face.outline).all(|(a, b)| {
            (b - a).perp_dot(point - a) * (b - a).perp_dot(shard.face.centroid - a) >= 0.0
        });
        let aim = match shard.state.has_left() {
            true => Aim::Shard(shard.id),
            false => Aim::At((point / scene.pane.size()).clamp(DVec2::ZERO, DVec2::ONE).into()),
        };
        (place.z > 0.0 && is_inside).then_some((place.z, Pick { shard: shard.id, aim }))
    };
    let found = snapshot.shards.iter().filter_map(under);
    found.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, pick)| pick)
}
