//! The frame and the wall as falling glass meets them: boxes along each side of the pane.
//!
//! A bar is the same all along its length, so a shard is held against its cross-section alone. The
//! wall is a second, vast bar beyond each of the frame's, and the sill is one more.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::contact::Contact;
use crate::engine::geometry::{PanePoint, Placement, WorldPoint, polygon};
use crate::engine::scene::{Pane, SimulationSettings, Wall};
use crate::engine::sim::radial::step::{STEP, slowness};

/// Glass skids on a frame.
const FRICTION: f64 = 0.15;
/// A shard's edges meet a bar as if its corners were rounded by this share of the frame's width. They can
/// then sink in as far as that and still know the way out, and come out by `RECOVERY` a step.
const ROUNDING: f64 = 0.25;
const RECOVERY: f64 = 0.1;
/// A centre keeps this many metres off a bar.
const MARGIN: f64 = 2e-5;
/// A shard's edges are stopped for this many seconds in all, on the default pane. One that is wedged
/// for longer slips through, all but its centre; and after `LONGEST_HELD`, that does too.
const LONGEST_WEDGED: f64 = 0.45;
const LONGEST_HELD: f64 = 4.0;
/// Glass that is square on a bar leaves by the side that it would be on after this many seconds.
const LOOK_AHEAD: f64 = 0.05;
/// The wall reaches this many metres from the frame, which is further than any glass flies.
const WALL_REACH: f64 = 1e4;
/// Glass may be in the wall by this share of the rounding, as it is when it lies across a corner.
const WALL_GIVE: f64 = 0.3;
/// Glass is slid off the frame in at most this many moves.
const MOST_NUDGES: usize = 64;

pub struct Bars {
    all: Vec<Bar>,
    /// This is the sill's index among them.
    sill: Option<usize>,
    plane: Placement,
    has_wall: bool,
    /// These two are counted in steps.
    pub longest_wedged: u32,
    pub longest_held: u32,
}

pub struct Bar {
    middle: WorldPoint,
    /// Its axes point out from the pane's middle, toward the front, and along its length.
    axes: DMat3,
    half_size: DVec3,
    rounding: f64,
    /// The wall and the sill never let glass through, however long it has been wedged.
    pub is_wall: bool,
}

/// The size of a bar beyond a side of an outline, in metres.
struct Profile {
    width: f64,
    /// Its faces are this far behind the glass's middle, and this far in front.
    back: f64,
    front: f64,
    /// It runs this far past each end of the side.
    overhang: f64,
    is_wall: bool,
}

impl Profile {
    fn along(&self, pane: &Pane, (a, b): (PanePoint, PanePoint)) -> Bar {
        let plane = pane.window.plane().placement();
        let outward = plane.beyond((a, b)).inward;
        let offset = outward * self.width + plane.front() * (self.front - self.back);
        Bar {
            middle: plane.point(a.midpoint(b)) + offset / 2.0,
            axes: DMat3::from_cols(outward, plane.front(), outward.cross(plane.front())),
            half_size: DVec3::new(
                self.width,
                self.front + self.back,
                a.distance(b) + 2.0 * self.overhang,
            ) / 2.0,
            rounding: ROUNDING * pane.moulding.width,
            is_wall: self.is_wall,
        }
    }
}

impl Bars {
    pub fn new(settings: &SimulationSettings) -> Self {
        let pane = &settings.pane;
        let width = pane.moulding.width;
        let depth = pane.moulding.half_depth;
        let mut all = Vec::new();
        if pane.is_framed {
            let frame =
                Profile { width, back: depth, front: depth, overhang: width, is_wall: false };
            all.extend(polygon::sides(&pane.outline).map(|side| frame.along(pane, side)));
        }
        if let Some(Wall { front, back, .. }) = pane.wall {
            let wall =
                Profile { width: WALL_REACH, back, front, overhang: WALL_REACH, is_wall: true };
            all.extend(polygon::sides(&pane.moulding.outer).map(|side| wall.along(pane, side)));
        }
        if settings.physics.floor {
            all.retain(|bar| bar.middle.0.z + bar.axes.row(2).abs().dot(bar.half_size) > MARGIN);
        }
        let mut sill_index = None;
        if let Some(Wall { back, sill: Some(sill), .. }) = &pane.wall {
            let slab = Profile {
                width: sill.thickness,
                back: *back,
                front: sill.nose,
                overhang: sill.horn,
                is_wall: true,
            };
            sill_index = Some(all.len());
            all.push(slab.along(pane, sill.ends.into()));
        }
        let steps = |seconds: f64| (seconds * slowness(settings) / STEP).max(24.0) as u32;
        Self {
            all,
            sill: sill_index,
            plane: pane.window.plane().placement(),
            has_wall: pane.wall.is_some(),
            longest_wedged: steps(LONGEST_WEDGED),
            longest_held: steps(LONGEST_HELD),
        }
    }

    fn walls(&self) -> impl Iterator<Item = &Bar> {
        self.all.iter().filter(|bar| bar.is_wall)
    }

    pub fn is_in_wall(&self, point: DVec3) -> bool {
        self.walls().any(|bar| bar.away(point) == DVec3::ZERO)
    }

    /// Returns the level way out from the wall, on the side where `point` is.
    pub fn away_from_wall(&self, point: DVec3) -> Option<DVec3> {
        let front = self.plane.front();
        self.has_wall.then(|| front * (point - self.plane.origin.0).dot(front).signum())
    }

