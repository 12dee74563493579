//! Glass that is still in the frame: what drops, what hinges, what creaks, snaps and tears.

use std::ops::Range;

use glam::DVec3;

use super::body::{Body, spin_radius};
use super::bonds::Graph;
use super::contact::Motion;
use super::hinge::{Hinge, HingeId};
use super::pieces::Pieces;
use super::releases::Release;
use super::shard::{Mounting, RadialShard, Tremble};
use super::state::State;
use super::step::STEP;
use super::support::{Dependants, search_from_frame};
use crate::engine::scene::Glass;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{Seconds, ShardId};

/// A piece held by less than this share of its perimeter creaks.
const CREAK_HOLD: f64 = 0.2;
/// Each creak that follows from another needs a hold this much weaker, so that a chain dies out.
const CREAK_DECAY: f64 = 0.6;
/// Long enough to be seen as a moment of its own, and short enough not to be waited for.
pub const CREAK_SECONDS: Range<f64> = 0.15..1.2;
/// A length of frame holds as well as this many of glass.
const FRAME_HOLD: f64 = 2.0;
/// Glass straight below holds this share better than glass beside, and glass above that much worse.
const WEIGHT_BEARING: f64 = 0.5;
/// That a shard which snaps off drags out the one that it hung from, and so on for this many.
const TEAR_CHANCE: f64 = 0.6;
const TEAR_DEPTH: usize = 2;
/// A crumb cannot drag out a plank: the most area that it can, in multiples of its own.
const TEAR_AREA: f64 = 6.0;
/// A hinged shard that would swing this far into the floor breaks off: metres, on the default pane.
const FLOOR_GIVE: f64 = 0.01;

/// The push that takes a shard clear of the pane as it lets go. Speeds are in m/s on the default pane.
struct Slip {
    back: Range<f64>,
    /// Behind tempered glass's front: multiples of the front's push, give or take a speed.
    of_front: Range<f64>,
    front_jitter: f64,
    /// The most that it moves within the pane: a share of its speed back, plus a speed.
    sideways_share: f64,
    sideways: f64,
    /// Its rim turns at such a share of its speed back plus `rim`.
    turning: Range<f64>,
    rim: f64,
}

const SLIP: Slip = Slip {
    back: 0.1..0.35,
    of_front: 0.4..1.2,
    front_jitter: 0.25,
    sideways_share: 0.12,
    sideways: 0.05,
    turning: 0.4..1.0,
    rim: 0.3,
};

/// Lets go of what is due, and sets the hinges going for the coming step.
pub fn plan_step(state: &mut State) {
    release_due(state);
    let mut snapped = state.plan_hinges();
    if state.hinges().any_moving() {
        snapped.extend(hinges_meeting_floor(state));
    }
    if !snapped.is_empty() {
        for hinge in snapped {
            snap(state, hinge);
        }
        settle(state, 1, slipped);
    }
}

/// Brings everything in line with the bonds that are left. `impulse` is the extra motion of a
/// shard that drops, and `generation` counts the creaks that led here.
pub fn settle(state: &mut State, generation: i32, impulse: impl Fn(&State, ShardId) -> Motion) {
    let held = search_from_frame(&Graph::new(state.bonds(), state.id_count()));
    let loose = state.in_frame().filter(|(id, ..)| held[id.index()].is_none());
    let body = |(id, shard, mounting)| (id, freed(state, shard, mounting, impulse(state, id)));
    state.let_go(loose.map(body).collect());
    if state.glass() == Glass::Annealed {
        let pieces = Pieces::new(state);
        let graph = Graph::new(&pieces.bonds, state.id_count());
        form_hinges(state, &pieces, &graph);
        start_creaks(state, &pieces, &graph, generation);
    }
}

fn release_due(state: &mut State) {
    let due = state.take_due();
    if due.is_empty() {
        return;
    }
    let mut is_due = vec![false; state.id_count()];
    let mut generation = 0;
    for id in due {
        is_due[id.index()] = true;
        generation =
            state.mounting(id).map_or(0, |mounting| mounting.generation + 1).max(generation);
    }
    state.break_bonds(|bond| {
        is_due[bond.shard.index()] || bond.other.is_some_and(|other| is_due[other.index()])
    });
    settle(state, generation, slipped);
}

fn slipped(state: &State, id: ShardId) -> Motion {
    let mut random = state.random(id, Purpose::Launch);
    let face = &state.shard(id).face;
    let pace = state.scale().sqrt();
    let back = match state.front() {
        Some(front) => {
            front.speed_at(face.centroid) * random.within(SLIP.of_front)
                + random.jitter(SLIP.front_jitter * pace)
        }
        None => random.within(SLIP.back) * pace,
    };
    let sideways = SLIP.sideways_share * back.abs() + SLIP.sideways * pace;
    let velocity = (random.heading() * random.between(0.0, sideways)).extend(-back);
    let turning = random.within(SLIP.turning) * (back.abs() + SLIP.rim * pace)
        / spin_radius(face, state.scale());
    Motion {
        velocity: state.plane().rotation * velocity,
        spin: random.heading().extend(0.0) * turning,
    }
}

fn freed(state: &State, shard: &RadialShard, mounting: &Mounting, impulse: Motion) -> Body {
    let pose = state.mounted_pose(shard, mounting, 0.0);
    // It keeps the motion that its hinges gave it.
    let [now, next] =
        [0.0, STEP].map(|ahead| state.plane().after(&state.hinges().pose(mounting.hinge, ahead)));
    let centroid = shard.face.centroid.extend(0.0);
    let motion = Motion {
        velocity: impulse.velocity + (next.apply(centroid) - now.apply(centroid)) / STEP,
        spin: impulse.spin + (next.rotation * now.rotation.inverse()).to_scaled_axis() / STEP,
    };
    Body::new(&shard.face, &pose, motion, state.scene())
}

