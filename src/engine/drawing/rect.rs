//! Places in a picture.

use glam::Vec2;

use crate::engine::units::Size;

/// A place in the picture, measured from its top left with y down.
pub type Pixel = Vec2;

/// A rectangle of whole pixels. `right` and `bottom` are just outside.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Rect {
    pub fn at(left: u32, top: u32, size: Size) -> Self {
        Self { left, top, right: left + size.width, bottom: top + size.height }
    }

    /// The pixels that the box from `lo` to `hi` touches.
    pub fn around(lo: Pixel, hi: Pixel) -> Self {
        Self {
            left: lo.x as u32,
            top: lo.y as u32,
            right: hi.x.ceil() as u32,
            bottom: hi.y.ceil() as u32,
        }
    }

    pub fn width(self) -> u32 {
        self.right - self.left
    }

    pub fn height(self) -> u32 {
        self.bottom - self.top
    }

    pub fn lo(self) -> Pixel {
        Pixel::new(self.left as f32, self.top as f32)
    }

    pub fn hi(self) -> Pixel {
        Pixel::new(self.right as f32, self.bottom as f32)
    }

    /// Returns the corners clockwise from the top left, `margin` pixels outside the rectangle.
    pub fn corners(self, margin: f32) -> [Pixel; 4] {
        let (lo, hi) = (self.lo() - margin, self.hi() + margin);
        [lo, lo.with_x(hi.x), hi, lo.with_y(hi.y)]
    }

    /// Whether the box round `points` comes within `margin` pixels of it.
    pub fn is_near(self, points: &[Pixel], margin: f32) -> bool {
        let (lo, hi) = bounds(points);
        (lo.cmple(self.hi() + margin) & hi.cmpge(self.lo() - margin)).all()
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let left = self.left.max(other.left);
        let top = self.top.max(other.top);
        let right = self.right.min(other.right);
        let bottom = self.bottom.min(other.bottom);
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }
}

/// Returns the smallest and the largest coordinates of `points`.
pub fn bounds(points: &[Pixel]) -> (Pixel, Pixel) {
    points.iter().fold((Pixel::MAX, Pixel::MIN), |(lo, hi), &point| (lo.min(point), hi.max(point)))
}
