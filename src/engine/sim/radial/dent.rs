//! How laminated glass bulges around its hits.

use glam::{DQuat, DVec2, DVec3};

use super::blow::Blow;
use crate::engine::geometry::{PanePoint, Pose, polygon, smoothstep};
use crate::engine::scene::Pane;
use crate::engine::sim::snapshot::Face;
use crate::engine::units::Seconds;

/// How long the pane takes to stop ringing.
const RING_DOWN: Seconds = Seconds(0.7);
/// However many dents add up, in metres on the default pane.
const DEEPEST: f64 = 0.6;
/// How far in from the frame the glass is stiffened by it, likewise.
const STIFF_MARGIN: f64 = 0.4;
/// A dent's radius over its web's, so that every ring lies on the slope.
const WIDTH: f64 = 1.05;
/// A dent's depth over its radius at a push of 1 m/s. It grows with the push's root, up to a limit.
const SLOPE: f64 = 0.21;
const STEEPEST: f64 = 0.5;
/// The square of the share of the radius over which the tip is rounded.
const BLUNTNESS: f64 = 0.01;
/// Rise over run. A sliver's fitted plane could otherwise stand on end.
const STEEPEST_SHARD: f64 = 2.0;
/// Radians a second, and e-folds a second: two swings that can be seen.
const RING_FREQUENCY: f64 = 26.0;
const RING_DECAY: f64 = 7.0;

#[derive(Debug, Clone, Copy)]
pub struct Dent {
    centre: PanePoint,
    pub radius: f64,
    /// Away from the front.
    depth: f64,
}

impl Dent {
    pub fn new(centre: PanePoint, web_reach: f64, blow: &Blow, multiplier: f64) -> Self {
        let radius = WIDTH * web_reach;
        let slope = (SLOPE * (blow.push.abs() / blow.scale.sqrt()).sqrt()).min(STEEPEST);
        Self { centre, radius, depth: (radius * slope * multiplier).copysign(blow.push) }
    }

    fn depth_at(&self, point: PanePoint) -> f64 {
        // A cone with a blunt tip, which levels out at the rim.
        let across = point.distance(self.centre) / self.radius;
        let rest = (1.0 - (across * across + BLUNTNESS).sqrt()).max(0.0);
        self.depth * rest * rest
    }
}

/// The sum of a pane's dents, kept on a grid so that a thousand cost no more to read than one.
#[derive(Debug, Default)]
pub struct DentField {
    /// Row by row from the bottom; empty until the first dent.
    depths: Vec<f64>,
}

impl DentField {
    const STEPS: usize = 160;

    pub fn add(&mut self, dent: &Dent, pane: &Pane) {
        let (nodes, step) = (Self::STEPS + 1, pane.size() / Self::STEPS as f64);
        self.depths.resize(nodes * nodes, 0.0);
        for (index, depth) in self.depths.iter_mut().enumerate() {
            *depth +=
                dent.depth_at(DVec2::new((index % nodes) as f64, (index / nodes) as f64) * step);
        }
    }

    /// Away from the front. The frame holds the edge of the glass flat.
    pub fn depth_at(&self, point: PanePoint, pane: &Pane, scale: f64) -> f64 {
        let place = point / pane.size() * Self::STEPS as f64;
        let corner = place.floor().clamp(DVec2::ZERO, DVec2::splat(Self::STEPS as f64 - 1.0));
        let node = |x: usize, y: usize| {
            self.depths
                .get((corner.y as usize + y) * (Self::STEPS + 1) + corner.x as usize + x)
                .copied()
                .unwrap_or(0.0)
        };
        let part = place - corner;
        let [below, above] = [0, 1].map(|y| node(0, y) + (node(1, y) - node(0, y)) * part.x);
        let deepest = DEEPEST * scale;
        let depth = deepest * libm::tanh((below + (above - below) * part.y) / deepest);
        depth * smoothstep(0.0, STIFF_MARGIN * scale, polygon::depth(&pane.outline, point))
    }
}

/// A plane near the pane's own.
#[derive(Debug, Clone, Copy, Default)]
struct Plane {
    /// Toward the front, at the pane's origin.
    offset: f64,
    gradient: DVec2,
}

impl Plane {
    /// The plane that has the mean slope of `height` over `face`, and its mean along the edge.
    fn fit(face: &Face, height: impl Fn(PanePoint) -> f64) -> Self {
        let (mut flux, mut sum, mut middle) = (DVec2::ZERO, 0.0, DVec2::ZERO);
        let perimeter = polygon::perimeter(&face.outline).max(f64::MIN_POSITIVE);
        for (a, b) in polygon::sides(&face.outline) {
            let (mean, share) = ((height(a) + height(b)) / 2.0, a.distance(b) / perimeter);
            flux += (a - b).perp() * mean;
            sum += mean * share;
            middle += a.midpoint(b) * share;
        }
        let gradient = (flux / face.area.max(1e-12)).clamp_length_max(STEEPEST_SHARD);
        Self { offset: sum - gradient.dot(middle), gradient }
    }
}

/// A shard's move from the plane that it was in to its place in the dent.
#[derive(Debug, Clone, Copy, Default)]
pub struct DentPose {
    from: Plane,
    to: Plane,
    since: Seconds,
}

impl DentPose {
    pub fn toward(self, face: &Face, depth: impl Fn(PanePoint) -> f64, now: Seconds) -> Self {
        Self { from: self.plane(now), to: Plane::fit(face, |point| -depth(point)), since: now }
    }

    pub fn end(&self) -> Seconds {
        self.since + RING_DOWN
    }

    fn plane(&self, time: Seconds) -> Plane {
        let age = (time - self.since).0.max(0.0);
        let left = (1.0 - age / RING_DOWN.0).max(0.0);
        let part =
            1.0 - left * left * libm::exp(-RING_DECAY * age) * libm::cos(RING_FREQUENCY * age);
        let (from, to) = (self.from, self.to);
        Plane {
            offset: from.offset + (to.offset - from.offset) * part,
            gradient: from.gradient.lerp(to.gradient, part),
        }
    }

    /// How the shard is moved within the pane.
    pub fn pose(&self, face: &Face, time: Seconds) -> Pose {
        let Plane { offset, gradient } = self.plane(time);
        let rotation = DQuat::from_rotation_arc(DVec3::Z, (-gradient).extend(1.0).normalize());
        Pose::taking(
            face.centroid.extend(0.0),
            face.centroid.extend(offset + gradient.dot(face.centroid)),
            rotation,
        )
    }
}
