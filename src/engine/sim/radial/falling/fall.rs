//! Glass that has left the frame: it falls, lands, parts or splits, and comes to rest.

use std::ops::Range;

use glam::DVec3;

use super::body::{Body, StepOutcome};
use super::contact::Motion;
use super::plate::{Cluster, Plate, clusters};
use super::{grit, resting};
use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::scene::Glass;
use crate::engine::sim::radial::cracking::across::halve;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::slowness;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{Seconds, ShardId};

/// A plate that lands parts into smaller ones of at most so many square metres, on the default pane.
const LANDED_PLATE: Range<f64> = 0.008..0.04;
/// They part at this share of the landing speed.
const PARTING_SCATTER: f64 = 0.1;
/// A shard of fewer square metres does not split.
const SMALLEST_TO_SPLIT: f64 = 8e-4;
/// The landing that splits a shard of `SPLIT_AREA` m², in m/s. A larger one splits more easily.
const SPLIT_SPEED: f64 = 4.6;
const SPLIT_AREA: f64 = 0.01;
/// So does one whose perimeter is more than this many times the root of its area, as a needle's is.
const STOUT: f64 = 5.0;
/// A shard and its forebears split at most this often, so that a pile does not grind itself to
/// dust.
const MOST_LANDING_SPLITS: u8 = 2;
/// The fewest and the most times that it breaks across.
const SPLIT_BREAKS: (i32, i32) = (1, 4);
/// Shares of the landing speed: what the pieces keep, and how fast they part.
const SPEED_KEPT_IN_SPLIT: f64 = 0.5;
const SPLIT_SCATTER: f64 = 0.22;
/// A raft of tempered glass has crumbled away in this many seconds, on the default pane.
const CRUMBLING: f64 = 0.3;
/// Its dice leave it at this many m/s.
const CRUMBLING_SCATTER: f64 = 0.2;

/// How the parts of a moving plate go their ways, in multiples of a given speed.
struct Scatter {
    speed: Range<f64>,
    /// A part goes this much away from the plate's centre, next to 1 in a random level direction.
    outward: f64,
    /// The speed of a part's rim as it turns.
    turning: f64,
    /// This many metres on the default pane are added to a part's size, so that a crumb does not
    /// whirl.
    padding: f64,
}

const SCATTER: Scatter = Scatter { speed: 0.4..1.0, outward: 0.6, turning: 0.4, padding: 0.05 };

/// Sets every loose plate's motion for the coming step.
pub fn plan_step(state: &mut State) {
    state.plan_loose(|state, plate, outcome| match outcome {
        StepOutcome::MeetsGround { before, is_spent } => land(state, plate, before, is_spent),
        StepOutcome::OnSill if plate.crumbles_from.is_none() => {
            if let Some(rest) = resting::on_sill(state, plate) {
                record_landing(state, plate);
                state.lay_down(plate, rest);
            }
            Vec::new()
        }
        _ => crumble(state, plate),
    });
}

/// Returns the plates that take its place, if it parts or splits.
fn land(state: &mut State, plate: &mut Plate, before: Motion, is_spent: bool) -> Vec<Plate> {
    let mut parts = Vec::new();
    if record_landing(state, plate) {
        grit::scuff(
            state,
            plate.id(),
            plate.body.shape().area,
            WorldPoint(plate.body.centre()),
            before.velocity,
        );
        parts = part_on_landing(state, plate, before);
    }
    if parts.is_empty() && plate.shards.len() == 1 {
        parts = split_on_landing(state, plate, before);
    }
    if parts.is_empty() && is_spent {
        let rest = resting::on_ground(state, plate);
        state.lay_down(plate, rest);
    }
    parts
}

/// Returns whether this is its first landing.
fn record_landing(state: &mut State, plate: &mut Plate) -> bool {
    let is_first = !std::mem::replace(&mut plate.has_landed, true);
    if is_first {
        plate.shards.iter().for_each(|&id| state.record(EventKind::Land, id));
    }
    is_first
}

/// The longest joints hold best, so needles that lie side by side stay together as broader plates.
fn part_on_landing(state: &State, plate: &Plate, before: Motion) -> Vec<Plate> {
    let most_area = match state.glass() {
        _ if plate.shards.len() == 1 => return Vec::new(),
        Glass::Laminated => return Vec::new(),
        Glass::Tempered => 0.0,
        Glass::Annealed => {
            state.random(plate.id(), Purpose::Landing).within(LANDED_PLATE)
                * state.scale()
                * state.scale()
        }
    };
    let mut joints = plate.joints.clone();
    joints.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let parts = clusters(&plate.shards, &joints, |id| state.shard(id).face.area, most_area);
    if parts.len() == 1 {
        return Vec::new();
    }
    let mut whole = Plate { crumbles_from: None, ..plate.clone() };
    whole.body.motion = Motion {
        velocity: before.velocity * SPEED_KEPT_IN_SPLIT,
        spin: before.spin * SPEED_KEPT_IN_SPLIT,
    };
    scattered(state, &whole, parts, PARTING_SCATTER * before.velocity.z.abs())
}

