//! The upright box round some points of a plane.

use glam::DVec2;

use super::polygon;

#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub lo: DVec2,
    pub hi: DVec2,
}

impl Bounds {
    pub fn around(points: &[DVec2]) -> Self {
        let (lo, hi) = polygon::bounds(points.iter().copied());
        Self { lo, hi }
    }

    /// Boxes that only touch count too.
    pub fn overlaps(self, other: Self) -> bool {
        (self.lo.cmple(other.hi) & self.hi.cmpge(other.lo)).all()
    }

    /// Returns zero for a point inside it.
    pub fn distance_to(self, point: DVec2) -> f64 {
        point.max(self.lo).min(self.hi).distance(point)
    }
}
