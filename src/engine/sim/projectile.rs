//! What strikes the glass, as it is at one moment.

use glam::{DQuat, DVec3};

use crate::engine::geometry::{WorldPoint, box_corners};
use crate::engine::scene::ProjectileKind;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Projectile {
    /// This is its hit's index among the scene's, in order of time.
    pub hit: usize,
    pub kind: ProjectileKind,
    /// These are its half extents in metres, along its own axes. A bullet points along X.
    pub half_size: DVec3,
    pub position: WorldPoint,
    pub rotation: DQuat,
    pub velocity: DVec3,
}

impl Projectile {
    /// A bullet's outline runs through these shares of its half length and of its radius.
    pub const BULLET_PROFILE: [(f64, f64); 4] = [(-1.0, 1.0), (0.1, 1.0), (0.65, 0.65), (1.0, 0.1)];

    /// Returns the corners of the box round it, which are a brick's own.
    pub fn box_corners(&self) -> impl Iterator<Item = WorldPoint> {
        box_corners(self.half_size, self.rotation).map(|arm| self.position + arm)
    }

    /// Returns how far it reaches from its middle along a world `direction` of unit length.
    pub fn reach(&self, direction: DVec3) -> f64 {
        match self.kind {
            ProjectileKind::Ball => self.half_size.x,
            _ => (self.rotation.inverse() * direction).abs().dot(self.half_size),
        }
    }
}
