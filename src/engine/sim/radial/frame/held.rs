//! Glass that is still in the frame: what drops, what hinges, what creaks, snaps and tears.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::graph::{Graph, Link};
use super::hinge::{Hinge, HingeId};
use super::leaving::{self, Cause};
use super::pieces::Pieces;
use super::releases::Release;
use super::support::Support;
use crate::engine::scene::Glass;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::radial::burst::Burst;
use crate::engine::sim::radial::shard::Tremble;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::STEP;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::scale::Length;
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{ByNumber, Seconds, ShardId};

/// A piece held by less than this share of its perimeter creaks.
const CREAK_HOLD: f64 = 0.2;
/// Each creak that follows from another needs a hold this much weaker, so that a chain dies out.
const CREAK_DECAY: f64 = 0.6;
/// A creak lasts long enough to be seen as a moment of its own, and short enough not to be waited
/// for.
pub const CREAK_SECONDS: Range<f64> = 0.15..1.2;
/// It trembles only for this long at the end of that time.
const TREMBLING: Seconds = Seconds(0.25);
/// A length of frame holds as well as this many of glass.
const FRAME_HOLD: f64 = 2.0;
/// Glass straight below holds this share better than glass beside, and glass above that much worse.
const WEIGHT_BEARING: f64 = 0.5;
/// A shard that snaps off has this chance of dragging out the one that it hung from, and so on for
/// this many.
const TEAR_CHANCE: f64 = 0.6;
const TEAR_DEPTH: usize = 2;
/// A crumb cannot drag out a plank: the most area that it can, in multiples of its own.
const TEAR_AREA: f64 = 6.0;
/// A hinged shard that would swing this far into the floor breaks off.
const FLOOR_GIVE: Length = Length(0.01);

/// A tooth that hangs over a hole has this chance of dropping, so many seconds after the blow.
const DAGGER_CHANCE: f64 = 2.0 / 3.0;
const DAGGER_SECONDS: Range<f64> = 0.55..0.95;
/// It hangs over the hole if the way to it from the impact rises by this sine or more.
const DAGGER_RISE: f64 = 0.6;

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
        settle(state, 1, Cause::Slip);
    }
}

/// Brings everything in line with the bonds that are left. `generation` counts the creaks that
/// led here.
pub fn settle(state: &mut State, generation: i32, cause: Cause<'_>) {
    let bonds = Arc::clone(state.bonds());
    let graph = Graph::new(&bonds, Pieces::new(&bonds, state.id_count()));
    let support = Support::new(&graph);
    let freed = Vec::from_iter(
        state.index().in_frame().filter(|&id| !support.holds(graph.pieces.piece_of(id))),
    );
    let plates = leaving::plates(state, &freed, cause);
    // Only ordinary glass hinges and creaks.
    let mut creaking = Vec::new();
    let mut daggers = Vec::new();
    if state.glass() == Glass::Annealed {
        form_hinges(state, &graph, &support);
        creaking = weakened_pieces(state, &graph, &support, generation);
        match cause {
            Cause::Blow { burst, .. } => {
                daggers = hanging_teeth(state, &graph, &support, burst, &freed);
            }
            // Each creak would drop more glass on more teeth, and a smash would go on for seconds.
            Cause::Chipped(_) => creaking.clear(),
            Cause::Blast(_) | Cause::Slip => {}
        }
    }
    // While this handle on the bonds is held, changing them would copy them all.
    drop(bonds);
    state.let_go(plates);
    state.review_hinges();
    start_creaks(state, &daggers, DAGGER_SECONDS, generation);
    start_creaks(state, &creaking, CREAK_SECONDS, generation);
}

fn release_due(state: &mut State) {
    let due = state.take_due();
    if due.is_empty() {
        return;
    }
    let generations =
        due.iter().filter_map(|&id| state.mounting(id)).map(|mounting| mounting.generation + 1);
    let generation = generations.max().unwrap_or(0);
    // Shards that were timed to go together keep the bonds between them, and so leave as one plate.
    let mut times = vec![None; state.id_count()];
    for id in due {
        times[id.index()] = state.shard(id).release;
    }
    state.break_bonds(|bond, _| {
        times[bond.shard.index()] != bond.other.and_then(|other| times[other.index()])
    });
    settle(state, generation, Cause::Slip);
}

