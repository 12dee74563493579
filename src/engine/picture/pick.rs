//! From a point of the picture to the shard under it.

use glam::DVec2;

use super::camera::Camera;
use crate::engine::geometry::{PanePoint, polygon};
use crate::engine::scene::{Aim, Look, Scene};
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
    let is_plain = scene.cell.style.look == Look::Plain;
    let under = |shard: &Shard| {
        let (placement, outline) = if is_plain {
            (&shard.placement, &shard.face.outline[..])
        } else {
            (&shard.drawn, shard.face.rim())
        };
        // The third coordinate comes out as one over the depth.
        let place = camera.homography(placement).try_inverse()? * pixel.extend(1.0);
        let point: PanePoint = place.truncate() / place.z;
        (place.z > 0.0 && polygon::contains(outline, point)).then(|| {
            // A hit is aimed at the glass as the real look draws it.
            let aimed = if is_plain { snapshot.fracture.bend.apply(point) } else { point };
            let fractions = (aimed / scene.simulation.pane.size()).clamp(DVec2::ZERO, DVec2::ONE);
            let aim = if shard.state.has_left() {
                Aim::Shard(shard.id)
            } else {
                Aim::At(fractions.into())
            };
            (place.z, Pick { shard: shard.id, aim })
        })
    };
    let found = snapshot.shards.iter().filter_map(under);
    found.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, pick)| pick)
}
