//! One shard through its life: in the frame, loose, at rest, or broken into others.

use std::sync::Arc;

use glam::{DQuat, DVec2};

use super::body::Body;
use super::dent::Lean;
use super::hinge::{HingeId, Hinges};
use crate::engine::geometry::{PanePoint, Pose, Tile, smoothstep};
use crate::engine::sim::snapshot::Face;
use crate::engine::units::{Seconds, ShardId};

#[derive(Debug)]
pub struct Piece {
    pub tile: Tile,
    pub face: Arc<Face>,
    pub life: Life,
    /// When it leaves or left the frame.
    pub release: Option<Seconds>,
}

#[derive(Debug, Clone)]
pub enum Life {
    Framed(Box<Seat>),
    /// Its [`Faller`] is kept apart, so that a step visits only what moves.
    Falling,
    Resting(Pose),
    Split,
}

/// How a shard sits in the frame. The children of a shard start with a copy.
#[derive(Debug, Clone, Default)]
pub struct Seat {
    /// The innermost hinge that it moves with.
    pub hinge: Option<HingeId>,
    pub tremble: Option<Tremble>,
    pub lean: Option<Lean>,
    /// How firmly it was held when last looked at.
    pub hold: Option<f64>,
    /// How many creaks led to its own.
    pub generation: i32,
}

impl Seat {
    /// How the shard is moved within the pane at `time`, which is `ahead` into the coming step.
    pub fn pose(&self, face: &Face, hinges: &Hinges, time: Seconds, ahead: f64) -> Pose {
        let own = self
            .tremble
            .map(|tremble| tremble.pose(time))
            .or(self.lean.map(|lean| lean.pose(face, time)));
        hinges.pose(self.hinge, ahead).after(&own.unwrap_or(Pose::IDENTITY))
    }
}

/// The shiver of a shard that is about to let go.
#[derive(Debug, Clone, Copy)]
pub struct Tremble {
    pub since: Seconds,
    pub until: Seconds,
    pub pivot: PanePoint,
    pub axis: DVec2,
}

impl Tremble {
    fn pose(&self, time: Seconds) -> Pose {
        /// Radians a second: slow enough to show at 30 frames a second.
        const FREQUENCY: f64 = 52.0;
        const WIDEST: f64 = 1.6_f64.to_radians();
        let angle = WIDEST
            * smoothstep(self.since.0, self.until.0, time.0)
            * libm::sin(FREQUENCY * (time - self.since).0);
        let pivot = self.pivot.extend(0.0);
        Pose::taking(pivot, pivot, DQuat::from_scaled_axis(self.axis.extend(0.3) * angle))
    }
}

#[derive(Debug, Clone)]
pub struct Faller {
    pub id: ShardId,
    pub body: Body,
    pub has_landed: bool,
    /// How many landings have split it and its forebears.
    pub landing_splits: u8,
}
