//! The smooth surface of dented glass at one moment.

use std::sync::Arc;

use glam::DVec2;

use crate::engine::geometry::{PanePoint, Placement, WorldPoint, mix};

/// Squares along each side of the grid that depths are kept on, so that a thousand dents cost no
/// more to read than one.
pub const GRID_STEPS: usize = 160;

#[derive(Debug, Clone)]
pub struct Sag {
    pub plane: Placement,
    pub size: DVec2,
    /// These are the depths where it was and where it will rest, in metres away from the front, row
    /// by row from the bottom.
    pub from: Arc<[f64]>,
    pub to: Arc<[f64]>,
    /// How far it has swung from the one to the other.
    pub part: f64,
}

impl Sag {
    /// Whether it is sure to be the same surface.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.to, &other.to) && self.part == other.part
    }

    pub fn depth_at_node(&self, index: usize) -> f64 {
        mix(self.from[index], self.to[index], self.part)
    }

    pub fn depth_at(&self, point: PanePoint) -> f64 {
        let place = point / self.size * GRID_STEPS as f64;
        let corner = place.floor().clamp(DVec2::ZERO, DVec2::splat(GRID_STEPS as f64 - 1.0));
        let first = corner.y as usize * (GRID_STEPS + 1) + corner.x as usize;
        let part = place - corner;
        let [below, above] = [first, first + GRID_STEPS + 1]
            .map(|left| mix(self.depth_at_node(left), self.depth_at_node(left + 1), part.x));
        mix(below, above, part.y)
    }

    /// The floor stops it.
    pub fn point(&self, point: PanePoint) -> WorldPoint {
        let point = self.plane.point(point).0 - self.plane.front() * self.depth_at(point);
        WorldPoint(point.with_z(point.z.max(0.0)))
    }
}
