//! A point type for each space. Mixing two of them is the very bug that the grid variants show.

use std::ops::{Add, Sub};

use glam::{DVec2, DVec3};
use serde::{Serialize, Serializer};

/// A point of the pane, in metres from its bottom left as seen from the front.
pub type PanePoint = DVec2;

macro_rules! point {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub struct $name(pub DVec3);

        impl Add<DVec3> for $name {
            type Output = Self;
            fn add(self, offset: DVec3) -> Self {
                Self(self.0 + offset)
            }
        }

        impl Sub for $name {
            type Output = DVec3;
            fn sub(self, other: Self) -> DVec3 {
                self.0 - other.0
            }
        }
    };
}

point! {
    /// A point where the modeller put it, before the pane is turned and placed.
    ModelPoint
}
point! {
    /// A point in metres, with Z up and the floor at z = 0.
    WorldPoint
}

impl WorldPoint {
    pub fn on_floor(self) -> Self {
        Self(self.0.with_z(0.0))
    }
}

impl Serialize for WorldPoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Adding zero turns -0.0 into 0.0.
        (self.0 + 0.0).to_array().serialize(serializer)
    }
}

/// Lays a plane's own coordinates into the world. The axes may be stretched.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    pub origin: WorldPoint,
    pub right: DVec3,
    pub up: DVec3,
}

impl Placement {
    pub fn point(&self, point: PanePoint) -> WorldPoint {
        self.origin + self.direction(point)
    }

    /// Takes a point's distances across, up and out of the plane's front to the world.
    pub fn raised_point(&self, point: DVec3) -> WorldPoint {
        self.point(point.truncate()) + self.front() * point.z
    }

    /// The reverse of [`Self::raised_point`], for axes of unit length.
    pub fn measure(&self, point: WorldPoint) -> DVec3 {
        DVec3::from([self.right, self.up, self.front()].map(|axis| axis.dot(point - self.origin)))
    }

    pub fn direction(&self, vector: DVec2) -> DVec3 {
        self.right * vector.x + self.up * vector.y
    }

    /// What lies beyond the side from `a` to `b` of a counter-clockwise outline.
    pub fn beyond(&self, (a, b): (PanePoint, PanePoint)) -> HalfSpace {
        HalfSpace {
            through: self.point(a),
            inward: self.direction((a - b).perp()).normalize_or_zero(),
        }
    }

    /// The unit normal on the side from which `right` and `up` look as they are named.
    pub fn front(&self) -> DVec3 {
        self.right.cross(self.up).normalize_or(DVec3::NEG_Y)
    }

    /// The corners of the parallelogram that the axes span: bottom left, then counter-clockwise.
    pub fn corners(&self) -> [WorldPoint; 4] {
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| self.point(corner))
    }
}

/// Everything on one side of a plane.
#[derive(Debug, Clone, Copy)]
pub struct HalfSpace {
    pub through: WorldPoint,
    /// It is of unit length.
    pub inward: DVec3,
}

impl HalfSpace {
    /// Returns how many metres inside it `point` is, which is negative outside.
    pub fn depth(&self, point: WorldPoint) -> f64 {
        self.inward.dot(point - self.through)
    }
}
