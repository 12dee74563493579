//! Glass that has left the frame: it falls, lands, may split, and comes to rest.

use glam::DVec3;
use rayon::prelude::*;

use super::body::{Body, Motion, Step};
use super::pattern::cutter::rays;
use super::shard::{Faller, Life};
use super::state::State;
use crate::engine::scene::Glass;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::ShardId;

/// Fewer bodies than this are not worth handing to another thread.
const BODIES_PER_THREAD: usize = 512;
/// Square metres.
const SMALLEST_TO_SPLIT: f64 = 8e-4;
/// The landing that splits a shard of 100 cm², in m/s. A larger one splits more easily.
const SPLIT_SPEED: f64 = 5.2;
const MOST_LANDING_SPLITS: u8 = 2;
const SPEED_KEPT_IN_SPLIT: f64 = 0.6;

pub fn drift(state: &mut State, seconds: f64) {
    state
        .fallers
        .par_iter_mut()
        .with_min_len(BODIES_PER_THREAD)
        .for_each(|faller| faller.body.drift(seconds));
}

/// Sets every loose shard's motion for the coming step.
pub fn steer(state: &mut State) {
    let physics = state.scene.physics;
    let mut fallers = std::mem::take(&mut state.fallers);
    let steps: Vec<Step> = fallers
        .par_iter_mut()
        .with_min_len(BODIES_PER_THREAD)
        .map(|faller| faller.body.steer(&physics))
        .collect();
    let mut steps = steps.into_iter();
    let mut children = Vec::new();
    fallers.retain_mut(|faller| match steps.next() {
        Some(Step::AtRest) => {
            state.piece_mut(faller.id).life = Life::Resting(faller.body.pose(0.0));
            state.record(EventKind::Rest, faller.id);
            false
        }
        Some(Step::Struck(before)) => {
            if !std::mem::replace(&mut faller.has_landed, true) {
                state.record(EventKind::Land, faller.id);
            }
            let pieces = split_on_landing(state, faller, before);
            let is_whole = pieces.is_empty();
            children.extend(pieces);
            is_whole
        }
        _ => true,
    });
    fallers.append(&mut children);
    state.fallers = fallers;
}

fn split_on_landing(state: &mut State, faller: &Faller, before: Motion) -> Vec<Faller> {
    // A larger pane is thicker glass.
    let thickness = state.scale.max(1.0);
    let piece = state.piece(faller.id);
    let area = piece.face.area / (thickness * thickness);
    let speed = -before.velocity.z;
    let may_split = state.glass == Glass::Annealed
        && faller.landing_splits < MOST_LANDING_SPLITS
        && area > SMALLEST_TO_SPLIT;
    if !may_split || speed < SPLIT_SPEED * (thickness * (0.01 / area).sqrt()).sqrt() {
        return Vec::new();
    }
    let mut random = state.random(faller.id, Purpose::Landing);
    let placement = faller.body.pose(0.0).placement();
    let (tile, centroid) = (piece.tile.clone(), piece.face.centroid);
    let lowest = tile
        .points()
        .iter()
        .min_by(|a, b| placement.point(**a).0.z.total_cmp(&placement.point(**b).0.z));
    let centre = state.cutter.well_inside(
        &tile,
        lowest.map_or(centroid, |corner| corner.lerp(centroid, random.between(0.45, 0.9))),
    );
    let wedges =
        state.cutter.wedges(&tile, centre, &rays(random.whole(3, 6) as usize, &mut random));
    let children =
        state.replace(faller.id, wedges.into_iter().flatten().map(|(tile, _)| tile).collect(), &[]);
    if !children.is_empty() {
        state.record(EventKind::Split, faller.id);
    }
    let mut parent =
        Faller { has_landed: false, landing_splits: faller.landing_splits + 1, ..faller.clone() };
    parent.body.motion = Motion { velocity: before.velocity * SPEED_KEPT_IN_SPLIT, ..before };
    scattered(state, &parent, &children, 0.22 * speed)
}

/// The children of a moving shard. Each has the parent's pose, spin and velocity at its own
/// centre, plus a scatter of about `speed` that adds up to no momentum.
pub fn scattered(state: &State, parent: &Faller, children: &[ShardId], speed: f64) -> Vec<Faller> {
    let (pose, Motion { velocity, spin }) = (parent.body.pose(0.0), parent.body.motion);
    let mut random = state.random(parent.id, Purpose::Debris);
    let face = |id: ShardId| &state.piece(id).face;
    let arm = |id: ShardId| pose.apply(face(id).centroid.extend(0.0)) - parent.body.centre();
    let mut scatter = |id| {
        (arm(id).normalize_or_zero() * 0.6 + random.heading().extend(0.0))
            * speed
            * random.between(0.4, 1.0)
    };
    let scatters: Vec<DVec3> = children.iter().map(|&id| scatter(id)).collect();
    let momentum: DVec3 =
        children.iter().zip(&scatters).map(|(&id, &scatter)| scatter * face(id).area).sum();
    let drift = momentum / face(parent.id).area;
    let child = |(&id, scatter): (&ShardId, DVec3)| {
        let twist = random.direction() * 0.4 * speed / (face(id).area.sqrt() + 0.05 * state.scale);
        let motion = Motion {
            velocity: velocity + spin.cross(arm(id)) + scatter - drift,
            spin: spin + twist,
        };
        Faller { id, body: Body::new(face(id), &pose, motion, state.scale), ..*parent }
    };
    children.iter().zip(scatters).map(child).collect()
}