fn split_on_landing(state: &mut State, plate: &Plate, before: Motion) -> Vec<Plate> {
    // A larger pane is thicker glass.
    let thickness = state.scale().max(1.0);
    let id = plate.id();
    let shard = state.shard(id);
    let area = shard.face.area / (thickness * thickness);
    let speed = -before.velocity.z;
    let may_split = state.glass() == Glass::Annealed
        && plate.landing_splits < MOST_LANDING_SPLITS
        && area > SMALLEST_TO_SPLIT;
    let slenderness = polygon::perimeter(&shard.face.outline) / shard.face.area.sqrt();
    let toughness =
        (STOUT / slenderness).min(1.0) * (thickness * (SPLIT_AREA / area).sqrt()).sqrt();
    if !may_split || speed < SPLIT_SPEED * toughness {
        return Vec::new();
    }
    let mut random = state.random(id, Purpose::Landing);
    state.begin_cracks(shard.face.centroid, state.scale(), Seconds(0.0));
    let children = state.cut(&[id], |tile, cutter| {
        let mut tiles = vec![tile.clone()];
        for _ in 0..random.whole(SPLIT_BREAKS.0, SPLIT_BREAKS.1) {
            let tile = tiles.swap_remove(random.whole(0, tiles.len() as i32 - 1) as usize);
            tiles.extend(halve(&tile, 1.0, cutter, &mut random).map_or(vec![tile], Vec::from));
        }
        tiles
    });
    if !children.is_empty() {
        state.record(EventKind::Split, id);
    }
    let mut parent =
        Plate { has_landed: false, landing_splits: plate.landing_splits + 1, ..plate.clone() };
    parent.body.motion = Motion { velocity: before.velocity * SPEED_KEPT_IN_SPLIT, ..before };
    scattered(
        state,
        &parent,
        children.into_iter().map(Cluster::single).collect(),
        SPLIT_SCATTER * speed,
    )
}

/// A raft sheds its dice from the edge inward. Returns what is left of it and those, if any go now.
fn crumble(state: &State, plate: &Plate) -> Vec<Plate> {
    let Some(since) = plate.crumbles_from else { return Vec::new() };
    let shape = plate.body.shape();
    let gone = (state.now() - since).0 / (CRUMBLING * slowness(state.settings()));
    let deepest = polygon::depth(&shape.outline, shape.centroid);
    let (mut leaving, mut staying): (Vec<ShardId>, Vec<ShardId>) =
        plate.shards.iter().partition(|&&id| {
            gone >= 1.0
                || polygon::depth(&shape.outline, state.shard(id).face.centroid) < gone * deepest
        });
    if leaving.is_empty() {
        return Vec::new();
    }
    // One die is no raft, and would otherwise keep the whole raft's outline.
    if staying.len() == 1 {
        leaving.append(&mut staying);
    }
    let dice = leaving.into_iter().map(Cluster::single).collect();
    let mut parts = scattered(state, plate, dice, CRUMBLING_SCATTER * state.scale().sqrt());
    if !staying.is_empty() {
        parts.push(Plate { shards: staying, ..plate.clone() });
    }
    parts
}

/// The `parts` of a moving plate. Each has the plate's pose, spin and velocity at its own centre,
/// plus a scatter of about `speed` that adds up to no momentum.
pub fn scattered(state: &State, whole: &Plate, parts: Vec<Cluster>, speed: f64) -> Vec<Plate> {
    let Some(first) = parts.first() else { return Vec::new() };
    let pose = whole.body.pose(0.0);
    let mut random = state.random(first.shards[0], Purpose::Debris);
    let shapes = Vec::from_iter(parts.iter().map(|part| part.shape(|id| &state.shard(id).face)));
    let mut scatters = Vec::new();
    let mut momentum = DVec3::ZERO;
    let mut area = 0.0;
    for shape in &shapes {
        let outward =
            (pose.apply(shape.centroid.extend(0.0)) - whole.body.centre()).normalize_or_zero();
        let way = outward * SCATTER.outward + state.yawed(random.heading().extend(0.0));
        let scatter = way * speed * random.within(SCATTER.speed);
        scatters.push(scatter);
        momentum += scatter * shape.area;
        area += shape.area;
    }
    let drift = momentum / area.max(whole.body.shape().area);

    let mut plates = Vec::new();
    for ((part, shape), scatter) in parts.into_iter().zip(&shapes).zip(scatters) {
        let twist = state.yawed(random.direction()) * SCATTER.turning * speed
            / (shape.area.sqrt() + SCATTER.padding * state.scale());
        let motion = Motion {
            velocity: whole.body.velocity_at(pose.apply(shape.centroid.extend(0.0))) + scatter
                - drift,
            spin: whole.body.motion.spin + twist,
        };
        let plate = Plate::new(part, Body::new(shape, &pose, motion, state.settings()));
        plates.push(Plate {
            has_landed: whole.has_landed,
            landing_splits: whole.landing_splits,
            ..plate
        });
    }
    plates
}
