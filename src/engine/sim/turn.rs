//! Turning a break that was simulated with no yaw to the yaw of its scene.

use glam::{DMat3, DQuat, DVec3};

use crate::engine::geometry::WorldPoint;
use crate::engine::scene::SimulationSettings;

/// This is a turn about the upright line through the pane's middle.
#[derive(Debug, Clone, Copy, Default)]
pub struct Turn(Option<DMat3>);

impl Turn {
    pub fn of(settings: &SimulationSettings) -> Self {
        let yaw = settings.unturned.as_ref().map(|_| settings.pane.attitude.yaw);
        Self(yaw.map(|yaw| DMat3::from_rotation_z(yaw.radians())))
    }

    pub fn point(self, point: WorldPoint) -> WorldPoint {
        WorldPoint(self.direction(point.0))
    }

    pub fn direction(self, direction: DVec3) -> DVec3 {
        self.0.map_or(direction, |turn| turn * direction)
    }

    pub fn rotation(self, rotation: DQuat) -> DQuat {
        self.0.map_or(rotation, |turn| DQuat::from_mat3(&turn) * rotation)
    }

    pub fn is_none(self) -> bool {
        self.0.is_none()
    }
}