/// Gives a hinge to each piece that one line holds up. What hangs from the piece moves with it.
fn form_hinges(state: &mut State, pieces: &Pieces, graph: &Graph<'_>) {
    let dependants = Dependants::new(graph);
    for &id in &dependants.order {
        let supports: Vec<Bond> = graph.of(id).filter(|bond| dependants.supports(bond)).collect();
        let carrier = state.mounting(id).and_then(|mounting| mounting.hinge);
        if carrier.is_some_and(|hinge| {
            supports.iter().any(|bond| state.hinges().get(hinge).turns_about(bond))
        }) {
            continue;
        }
        let Some(axis) = Hinge::axis_of(&supports) else { continue };
        let riders = std::iter::once(id).chain(dependants.hanging_from(id));
        let riders = Vec::from_iter(riders.flat_map(|piece| pieces.shards_of(piece)));
        let faces = riders.iter().map(|&rider| &*state.shard(rider).face);
        let hinge = Hinge::new(axis, &supports, faces, state.scale());
        state.add_hinge(hinge, &riders);
    }
    state.review_hinges();
}

/// The length of upright crack that would hold a piece as well as its bonds do.
fn grip(state: &State, graph: &Graph<'_>, piece: ShardId) -> f64 {
    let weighted = |bond: Bond| {
        let inward: DVec3 = state.plane().rotation * bond.edge.direction().perp().extend(0.0);
        let firmness = if bond.other.is_none() { FRAME_HOLD } else { 1.0 };
        bond.edge.length() * (1.0 + WEIGHT_BEARING * inward.z) * firmness
    };
    graph.of(piece).map(weighted).sum()
}

fn start_creaks(state: &mut State, pieces: &Pieces, graph: &Graph<'_>, generation: i32) {
    let threshold = CREAK_HOLD * libm::pow(CREAK_DECAY, generation.into());
    let mut releases = Vec::new();
    for piece in pieces.all() {
        let hold = grip(state, graph, piece) / pieces.perimeter(state, piece);
        let is_unhurried = state.shard(piece).release.is_none();
        let has_changed = state
            .mounting_mut(piece)
            .is_some_and(|mounting| mounting.hold.replace(hold) != Some(hold));
        if !(is_unhurried && has_changed && hold < threshold) {
            continue;
        }
        let mut random = state.random(piece, Purpose::Creak);
        let steps = (random.within(CREAK_SECONDS) / STEP).round();
        let (since, pivot) = (state.now(), state.shard(piece).face.centroid);
        let tremble =
            Tremble { since, until: since + Seconds(steps * STEP), pivot, axis: random.heading() };
        for shard in pieces.shards_of(piece) {
            if let Some(mounting) = state.mounting_mut(shard) {
                (mounting.tremble, mounting.generation) = (Some(tremble), generation);
            }
            state.record(EventKind::Creak, shard);
            releases.push(Release { time: tremble.until, shard });
        }
    }
    state.schedule(&releases);
}

/// The hinges of shards that would swing into the floor, and so break off.
fn hinges_meeting_floor(state: &State) -> Vec<HingeId> {
    let hinged = state
        .in_frame()
        .filter_map(|(_, shard, mounting)| Some((mounting.hinge?, shard, mounting)));
    let sunk = hinged.filter(|(_, shard, mounting)| {
        shard.depth_below_floor(&state.unhindered_pose(shard, mounting, STEP))
            > FLOOR_GIVE * state.scale()
    });
    sunk.map(|(hinge, ..)| hinge).collect()
}

/// Breaks every bond between the glass on `hinge` and the rest, and may tear out what it hung from.
fn snap(state: &mut State, hinge: HingeId) {
    let swings = |id: ShardId| {
        state
            .mounting(id)
            .is_some_and(|mounting| state.hinges().chain(mounting.hinge).any(|id| id == hinge))
    };
    let swings: Vec<bool> = state.shards().map(|(id, _)| swings(id)).collect();
    let swinging_end = |bond: &Bond| match (
        swings[bond.shard.index()],
        bond.other.filter(|other| swings[other.index()]),
    ) {
        (true, None) => Some(bond.shard),
        (false, other) => other,
        (true, Some(_)) => None,
    };
    let holding = state.bonds().iter().filter_map(|bond| Some(bond.seen_from(swinging_end(bond)?)));
    let Some(mut strongest) = longest(holding) else { return };
    state.break_bonds(|bond| swinging_end(bond).is_some());
    state.record(EventKind::Snap, strongest.shard);

    let mut random = state.random(strongest.shard, Purpose::Tear);
    let pulling = state.shard(strongest.shard).face.area;
    for _ in 0..TEAR_DEPTH {
        let can_pull = |id: &ShardId| state.shard(*id).face.area < TEAR_AREA * pulling;
        let Some(torn) = strongest.other.filter(can_pull).filter(|_| random.chance(TEAR_CHANCE))
        else {
            break;
        };
        let Some(next) = longest(
            state.bonds().iter().filter(|bond| bond.touches(torn)).map(|bond| bond.seen_from(torn)),
        ) else {
            break;
        };
        state.break_bonds(|bond| bond.touches(torn));
        state.record(EventKind::Tear, torn);
        strongest = next;
    }
}

fn longest(bonds: impl Iterator<Item = Bond>) -> Option<Bond> {
    bonds.max_by(|a, b| a.edge.length().total_cmp(&b.edge.length()))
}
