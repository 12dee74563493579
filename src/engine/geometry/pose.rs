//! Rotations and rigid motions.

use glam::{DQuat, DVec3};

use super::space::{Placement, WorldPoint};
use crate::engine::units::Degrees;

/// The rotation Rz(yaw)·Rx(pitch)·Ry(roll).
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Attitude {
    pub yaw: Degrees,
    pub pitch: Degrees,
    pub roll: Degrees,
}

impl Attitude {
    pub fn rotation(self) -> DQuat {
        DQuat::from_rotation_z(self.yaw.radians())
            * DQuat::from_rotation_x(self.pitch.radians())
            * DQuat::from_rotation_y(self.roll.radians())
    }

    /// At a pitch of ±90° yaw and roll turn about one axis; roll takes up whatever yaw leaves.
    pub fn from_rotation(rotation: DQuat) -> Self {
        let y = rotation * DVec3::Y;
        let level = y.truncate().length();
        let yaw = if level > 1e-12 { libm::atan2(-y.x, y.y) } else { 0.0 };
        let pitch = libm::atan2(y.z, level);
        let unrolled = DQuat::from_rotation_z(yaw) * DQuat::from_rotation_x(pitch);
        let x = unrolled.inverse() * rotation * DVec3::X;
        let [yaw, pitch, roll] = [yaw, pitch, libm::atan2(-x.z, x.x)].map(Degrees::from_radians);
        Self { yaw, pitch, roll }
    }
}

/// A rotation about the origin, then a shift.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub rotation: DQuat,
    pub shift: DVec3,
}

impl Pose {
    pub const IDENTITY: Self = Self { rotation: DQuat::IDENTITY, shift: DVec3::ZERO };

    /// The pose that has `rotation` and takes `from` to `to`.
    pub fn taking(from: DVec3, to: DVec3, rotation: DQuat) -> Self {
        Self { rotation, shift: to - rotation * from }
    }

    pub fn apply(&self, point: DVec3) -> DVec3 {
        self.rotation * point + self.shift
    }

    /// The point that this pose takes to `point`.
    pub fn unapply(&self, point: DVec3) -> DVec3 {
        self.rotation.conjugate() * (point - self.shift)
    }

    /// Returns the pose that applies `inner` first, and then this one.
    pub fn after(&self, inner: &Self) -> Self {
        Self { rotation: self.rotation * inner.rotation, shift: self.apply(inner.shift) }
    }

    /// Where this pose puts the XY plane.
    pub fn placement(&self) -> Placement {
        Placement {
            origin: WorldPoint(self.shift),
            right: self.rotation * DVec3::X,
            up: self.rotation * DVec3::Y,
        }
    }
}
