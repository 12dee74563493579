//! What a hit does: it cracks a shard, breaks bonds, and throws what comes loose.

use std::ops::Range;

use glam::DVec3;

use super::blow::Blow;
use super::body::{Body, Motion, spin_radius};
use super::dent::Dent;
use super::front::Front;
use super::pattern::laminated::Web;
use super::pattern::{annealed, tempered};
use super::releases::Release;
use super::shard::{LooseShard, RadialShard, Whereabouts};
use super::state::State;
use super::{fall, held};
use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::scene::{Aim, Glass, Hit};
use crate::engine::sim::random::Purpose;

use crate::engine::units::ShardId;

/// A smaller shard does not crack again: square metres, on the default pane.
const SMALLEST_TO_CRACK: f64 = 4e-4;
/// The length of bond that the damage radius is measured on, in metres on the default pane.
const TYPICAL_BOND: f64 = 0.05;
/// How likely a bond to the frame is to break, next to one between shards.
const FRAME_FRAILTY: f64 = 0.15;
/// The share of a laminated pane that bullets can knock out of it.
const MOST_SPALL: f64 = 0.02;

/// A bullet takes less out of laminated glass than out of ordinary glass: the ratio of the radii.
const SPALL_RADIUS: f64 = 0.6;
/// A hit this near outside the outline still lands, in metres on the default pane. It takes in the
/// gap between an ellipse and the polygon that stands for it.
const OUTLINE_SLACK: f64 = 1e-3;
/// Metres within which a point on a crack counts as on either shard.
const ON_CRACK: f64 = 1e-7;

/// How a freed shard is thrown. Each is a multiple of the blow's speed where the shard is.
struct Throw {
    back: Range<f64>,
    outward: Range<f64>,
    /// In any direction within the pane, so that neighbours do not fly in formation.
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

pub fn strike(state: &mut State, hit: &Hit, (id, point): (ShardId, PanePoint)) {
    let (blow, centre) = (Blow::new(state.scene(), hit), state.well_inside(id, point));
    let Some(mounting) = state.mounting(id) else { return strike_loose(state, id, centre, &blow) };
    state.record_hit(
        id,
        state.mounted_pose(state.shard(id), mounting, 0.0).placement().point(point),
    );

    match state.glass() {
        Glass::Tempered if id == ShardId::WHOLE_PANE => dice_pane(state, centre, &blow),
        Glass::Tempered => damage(state, centre, &blow),
        Glass::Laminated => craze(state, id, centre, &blow),
        Glass::Annealed => {
            crack(state, id, centre, &blow);
            damage(state, centre, &blow);
        }
    }
    held::settle(state, 0, |state, id| thrown(state, id, centre, &blow));
    state.kick_hinges(centre, &blow);
}

/// The shard that `aim` finds and the point of it, or `None` for a miss.
pub fn target(state: &State, aim: Aim) -> Option<(ShardId, PanePoint)> {
    match aim {
        Aim::Shard(id) => {
            let shard = (id.index() < state.id_count()).then(|| state.shard(id))?;
            (!matches!(shard.whereabouts, Whereabouts::Split)).then_some((id, shard.face.centroid))
        }
        Aim::At(fractions) => {
            let point = PanePoint::from(fractions) * state.scene().pane.size();
            let outside = -polygon::depth(&state.scene().pane.outline, point);
            let slack = ON_CRACK
                + if (0.0..OUTLINE_SLACK * state.scale()).contains(&outside) {
                    2.0 * outside
                } else {
                    0.0
                };
            let depths = state
                .in_frame()
                .map(|(id, shard, _)| (id, polygon::depth(shard.tile.points(), point)));
            let (id, depth) = depths.max_by(|a, b| a.1.total_cmp(&b.1))?;
            (depth >= -slack).then_some((id, point))
        }
    }
}

fn can_crack(state: &State, id: ShardId) -> bool {
    state.glass() != Glass::Tempered
        && state.shard(id).face.area >= SMALLEST_TO_CRACK * state.scale() * state.scale()
}

/// Cuts a star into one shard, wherever it is. Returns the children.
fn crack(state: &mut State, id: ShardId, centre: PanePoint, blow: &Blow) -> Vec<ShardId> {
    if !can_crack(state, id) {
        return Vec::new();
    }
    let mut random = state.random(id, Purpose::Pattern);
    state.cut(id, |tile, cutter| {
        let tiles = annealed::cut(tile, centre, blow, cutter, &mut random);
        (tiles, annealed::scratches(centre, blow, &mut random))
    })
}

/// Breaks each bond with a chance that falls with its distance and its length.
fn damage(state: &mut State, centre: PanePoint, blow: &Blow) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Damage);
    let bond_strength = state.scene().radial.bond_strength;
    state.break_bonds(|bond| {
        let nearness = blow.damage_radius / bond.edge.middle().distance(centre).max(1e-9);
        let frailty = if bond.other.is_none() { FRAME_FRAILTY } else { 1.0 } / bond_strength;
        let load =
            nearness * nearness * (TYPICAL_BOND * blow.scale / bond.edge.length()).sqrt() * frailty;
        random.chance(1.0 - libm::exp(-load))
    });
    punch(state, centre, blow.punch_radius);
}

