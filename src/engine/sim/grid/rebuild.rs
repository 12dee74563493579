//! How each game rebuilds a pane from its collision vertices. The mirror bug comes from here.

use glam::{DVec2, DVec3};
use serde::Serialize;

use crate::engine::geometry::{ModelPoint, Placement, WorldPoint, box_round};
use crate::engine::scene::{GridVariant, SimulationSettings, Strength, Window};
use crate::engine::units::{Degrees, Metres};

/// The game divides by zero on a shorter side than this, in metres.
const SHORTEST_SIDE: f64 = 1e-3;
/// A length this near a step boundary is on it, so that rounding never makes a sweep flicker.
const ON_BOUNDARY: f64 = 1e-6;

/// The three vectors that the shatter code is given.
#[derive(Debug, Clone, Copy)]
pub struct Rebuilt {
    pub variant: GridVariant,
    /// Its axes are whole sides.
    pub pane: Placement,
    pub window: Window,
}

/// How wrong a rebuilt pane is. A figure is `None` where the pane has collapsed.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct RebuildErrors {
    pub stretch: Option<f64>,
    pub angle_error: Option<Degrees>,
    pub corner_error: Metres,
}

impl RebuildErrors {
    pub fn is_stretched(&self) -> bool {
        self.stretch.is_some_and(|stretch| (stretch - 1.0).abs() > 0.01)
    }

    pub fn is_misplaced(&self) -> bool {
        self.corner_error.0 > 0.01
    }
}

impl Rebuilt {
    pub fn new(variant: GridVariant, window: &Window) -> Self {
        let vertices = window.quad.vertices.map(|vertex| vertex.0);
        let (lo, hi) = box_round(vertices);
        let height = DVec3::Z * (hi.z - lo.z);
        let from_model = |start: DVec3, end: DVec3, up: DVec3| {
            let [origin, end] =
                [start, end].map(|point| window.in_world(ModelPoint(point.with_z(lo.z))));
            Placement { origin, right: end - origin, up }
        };
        let pane = match variant {
            GridVariant::Gta3 | GridVariant::Re3 => {
                let (lo, hi) = box_round(window.corners().map(|corner| corner.0));
                Placement {
                    origin: WorldPoint(lo),
                    right: (hi - lo).with_z(0.0),
                    up: DVec3::Z * (hi.z - lo.z),
                }
            }
            GridVariant::ViceCity => from_model(lo, hi, height),
            GridVariant::SanAndreas => from_model(vertices[0], first_farthest(vertices), height),
            GridVariant::Silentpatch => from_model(lo, hi, window.pose.rotation * height),
            GridVariant::Exact => {
                let plane = window.placement();
                let size = window.quad.size;
                Placement {
                    origin: plane.origin,
                    right: plane.right * size.x,
                    up: plane.up * size.y,
                }
            }
        };
        Self { variant, pane, window: *window }
    }

    /// Returns `None` for radial glass, which is not rebuilt.
    pub fn of(settings: &SimulationSettings) -> Option<Self> {
        settings.variant.grid().map(|variant| Self::new(variant, &settings.pane.window))
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.pane.right.length(), self.pane.up.length())
    }

    pub fn has_collapsed(&self) -> bool {
        self.size().min_element() < SHORTEST_SIDE
    }

    /// The segments along `right` and along `up`.
    pub fn steps(&self, strength: Option<Strength>) -> [u32; 2] {
        let most = if strength == Some(Strength::Explosion) { 1 } else { 3 };
        self.size().to_array().map(|length| ((length + 0.75 + ON_BOUNDARY) as u32).clamp(1, most))
    }

    /// Returns the steps under the hit that breaks the pane, which is the first to be aimed at it.
    pub fn steps_in(&self, settings: &SimulationSettings) -> [u32; 2] {
        self.steps(
            settings.hits.iter().find(|hit| hit.aim.finds_whole_pane()).map(|hit| hit.strength),
        )
    }

    /// Each segment is cut into five triangles.
    pub fn shard_count(&self, settings: &SimulationSettings) -> usize {
        let [across, high] = self.steps_in(settings);
        if self.has_collapsed() || settings.hits.is_empty() {
            0
        } else {
            5 * (across * high) as usize
        }
    }

    /// The axes of every shard, for a pane in one segment.
    pub fn shard_axes(&self) -> [DVec3; 2] {
        let size = self.size();
        // The stretch bug: GTA III normalises `up` by the length of `right`.
        let up_divisor = if self.variant == GridVariant::Gta3 { size.x } else { size.y };
        [self.pane.right, self.pane.up * (size.y / up_divisor)]
    }

    /// The corners of the box that the variant measures, bottom four first; none for `exact`.
    pub fn measured_box(&self) -> Option<[WorldPoint; 8]> {
        let corners = |(lo, hi): (DVec3, DVec3)| {
            let around = [lo, lo.with_x(hi.x), hi, lo.with_y(hi.y)];
            std::array::from_fn::<_, 8, _>(|i| {
                around[i % 4].with_z(if i < 4 { lo.z } else { hi.z })
            })
        };
        match self.variant {
            GridVariant::Exact => None,
            GridVariant::Gta3 | GridVariant::Re3 => {
                Some(corners(box_round(self.window.corners().map(|c| c.0))).map(WorldPoint))
            }
            _ => Some(
                corners(box_round(self.window.quad.vertices.map(|v| v.0)))
                    .map(|c| self.window.in_world(ModelPoint(c))),
            ),
        }
    }

    pub fn errors(&self) -> RebuildErrors {
        let rebuilt = self.pane.corners();
        let nearest = |corner: WorldPoint| {
            rebuilt.iter().map(|&other| (other - corner).length()).fold(f64::INFINITY, f64::min)
        };
        let true_normal = self.window.placement().front();
        let normal = self.pane.right.cross(self.pane.up);
        let has_plane = !self.has_collapsed() && normal.length() > 1e-9;
        let angle = libm::atan2(normal.cross(true_normal).length(), normal.dot(true_normal).abs());
        RebuildErrors {
            stretch: (!self.has_collapsed()).then(|| self.shard_axes()[1].length() / self.size().y),
            angle_error: has_plane.then_some(Degrees::from_radians(angle)),
            corner_error: Metres(
                self.window.corners().into_iter().map(nearest).fold(0.0, f64::max),
            ),
        }
    }
}

/// The first vertex that is farthest in XY from the first of all.
fn first_farthest(vertices: [DVec3; 4]) -> DVec3 {
    let distance = |vertex: DVec3| (vertex - vertices[0]).truncate().length();
    vertices.into_iter().fold(vertices[0], |far, vertex| {
        if distance(vertex) > distance(far) { vertex } else { far }
    })
}
