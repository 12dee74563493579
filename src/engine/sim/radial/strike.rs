//! What a hit does: it cracks the glass, then breaks bonds and throws what comes loose.

use std::ops::Range;

use glam::DVec3;

use super::aim::Target;
use super::blow::Blow;
use super::cracking::laminated;
use super::falling::body::{Body, spin_radius};
use super::falling::contact::Motion;
use super::falling::{fall, grit};
use super::frame::dent::Dent;
use super::frame::held;
use super::frame::releases::Release;
use super::frame::slump::Slump;
use super::hit_cracks;
use super::shard::{Location, LooseShard};
use super::state::State;
use crate::engine::geometry::{PanePoint, WorldPoint};
use crate::engine::scene::Glass;
use crate::engine::sim::random::Purpose;
use crate::engine::units::ShardId;

/// The length of bond that the damage radius is measured on, in metres on the default pane.
const TYPICAL_BOND: f64 = 0.05;
/// A crack grips equally well along this many metres, on the default pane. Were each bond to draw
/// its own luck, glass would hold better for being divided by cuts that do not show.
const GRIP_LENGTH: f64 = 0.2;
/// How likely a bond to the frame is to break, next to one between shards.
const FRAME_FRAILTY: f64 = 0.15;

/// How a freed shard is thrown. Each is a multiple of the blow's speed where the shard is.
struct Throw {
    back: Range<f64>,
    outward: Range<f64>,
    /// This much goes in any direction within the pane, so that neighbours do not fly in formation.
    scatter: f64,
    /// The speed of its rim as it turns.
    turning: Range<f64>,
    /// How far its axis strays from the ring that it was cut on.
    wobble: f64,
}

const THROW: Throw =
    Throw { back: 0.55..1.15, outward: 0.05..0.4, scatter: 0.08, turning: 0.25..0.8, wobble: 0.9 };

/// What a hit gives a shard that is already loose, in multiples of its push.
struct Knock {
    back: f64,
    up: f64,
}

const KNOCK_IN_AIR: Knock = Knock { back: 0.5, up: 0.0 };
/// The floor takes most of the blow, and the shard hops.
const KNOCK_ON_FLOOR: Knock = Knock { back: 0.15, up: 0.3 };
/// How fast the pieces of a loose shard part, in multiples of the push.
const KNOCK_SCATTER: f64 = 0.3;

/// A hit whose cracks are cut, and which has yet to move the glass.
#[derive(Debug, Clone, Copy)]
pub struct LandedHit {
    centre: PanePoint,
    blow: Blow,
}

/// `place` is the hit's among the scene's. A loose shard breaks at once, and leaves nothing to do.
pub fn land(state: &mut State, place: usize, target: Target, blow: Blow) -> Option<LandedHit> {
    let Some(mounting) = state.mounting(target.shard) else {
        strike_loose(state, place, target, &blow);
        return None;
    };
    let pose = state.mounted_pose(state.shard(target.shard), mounting, 0.0);
    let at = pose.placement().point(target.drawn);
    state.record_hit(place, target.shard, at);
    grit::spray(state, target.drawn, at, &blow);
    hit_cracks::crack_pane(state, target, &blow);
    Some(LandedHit { centre: target.centre, blow })
}

/// What follows once the cracks have run out.
pub fn follow_through(state: &mut State, LandedHit { centre, blow }: LandedHit) {
    match state.glass() {
        Glass::Tempered if state.slump().is_none() => start_slump(state, centre, &blow),
        Glass::Laminated => {
            let multiplier = state.settings().laminated.dent;
            state.add_dent(&Dent::new(centre, laminated::web_radius(&blow), &blow, multiplier));
        }
        // A bullet is through before the glass around it has felt much.
        _ if blow.hole.is_some() => {}
        _ => damage(state, centre, &blow),
    }
    // Tempered glass has timed its own release.
    if !state.settings().pane.is_framed && state.slump().is_none() {
        state.break_bonds(|bond, _| bond.other.is_none());
    }
    state.break_bonds(|bond, index| bond.shards().any(|id| index.is_plug(id)));
    held::settle(state, 0, |state, id| thrown(state, id, centre, &blow));
    state.kick_hinges(centre, &blow);
}

