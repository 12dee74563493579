//! Where a plate whose bounces are spent comes to rest: on the pile, against the wall or on the
//! sill.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use glam::{DQuat, DVec2, DVec3};

use super::course::{Rest, Support};
use super::plate::Plate;
use crate::engine::geometry::{Pose, mix, polygon};
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::{Area, FallTime, Length};
use crate::engine::units::{ByNumber, Seconds};

/// No plate lies steeper on the pile, and the pile slumps where it is steeper. Both are tangents.
const STEEPEST_PLATE: f64 = 0.7;
const STEEPEST_PILE: f64 = 0.6;
/// A plate is tried in these eight ways, along the pile's grid and across its cells.
const WAYS: [DVec2; 8] = [
    DVec2::X,
    DVec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    DVec2::Y,
    DVec2::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    DVec2::NEG_X,
    DVec2::new(-FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
    DVec2::NEG_Y,
    DVec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
];
/// A plate slides down the pile by at most this many strides.
const MOST_STRIDES: usize = 10;
/// It is moved clear of the wall and the frame at most this often.
const MOST_CLEARINGS: usize = 8;
/// The search for a plate's tilt changes its slope by each of these in turn.
const SLOPE_STEPS: [f64; 5] = [0.3, 0.2, 0.1, 0.05, 0.02];
/// The pile stops a plate this many times as quickly as the floor does.
const PILE_ROUGHNESS: f64 = 2.5;
/// No plate slides over the ground for longer than this time, or further than this length.
const LONGEST_SLIDING: FallTime = FallTime(1.0);
const LONGEST_SLIDE: Length = Length(1.5);
/// A crumb eases into place in the least of these times, and a plate that must fall flat in the
/// most.
const EASING: Range<FallTime> = FallTime(0.1)..FallTime(0.3);
/// A plate whose rim has this far to go takes the longest of those times.
const LONG_SWEEP: Length = Length(0.25);
/// A plate may lean on the wall if it is this large, and comes down this near to it.
const SMALLEST_TO_LEAN: Area = Area(0.007);
const LEANING_REACH: Length = Length(0.35);
/// It then has this chance, unless it would have to turn by more radians than this.
const LEANING_CHANCE: f64 = 0.25;
const MOST_TURN_TO_LEAN: f64 = 1.7;
/// It leans so many radians from upright.
const LEAN: Range<f64> = 23_f64.to_radians()..40_f64.to_radians();
/// It touches the wall if it is this near.
const TOUCHING: Length = Length(1e-3);
/// The middle of a piece on the sill is at least this far in from its nose.
const SILL_MARGIN: Length = Length(0.015);
/// The sill keeps no pile, so only this share of what could stay on it does.
const SILL_CHANCE: f64 = 0.3;

/// A plate in a trial pose.
struct Trial<'a> {
    state: &'a State,
    plate: &'a Plate,
    centre: DVec3,
    rotation: DQuat,
}

/// Finds the place of a plate that is on the floor or the pile.
pub fn on_ground(state: &State, plate: &Plate) -> Rest {
    let mut random = state.random(plate.id(), Purpose::Rest);
    if let Some(rest) = against_wall(state, plate, &mut random) {
        return rest;
    }
    let physics = state.settings().physics;
    let mut trial = Trial::laid_flat(state, plate);
    let is_on_pile = state.world().pile.height_at(trial.centre.truncate()) > 0.0;
    let braking =
        physics.friction * physics.gravity * if is_on_pile { PILE_ROUGHNESS } else { 1.0 };
    let velocity = plate.body.motion.velocity.with_z(0.0);
    let sliding = velocity.length() / braking;
    trial.centre += (velocity * sliding / 2.0).clamp_length_max(state.scale().of(LONGEST_SLIDE));
    trial.slide_downhill();
    trial.centre.z = state.world().pile.height_at(trial.centre.truncate());
    trial.clear_of_bars();
    trial.tilt_to_pile();
    // A move away from the wall may raise it on the pile, and so bring it up against the sill.
    for _ in 0..MOST_CLEARINGS {
        trial.lower();
        if !trial.clear_of_bars() {
            break;
        }
    }
    trial.finish(Support::Pile, sliding)
}

