//! Falling glass that comes down on the *teeth*: the glass that is still in the frame.
//!
//! A plate strikes once, with one impulse. There is no lasting contact, so nothing can wedge or
//! jitter.

use std::cell::LazyCell;
use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::cracking::across::snap_slantwise;
use super::falling::contact::{Contact, Motion};
use super::falling::plate::Plate;
use super::falling::{grit, shattering};
use super::frame::held;
use super::frame::leaving::Cause;
use super::state::State;
use crate::engine::geometry::{Bounds, PanePoint, Pose, WorldPoint, polygon};
use crate::engine::scene::Glass;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::{Area, Length, Rate, Speed};
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{ByNumber, Seconds, ShardId};

/// A plate that falls more slowly is still sliding out between its neighbours. So is one that meets
/// glass within this distance of where it stood.
const SLOWEST_STRIKE: Speed = Speed(1.5);
const NEIGHBOURS: Length = Length(0.08);
/// A tooth may be bent this far out of the pane.
const TOOTH_SWEEP: Length = Length(0.15);
/// It stops whatever comes within this distance of either face.
const HALF_THICKNESS: Length = Length(0.012);
/// A plate keeps this share of its speed in the bounce, and has this coefficient of friction.
const BOUNCE: f64 = 0.2;
const FRICTION: f64 = 0.15;
/// A broken edge is no level shelf. Its normal leans to one face by such a tangent.
const EDGE_LEAN: Range<f64> = 0.5..1.0;
/// A plate glances off the way that the blow went, unless its middle is this far to the other side.
const BLOW_BIAS: Length = Length(0.01);

/// A tooth snaps under a plate of this area at this speed, and under a smaller one that is as much
/// faster.
const SNAPPING_AREA: Area = Area(0.01);
const SNAPPING_SPEED: Speed = Speed(3.0);
/// It snaps such a share of the way from the strike to its middle, and so many radians off square.
const SNAP_PLACE: Range<f64> = 0.6..1.2;
const SNAP_SLANT: Range<f64> = 40_f64.to_radians()..69_f64.to_radians();
/// Its tip goes on with the first share of the plate's velocity, and aside with the second. Both
/// are multiplied by such a number.
const TIP_ONWARD: f64 = 0.35;
const TIP_ASIDE: f64 = 0.2;
const TIP_LUCK: Range<f64> = 0.6..1.2;
const TIP_SPIN: Rate = Rate(8.0);

struct Strike {
    plate: ShardId,
    tooth: ShardId,
    /// This is the place on the tooth, and where that is now.
    place: PanePoint,
    at: WorldPoint,
}

/// Lets each plate that has come down on a tooth strike it.
pub fn plan_step(state: &mut State) {
    // Tempered glass leaves no teeth, and laminated glass drops nothing.
    if state.glass() == Glass::Annealed {
        for found in strikes(state) {
            strike(state, &found);
        }
    }
}

fn strikes(state: &State) -> Vec<Strike> {
    let teeth = LazyCell::new(|| Vec::from_iter(state.index().solid()));
    let sweep = state.scale().of(TOOTH_SWEEP);
    let may_strike = |plate: &&Plate| {
        -plate.body.motion.velocity.z > state.scale().of(SLOWEST_STRIKE)
            && !plate.has_struck
            && !plate.has_landed
            && state.plane().unapply(plate.body.centre()).z.abs() < plate.body.radius() + sweep
    };
    let strike_of = |plate: &Plate| {
        let hull = plate.body.form.corners(plate.body.place);
        let near = section(&hull, state.plane(), sweep);
        let bounds = (!near.is_empty()).then(|| Bounds::around(&near))?;
        let mut near = teeth.iter().filter(|id| state.index().bounds[id.index()].overlaps(bounds));
        near.find_map(|&tooth| meeting(state, plate, &hull, tooth))
    };
    state.loose().iter().filter(may_strike).filter_map(strike_of).collect()
}