/// Breaks each cracked bond with a chance that falls with its distance and its length.
fn damage(state: &mut State, centre: PanePoint, blow: &Blow) {
    let noise = state.random(ShardId::WHOLE_PANE, Purpose::Damage).noise();
    let bond_strength = state.settings().radial.bond_strength;
    let fracture = state.fracture().clone();
    state.break_bonds(|bond, _| {
        if bond.is_unbroken {
            return false;
        }
        let nearness = blow.effect.damage / bond.edge.middle().distance(centre).max(1e-9);
        let frailty = if bond.other.is_none() { FRAME_FRAILTY } else { 1.0 } / bond_strength;
        let load =
            nearness * nearness * (TYPICAL_BOND * blow.scale / bond.edge.length()).sqrt() * frailty;
        let cut = fracture.cut(bond.edge.line);
        let crack = bond.first_line.0.into();
        let stretch = (cut.line.place_of(bond.edge.middle()) / (GRIP_LENGTH * blow.scale)) as u64;
        let grip = 0.5 + 0.5 * noise.keyed(crack).keyed(stretch).value();
        grip > libm::exp(-load)
    });
}

fn start_slump(state: &mut State, centre: PanePoint, blow: &Blow) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Damage);
    let slump = Slump::new(centre, state.now(), blow, &mut random);
    state.start_slump(slump);
    let release = |shard| Release {
        time: slump.release(state.shard(shard).face.centroid, &mut random),
        shard,
    };
    state.schedule(&Vec::from_iter(state.index().in_frame().map(release)));
}

/// The motion that a hit adds to a shard that it frees: mostly back, a little outward.
fn thrown(state: &State, id: ShardId, centre: PanePoint, blow: &Blow) -> Motion {
    let face = &state.shard(id).face;
    let mut random = state.random(id, Purpose::Launch);
    let (outward, distance) = (face.centroid - centre).normalize_and_length();
    let speed = blow.speed_at(distance) * random.within(THROW.back);
    let spread = outward * random.within(THROW.outward) + random.heading() * THROW.scatter;
    // The inner end is pushed harder, so a shard starts to turn about the ring that it was cut on.
    let axis = (outward.perp().extend(0.0) * -speed.signum() + random.direction() * THROW.wobble)
        .normalize_or(DVec3::X);
    let turning = random.within(THROW.turning) * speed.abs() / spin_radius(face, state.scale());
    let velocity = (spread * speed.abs()).extend(-speed);
    Motion {
        velocity: state.plane().rotation * velocity,
        spin: state.plane().rotation * axis * turning,
    }
}

/// A hit on a shard in the air or on the floor.
fn strike_loose(state: &mut State, place: usize, target: Target, blow: &Blow) {
    let id = target.shard;
    let shard = state.shard(target.shard);
    let mut loose = match shard.location {
        Location::Resting(pose) => LooseShard {
            id,
            body: Body::new(&shard.face, &pose, Motion::default(), state.settings()),
            has_landed: true,
            landing_splits: 0,
        },
        _ => match state.take_loose(id) {
            Some(loose) => loose,
            None => return,
        },
    };
    state.record_hit(place, id, WorldPoint(loose.body.centre()));

    let knock = if loose.has_landed { KNOCK_ON_FLOOR } else { KNOCK_IN_AIR };
    let hop = DVec3::Z * knock.up * blow.push.abs();
    let back = state.plane().rotation * DVec3::NEG_Z * blow.push * knock.back;
    let motion = Motion { velocity: loose.body.motion.velocity + back + hop, ..loose.body.motion };
    loose.body = Body::new(&state.shard(id).face, &loose.body.pose(0.0), motion, state.settings());

    let children = hit_cracks::crack_loose(state, target, blow);
    let scattered = fall::scattered(state, &loose, &children, KNOCK_SCATTER * blow.push.abs());
    state.add_loose(if children.is_empty() { vec![loose] } else { scattered });
}
