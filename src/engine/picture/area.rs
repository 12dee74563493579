//! A box that some words take up, or want to.

use crate::engine::drawing::{Pixel, Rect};
use crate::engine::geometry::polygon;

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub lo: Pixel,
    pub hi: Pixel,
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { lo: rect.lo(), hi: rect.hi() }
    }
}

impl Area {
    pub fn middle(self) -> Pixel {
        self.lo.midpoint(self.hi)
    }

    pub fn nearest(self, point: Pixel) -> Pixel {
        point.max(self.lo).min(self.hi)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { lo: self.lo - margin, hi: self.hi + margin }
    }

    /// Returns a box of `size` round `middle`, moved as little as keeps it inside this one.
    pub fn holding(self, middle: Pixel, size: Pixel) -> Self {
        let lo = (middle - size / 2.0).min(self.hi - size).max(self.lo).round();
        Self { lo, hi: lo + size }
    }

    /// Returns a box of `size` that lies just beyond `point` in the direction `way`, and inside
    /// this one.
    pub fn holding_beyond(self, point: Pixel, way: Pixel, size: Pixel) -> Self {
        self.holding(point + way / way.abs().max_element() * size / 2.0, size)
    }

    /// Returns the overlap in square pixels.
    pub fn shared_with(self, other: Self) -> f32 {
        (self.hi.min(other.hi) - self.lo.max(other.lo)).max(Pixel::ZERO).element_product()
    }

    pub fn is_crossed_by(self, line: [Pixel; 2]) -> bool {
        let corners = [self.lo, self.lo.with_x(self.hi.x), self.hi, self.lo.with_y(self.hi.y)];
        polygon::segment_within(&corners.map(Pixel::as_dvec2), line.map(Pixel::as_dvec2)).is_some()
    }
}