/// Finds the place of a small plate that has come down on the sill, if it can lie there.
pub fn on_sill(state: &State, plate: &Plate) -> Option<Rest> {
    let pane = &state.settings().pane;
    let sill = pane.wall.as_ref()?.sill.as_ref()?;
    let plane = state.plane().placement();
    let start = plane.point(sill.ends[0]).0;
    let (along, length) = (plane.point(sill.ends[1]).0 - start).normalize_and_length();
    if !state.random(plate.id(), Purpose::Rest).chance(SILL_CHANCE) {
        return None;
    }
    let mut trial = Trial::laid_flat(state, plate);
    trial.centre.z = start.z;
    let depths =
        Vec::from_iter(trial.hull().iter().map(|&corner| (corner - start).dot(plane.front())));
    let innermost = depths.into_iter().fold(f64::INFINITY, f64::min);
    trial.centre += plane.front() * (pane.moulding.half_depth - innermost).max(0.0);
    let fits = (trial.centre - start).dot(plane.front())
        < sill.nose - state.scale().of(SILL_MARGIN)
        && trial.hull().iter().all(|&corner| (0.0..length).contains(&(corner - start).dot(along)));
    fits.then(|| Rest {
        centre: trial.centre,
        rotation: trial.rotation,
        seconds: state.scale().of(EASING.start),
        support: Support::Sill,
    })
}

/// Finds a place where the plate leans on the wall, if it does. It stands on its longest edge, and
/// never on a corner.
fn against_wall(state: &State, plate: &Plate, random: &mut Random) -> Option<Rest> {
    let scale = state.scale();
    let shape = plate.shape();
    let centre = plate.body.centre();
    let away = state.world().bars.away_from_wall(centre)?;
    let is_near = state.world().bars.distance(centre) < scale.of(LEANING_REACH);
    if shape.area < scale.of(SMALLEST_TO_LEAN) || !is_near || !random.chance(LEANING_CHANCE) {
        return None;
    }
    let (from, to) =
        polygon::sides(&shape.outline).max_by_number(|(from, to)| from.distance(*to))?;
    let edge = (to - from).normalize_or(DVec2::X);
    let from_own = DQuat::from_rotation_z(edge.to_angle()).inverse();
    let lean = random.within(LEAN);
    let up = DVec3::Z * libm::cos(lean) - away * libm::sin(lean);
    let leaning = |along: DVec3| DQuat::from_rotation_axes(along, up, along.cross(up)) * from_own;
    let turn = |rotation: &DQuat| rotation.angle_between(plate.body.rotation());
    let along = away.cross(DVec3::Z);
    let rotation = [leaning(along), leaning(-along)].into_iter().min_by_number(turn)?;
    if turn(&rotation) > MOST_TURN_TO_LEAN {
        return None;
    }
    let mut trial = Trial { state, plate, centre, rotation };
    // Each move changes the other's answer a little, since the sill's nose stands out from the
    // wall.
    for _ in 0..3 {
        trial.lower();
        trial.centre -= away * state.world().bars.gap_to_wall(&trial.hull(), away)?;
    }
    trial.lower();
    let touches = state.world().bars.gap_to_wall(&trial.hull(), away)?.abs() < scale.of(TOUCHING);
    // It would fall on into the opening if its middle were above what it leans on.
    let is_held_up = state.world().bars.gap_to_wall(&[trial.centre; 3], away).is_some();
    (touches && is_held_up).then(|| trial.finish(Support::Wall, 0.0))
}

impl<'a> Trial<'a> {
    fn laid_flat(state: &'a State, plate: &'a Plate) -> Self {
        let normal = plate.body.rotation() * DVec3::Z;
        let rotation =
            DQuat::from_rotation_arc(normal * normal.z.signum(), DVec3::Z) * plate.body.rotation();
        Self { state, plate, centre: plate.body.centre(), rotation: rotation.normalize() }
    }

