//! Glass that is still in the frame: what drops, what hinges, what creaks, snaps and tears.

use glam::DVec3;

use super::body::{Body, Motion};
use super::bonds::{Graph, Join};
use super::hinge::{Hinge, HingeId};
use super::shard::{Faller, Life, Tremble};
use super::state::{State, depth_below_floor};
use super::step::STEP;
use super::support::{Dependants, reached_from_frame};
use crate::engine::geometry::polygon;
use crate::engine::scene::Glass;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{Seconds, ShardId};

/// A shard held by less than this share of its perimeter creaks.
const CREAK_HOLD: f64 = 0.2;
/// Each creak that follows from another needs a hold this much weaker, so that a chain dies out.
const CREAK_DECAY: f64 = 0.6;
const CREAK_SECONDS: (f64, f64) = (0.15, 1.2);
const TEAR_CHANCE: f64 = 0.6;
const TEAR_DEPTH: usize = 2;

/// Lets go of what is due, and sets the hinges going for the coming step.
pub fn steer(state: &mut State) {
    release_due(state);
    let mut snapped = state.hinges.spring();
    if state.hinges.any_moving() {
        snapped.extend(hinges_meeting_floor(state));
    }
    if !snapped.is_empty() {
        for hinge in snapped {
            snap(state, hinge);
        }
        settle(state, 1, slipped);
    }
}

/// Brings everything in line with the joins that are left. `impulse` is the extra motion of a
/// shard that drops, and `generation` counts the creaks that led here.
pub fn settle(state: &mut State, generation: i32, impulse: impl Fn(&State, ShardId) -> Motion) {
    let held = reached_from_frame(&Graph::new(&state.joins, state.id_count()));
    let loose: Vec<ShardId> =
        state.framed().map(|(id, ..)| id).filter(|id| !held[id.index()]).collect();
    for id in loose {
        drop_shard(state, id, impulse(state, id));
    }
    state.break_joins(|join| !held[join.shard.index()]);
    state.waiting.retain(|(_, id)| held[id.index()]);
    if state.glass == Glass::Annealed {
        let joins = std::mem::take(&mut state.joins);
        let graph = Graph::new(&joins, state.id_count());
        form_hinges(state, &graph);
        start_creaks(state, &graph, generation);
        state.joins = joins;
    }
}

fn release_due(state: &mut State) {
    let first_due = state.waiting.partition_point(|(time, _)| !state.now.has_reached(*time));
    if first_due == state.waiting.len() {
        return;
    }
    let mut is_due = vec![false; state.id_count()];
    let mut generation = 0;
    for (_, id) in state.waiting.split_off(first_due) {
        is_due[id.index()] = true;
        generation = state.seat(id).map_or(0, |seat| seat.generation + 1).max(generation);
    }
    state.break_joins(|join| {
        is_due[join.shard.index()] || join.other.is_some_and(|other| is_due[other.index()])
    });
    settle(state, generation, slipped);
}

/// The small push that takes a shard clear of the pane as it lets go.
fn slipped(state: &State, id: ShardId) -> Motion {
    let mut random = state.random(id, Purpose::Launch);
    let face = &state.piece(id).face;
    let pace = state.scale.sqrt();
    let back = match state.front {
        Some(front) => {
            front.speed_at(face.centroid) * random.between(0.4, 1.2) + random.jitter(0.25 * pace)
        }
        None => random.between(0.1, 0.35) * pace,
    };
    let velocity =
        (random.heading() * random.between(0.0, 0.12 * back.abs() + 0.05 * pace)).extend(-back);
    let turning = random.between(0.4, 1.0) * (back.abs() + 0.3 * pace)
        / (face.area.sqrt() + 0.08 * state.scale);
    Motion {
        velocity: state.plane.rotation * velocity,
        spin: random.heading().extend(0.0) * turning,
    }
}

fn drop_shard(state: &mut State, id: ShardId, impulse: Motion) {
    let (piece, Some(seat)) = (state.piece(id), state.seat(id)) else { return };
    let pose = state.seated_pose(piece, seat, 0.0);
    // It keeps the motion that its hinges gave it.
    let [now, next] =
        [0.0, STEP].map(|ahead| state.plane.after(&state.hinges.pose(seat.hinge, ahead)));
    let centroid = piece.face.centroid.extend(0.0);
    let motion = Motion {
        velocity: impulse.velocity + (next.apply(centroid) - now.apply(centroid)) / STEP,
        spin: impulse.spin + (next.rotation * now.rotation.inverse()).to_scaled_axis() / STEP,
    };
    let body = Body::new(&piece.face, &pose, motion, state.scale);
    state.fallers.push(Faller { id, body, has_landed: false, landing_splits: 0 });
    let now = state.now;
    let piece = state.piece_mut(id);
    (piece.life, piece.release) = (Life::Falling, Some(now));
    state.record(EventKind::Release, id);
}

