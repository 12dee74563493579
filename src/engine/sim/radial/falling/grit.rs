//! The sprays of crushed glass from an impact and from a hard landing.

use std::ops::Range;

use glam::DVec3;

use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::scene::Glass;
use crate::engine::sim::grain::Grain;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::slowness;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::units::ShardId;

/// Grains from a blow, for each metre of its collar's radius on the default pane.
const GRAINS_PER_METRE: f64 = 24_000.0;
/// An interlayer lets go of this share of them.
const LAMINATED_SHARE: f64 = 0.35;
/// The share that sprays back toward whatever struck.
const BACK_SHARE: f64 = 0.3;
/// The median speed of a grain over the blow's push, and the deviation of its logarithm.
const IMPACT_SPEED: (f64, f64) = (0.7, 0.55);
/// The tangent of the angle of its cone.
const IMPACT_SPREAD: Range<f64> = 0.05..1.1;
/// A slower landing crushes nothing: m/s, on the default pane.
const HARD_LANDING: f64 = 2.0;
/// Grains from a landing, for each metre across the shard and each m/s beyond that.
const GRAINS_PER_LANDING: f64 = 32.0;
/// Their speeds over the shard's.
const LANDING_SIDEWAYS: Range<f64> = 0.05..0.45;
const LANDING_UPWARD: Range<f64> = 0.05..0.36;
/// The median size in metres on the default pane, and the deviation of its logarithm.
const SIZE: (f64, f64) = (0.0018, 0.45);
/// This is the drag on a grain of the median size, on the default pane: see [`Grain::drag`].
const DRAG: f64 = 2.6;
/// A grain that has not landed after this many seconds on the default pane has faded.
const LONGEST_FLIGHT: f64 = 1.8;
/// With this many grains about, a spray has a quarter as many, so that no scene drowns in them.
const PLENTY: f64 = 5000.0;

/// `centre` is the place in the pane, and `at` where that is now.
pub fn spray(state: &mut State, centre: PanePoint, at: WorldPoint, blow: &Blow) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Grit);
    let share = if state.glass() == Glass::Laminated { LAMINATED_SHARE } else { 1.0 };
    let plane = state.plane().placement();
    let collar = blow.effect.collar;
    let count = share * GRAINS_PER_METRE * (collar / state.scale()).min(0.1);
    // Even glass that is only leant on spits a little.
    let speed = blow.push.abs().max(state.scale().sqrt());
    throw(state, centre, count, &mut random, |random| {
        let way = if random.chance(BACK_SHARE) { 0.5 } else { -1.0 } * blow.push.signum();
        let outward = plane.direction(random.heading());
        let heading = plane.front() * way + outward * random.within(IMPACT_SPREAD);
        let start = at + outward * collar * random.between(0.0, 0.7);
        (start, heading * speed * IMPACT_SPEED.0 * random.log_normal(IMPACT_SPEED.1))
    });
}

/// A shard that was moving at `velocity` has met the floor below `at`.
pub fn scuff(state: &mut State, id: ShardId, at: WorldPoint, velocity: DVec3) {
    let face = &state.shard(id).face;
    let speed = -velocity.z;
    let count = GRAINS_PER_LANDING * face.area.sqrt() / state.scale()
        * (speed / state.scale().sqrt() - HARD_LANDING);
    if count > 0.0 {
        let mut random = state.random(id, Purpose::Grit);
        throw(state, face.centroid, count, &mut random, |random| {
            let scatter = (random.heading() * random.within(LANDING_SIDEWAYS))
                .extend(random.within(LANDING_UPWARD));
            (at.on_floor(), scatter * speed + velocity.with_z(0.0) * 0.4)
        });
    }
}

/// `launch` gives a grain's start and velocity.
fn throw(
    state: &mut State,
    source: PanePoint,
    count: f64,
    random: &mut Random,
    launch: impl Fn(&mut Random) -> (WorldPoint, DVec3),
) {
    let crowding = 1.0 + state.grit().len() as f64 / PLENTY;
    let count = (count / (crowding * crowding) + random.between(0.0, 1.0)) as usize;
    let gravity = state.settings().physics.gravity;
    let slowness = slowness(state.settings());
    let grain = |_| {
        let (start, velocity) = launch(random);
        let coarseness = random.log_normal(SIZE.1);
        let size = SIZE.0 * coarseness * state.scale();
        let drag = DRAG / coarseness.sqrt() / slowness;
        let flight = LONGEST_FLIGHT * slowness;
        landed(
            state,
            Grain {
                since: state.now(),
                start,
                velocity,
                drag,
                gravity,
                flight,
                stays: false,
                size,
                source,
            },
        )
    };
    let grains = Vec::from_iter((0..count).map(grain));
    state.add_grit(grains);
}

/// `grain`, with its flight ended by the floor or the sill if it gets that far.
fn landed(state: &State, mut grain: Grain) -> Grain {
    let pane = &state.settings().pane;
    let in_pane = |point: WorldPoint| state.plane().unapply(point.0);
    let is_outside = |point| polygon::depth(&pane.outline, in_pane(point).truncate()) < 0.0;
    if state.settings().physics.floor
        && let Some(age) = first_age(&grain, |point| point.0.z < 0.0)
    {
        grain.flight = age;
        grain.stays = true;
    }
    if pane.is_framed
        && !is_outside(grain.start)
        && let Some(age) = first_age(&grain, is_outside)
    {
        let (at, _) = grain.flown(age);
        let lies = in_pane(at).z.abs() < pane.moulding.half_depth
            && !is_outside(at + DVec3::Z * pane.moulding.width)
            && is_outside(at + DVec3::NEG_Z * pane.moulding.width);
        if lies {
            grain.flight = age;
            grain.stays = true;
        }
    }
    grain
}

/// Returns its age just before it comes to where `has_arrived`, if it is there at the end of its
/// flight.
fn first_age(grain: &Grain, has_arrived: impl Fn(WorldPoint) -> bool) -> Option<f64> {
    const HALVINGS: usize = 14;
    let has_arrived = |age| has_arrived(grain.flown(age).0);
    let halve = |[early, late]: [f64; 2], _| {
        let middle = early.midpoint(late);
        if has_arrived(middle) { [early, middle] } else { [middle, late] }
    };
    has_arrived(grain.flight).then(|| (0..HALVINGS).fold([0.0, grain.flight], halve)[0])
}