/// Frees every small shard within `radius`.
fn punch(state: &mut State, centre: PanePoint, radius: f64) {
    let inside = state.in_frame().filter(|(_, shard, _)| {
        shard.face.centroid.distance(centre) < radius && shard.face.area < radius * radius
    });
    let inside: Vec<ShardId> = inside.map(|(id, ..)| id).collect();
    state.break_bonds(|bond| inside.iter().any(|&id| bond.touches(id)));
}

fn dice_pane(state: &mut State, centre: PanePoint, blow: &Blow) {
    let pane = ShardId::WHOLE_PANE;
    let mut random = state.random(pane, Purpose::Pattern);
    let size = state.scene().fragment_size;
    state.cut(pane, |tile, cutter| (tempered::cut(tile, size, cutter, &mut random), Vec::new()));
    let front = Front::new(centre, state.now(), blow, &mut random);
    state.start_front(front);
    let release = |(id, shard, _): (_, &RadialShard, _)| Release {
        time: front.release(shard.face.centroid, &mut random),
        shard: id,
    };
    state.schedule(&Vec::from_iter(state.in_frame().map(release)));
}

/// Laminated glass cracks all around the hit and bulges, but its interlayer keeps every bond.
fn craze(state: &mut State, struck: ShardId, centre: PanePoint, blow: &Blow) {
    let web = Web::new(centre, blow, &mut state.random(struck, Purpose::Pattern));
    let within = |state: &State, radius: f64| -> Vec<ShardId> {
        let near = state
            .in_frame()
            .filter(|(_, shard, _)| polygon::depth(shard.tile.points(), centre) > -radius);
        near.map(|(id, ..)| id).collect()
    };
    for id in within(state, 0.7 * web.reach) {
        // Glass that is finely cracked already gives way along its old cracks.
        let is_coarse =
            state.shard(id).face.area > 12.0 * SMALLEST_TO_CRACK * state.scale() * state.scale();
        if is_coarse || (id == struck && can_crack(state, id)) {
            state.cut(id, |tile, cutter| (web.cut(tile, cutter), Vec::new()));
        }
    }
    let kept: f64 = state.in_frame().map(|(_, shard, _)| shard.face.area).sum();
    if kept > (1.0 - MOST_SPALL) * state.scene().pane.area() {
        punch(state, centre, SPALL_RADIUS * blow.punch_radius);
    }

    let dent = Dent::new(centre, web.reach, blow, state.scene().laminated.dent);
    state.add_dent(&dent, &within(state, dent.radius));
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
fn strike_loose(state: &mut State, id: ShardId, centre: PanePoint, blow: &Blow) {
    let shard = state.shard(id);
    let mut loose = match shard.whereabouts {
        Whereabouts::Resting(pose) => LooseShard {
            id,
            body: Body::new(&shard.face, &pose, Motion::default(), state.scale()),
            has_landed: true,
            landing_splits: 0,
        },
        _ => match state.take_loose(id) {
            Some(loose) => loose,
            None => return,
        },
    };
    state.record_hit(id, WorldPoint(loose.body.centre()));

    let knock = if loose.has_landed { KNOCK_ON_FLOOR } else { KNOCK_IN_AIR };
    let hop = DVec3::Z * knock.up * blow.push.abs();
    let back = state.plane().rotation * DVec3::NEG_Z * blow.push * knock.back;
    let motion = Motion { velocity: loose.body.motion.velocity + back + hop, ..loose.body.motion };
    loose.body = Body::new(&state.shard(id).face, &loose.body.pose(0.0), motion, state.scale());

    let children = crack(state, id, centre, blow);
    let scattered = fall::scattered(state, &loose, &children, KNOCK_SCATTER * blow.push.abs());
    state.add_loose(if children.is_empty() { vec![loose] } else { scattered });
}