/// Gives a hinge to each shard that one line holds up. What hangs from the shard moves with it.
fn form_hinges(state: &mut State, graph: &Graph<'_>) {
    let dependants = Dependants::new(graph);
    let hinge_of = |state: &State, id| state.seat(id).and_then(|seat| seat.hinge);
    for &id in &dependants.order {
        let supports: Vec<Join> = graph.of(id).filter(|join| dependants.supports(join)).collect();
        let carrier = hinge_of(state, id);
        if carrier.is_some_and(|hinge| {
            supports.iter().any(|join| state.hinges.get(hinge).turns_about(join))
        }) {
            continue;
        }
        let Some(axis) = Hinge::axis_of(&supports) else { continue };
        let riders: Vec<ShardId> = std::iter::once(id).chain(dependants.hanging_from(id)).collect();
        let faces = riders.iter().map(|&rider| &*state.piece(rider).face);
        let hinge = Hinge::new(axis, &supports, faces, state.scale);
        let before: Vec<Option<HingeId>> =
            riders.iter().map(|&rider| hinge_of(state, rider)).collect();
        for (rider, hinge) in riders.into_iter().zip(state.hinges.insert(hinge, carrier, &before)) {
            if let Some(seat) = state.seat_mut(rider) {
                seat.hinge = hinge;
            }
        }
    }
    let carried: Vec<Option<HingeId>> = state.framed().map(|(.., seat)| seat.hinge).collect();
    state.hinges.keep_only(carried.into_iter());
}

/// The share of its perimeter that holds a shard. The frame counts double, and glass below for
/// more than glass above.
fn hold(state: &State, graph: &Graph<'_>, id: ShardId) -> f64 {
    let weighted = |join: Join| {
        let inward: DVec3 = state.plane.rotation * join.edge.direction().perp().extend(0.0);
        join.edge.length() * (1.0 + 0.5 * inward.z) * if join.other.is_none() { 2.0 } else { 1.0 }
    };
    graph.of(id).map(weighted).sum::<f64>() / polygon::perimeter(&state.piece(id).face.outline)
}

fn start_creaks(state: &mut State, graph: &Graph<'_>, generation: i32) {
    let threshold = CREAK_HOLD * libm::pow(CREAK_DECAY, generation.into());
    let unhurried: Vec<ShardId> =
        state.framed().filter(|(_, piece, _)| piece.release.is_none()).map(|(id, ..)| id).collect();
    let mut releases = Vec::new();
    for id in unhurried {
        let (hold, since, pivot) =
            (hold(state, graph, id), state.now, state.piece(id).face.centroid);
        let has_changed =
            state.seat_mut(id).is_some_and(|seat| seat.hold.replace(hold) != Some(hold));
        if !has_changed || hold >= threshold {
            continue;
        }
        let mut random = state.random(id, Purpose::Creak);
        let steps = (random.between(CREAK_SECONDS.0, CREAK_SECONDS.1) / STEP).round();
        let until = since + Seconds(steps * STEP);
        if let Some(seat) = state.seat_mut(id) {
            seat.tremble = Some(Tremble { since, until, pivot, axis: random.heading() });
            seat.generation = generation;
        }
        state.record(EventKind::Creak, id);
        releases.push((until, id));
    }
    state.schedule(releases);
}

/// The hinges of shards that would swing into the floor, and so break off.
fn hinges_meeting_floor(state: &State) -> Vec<HingeId> {
    let hinged = state.framed().filter_map(|(_, piece, seat)| Some((seat.hinge?, piece, seat)));
    let sunk = hinged.filter(|(_, piece, seat)| {
        depth_below_floor(&piece.face, &state.unhindered_pose(piece, seat, STEP))
            > 0.01 * state.scale
    });
    sunk.map(|(hinge, ..)| hinge).collect()
}

/// Breaks every join between the glass on `hinge` and the rest, and may tear out what it hung from.
fn snap(state: &mut State, hinge: HingeId) {
    let swings = |id: ShardId| {
        state.seat(id).is_some_and(|seat| state.hinges.chain(seat.hinge).any(|id| id == hinge))
    };
    let swings: Vec<bool> = state.pieces().map(|(id, _)| swings(id)).collect();
    let swinging_end = |join: &Join| match (
        swings[join.shard.index()],
        join.other.filter(|other| swings[other.index()]),
    ) {
        (true, None) => Some(join.shard),
        (false, other) => other,
        (true, Some(_)) => None,
    };
    let holding = state.joins.iter().filter_map(|join| Some(join.seen_from(swinging_end(join)?)));
    let Some(mut strongest) = longest(holding) else { return };
    state.break_joins(|join| swinging_end(join).is_some());
    state.record(EventKind::Snap, strongest.shard);

    let mut random = state.random(strongest.shard, Purpose::Tear);
    let pulling = state.piece(strongest.shard).face.area;
    for _ in 0..TEAR_DEPTH {
        // A crumb cannot drag out a plank.
        let can_pull = |id: &ShardId| state.piece(*id).face.area < 6.0 * pulling;
        let Some(torn) = strongest.other.filter(can_pull).filter(|_| random.chance(TEAR_CHANCE))
        else {
            break;
        };
        let Some(next) = longest(
            state.joins.iter().filter(|join| join.touches(torn)).map(|join| join.seen_from(torn)),
        ) else {
            break;
        };
        state.break_joins(|join| join.touches(torn));
        state.record(EventKind::Tear, torn);
        strongest = next;
    }
}

fn longest(joins: impl Iterator<Item = Join>) -> Option<Join> {
    joins.max_by(|a, b| a.edge.length().total_cmp(&b.edge.length()))
}
