//! What is asked of a simulation, and what it answers.

use std::sync::Arc;

use crate::engine::scene::{NamedTimes, Scene, When};
use crate::engine::sim::{Event, Snapshot, Turn};
use crate::engine::units::Seconds;

/// A scene, and one moment of it.
#[derive(Clone)]
pub struct Wanted {
    pub scene: Arc<Scene>,
    pub when: When,
}

impl Wanted {
    /// Whether one outcome serves both, once it has been turned to the yaw of each.
    pub(super) fn has_same_outcome(&self, other: &Self) -> bool {
        let (a, b) = (&self.scene, &other.scene);
        self.when == other.when
            && self.can_follow(other)
            && (self.when != When::End || end_together(a, b))
    }

    /// Whether one simulation can go on to it from `other`.
    pub(super) fn can_follow(&self, other: &Self) -> bool {
        // With no floor, the end is found by watching the glass leave the picture, from the start.
        let is_watched =
            |wanted: &Self| wanted.when == When::End && !wanted.scene.simulation.physics.floor;
        if is_watched(self) || is_watched(other) {
            return Arc::ptr_eq(&self.scene, &other.scene) && self.when == other.when;
        }
        self.scene.simulation.is_same_break(&other.scene.simulation)
    }

    /// Returns `None` for an end that only a simulation can find.
    pub(super) fn known_time(&self) -> Option<Seconds> {
        self.when.time(NamedTimes {
            hit: self.scene.simulation.first_cracked(),
            end: self.scene.cell.end,
        })
    }
}

/// Whether two scenes with one simulation are sure to end at the same time.
fn end_together(a: &Scene, b: &Scene) -> bool {
    a.cell.end == b.cell.end
        && a.cell.camera_moves.still_since() == b.cell.camera_moves.still_since()
        // A projectile is waited for while it is in the picture.
        && a.simulation.pane.attitude == b.simulation.pane.attitude
        && a.shows_projectiles() == b.shows_projectiles()
        && a.cell.camera_path().eq(b.cell.camera_path())
}

/// What a simulation has come to at one moment.
#[derive(Clone)]
pub struct Outcome {
    pub snapshot: Snapshot,
    /// These have happened since the frame before, or since the start where there is none.
    pub events: Arc<[Event]>,
    pub warnings: Vec<String>,
}

impl Outcome {
    /// Takes an outcome that was simulated with no yaw to the yaw of `scene`.
    pub(super) fn turned_for(self: &Arc<Self>, scene: &Scene) -> Arc<Self> {
        let turn = Turn::of(&scene.simulation);
        if turn.is_none() {
            return Arc::clone(self);
        }
        let unturned = Self::clone(self);
        Arc::new(Self { snapshot: unturned.snapshot.turned(turn), ..unturned })
    }
}
