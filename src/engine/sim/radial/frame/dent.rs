//! How laminated glass bulges around its hits.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use crate::engine::geometry::{PanePoint, Pose, polygon, smoothstep};
use crate::engine::scene::Pane;
use crate::engine::sim::face::Face;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::sag::{GRID_STEPS, Sag};
use crate::engine::sim::scale::{Length, Scale};
use crate::engine::units::Seconds;

/// How long the pane takes to stop ringing.
pub const RING_DOWN: Seconds = Seconds(0.45);
/// No dent is deeper, however many add up.
const DEEPEST: Length = Length(0.6);
/// How far in from the frame the glass is stiffened by it.
const STIFF_MARGIN: Length = Length(0.4);
/// A dent's radius over its web's, so that every ring lies on the slope.
const WIDTH: f64 = 1.5;
/// A dent's depth over its radius at a push of 1 m/s. It grows with the push's root, up to a limit.
const SLOPE: f64 = 0.11;
const STEEPEST: f64 = 0.28;
/// The square of the share of the radius over which the tip is rounded.
const BLUNTNESS: f64 = 0.01;
/// No shard has a steeper slope, as rise over run. A sliver's fitted plane could otherwise stand on
/// end.
const STEEPEST_SHARD: f64 = 2.0;
/// These are in radians a second and e-folds a second, and give two swings that can be seen.
const RING_FREQUENCY: f64 = 26.0;
const RING_DECAY: f64 = 7.0;
/// A dent is deepest this many seconds after the hit, at this many times the depth that it keeps.
pub const DEEPEST_AT: f64 = 0.024;
const OVERSHOOT: f64 = 1.5;

#[derive(Debug, Clone, Copy)]
pub struct Dent {
    centre: PanePoint,
    radius: f64,
    /// The depth is measured away from the front.
    depth: f64,
}

impl Dent {
    pub fn new(centre: PanePoint, web_reach: f64, blow: &Blow) -> Self {
        let radius = WIDTH * web_reach;
        let slope = (SLOPE * blow.scale.default_speed(blow.push.abs()).sqrt()).min(STEEPEST);
        Self { centre, radius, depth: (radius * slope).copysign(blow.push) }
    }

    pub fn depth_at(&self, point: PanePoint) -> f64 {
        // A cone with a blunt tip, which levels out at the rim.
        let across = point.distance(self.centre) / self.radius;
        let rest = (1.0 - (across * across + BLUNTNESS).sqrt()).max(0.0);
        self.depth * rest * rest
    }
}

/// The sum of a pane's dents.
#[derive(Debug)]
pub struct DentField {
    /// Each node of the grid has the dents' depths added up, and how free the frame leaves it.
    sums: Vec<f64>,
    freedoms: Vec<f64>,
    sag: Sag,
    since: Seconds,
}

impl DentField {
    pub fn flat(pane: &Pane, scale: Scale) -> Self {
        let margin = scale.of(STIFF_MARGIN);
        let freedom = |node| smoothstep(0.0, margin, polygon::depth(&pane.outline, node));
        let freedoms = Vec::from_iter(nodes(pane.size()).map(freedom));
        let sums = vec![0.0; freedoms.len()];
        let plane = pane.placement();
        let depths = Arc::from(vec![[0.0; 2]; sums.len()]);
        let sag =
            Sag { plane, front: plane.front(), size: pane.size(), depths, part: 0.0, dents: 0 };
        Self { sums, freedoms, sag, since: Seconds(0.0) }
    }

    /// Sets the glass swinging from where it is toward the sum with a dent of `depth_at` each
    /// point.
    pub fn add(&mut self, depth_at: impl Fn(PanePoint) -> f64, now: Seconds, scale: Scale) {
        let sag = self.sag(now);
        let deepest = scale.of(DEEPEST);
        for (sum, node) in self.sums.iter_mut().zip(nodes(sag.size)) {
            *sum += depth_at(node);
        }
        let depths = |node: usize| {
            let resting = deepest * libm::tanh(self.sums[node] / deepest) * self.freedoms[node];
            [sag.depth_at_node(node), resting]
        };
        self.sag.depths = (0..self.sums.len()).map(depths).collect();
        self.sag.dents += 1;
        self.since = now;
    }

    /// Returns the depth at `point` when the latest dent has swung furthest.
    pub fn first_swing(&self, point: PanePoint) -> f64 {
        self.sag(self.since + Seconds(DEEPEST_AT)).depth_at(point)
    }

    pub fn is_ringing(&self, time: Seconds) -> bool {
        time < self.since + RING_DOWN
    }

    pub fn sag(&self, time: Seconds) -> Sag {
        let age = (time - self.since).0.max(0.0);
        let part = if age < DEEPEST_AT {
            OVERSHOOT * libm::sin(FRAC_PI_2 * age / DEEPEST_AT)
        } else {
            let ringing = age - DEEPEST_AT;
            let left = (1.0 - ringing / (RING_DOWN.0 - DEEPEST_AT)).max(0.0);
            let swing = libm::exp(-RING_DECAY * ringing) * libm::cos(RING_FREQUENCY * ringing);
            1.0 + (OVERSHOOT - 1.0) * left * swing
        };
        Sag { part, ..self.sag.clone() }
    }
}

fn nodes(size: DVec2) -> impl Iterator<Item = PanePoint> {
    let row = move |y: usize| (0..=GRID_STEPS).map(move |x| DVec2::new(x as f64, y as f64));
    (0..=GRID_STEPS).flat_map(row).map(move |node| node * size / GRID_STEPS as f64)
}

/// How a flat shard is moved within the pane to lie as near to `sag` as it can.
pub fn dented_pose(face: &Face, sag: &Sag) -> Pose {
    let Plane { offset, gradient } = Plane::fit(face, |point| -sag.depth_at(point));
    let rotation = DQuat::from_rotation_arc(DVec3::Z, (-gradient).extend(1.0).normalize());
    let middle = face.centroid.extend(offset + gradient.dot(face.centroid));
    Pose::taking(face.centroid.extend(0.0), middle, rotation)
}

/// A plane near the pane's own.
#[derive(Debug, Clone, Copy, Default)]
struct Plane {
    /// This is its distance toward the front at the pane's origin.
    offset: f64,
    gradient: DVec2,
}

impl Plane {
    /// The plane that has the mean slope of `height` over `face`, and its mean along the edge.
    fn fit(face: &Face, height: impl Fn(PanePoint) -> f64) -> Self {
        let mut flux = DVec2::ZERO;
        let mut sum = 0.0;
        let mut middle = DVec2::ZERO;
        let perimeter = face.perimeter.max(f64::MIN_POSITIVE);
        for (a, b) in polygon::sides(&face.outline) {
            let mean = (height(a) + height(b)) / 2.0;
            let share = a.distance(b) / perimeter;
            flux += (a - b).perp() * mean;
            sum += mean * share;
            middle += a.midpoint(b) * share;
        }
        let gradient = (flux / face.area.max(1e-12)).clamp_length_max(STEEPEST_SHARD);
        Self { offset: sum - gradient.dot(middle), gradient }
    }
}
