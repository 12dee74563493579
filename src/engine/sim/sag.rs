//! The smooth surface of dented glass at one moment.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::engine::geometry::{PanePoint, Placement, WorldPoint, mix};

/// Squares along each side of the grid that depths are kept on, so that a thousand dents cost no
/// more to read than one.
pub const GRID_STEPS: usize = 160;

#[derive(Debug, Clone)]
pub struct Sag {
    pub plane: Placement,
    /// This is the plane's front, kept because every drawn point needs it.
    pub front: DVec3,
    pub size: DVec2,
    /// Each node has its depth where it was and where it will rest, in metres away from the front.
    /// They run row by row from the bottom.
    pub depths: Arc<[[f64; 2]]>,
    /// How far it has swung from the one to the other.
    pub part: f64,
    /// This many dents have gone to make the surface.
    pub dents: u32,
}

impl Sag {
    /// Whether it is sure to be the same surface.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.depths, &other.depths) && self.part == other.part
    }

    pub fn depth_at_node(&self, index: usize) -> f64 {
        let [from, to] = self.depths[index];
        mix(from, to, self.part)
    }

    #[inline]
    pub fn depth_at(&self, point: PanePoint) -> f64 {
        let place = point / self.size * GRID_STEPS as f64;
        // A cast rounds down as `floor` does, without a call into the maths library.
        let column = (place.x as usize).min(GRID_STEPS - 1);
        let row = (place.y as usize).min(GRID_STEPS - 1);
        let first = row * (GRID_STEPS + 1) + column;
        let part = place - DVec2::new(column as f64, row as f64);
        let along = |left| mix(self.depth_at_node(left), self.depth_at_node(left + 1), part.x);
        mix(along(first), along(first + GRID_STEPS + 1), part.y)
    }

    /// Returns where a point of the pane is on the surface, which never goes under the floor.
    pub fn point(&self, point: PanePoint) -> WorldPoint {
        let point = self.plane.point(point).0 - self.front * self.depth_at(point);
        WorldPoint(point.with_z(point.z.max(0.0)))
    }
}
