//! How far the shard of a hinge's figure has come, which its picture and its caption both show.

use super::camera::along_hinge::holder_at;
use crate::engine::scene::Scene;
use crate::engine::sim::Snapshot;
use crate::engine::units::Seconds;

/// A snap takes no time, so it is shown for this long.
const SNAP_SHOWN: Seconds = Seconds(0.02);
/// A shard that is bent by fewer radians stands straight.
const LEAST_BEND: f64 = 0.5_f64.to_radians();

/// Its angles are in radians, toward the front of the shard's holder.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bend {
    Straight,
    Bent(f64),
    Snapping(f64),
    Fallen { with_holder: bool },
}

impl Bend {
    /// Returns `None` unless the scene is of one hinge, and its shard has come into being.
    pub fn of(scene: &Scene, snapshot: &Snapshot) -> Option<Self> {
        let story = scene.lone_hinge()?;
        let shard = snapshot.pieces_of(story.shard).next()?;
        let angle = shard.bend_from(&holder_at(story, scene, snapshot), &story.axis);
        Some(match story.parting.filter(|parting| snapshot.time.has_reached(parting.time)) {
            Some(parting) if parting.is_snap && snapshot.time < parting.time + SNAP_SHOWN => {
                Self::Snapping(angle)
            }
            Some(_) => {
                let holder = story.holder.and_then(|id| snapshot.pieces_of(id).next());
                Self::Fallen { with_holder: holder.is_some_and(|holder| holder.state.has_left()) }
            }
            None if angle.abs() < LEAST_BEND => Self::Straight,
            None => Self::Bent(angle),
        })
    }
}
