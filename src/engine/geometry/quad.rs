//! Four vertices in any order, and the rectangle around them in their own plane.

use std::f64::consts::TAU;

use glam::{DMat3, DQuat, DVec2, DVec3};

use super::polygon;
use super::pose::Pose;
use super::space::ModelPoint;
use crate::engine::units::{ByNumber, sort_by_number};

/// Directions whose components differ by less than this are equally level.
const SAME_SLOPE: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Quad {
    /// They stay in the order given, which San Andreas depends on.
    pub vertices: [ModelPoint; 4],
    /// Bottom left, bottom right, top right, top left.
    pub corners: [ModelPoint; 4],
    /// Takes (along the width, up the height, toward the front) to model space.
    pub plane: Pose,
    pub size: DVec2,
}

impl Quad {
    /// Centred on the origin, with X along its width and its front facing −Y.
    pub fn upright(size: DVec2) -> Self {
        let half = size / 2.0;
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| ModelPoint(DVec3::new(x * half.x, 0.0, z * half.y)));
        let plane = Pose { rotation: basis(DVec3::X, DVec3::Z), shift: corners[0].0 };
        Self { vertices: corners, corners, plane, size }
    }

    /// Fits a rectangle whose width runs along the most level side. Returns `None` when the
    /// vertices span no plane.
    pub fn fit(vertices: [ModelPoint; 4]) -> Option<Self> {
        let [a, b, c, d] = vertices;
        // Of the three ways to pair the vertices, the diagonals have the largest cross product.
        let pairings = [(b - a).cross(d - c), (c - a).cross(d - b), (d - a).cross(c - b)];
        let normal = pairings.into_iter().max_by_number(|p| p.length())?;
        let normal = (normal.length() > 1e-9).then(|| normal.try_normalize())??;

        let centre = vertices.iter().map(|v| v.0).sum::<DVec3>() / 4.0;
        let (x, y) = normal.any_orthonormal_pair();
        let flat = vertices.map(|v| DVec2::new((v.0 - centre).dot(x), (v.0 - centre).dot(y)));
        let right = most_level_side(&polygon::hull(&flat), x, y)?;
        let up = pointing(normal.cross(right), [DVec3::Z, DVec3::Y, DVec3::X]);

        let on_plane =
            |v: ModelPoint| DVec2::new((v.0 - centre).dot(right), (v.0 - centre).dot(up));
        let (lo, hi) = polygon::bounds(vertices.map(on_plane));
        let size = hi - lo;
        let mut corners = vertices;
        let turn_from_left = |&v: &ModelPoint| {
            let p = -on_plane(v) / size;
            libm::atan2(p.y, p.x).rem_euclid(TAU)
        };
        sort_by_number(&mut corners, turn_from_left);
        let plane = Pose { rotation: basis(right, up), shift: centre + right * lo.x + up * lo.y };
        Some(Self { vertices, corners, plane, size })
    }

    /// The same shape stretched to `size` in its own plane.
    pub fn resized(&self, size: DVec2) -> Self {
        let stretch = (size / self.size).extend(1.0);
        let moved = |v: ModelPoint| ModelPoint(self.plane.apply(self.local(v) * stretch));
        Self {
            vertices: self.vertices.map(moved),
            corners: self.corners.map(moved),
            plane: self.plane,
            size,
        }
    }

    /// The convex outline of the vertices, in metres from the rectangle's bottom left.
    pub fn outline(&self) -> Vec<DVec2> {
        let snapped = |v| {
            let p = self.local(v).truncate();
            let corner = (p / self.size).round() * self.size;
            DVec2::select((p - corner).abs().cmplt(DVec2::splat(1e-9)), corner + 0.0, p)
        };
        polygon::hull(&self.corners.map(snapped))
    }

    fn local(&self, point: ModelPoint) -> DVec3 {
        self.plane.rotation.inverse() * (point.0 - self.plane.shift)
    }
}

fn basis(right: DVec3, up: DVec3) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols(right, up, right.cross(up))).normalize()
}

/// Returns the direction of the most level side. Of equally level ones, it picks the nearest to the
/// X axis.
fn most_level_side(outline: &[DVec2], x: DVec3, y: DVec3) -> Option<DVec3> {
    let sides = polygon::sides(outline).filter_map(|(a, b)| (b - a).try_normalize());
    let sides: Vec<DVec3> = sides.map(|side| x * side.x + y * side.y).collect();
    let least_slope = sides.iter().map(|side| side.z.abs()).fold(f64::INFINITY, f64::min);
    let level = sides.into_iter().filter(|side| side.z.abs() < least_slope + SAME_SLOPE);
    let side = level.max_by_number(|side| side.x.abs())?;
    Some(pointing(side, [DVec3::X, DVec3::Y, DVec3::Z]))
}

/// `direction` or its opposite: whichever goes along the first of `axes` that it has a part in.
fn pointing(direction: DVec3, axes: [DVec3; 3]) -> DVec3 {
    let part = axes.iter().map(|axis| axis.dot(direction)).find(|part| part.abs() > SAME_SLOPE);
    direction * part.unwrap_or(1.0).signum()
}