    /// Returns how far a flat convex shape could go against `away` before it met the wall. That is
    /// negative if it is in or past the wall, and `None` if it would go through the opening.
    pub fn gap_to_wall(&self, corners: &[DVec3], away: DVec3) -> Option<f64> {
        let side = away.dot(self.plane.front()).signum();
        let mut gap = None;
        for bar in self.walls() {
            let mut facing = bar.within_length(corners);
            for sign in [1.0, -1.0] {
                polygon::clip(&mut facing, |point| bar.half_size.x - sign * point.x);
            }
            gap = facing
                .iter()
                .map(|point| side * point.y - bar.half_size.y)
                .chain(gap)
                .reduce(f64::min);
        }
        gap
    }

    /// Returns a short move that takes a flat convex shape out of the wall, or zero if it is clear.
    pub fn way_out_of_wall(&self, corners: &[DVec3]) -> DVec3 {
        let mut moved = corners.to_vec();
        let mut total = DVec3::ZERO;
        // The way out of the wall may lead into the sill, and the other way about.
        for _ in 0..3 {
            let before = total;
            for bar in self.walls() {
                let way = bar.way_out(&moved);
                moved.iter_mut().for_each(|corner| *corner += way);
                total += way;
            }
            if total == before {
                break;
            }
        }
        total
    }

    /// Returns the level move that takes a shape on the ground clear of every bar. It goes back
    /// toward `start`, which is where its centre came from.
    pub fn shift_clear(&self, start: DVec3, corners: &[DVec3]) -> DVec3 {
        let mut shift = DVec3::ZERO;
        if let Some(away) = self.away_from_wall(start) {
            shift = away * (-self.gap_to_wall(corners, away).unwrap_or(0.0)).max(0.0);
        }
        for bar in self.all.iter().filter(|bar| !bar.is_wall) {
            let nudge =
                self.away_from_wall(start).unwrap_or_else(|| bar.way_off(start)) * bar.rounding;
            for _ in 0..MOST_NUDGES {
                if bar.way_out(&Vec::from_iter(corners.iter().map(|&corner| corner + shift)))
                    == DVec3::ZERO
                {
                    break;
                }
                shift += nudge;
            }
        }
        shift
    }

    /// Whether a body whose `centre` is `standing` metres above its lowest corner is on the sill.
    pub fn is_on_sill(&self, centre: DVec3, standing: f64) -> bool {
        let Some(sill) = self.sill.map(|index| &self.all[index]) else { return false };
        let foot = sill.away(centre.with_z(centre.z - standing));
        let is_over_it = foot.y == 0.0 && foot.z == 0.0 && sill.local(centre).x < -sill.half_size.x;
        is_over_it
            && foot.x > -sill.rounding
            && self.away_from_wall(centre) == Some(self.plane.front())
    }

    /// The level way in which a body that touches one of the `near` bars is nearest to falling off.
    pub fn way_off(&self, near: &[&Bar], centre: DVec3, velocity: DVec3) -> DVec3 {
        let distance = |bar: &&&Bar| bar.away(centre).length();
        let nearest = near.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let soon = centre + velocity * LOOK_AHEAD;
        self.away_from_wall(soon).or(nearest.map(|bar| bar.way_off(soon))).unwrap_or_default()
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

    /// Returns the part of a flat convex shape that is between its ends, in its own axes.
    fn within_length(&self, corners: &[DVec3]) -> Vec<DVec3> {
        let mut local = Vec::from_iter(corners.iter().map(|&corner| self.local(corner)));
        for sign in [1.0, -1.0] {
            polygon::clip(&mut local, |point| self.half_size.z - sign * point.z);
        }
        local
    }

    /// Returns the shortest move that takes a flat convex shape out of it, or zero if it is clear.
    ///
    /// Two convex shapes overlap unless some line parts them, and such a line runs along a side of
    /// one or the other. So each side's normal is tried, and the least overlap is the way out.
    fn way_out(&self, corners: &[DVec3]) -> DVec3 {
        let give = if self.is_wall { WALL_GIVE * self.rounding } else { 0.0 };
        let overlap = |points: &mut dyn Iterator<Item = DVec3>, way: DVec3| {
            let lowest = points.map(|point| point.dot(way)).fold(f64::INFINITY, f64::min);
            way.abs().dot(self.half_size) - lowest - give
        };
        let mut least = (f64::INFINITY, DVec3::ZERO);
        for way in [DVec3::X, DVec3::Y, DVec3::Z].into_iter().flat_map(|axis| [-axis, axis]) {
            let depth = overlap(&mut corners.iter().map(|&corner| self.local(corner)), way);
            if depth <= 0.0 {
                return DVec3::ZERO;
            }
            if depth < least.0 {
                least = (depth, way);
            }
        }
        let section = self.within_length(corners);
        let normals =
            polygon::sides(&section).filter_map(|(a, b)| (b - a).xy().perp().try_normalize());
        for way in normals.flat_map(|normal| [normal.extend(0.0), -normal.extend(0.0)]) {
            let depth = overlap(&mut section.iter().copied(), way);
            if depth < least.0 {
                least = (depth, way);
            }
        }
        self.axes * least.1 * least.0.max(0.0)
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
        let rounding = self.rounding;
        let core = self.half_size.truncate() - rounding;
        let corners = self.within_length(&Vec::from_iter(arms.map(|arm| centre + arm)));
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
    fn way_off(&self, point: DVec3) -> DVec3 {
        let place = self.local(point) / self.half_size;
        let is_upright = self.axes.y_axis.z.abs() < std::f64::consts::FRAC_1_SQRT_2;
        let way = if is_upright {
            self.axes.y_axis * place.y.signum()
        } else {
            self.axes.x_axis * place.x.signum()
        };
        way.with_z(0.0).normalize_or_zero()
    }
}
