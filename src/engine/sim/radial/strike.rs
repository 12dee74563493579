//! What a hit does: it cracks a shard, breaks bonds, and throws what comes loose.

use glam::DVec3;

use super::blow::Blow;
use super::body::{Body, Motion};
use super::dent::Dent;
use super::front::Front;
use super::pattern::laminated::Web;
use super::pattern::{annealed, tempered};
use super::shard::{Faller, Life};
use super::state::State;
use super::{fall, held};
use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::scene::{Aim, Glass, Hit};
use crate::engine::sim::random::Purpose;
use crate::engine::sim::snapshot::{Event, EventKind, Impact};
use crate::engine::units::ShardId;

/// A smaller shard does not crack again: square metres, on the default pane.
const SMALLEST_TO_CRACK: f64 = 4e-4;
/// The length of bond that the damage radius is measured on, in metres on the default pane.
const TYPICAL_BOND: f64 = 0.05;
/// How likely a bond to the frame is to break, next to one between shards.
const FRAME_FRAILTY: f64 = 0.15;
/// The share of a laminated pane that bullets can knock out of it.
const MOST_SPALL: f64 = 0.02;

pub fn strike(state: &mut State, hit: &Hit) {
    state.hits_so_far += 1;
    let Some((id, point)) = target(state, hit.aim) else {
        return state.events.push(Event { time: state.now, kind: EventKind::Miss, shard: None });
    };
    state.record(EventKind::Hit, id);
    let blow = Blow::new(&state.scene, hit);
    let piece = state.piece(id);
    let centre = state.cutter.well_inside(&piece.tile, point);
    let Some(seat) = state.seat(id) else { return strike_loose(state, id, centre, &blow) };
    let at = state.seated_pose(piece, seat, 0.0).placement().point(point);
    state.impacts.push(Impact { time: state.now, at });

    match state.glass {
        Glass::Tempered if id == ShardId::WHOLE_PANE => dice_pane(state, centre, &blow),
        Glass::Tempered => damage(state, centre, &blow),
        Glass::Laminated => craze(state, id, centre, &blow),
        Glass::Annealed => {
            crack(state, id, centre, &blow);
            damage(state, centre, &blow);
        }
    }
    held::settle(state, 0, |state, id| thrown(state, id, centre, &blow));
    state.hinges.kick(centre, &blow);
}

fn target(state: &State, aim: Aim) -> Option<(ShardId, PanePoint)> {
    match aim {
        Aim::Shard(id) => {
            let piece = (id.index() < state.id_count()).then(|| state.piece(id))?;
            (!matches!(piece.life, Life::Split)).then_some((id, piece.face.centroid))
        }
        Aim::At(fractions) => {
            let point = fractions * state.scene.pane.size();
            // Wide enough to take in the gap between an ellipse and the polygon that stands for it.
            let outside = -polygon::depth(&state.scene.pane.outline, point);
            let slack = 1e-7
                + if (0.0..1e-3 * state.scale).contains(&outside) { 2.0 * outside } else { 0.0 };
            let depths = state
                .framed()
                .map(|(id, piece, _)| (id, polygon::depth(piece.tile.points(), point)));
            let (id, depth) = depths.max_by(|a, b| a.1.total_cmp(&b.1))?;
            (depth >= -slack).then_some((id, point))
        }
    }
}

fn can_crack(state: &State, id: ShardId) -> bool {
    state.glass != Glass::Tempered
        && state.piece(id).face.area >= SMALLEST_TO_CRACK * state.scale * state.scale
}

/// Cuts a star into one shard, wherever it is. Returns the children.
fn crack(state: &mut State, id: ShardId, centre: PanePoint, blow: &Blow) -> Vec<ShardId> {
    if !can_crack(state, id) {
        return Vec::new();
    }
    let mut random = state.random(id, Purpose::Pattern);
    let tile = state.piece(id).tile.clone();
    let tiles = annealed::cut(&tile, centre, blow, &mut state.cutter, &mut random);
    state.replace(id, tiles, &annealed::scratches(centre, blow, &mut random))
}

/// Breaks each bond with a chance that falls with its distance and its length.
fn damage(state: &mut State, centre: PanePoint, blow: &Blow) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Damage);
    let bond_strength = state.scene.radial.bond_strength;
    state.break_joins(|join| {
        let nearness = blow.damage_radius / join.edge.middle().distance(centre).max(1e-9);
        let frailty = if join.other.is_none() { FRAME_FRAILTY } else { 1.0 } / bond_strength;
        let load =
            nearness * nearness * (TYPICAL_BOND * blow.scale / join.edge.length()).sqrt() * frailty;
        random.chance(1.0 - libm::exp(-load))
    });
    punch(state, centre, blow.punch_radius);
}

/// Frees every small shard within `radius`.
fn punch(state: &mut State, centre: PanePoint, radius: f64) {
    let inside = state.framed().filter(|(_, piece, _)| {
        piece.face.centroid.distance(centre) < radius && piece.face.area < radius * radius
    });
    let inside: Vec<ShardId> = inside.map(|(id, ..)| id).collect();
    state.break_joins(|join| inside.iter().any(|&id| join.touches(id)));
}