/// Gives a hinge to each piece that one line holds up. What hangs from the piece moves with it.
fn form_hinges(state: &mut State, graph: &Graph<'_>, support: &Support) {
    let mut links: Vec<&Link> = Vec::new();
    for piece in support.held_pieces() {
        links.clear();
        links.extend(support.supporting_links(graph, piece));
        // Nearly every piece is held along several cracks, which its links alone can show.
        let is_on_one_line = links.iter().all(|link| link.line == links[0].line);
        if !is_on_one_line && links.iter().any(|link| link.other.is_some()) {
            continue;
        }
        let supports = Vec::from_iter(links.iter().map(|link| graph.bond(piece, link)));
        let carrier = state.mounting(piece).and_then(|mounting| mounting.hinge);
        let turns_already =
            |hinge| supports.iter().any(|bond| state.hinges().get(hinge).turns_about(bond));
        if carrier.is_some_and(turns_already) {
            continue;
        }
        let Some(axis) = Hinge::axis_of(&supports) else { continue };
        let pieces = [piece].into_iter().chain(support.hanging_from(piece));
        let riders = Vec::from_iter(pieces.flat_map(|piece| graph.pieces.shards_of(piece)));
        let faces = riders.iter().map(|&rider| &*state.shard(rider).face);
        let hinge = Hinge::new(axis, &supports, faces, state.scale());
        state.add_hinge(hinge, &riders);
    }
}

/// The length of upright crack that would hold a piece as well as its bonds do.
fn grip(state: &State, graph: &Graph<'_>, piece: ShardId) -> f64 {
    let weighted = |link: &Link| {
        let edge = graph.bond(piece, link).edge;
        let inward: DVec3 = state.plane().rotation * edge.direction().perp().extend(0.0);
        let firmness = if link.other.is_none() { FRAME_HOLD } else { 1.0 };
        edge.length() * (1.0 + WEIGHT_BEARING * inward.z) * firmness
    };
    graph.links(piece).iter().map(weighted).sum()
}

/// The shards of each piece whose hold has just changed, and is now weak enough for it to creak.
fn weakened_pieces(
    state: &mut State,
    graph: &Graph<'_>,
    support: &Support,
    generation: i32,
) -> Vec<Vec<ShardId>> {
    // A hold changes only with a piece's bonds, so only those pieces are looked at. The seams
    // within each are added up, since they are no part of its perimeter.
    let mut inner_lengths: Vec<Option<f64>> = vec![None; state.id_count()];
    for shard in state.take_rebonded() {
        inner_lengths[graph.pieces.piece_of(shard).index()] = Some(0.0);
    }
    for bond in state.bonds().iter() {
        let piece = graph.pieces.piece_of(bond.shard);
        if let Some(length) = &mut inner_lengths[piece.index()]
            && bond.other.is_some_and(|other| graph.pieces.piece_of(other) == piece)
        {
            *length += bond.edge.length();
        }
    }

    let threshold = CREAK_HOLD * libm::pow(CREAK_DECAY, generation.into());
    let mut weakened = Vec::new();
    for (piece, inner_length) in (0..).map(ShardId).zip(inner_lengths) {
        let Some(inner_length) = inner_length else { continue };
        if !support.holds(piece) {
            continue;
        }
        let perimeters =
            graph.pieces.shards_of(piece).map(|id| state.index().perimeters[id.index()]);
        let hold = grip(state, graph, piece) / (perimeters.sum::<f64>() - 2.0 * inner_length);
        let is_leaving_anyway = state.shard(piece).release.is_some();
        let Some(mounting) = state.mounting_mut(piece) else { continue };
        let has_changed = mounting.hold.replace(hold) != Some(hold);
        if has_changed && hold < threshold && !is_leaving_anyway {
            weakened.push(graph.pieces.shards_of(piece).collect());
        }
    }
    weakened
}