/// Returns the part of a flat convex shape that is within `reach` of the plane of `pose`, in that
/// plane.
fn section(corners: &[DVec3], pose: &Pose, reach: f64) -> Vec<DVec2> {
    let mut within = Vec::from_iter(corners.iter().map(|&corner| pose.unapply(corner)));
    for side in [1.0, -1.0] {
        polygon::clip(&mut within, |point| reach - side * point.z);
    }
    within.into_iter().map(Vec3Swizzles::xy).collect()
}

fn meeting(state: &State, plate: &Plate, hull: &[DVec3], tooth: ShardId) -> Option<Strike> {
    let shard = state.shard(tooth);
    let pose = state.mounted_pose(shard, state.mounting(tooth)?, 0.0);
    let overlap = |corners: &[DVec3]| {
        let near = section(corners, &pose, state.scale().of(HALF_THICKNESS));
        let shared = polygon::within(&shard.face.outline, near);
        (!shared.is_empty()).then(|| shared.iter().sum::<DVec2>() / shared.len() as f64)
    };
    // Most teeth are ruled out by the hull alone.
    overlap(hull)?;
    let shards = state.corners_of(&plate.shards, &plate.body.pose(0.0));
    shards.iter().filter_map(|corners| overlap(corners)).find_map(|place| {
        let at = WorldPoint(pose.apply(place.extend(0.0)));
        let is_neighbour =
            polygon::distance_to_edge(&plate.shape().outline, place) < state.scale().of(NEIGHBOURS);
        let is_below = at.0.z < plate.body.centre().z;
        (is_below && !is_neighbour).then_some(Strike { plate: plate.id(), tooth, place, at })
    })
}

fn strike(state: &mut State, strike: &Strike) {
    let Some(mut plate) = state.take_plate(strike.plate) else { return };
    let scale = state.scale();
    let mut random = state.random(plate.id(), Purpose::Tear);
    let before = plate.body.motion;
    let speed = -before.velocity.z;
    let area = plate.shape().area;

    let arm = strike.at.0 - plate.body.centre();
    let front = state.plane().rotation * DVec3::Z;
    let lean = -arm.dot(front) - state.latest_side().sign() * scale.of(BLOW_BIAS);
    let aside = front.with_z(0.0) * lean.signum();
    let normal = (DVec3::Z + aside * random.within(EDGE_LEAN)).normalize();
    plate.body.stop_at(&[Contact { arm, normal, gap: 0.0, friction: FRICTION }], BOUNCE);
    plate.knock(Motion::default());
    plate.has_struck = true;
    grit::chip(state, &plate, strike.at, speed);
    let parts = shattering::shatter(state, &plate, before, strike.at);
    state.add_loose(if parts.is_empty() { vec![plate] } else { parts });

    // Another plate may have broken the same tooth in this step.
    let is_hard = area * speed > scale.of(SNAPPING_AREA) * scale.of(SNAPPING_SPEED);
    if is_hard && state.index().is_solid(strike.tooth) {
        let velocity = before.velocity * TIP_ONWARD + aside * speed * TIP_ASIDE;
        let kick = Motion {
            velocity: velocity * random.within(TIP_LUCK),
            spin: random.direction() * scale.of(TIP_SPIN),
        };
        snap_tip(state, strike, kick, &mut random);
    }
}

/// Breaks the tooth across, some way below the strike, and knocks its tip out of the frame.
fn snap_tip(
    state: &mut State,
    &Strike { tooth, place, .. }: &Strike,
    kick: Motion,
    random: &mut Random,
) {
    let through = place.lerp(state.shard(tooth).face.centroid, random.within(SNAP_PLACE));
    state.begin_cracks(place, state.scale().size(), Seconds(0.0));
    let halves = state.cut(&[tooth], |tile, cutter| {
        snap_slantwise(tile, through, SNAP_SLANT, cutter, random).map_or(Vec::new(), Vec::from)
    });
    let depth = |id: &ShardId| polygon::depth(&state.shard(*id).face.outline, place);
    // A tooth that is too small to break goes whole.
    let tip = halves.into_iter().max_by_number(depth).unwrap_or(tooth);
    if tip != tooth {
        state.record(EventKind::Split, tooth);
    }
    state.break_bonds(|bond, _| bond.touches(tip));
    held::settle(state, 0, Cause::Chipped(kick));
}
