//! The frame as falling glass meets it: a box along each side of the pane.
//!
//! A bar is the same all along its length, so a shard is held against its cross-section alone.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::contact::Contact;
use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::scene::SimulationSettings;
use crate::engine::sim::radial::step::{STEP, slowness};

/// Glass skids on a frame.
const FRICTION: f64 = 0.15;
/// A shard's edges meet a bar as if its corners were rounded by this share of its width. They can
/// then sink in as far as that and still know the way out, and come out by `RECOVERY` a step.
const ROUNDING: f64 = 0.25;
const RECOVERY: f64 = 0.1;
/// A centre keeps this many metres off a bar.
const MARGIN: f64 = 2e-5;
/// A shard's edges are stopped for this many seconds in all, on the default pane. One that is wedged
/// for longer slips through, all but its centre; and after `LONGEST_HELD`, that does too.
const LONGEST_WEDGED: f64 = 0.45;
const LONGEST_HELD: f64 = 4.0;
/// Glass that is square on a bar leaves by the back, unless it is this share of the way to the front.
const BACK_BIAS: f64 = 0.15;

pub struct Bars {
    all: Vec<Bar>,
    /// These two are counted in steps.
    pub longest_wedged: u32,
    pub longest_held: u32,
}

pub struct Bar {
    middle: WorldPoint,
    /// Its axes point out from the pane's middle, toward the front, and along its length.
    axes: DMat3,
    half_size: DVec3,
}

impl Bars {
    pub fn new(settings: &SimulationSettings) -> Self {
        let plane = settings.pane.window.plane().placement();
        let moulding = &settings.pane.moulding;
        let bar = |(a, b): (DVec2, DVec2)| {
            let outward = plane.beyond((a, b)).inward;
            Bar {
                middle: plane.point(a.midpoint(b)) + outward * moulding.width / 2.0,
                axes: DMat3::from_cols(outward, plane.front(), outward.cross(plane.front())),
                half_size: DVec3::new(
                    moulding.width / 2.0,
                    moulding.half_depth,
                    a.distance(b) / 2.0 + moulding.width,
                ),
            }
        };
        let is_in_reach = |bar: &Bar| {
            let top = bar.middle.0.z + bar.axes.row(2).abs().dot(bar.half_size);
            settings.pane.is_framed && (top > MARGIN || !settings.physics.floor)
        };
        let steps = |seconds: f64| (seconds * slowness(settings) / STEP).max(24.0) as u32;
        Self {
            all: polygon::sides(&settings.pane.outline).map(bar).filter(is_in_reach).collect(),
            longest_wedged: steps(LONGEST_WEDGED),
            longest_held: steps(LONGEST_HELD),
        }
    }

    /// Returns the metres from `point` to the nearest bar.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.all.iter().map(|bar| bar.away(point).length()).fold(f64::INFINITY, f64::min)
    }

    pub fn within(&self, reach: f64, point: DVec3) -> impl Iterator<Item = &Bar> {
        self.all.iter().filter(move |bar| bar.away(point).length() < reach)
    }
}

impl Bar {
    fn local(&self, point: DVec3) -> DVec3 {
        self.axes.transpose() * (point - self.middle.0)
    }

    /// Returns the way from its nearest point to `point`, in its own axes.
    fn away(&self, point: DVec3) -> DVec3 {
        let local = self.local(point);
        local - local.clamp(-self.half_size, self.half_size)
    }

    /// `None` for a centre that is inside it already.
    pub fn contact_with_centre(&self, centre: DVec3) -> Option<Contact> {
        let away = self.axes * self.away(centre);
        Some(Contact {
            arm: DVec3::ZERO,
            normal: away.try_normalize()?,
            gap: away.length() - MARGIN,
            friction: 0.0,
        })
    }

    /// Adds those within `reach` for a shard with `arms` from its `centre` to its corners.
    pub fn contacts(
        &self,
        centre: DVec3,
        arms: impl Iterator<Item = DVec3>,
        reach: f64,
        contacts: &mut Vec<Contact>,
    ) {
        let rounding = ROUNDING * 2.0 * self.half_size.truncate().min_element();
        let core = self.half_size.truncate() - rounding;
        let mut corners = Vec::from_iter(arms.map(|arm| self.local(centre + arm)));
        for sign in [1.0, -1.0] {
            polygon::clip(&mut corners, |point| self.half_size.z - sign * point.z);
        }
        let core_corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|signs| core * DVec2::from(signs));
        // Glass that is that deep in has no way out that is better than another.
        if polygon::sides(&corners)
            .any(|(a, b)| polygon::segment_within(&core_corners, [a.xy(), b.xy()]).is_some())
        {
            return;
        }
        let mut add = |point: DVec3, nearest: DVec2| {
            let (normal, distance) = (point.xy() - nearest).normalize_and_length();
            let gap = distance - rounding;
            contacts.extend((gap < reach).then(|| Contact {
                arm: self.middle.0 + self.axes * point - centre,
                normal: self.axes * normal.extend(0.0),
                gap: gap.max(RECOVERY * gap),
                friction: FRICTION,
            }));
        };
        for (a, b) in polygon::sides(&corners) {
            add(a, a.xy().clamp(-core, core));
            for corner in core_corners {
                let part = (corner - a.xy()).dot((b - a).xy()) / (b - a).xy().length_squared();
                let point = a.lerp(b, part);
                if (0.0..1.0).contains(&part) && point.xy().clamp(-core, core) == corner {
                    add(point, corner);
                }
            }
        }
    }

    /// The level way in which something at `point` is nearest to falling off it.
    pub fn way_off(&self, point: DVec3) -> DVec3 {
        let place = self.local(point) / self.half_size;
        let is_upright = self.axes.y_axis.z.abs() < std::f64::consts::FRAC_1_SQRT_2;
        let way = if is_upright {
            self.axes.y_axis * (place.y - BACK_BIAS).signum()
        } else {
            self.axes.x_axis * place.x.signum()
        };
        way.with_z(0.0).normalize_or_zero()
    }
}
