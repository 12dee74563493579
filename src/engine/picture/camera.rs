//! A pinhole camera: from the world to pixels, clipped so that nothing wild reaches the rasteriser.

use glam::{DMat3, DVec2, DVec3};

use crate::engine::drawing::{Pixel, Rect};
use crate::engine::geometry::{Placement, WorldPoint, polygon};

/// Where a camera stands and looks.
#[derive(Debug, Clone, Copy)]
pub struct Eye {
    pub position: WorldPoint,
    /// Takes world directions to (right, down, ahead).
    pub turn: DMat3,
}

impl Eye {
    /// `backward` and `up` are of unit length and square to each other.
    pub fn new(position: WorldPoint, backward: DVec3, up: DVec3) -> Self {
        Self { position, turn: DMat3::from_cols(up.cross(backward), -up, -backward).transpose() }
    }

    fn view(&self, point: WorldPoint) -> DVec3 {
        self.turn * (point - self.position)
    }

    /// The one perspective divide, for a focal length of 1.
    pub fn project(&self, point: WorldPoint) -> DVec2 {
        let view = self.view(point);
        view.truncate() / view.z
    }

    /// A world direction from (right, down, ahead).
    pub fn direction(&self, seen: DVec3) -> DVec3 {
        self.turn.transpose() * seen
    }
}

#[derive(Debug, Clone)]
pub struct Camera {
    pub eye: Eye,
    /// Takes a point as the eye sees it to (x, y, 1) × depth, with x and y in pixels.
    lens: DMat3,
    /// Each (a, b) keeps the points p, after the lens, with a·p + b ≥ 0.
    limits: [(DVec3, f64); 5],
    focal: f64,
    /// The height under which polygons are hidden.
    floor: f64,
}

impl Camera {
    /// `centre` is the pixel straight ahead. Lines are cut off `margin` pixels outside `clip`.
    pub fn new(eye: Eye, focal: f64, centre: DVec2, nearest: f64, clip: Rect, margin: f64) -> Self {
        let (lo, hi) = (clip.lo().as_dvec2() - margin, clip.hi().as_dvec2() + margin);
        let limits = [
            (DVec3::Z, -nearest),
            (DVec3::new(1.0, 0.0, -lo.x), 0.0),
            (DVec3::new(-1.0, 0.0, hi.x), 0.0),
            (DVec3::new(0.0, 1.0, -lo.y), 0.0),
            (DVec3::new(0.0, -1.0, hi.y), 0.0),
        ];
        Self {
            eye,
            lens: DMat3::from_cols(DVec3::X * focal, DVec3::Y * focal, centre.extend(1.0)),
            limits,
            focal,
            floor: 0.0,
        }
    }

    pub fn without_floor(self) -> Self {
        Self { floor: f64::MIN, ..self }
    }

    fn through_lens(&self, point: DVec3) -> DVec3 {
        self.lens * self.eye.view(WorldPoint(point))
    }

    /// `point` has been through the lens.
    fn is_in_view(&self, point: DVec3) -> bool {
        self.limits.iter().all(|(normal, offset)| normal.dot(point) + offset >= 0.0)
    }

    pub fn pixels_per_metre(&self, at: WorldPoint) -> f64 {
        self.focal / self.eye.view(at).z.max(-self.limits[0].1)
    }

    /// Unclipped. A point behind the camera is taken to be just in front of it.
    pub fn pixel(&self, point: WorldPoint) -> DVec2 {
        let seen = self.eye.view(point);
        let seen = self.lens * seen.with_z(seen.z.max(-self.limits[0].1));
        seen.truncate() / seen.z
    }

    /// `None` for a point outside the picture.
    pub fn point(&self, point: WorldPoint) -> Option<Pixel> {
        self.segment([point; 2]).map(|[pixel, _]| pixel)
    }

    /// The part that is in view and not under the floor; empty if there is none.
    pub fn polygon(&self, corners: impl Iterator<Item = WorldPoint>) -> Vec<Pixel> {
        /// Lets a shard that lies on the floor stay whole despite rounding.
        const SINKAGE: f64 = 1e-6;
        let mut points: Vec<DVec3> = corners.map(|corner| corner.0).collect();
        if points.iter().any(|point| point.z - self.floor + SINKAGE < 0.0) {
            polygon::clip(&mut points, |point| point.z - self.floor + SINKAGE);
        }
        for point in &mut points {
            *point = self.through_lens(*point);
        }
        if !points.iter().all(|&point| self.is_in_view(point)) {
            for (normal, offset) in self.limits {
                polygon::clip(&mut points, |point| normal.dot(point) + offset);
            }
        }
        points.iter().copied().map(divided).collect()
    }

    pub fn segment(&self, ends: [WorldPoint; 2]) -> Option<[Pixel; 2]> {
        self.clipped(ends.map(|end| self.through_lens(end.0)))
    }

    fn clipped(&self, ends: [DVec3; 2]) -> Option<[Pixel; 2]> {
        let within = |ends, &(normal, offset): &(DVec3, f64)| {
            polygon::clip_segment(ends, |point| normal.dot(point) + offset)
        };
        Some(self.limits.iter().try_fold(ends, within)?.map(divided))
    }

    /// The stretches of a line through `points` that are in view.
    pub fn polyline(&self, points: impl Iterator<Item = WorldPoint>) -> Vec<Vec<Pixel>> {
        let seen = Vec::from_iter(points.map(|point| self.through_lens(point.0)));
        if seen.iter().all(|&point| self.is_in_view(point)) {
            return vec![seen.into_iter().map(divided).collect()];
        }
        let mut stretches: Vec<Vec<Pixel>> = Vec::new();
        for [from, to] in seen.array_windows().filter_map(|&ends| self.clipped(ends)) {
            match stretches.last_mut().filter(|stretch| stretch.last() == Some(&from)) {
                Some(stretch) => stretch.push(to),
                None => stretches.push(vec![from, to]),
            }
        }
        stretches
    }

    /// Takes (x, y, 1) in a plane's own coordinates to homogeneous pixels.
    pub fn homography(&self, plane: &Placement) -> DMat3 {
        self.lens
            * self.eye.turn
            * DMat3::from_cols(plane.right, plane.up, plane.origin - self.eye.position)
    }
}

fn divided(point: DVec3) -> Pixel {
    (point.truncate() / point.z).as_vec2()
}
