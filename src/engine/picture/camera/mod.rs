//! A pinhole camera: from the world to pixels, clipped so that nothing wild reaches the rasteriser.

pub mod along_hinge;
pub mod extent;
pub mod framing;
pub mod viewpoint;

use std::hash::{Hash, Hasher};

use glam::{DMat3, DVec2, DVec3};

use crate::engine::drawing::{Pixel, Points, Rect};
use crate::engine::geometry::{Placement, WorldPoint, polygon};

/// From this many of its subject's radii away, a camera shows no perspective.
const ORTHOGRAPHIC_DISTANCE: f64 = 2000.0;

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
    /// Takes the way from the eye to a point to (x, y, 1) × depth, with x and y in pixels.
    lens: DMat3,
    /// The pixel straight ahead.
    centre: DVec2,
    /// Each (a, b) keeps the points p, after the lens, with a·p + b ≥ 0.
    limits: [(DVec3, f64); 5],
    /// These two repeat the limits as a least depth and a least and greatest pixel, for a quick
    /// test.
    nearest: f64,
    window: [DVec2; 2],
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
            lens: DMat3::from_cols(DVec3::X * focal, DVec3::Y * focal, centre.extend(1.0))
                * eye.turn,
            centre,
            limits,
            nearest,
            window: [lo, hi],
            focal,
            floor: 0.0,
        }
    }

    pub fn without_floor(self) -> Self {
        Self { floor: f64::MIN, ..self }
    }

    fn through_lens(&self, point: WorldPoint) -> DVec3 {
        self.lens * (point - self.eye.position)
    }

    /// Projects `points` by the quick way that suits nearly all of them. Returns `None` if any is
    /// out of view or under `floor`, and so needs clipping.
    fn unclipped(&self, points: impl Iterator<Item = WorldPoint>, floor: f64) -> Option<Points> {
        let [lo, hi] = self.window;
        let mut is_in_view = true;
        let pixels = Points::from_iter(points.map(|point| {
            let seen = self.through_lens(point);
            let pixel = seen.truncate() / seen.z;
            is_in_view &= (seen.z >= self.nearest)
                & (point.0.z >= floor)
                & (pixel.x >= lo.x)
                & (pixel.y >= lo.y)
                & (pixel.x <= hi.x)
                & (pixel.y <= hi.y);
            pixel.as_vec2()
        }));
        is_in_view.then_some(pixels)
    }

    pub fn pixels_per_metre(&self, at: WorldPoint) -> f64 {
        self.focal / self.eye.view(at).z.max(self.nearest)
    }

    /// Projects a point without clipping. A point behind the camera is taken to be just in front of
    /// it.
    pub fn pixel(&self, point: WorldPoint) -> DVec2 {
        let seen = self.through_lens(point);
        if seen.z >= self.nearest {
            seen.truncate() / seen.z
        } else {
            self.centre + (seen.truncate() - self.centre * seen.z) / self.nearest
        }
    }

    /// Returns where a point is in the picture, or `None` if it is outside.
    pub fn point(&self, point: WorldPoint) -> Option<Pixel> {
        self.segment([point; 2]).map(|[pixel, _]| pixel)
    }

    /// The part that is in view and not under the floor; empty if there is none.
    pub fn polygon(&self, corners: impl Iterator<Item = WorldPoint> + Clone) -> Points {
        /// A shard may sink this many metres into the floor, so that rounding cannot cut one that
        /// lies on it.
        const SINKAGE: f64 = 1e-6;
        self.unclipped(corners.clone(), self.floor - SINKAGE).unwrap_or_else(|| {
            let mut points = Vec::from_iter(corners.map(|corner| corner.0));
            polygon::clip(&mut points, |point| point.z - self.floor + SINKAGE);
            points.iter_mut().for_each(|point| *point = self.through_lens(WorldPoint(*point)));
            for (normal, offset) in self.limits {
                polygon::clip(&mut points, |point| normal.dot(point) + offset);
            }
            points.iter().copied().map(divided).collect()
        })
    }

    pub fn segment(&self, ends: [WorldPoint; 2]) -> Option<[Pixel; 2]> {
        self.clipped(ends.map(|end| self.through_lens(end)))
    }

    fn clipped(&self, ends: [DVec3; 2]) -> Option<[Pixel; 2]> {
        let within = |ends, &(normal, offset): &(DVec3, f64)| {
            polygon::clip_segment(ends, |point| normal.dot(point) + offset)
        };
        Some(self.limits.iter().try_fold(ends, within)?.map(divided))
    }

    /// Hands `take` each stretch of a line through `points` that is in view.
    pub fn polyline(
        &self,
        points: impl Iterator<Item = WorldPoint> + Clone,
        mut take: impl FnMut(Points),
    ) {
        if let Some(whole) = self.unclipped(points.clone(), f64::MIN) {
            return take(whole);
        }
        let seen = Vec::from_iter(points.map(|point| self.through_lens(point)));
        let mut stretches: Vec<Points> = Vec::new();
        for [from, to] in seen.array_windows().filter_map(|&ends| self.clipped(ends)) {
            match stretches.last_mut().filter(|stretch| stretch.last() == Some(&from)) {
                Some(stretch) => stretch.push(to),
                None => stretches.push(Points::from_slice(&[from, to])),
            }
        }
        stretches.into_iter().for_each(take);
    }

    /// Takes (x, y, 1) in a plane's own coordinates to homogeneous pixels.
    pub fn homography(&self, plane: &Placement) -> DMat3 {
        self.lens * DMat3::from_cols(plane.right, plane.up, plane.origin - self.eye.position)
    }
}

fn divided(point: DVec3) -> Pixel {
    (point.truncate() / point.z).as_vec2()
}

/// Two cameras that hash alike see alike. The rest of a camera follows from these parts.
impl Hash for Camera {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [lo, hi] = self.window;
        [self.lens, self.eye.turn]
            .map(|matrix| matrix.to_cols_array().map(f64::to_bits))
            .hash(state);
        self.eye.position.0.to_array().map(f64::to_bits).hash(state);
        [lo.x, lo.y, hi.x, hi.y, self.nearest, self.floor].map(f64::to_bits).hash(state);
    }
}