fn dice_pane(state: &mut State, centre: PanePoint, blow: &Blow) {
    let pane = ShardId::WHOLE_PANE;
    let mut random = state.random(pane, Purpose::Pattern);
    let tile = state.piece(pane).tile.clone();
    let tiles = tempered::cut(&tile, state.scene.fragment_size, &mut state.cutter, &mut random);
    let front = Front { centre, since: state.now, blow: *blow, phase: random.between(0.0, 100.0) };
    state.front = Some(front);
    state.replace(pane, tiles, &[]);
    let releases: Vec<_> = state
        .framed()
        .map(|(id, piece, _)| (front.release(piece.face.centroid, &mut random), id))
        .collect();
    state.schedule(releases);
}

/// Laminated glass cracks all around the hit and bulges, but its interlayer keeps every bond.
fn craze(state: &mut State, struck: ShardId, centre: PanePoint, blow: &Blow) {
    let web = Web::new(centre, blow, &mut state.random(struck, Purpose::Pattern));
    let within = |state: &State, radius: f64| -> Vec<ShardId> {
        let near = state
            .framed()
            .filter(|(_, piece, _)| polygon::depth(piece.tile.points(), centre) > -radius);
        near.map(|(id, ..)| id).collect()
    };
    for id in within(state, 0.7 * web.reach) {
        // Glass that is finely cracked already gives way along its old cracks.
        let is_coarse =
            state.piece(id).face.area > 12.0 * SMALLEST_TO_CRACK * state.scale * state.scale;
        if is_coarse || (id == struck && can_crack(state, id)) {
            let tiles = web.cut(&state.piece(id).tile.clone(), &mut state.cutter);
            state.replace(id, tiles, &[]);
        }
    }
    let kept: f64 = state.framed().map(|(_, piece, _)| piece.face.area).sum();
    if kept > (1.0 - MOST_SPALL) * state.scene.pane.area() {
        punch(state, centre, 0.6 * blow.punch_radius);
    }

    let dent = Dent::new(centre, web.reach, blow, state.scene.laminated.dent);
    state.relief.add(&dent, &state.scene.pane);
    for id in within(state, dent.radius) {
        let depth = |point| state.relief.depth_at(point, &state.scene.pane, state.scale);
        let before = state.seat(id).and_then(|seat| seat.lean).unwrap_or_default();
        let lean = before.toward(&state.piece(id).face, depth, state.now);
        state.ringing_until = lean.end();
        if let Some(seat) = state.seat_mut(id) {
            seat.lean = Some(lean);
        }
    }
}

/// The motion that a hit adds to a shard that it frees: mostly back, a little outward.
fn thrown(state: &State, id: ShardId, centre: PanePoint, blow: &Blow) -> Motion {
    let face = &state.piece(id).face;
    let mut random = state.random(id, Purpose::Launch);
    let (outward, distance) = (face.centroid - centre).normalize_and_length();
    let speed = blow.speed_at(distance) * random.between(0.55, 1.15);
    let spread = outward * random.between(0.05, 0.4) + random.heading() * 0.08;
    // The inner end is pushed harder, so a shard starts to turn about the ring that it was cut on.
    let axis = (outward.perp().extend(0.0) * -speed.signum() + random.direction() * 0.9)
        .normalize_or(DVec3::X);
    let turning = random.between(0.25, 0.8) * speed.abs() / (face.area.sqrt() + 0.08 * state.scale);
    let velocity = (spread * speed.abs()).extend(-speed);
    Motion {
        velocity: state.plane.rotation * velocity,
        spin: state.plane.rotation * axis * turning,
    }
}

/// A hit on a shard in the air or on the floor.
fn strike_loose(state: &mut State, id: ShardId, centre: PanePoint, blow: &Blow) {
    let piece = state.piece(id);
    let mut faller = match piece.life {
        Life::Resting(pose) => Faller {
            id,
            body: Body::new(&piece.face, &pose, Motion::default(), state.scale),
            has_landed: true,
            landing_splits: 0,
        },
        _ => match state.fallers.iter().position(|faller| faller.id == id) {
            Some(index) => state.fallers.remove(index),
            None => return,
        },
    };
    state.piece_mut(id).life = Life::Falling;
    state.impacts.push(Impact { time: state.now, at: WorldPoint(faller.body.centre()) });

    let is_on_floor = faller.has_landed;
    let hop = if is_on_floor { DVec3::Z * 0.3 * blow.push.abs() } else { DVec3::ZERO };
    let back =
        state.plane.rotation * DVec3::NEG_Z * blow.push * if is_on_floor { 0.15 } else { 0.5 };
    let motion =
        Motion { velocity: faller.body.motion.velocity + back + hop, ..faller.body.motion };
    faller.body = Body::new(&state.piece(id).face, &faller.body.pose(0.0), motion, state.scale);

    let children = crack(state, id, centre, blow);
    let scattered = fall::scattered(state, &faller, &children, 0.3 * blow.push.abs());
    state.fallers.extend(if children.is_empty() { vec![faller] } else { scattered });
}
