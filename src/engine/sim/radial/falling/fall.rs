//! Glass that has left the frame: it falls, lands, may split, and comes to rest.

use std::ops::Range;

use glam::DVec3;

use super::body::Body;
use super::contact::Motion;
use super::grit;
use crate::engine::geometry::WorldPoint;
use crate::engine::scene::Glass;
use crate::engine::sim::radial::cracking::across::halve;
use crate::engine::sim::radial::shard::LooseShard;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{Seconds, ShardId};

/// A shard of fewer square metres does not split.
const SMALLEST_TO_SPLIT: f64 = 8e-4;
/// The landing that splits a shard of `SPLIT_AREA` m², in m/s. A larger one splits more easily.
const SPLIT_SPEED: f64 = 5.2;
const SPLIT_AREA: f64 = 0.01;
/// A shard and its forebears split at most this often, so that a pile does not grind itself to
/// dust.
const MOST_LANDING_SPLITS: u8 = 2;
/// The fewest and the most times that it breaks across.
const SPLIT_BREAKS: (i32, i32) = (1, 4);
/// Shares of the landing speed: what the pieces keep, and how fast they part.
const SPEED_KEPT_IN_SPLIT: f64 = 0.6;
const SPLIT_SCATTER: f64 = 0.22;

/// How the pieces of a moving shard part, in multiples of a given speed.
struct Scatter {
    speed: Range<f64>,
    /// A piece goes this much away from its parent's centre, next to 1 in a random level direction.
    outward: f64,
    /// The speed of a piece's rim as it turns.
    turning: f64,
    /// This many metres on the default pane are added to a piece's size, so that a crumb does not
    /// whirl.
    padding: f64,
}

const SCATTER: Scatter = Scatter { speed: 0.4..1.0, outward: 0.6, turning: 0.4, padding: 0.05 };

/// Sets every loose shard's motion for the coming step.
pub fn plan_step(state: &mut State) {
    state.plan_loose(|state, loose, before| {
        if !std::mem::replace(&mut loose.has_landed, true) {
            state.record(EventKind::Land, loose.id);
            grit::scuff(state, loose.id, WorldPoint(loose.body.centre()), before.velocity);
        }
        split_on_landing(state, loose, before)
    });
}

fn split_on_landing(state: &mut State, loose: &LooseShard, before: Motion) -> Vec<LooseShard> {
    // A larger pane is thicker glass.
    let thickness = state.scale().max(1.0);
    let shard = state.shard(loose.id);
    let area = shard.face.area / (thickness * thickness);
    let speed = -before.velocity.z;
    let may_split = state.glass() == Glass::Annealed
        && loose.landing_splits < MOST_LANDING_SPLITS
        && area > SMALLEST_TO_SPLIT;
    if !may_split || speed < SPLIT_SPEED * (thickness * (SPLIT_AREA / area).sqrt()).sqrt() {
        return Vec::new();
    }
    let mut random = state.random(loose.id, Purpose::Landing);
    state.begin_cracks(shard.face.centroid, state.scale(), Seconds(0.0));
    let children = state.cut(&[loose.id], |tile, cutter| {
        let mut tiles = vec![tile.clone()];
        for _ in 0..random.whole(SPLIT_BREAKS.0, SPLIT_BREAKS.1) {
            let tile = tiles.swap_remove(random.whole(0, tiles.len() as i32 - 1) as usize);
            tiles.extend(halve(&tile, 1.0, cutter, &mut random).map_or(vec![tile], Vec::from));
        }
        tiles
    });
    if !children.is_empty() {
        state.record(EventKind::Split, loose.id);
    }
    let mut parent =
        LooseShard { has_landed: false, landing_splits: loose.landing_splits + 1, ..loose.clone() };
    parent.body.motion = Motion { velocity: before.velocity * SPEED_KEPT_IN_SPLIT, ..before };
    scattered(state, &parent, &children, SPLIT_SCATTER * speed)
}

/// The children of a moving shard. Each has the parent's pose, spin and velocity at its own
/// centre, plus a scatter of about `speed` that adds up to no momentum.
pub fn scattered(
    state: &State,
    parent: &LooseShard,
    children: &[ShardId],
    speed: f64,
) -> Vec<LooseShard> {
    let pose = parent.body.pose(0.0);
    let Motion { velocity, spin } = parent.body.motion;
    let mut random = state.random(parent.id, Purpose::Debris);
    let face = |id: ShardId| &state.shard(id).face;
    let arm = |id: ShardId| pose.apply(face(id).centroid.extend(0.0)) - parent.body.centre();
    let mut scatter = |id| {
        (arm(id).normalize_or_zero() * SCATTER.outward + random.heading().extend(0.0))
            * speed
            * random.within(SCATTER.speed)
    };
    let scatters: Vec<DVec3> = children.iter().map(|&id| scatter(id)).collect();
    let momentum: DVec3 =
        children.iter().zip(&scatters).map(|(&id, &scatter)| scatter * face(id).area).sum();
    let drift = momentum / face(parent.id).area;
    let child = |(&id, scatter): (&ShardId, DVec3)| {
        let twist = random.direction() * SCATTER.turning * speed
            / (face(id).area.sqrt() + SCATTER.padding * state.scale());
        let motion = Motion {
            velocity: velocity + spin.cross(arm(id)) + scatter - drift,
            spin: spin + twist,
        };
        LooseShard { id, body: Body::new(face(id), &pose, motion, state.settings()), ..*parent }
    };
    children.iter().zip(scatters).map(child).collect()
}
