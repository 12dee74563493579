//! The frame and the wall as falling things meet them: a bar along each side of the pane.
//!
//! The wall is a second, vast bar beyond each of the frame's, and the sill is one more.

use std::ops::Range;

use glam::DVec3;

use super::bar::{Bar, MARGIN, Profile};
use crate::engine::geometry::{Placement, WorldPoint, box_round, polygon};
use crate::engine::scene::{SimulationSettings, Wall};
use crate::engine::units::{ByNumber, extremes};

/// Glass that is square on a bar leaves by the side that it would be on after this many seconds.
const LOOK_AHEAD: f64 = 0.05;
/// The wall reaches this many metres from the frame, which is further than any glass flies.
const WALL_REACH: f64 = 1e4;
/// Glass is slid off the frame in at most this many moves.
const MOST_NUDGES: usize = 64;

pub struct Bars {
    all: Vec<Bar>,
    /// This is the sill's index among them.
    sill: Option<usize>,
    plane: Placement,
    has_wall: bool,
    /// All of them lie between these distances from the glass, toward its front.
    depths: Range<f64>,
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
            all.extend(
                polygon::sides(&pane.moulding.coarse_inner).map(|side| frame.along(pane, side)),
            );
        }
        if let Some(Wall { front, back, .. }) = pane.wall {
            let wall =
                Profile { width: WALL_REACH, back, front, overhang: WALL_REACH, is_wall: true };
            all.extend(
                polygon::sides(&pane.moulding.coarse_outer).map(|side| wall.along(pane, side)),
            );
        }
        if settings.physics.floor {
            all.retain(|bar| bar.top() > MARGIN);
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
        let front = pane
            .wall
            .as_ref()
            .map_or(depth, |wall| wall.sill.as_ref().map_or(wall.front, |sill| sill.nose));
        Self {
            all,
            sill: sill_index,
            plane: pane.placement(),
            has_wall: pane.wall.is_some(),
            depths: -depth..front,
        }
    }

    fn walls(&self) -> impl Iterator<Item = &Bar> {
        self.all.iter().filter(|bar| bar.is_wall)
    }

    pub fn is_in_wall(&self, point: DVec3) -> bool {
        self.walls().any(|bar| bar.away(point) == DVec3::ZERO)
    }

    /// Returns `point`, moved out of any bar that it is in.
    pub fn point_outside(&self, point: WorldPoint) -> WorldPoint {
        self.all.iter().fold(point, |point, bar| point + bar.way_out_for_point(point.0))
    }

    /// Whether `point` is within `margin` of the slab that holds every bar.
    pub fn is_level_with(&self, point: DVec3, margin: f64) -> bool {
        (self.depths.start - margin..self.depths.end + margin).contains(&self.depth_of(point))
    }

    fn depth_of(&self, point: DVec3) -> f64 {
        (point - self.plane.origin.0).dot(self.plane.front())
    }

    /// Whether all of `points` are in front of every bar, or all behind. This one test saves one
    /// for each bar.
    fn is_wholly_to_one_side(&self, points: &[DVec3]) -> bool {
        let [least, greatest] = extremes(points.iter().map(|&point| self.depth_of(point)));
        greatest < self.depths.start || least > self.depths.end
    }

    /// Returns the normal of a face by which a straight move enters a bar, if it does.
    pub fn surface_met(&self, ends: [DVec3; 2]) -> Option<DVec3> {
        if self.is_wholly_to_one_side(&ends) {
            return None;
        }
        self.all.iter().find_map(|bar| bar.surface_met(ends))
    }

    /// For each bar that a straight move goes into, returns whether it is part of the wall.
    pub fn entered(&self, ends: [DVec3; 2]) -> impl Iterator<Item = bool> {
        self.all.iter().filter(move |bar| bar.surface_met(ends).is_some()).map(|bar| bar.is_wall)
    }

    /// Returns the level way out from the wall, on the side where `point` is.
    pub fn away_from_wall(&self, point: DVec3) -> Option<DVec3> {
        self.has_wall.then(|| self.plane.front() * self.depth_of(point).signum())
    }

    /// Returns how far a flat convex shape could go against `away` before it met the wall. That is
    /// negative if it is in or past the wall, and `None` if it would go through the opening.
    pub fn gap_to_wall(&self, corners: &[DVec3], away: DVec3) -> Option<f64> {
        let side = away.dot(self.plane.front()).signum();
        let mut gap = None;
        for bar in self.walls() {
            // The box round the shape shows cheaply that most bars cannot make the gap smaller.
            let (lo, hi) = bar.box_round(corners);
            let least = (side * lo.y).min(side * hi.y) - bar.half_size.y;
            if lo.x.max(-hi.x) > bar.half_size.x || gap.is_some_and(|gap| least >= gap) {
                continue;
            }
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
        if self.is_wholly_to_one_side(corners) {
            return DVec3::ZERO;
        }
        let mut moved = corners.to_vec();
        let mut total = DVec3::ZERO;
        // The ball round the shape shows cheaply that most bars are clear of it.
        let (lo, hi) = box_round(corners.iter().copied());
        let (middle, radius) = (lo.midpoint(hi), lo.distance(hi) / 2.0);
        // The way out of the wall may lead into the sill, and the other way about.
        for _ in 0..3 {
            let before = total;
            for bar in self.walls() {
                if !bar.is_within(radius, middle + total) {
                    continue;
                }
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
        let shifted = |shift| Vec::from_iter(corners.iter().map(|&corner| corner + shift));
        let mut moved = shifted(shift);
        if self.is_wholly_to_one_side(&moved) {
            return shift;
        }
        for bar in self.all.iter().filter(|bar| !bar.is_wall) {
            for _ in 0..MOST_NUDGES {
                if bar.way_out(&moved) == DVec3::ZERO {
                    break;
                }
                let way = self.away_from_wall(start).unwrap_or_else(|| bar.way_off(start));
                shift += way * bar.rounding;
                moved = shifted(shift);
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
        let nearest = near.iter().min_by_number(distance);
        let soon = centre + velocity * LOOK_AHEAD;
        self.away_from_wall(soon).or(nearest.map(|bar| bar.way_off(soon))).unwrap_or_default()
    }

    /// Returns the metres from `point` to the nearest bar.
    pub fn distance(&self, point: DVec3) -> f64 {
        let squares = self.all.iter().map(|bar| bar.away(point).length_squared());
        squares.fold(f64::INFINITY, f64::min).sqrt()
    }

    pub fn within(&self, reach: f64, point: DVec3) -> impl Iterator<Item = &Bar> {
        self.all.iter().filter(move |bar| bar.is_within(reach, point))
    }
}