    fn pose(&self) -> Pose {
        Pose::taking(self.plate.shape().centroid.extend(0.0), self.centre, self.rotation)
    }

    fn hull(&self) -> Vec<DVec3> {
        let pose = self.pose();
        self.plate.shape().outline.iter().map(|corner| pose.apply(corner.extend(0.0))).collect()
    }

    fn shards(&self) -> Vec<Vec<DVec3>> {
        self.state.corners_of(&self.plate.shards, &self.pose())
    }

    fn slide_downhill(&mut self) {
        let pile = &self.state.world().pile;
        let stride = (0.7 * self.plate.shape().area.sqrt()).max(2.0 * pile.cell());
        for _ in 0..MOST_STRIDES {
            let here = self.centre.truncate();
            let mut lowest = here;
            let mut lowest_height = pile.height_at(here) - STEEPEST_PILE * stride;
            for there in WAYS.map(|way| here + way * stride) {
                if pile.height_at(there) < lowest_height
                    && !self.state.world().bars.is_in_wall(there.extend(0.0))
                {
                    lowest = there;
                    lowest_height = pile.height_at(there);
                }
            }
            if lowest == here {
                break;
            }
            self.centre = lowest.extend(self.centre.z);
        }
    }

    /// Gives a flat plate the tilt at which its middle lies lowest, which is where it would
    /// balance.
    fn tilt_to_pile(&mut self) {
        let pile = &self.state.world().pile;
        let under = |probe: &DVec3| (*probe - self.centre).with_z(pile.height_at(probe.truncate()));
        let ground = Vec::from_iter(pile.probes(&self.shards()).iter().map(under));
        if ground.iter().all(|point| point.z == 0.0) {
            return;
        }
        let height = |slope: DVec2| {
            ground
                .iter()
                .map(|point| point.z - slope.dot(point.truncate()))
                .fold(f64::MIN, f64::max)
        };
        let mut slope = DVec2::ZERO;
        let mut lowest = height(slope);
        for step in SLOPE_STEPS {
            for tried in WAYS.map(|way| (slope + way * step).clamp_length_max(STEEPEST_PLATE)) {
                if height(tried) < lowest {
                    lowest = height(tried);
                    slope = tried;
                }
            }
        }
        self.rotation =
            DQuat::from_rotation_arc(DVec3::Z, (-slope).extend(1.0).normalize()) * self.rotation;
    }

    /// Moves it up or down until it just touches the pile or the floor. Returns the time by which
    /// the glass under it has come to rest.
    fn lower(&mut self) -> Seconds {
        let footing = self.state.world().pile.footing(&self.shards());
        self.centre.z += footing.lift;
        footing.ready
    }

    /// Moves the plate clear of the frame and the wall. Returns whether it had to move.
    fn clear_of_bars(&mut self) -> bool {
        let shift = self.state.world().bars.shift_clear(self.plate.body.centre(), &self.hull());
        self.centre += shift;
        shift.length() > 1e-9
    }

    /// Turns the trial into a rest. The plate takes at least `sliding` seconds to get there, and
    /// comes to rest no sooner than what it lies on.
    fn finish(mut self, support: Support, sliding: f64) -> Rest {
        let ready = self.lower();
        let body = &self.plate.body;
        let sweep = self.rotation.angle_between(body.rotation()) * self.plate.shape().area.sqrt()
            + self.centre.distance(body.centre());
        let scale = self.state.scale();
        let easing = scale.range(EASING);
        let seconds = mix(easing.start, easing.end, (sweep / scale.of(LONG_SWEEP)).min(1.0))
            .max(sliding.min(scale.of(LONGEST_SLIDING)))
            .max((ready - self.state.now()).0);
        Rest { centre: self.centre, rotation: self.rotation.normalize(), seconds, support }
    }
}