/// The shards of each tooth that a blow has shaken, and left hanging over the glass that it
/// `freed`.
fn hanging_teeth(
    state: &State,
    graph: &Graph<'_>,
    support: &Support,
    burst: &Burst,
    freed: &[ShardId],
) -> Vec<Vec<ShardId>> {
    if !burst.blow().is_thrown() || !burst.blow().is_heavy() {
        return Vec::new();
    }
    let centroid = |id: ShardId| state.shard(id).face.centroid;
    let mut teeth: BTreeMap<usize, Vec<ShardId>> =
        freed.iter().map(|&id| (burst.sector_of(centroid(id)), Vec::new())).collect();
    for piece in support.held_pieces() {
        let is_shaken = |id: ShardId| {
            let (way, distance) = (centroid(id) - burst.centre()).normalize_and_length();
            (state.plane().rotation * way.extend(0.0)).z > DAGGER_RISE
                && distance < burst.blow().effect.damage
        };
        if graph.pieces.shards_of(piece).all(is_shaken)
            && let Some(tooth) = teeth.get_mut(&burst.sector_of(centroid(piece)))
        {
            tooth.extend(graph.pieces.shards_of(piece));
        }
    }
    let drops = |tooth: &Vec<ShardId>| {
        tooth.first().is_some_and(|&id| state.random(id, Purpose::Burst).chance(DAGGER_CHANCE))
    };
    teeth.into_values().filter(drops).collect()
}

/// Starts each of `pieces` creaking, to let go after a time in the range `seconds`. A piece is a
/// list of its shards.
fn start_creaks(state: &mut State, pieces: &[Vec<ShardId>], seconds: Range<f64>, generation: i32) {
    for shards in pieces {
        if shards.iter().any(|&id| state.shard(id).release.is_some()) {
            continue;
        }
        let mut releases = Vec::new();
        let mut random = state.random(shards[0], Purpose::Creak);
        let steps = (random.within(seconds.clone()) / STEP).round();
        let until = state.now() + Seconds(steps * STEP);
        let tremble = Tremble {
            since: (until - TREMBLING).max(state.now()),
            until,
            pivot: state.shard(shards[0]).face.centroid,
            axis: random.heading(),
        };
        for &shard in shards {
            if let Some(mounting) = state.mounting_mut(shard) {
                mounting.tremble = Some(tremble);
                mounting.generation = generation;
            }
            state.record(EventKind::Creak, shard);
            releases.push(Release { time: tremble.until, shard });
        }
        state.schedule(&releases);
    }
}

/// The hinges of shards that would swing into the floor, and so break off.
fn hinges_meeting_floor(state: &State) -> Vec<HingeId> {
    let mut hinges = Vec::new();
    for (id, mounting, hinge) in state.hinged() {
        let shard = state.shard(id);
        let depth = shard.depth_below_floor(&state.unhindered_pose(shard, mounting, STEP));
        if depth > state.scale().of(FLOOR_GIVE) {
            hinges.push(hinge);
        }
    }
    hinges
}

/// Breaks every bond between the glass on `hinge` and the rest, and may tear out what it hung from.
fn snap(state: &mut State, hinge: HingeId) {
    let mut swings = vec![false; state.id_count()];
    for (id, _, innermost) in state.hinged() {
        swings[id.index()] = state.hinges().chain(Some(innermost)).any(|carrier| carrier == hinge);
    }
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
    state.break_bonds(|bond, _| swinging_end(bond).is_some());
    state.record(EventKind::Snap, strongest.shard);

    let mut random = state.random(strongest.shard, Purpose::Tear);
    let pulling = state.shard(strongest.shard).face.area;
    for _ in 0..TEAR_DEPTH {
        let Some(torn) = strongest.other else { break };
        if state.shard(torn).face.area >= TEAR_AREA * pulling || !random.chance(TEAR_CHANCE) {
            break;
        }
        let Some(next) = longest(
            state.bonds().iter().filter(|bond| bond.touches(torn)).map(|bond| bond.seen_from(torn)),
        ) else {
            break;
        };
        state.break_bonds(|bond, _| bond.touches(torn));
        state.record(EventKind::Tear, torn);
        strongest = next;
    }
}

fn longest(bonds: impl Iterator<Item = Bond>) -> Option<Bond> {
    bonds.max_by_number(|bond| bond.edge.length())
}
