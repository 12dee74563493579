//! Boxes round points, in a plane and in space.

use glam::{DQuat, DVec2, DVec3};

use super::polygon;

/// The upright box round some points of a plane.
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

/// Returns the least and the greatest coordinates of `points`.
pub fn box_round(points: impl IntoIterator<Item = DVec3>) -> (DVec3, DVec3) {
    let widen = |(lo, hi): (DVec3, DVec3), point| (lo.min(point), hi.max(point));
    points.into_iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), widen)
}

/// Returns the way from the middle of a turned box to each of its eight corners.
pub fn box_corners(half_size: DVec3, rotation: DQuat) -> impl Iterator<Item = DVec3> {
    let sign = |index: u8, bit: u8| if index & bit == 0 { -1.0 } else { 1.0 };
    let corner = move |index: u8| DVec3::new(sign(index, 1), sign(index, 2), sign(index, 4));
    (0..8).map(move |index| rotation * (corner(index) * half_size))
}
