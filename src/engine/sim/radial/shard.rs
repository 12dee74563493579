//! One shard through its life: in the frame, loose, at rest, or broken into others.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use super::frame::hinge::{HingeId, Hinges};
use crate::engine::geometry::{PanePoint, Pose, Tile, smoothstep};
use crate::engine::sim::face::{Face, Frost};
use crate::engine::sim::snapshot::{PlateMark, Shard, ShardState};
use crate::engine::units::{Seconds, ShardId};

#[derive(Debug)]
pub struct RadialShard {
    pub tile: Tile,
    pub face: Arc<Face>,
    pub location: Location,
    /// When it leaves or left the frame.
    pub release: Option<Seconds>,
    /// A shard has no offset while it is in the frame, or is part of a larger plate.
    pub offset: Option<Offset>,
    /// Its frost as the physics would have it, for its children to share out.
    pub frost: Vec<Frost>,
    pub plate: Option<PlateMark>,
    /// Once it has its place in the pile, this counts the plates that were laid before its own.
    pub landing: Option<u32>,
}

impl RadialShard {
    pub fn new(tile: Tile, face: Arc<Face>, location: Location, release: Option<Seconds>) -> Self {
        Self {
            tile,
            face,
            location,
            release,
            offset: None,
            frost: Vec::new(),
            plate: None,
            landing: None,
        }
    }

    /// Returns zero for a shard that `pose` leaves clear of the floor.
    pub fn depth_below_floor(&self, pose: &Pose) -> f64 {
        let placement = pose.placement();
        self.face.outline.iter().map(|&point| -placement.point(point).0.z).fold(0.0, f64::max)
    }

    /// Returns the pose at which its rim is drawn, when its body is at `pose`.
    pub fn drawn_pose(&self, pose: &Pose) -> Pose {
        let Some(Offset { vector, height }) = self.offset else { return *pose };
        let centre = pose.apply(self.face.centroid.extend(0.0));
        let offset = vector.with_z(vector.z * (centre.z / height.max(1e-9)).clamp(0.0, 1.0));
        let middle = (self.face.centroid + self.face.appearance.shift).extend(0.0);
        Pose::taking(middle, centre + offset, pose.rotation)
    }

    /// From now on its rim turns about its own middle, starting from where `drawn` has it.
    pub fn record_offset(&mut self, pose: &Pose, drawn: &Pose) {
        let centre = pose.apply(self.face.centroid.extend(0.0));
        let middle = drawn.apply((self.face.centroid + self.face.appearance.shift).extend(0.0));
        self.offset = Some(Offset { vector: middle - centre, height: centre.z });
    }

    /// Returns the shard as a snapshot shows it.
    pub fn seen(&self, id: ShardId, pose: &Pose, velocity: DVec3, openness: f64) -> Shard {
        let state = match &self.location {
            Location::InFrame(_) if self.release.is_some() => ShardState::Waiting,
            Location::InFrame(mounting) if mounting.hinge.is_some() => ShardState::Hinged,
            Location::InFrame(_) => ShardState::Held,
            Location::Loose | Location::Split => ShardState::Falling,
            Location::Resting(_) => ShardState::Resting,
        };
        let release = self.release;
        let face = Arc::clone(&self.face);
        let placement = pose.placement();
        let drawn = self.drawn_pose(pose).placement();
        Shard {
            id,
            state,
            release,
            face,
            placement,
            drawn,
            spin_axis: None,
            openness,
            velocity,
            plate: self.plate,
            landing: self.landing,
        }
    }
}

#[derive(Debug, Clone)]
pub enum Location {
    InFrame(Box<Mounting>),
    /// Its plate is kept apart, so that a step visits only what moves.
    Loose,
    Resting(Pose),
    Split,
}

/// How a shard sits in the frame. The children of a shard start with a copy.
#[derive(Debug, Clone, Default)]
pub struct Mounting {
    /// The innermost hinge that it moves with.
    pub hinge: Option<HingeId>,
    pub tremble: Option<Tremble>,

    /// How firmly it was held when last looked at.
    pub hold: Option<f64>,
    /// How many creaks led to its own.
    pub generation: i32,
}

impl Mounting {
    /// How the shard is moved within the pane at `time`, which is `ahead` into the coming step.
    pub fn pose(&self, hinges: &Hinges, time: Seconds, ahead: f64) -> Pose {
        let own = self.tremble.map_or(Pose::IDENTITY, |tremble| tremble.pose(time));
        hinges.pose(self.hinge, ahead).after(&own)
    }
}

/// The way from a loose shard's body to where it is drawn. The bend leaves a crumb's rim well to
/// one side of its body, and if that offset turned with the body the crumb would wobble.
#[derive(Debug, Clone, Copy)]
pub struct Offset {
    vector: DVec3,
    /// This is the height of the body's centre at the time. The offset flattens on the way down, to
    /// meet the floor.
    height: f64,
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
        /// It shakes at this many radians a second, which is slow enough to show at 30 frames a
        /// second.
        const FREQUENCY: f64 = 52.0;
        const WIDEST: f64 = 1.6_f64.to_radians();
        /// Turning within the pane, next to rocking out of it. It shows even from straight ahead.
        const TWIST: f64 = 0.3;
        let angle = WIDEST
            * smoothstep(self.since.0, self.until.0, time.0)
            * libm::sin(FREQUENCY * (time - self.since).0);
        let pivot = self.pivot.extend(0.0);
        Pose::taking(pivot, pivot, DQuat::from_scaled_axis(self.axis.extend(TWIST) * angle))
    }
}
