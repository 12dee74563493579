//! A hit on a shard that has left the frame, and is in the air or on the floor.

use glam::DVec3;

use super::aim::Target;
use super::blow::Blow;
use super::falling::contact::Motion;
use super::falling::parting;
use super::falling::plate::{Cluster, clusters};
use super::hit_cracks;
use super::state::State;
use crate::engine::geometry::WorldPoint;
use crate::engine::scene::Glass;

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

/// Knocks the shard out of its plate, and cracks it. `place` is the hit's index among the scene's
/// hits.
pub fn strike_loose(state: &mut State, place: usize, target: Target, blow: &Blow) {
    let id = target.shard;
    let Some(mut plate) = state.take_plate(id) else { return };
    let at = plate.body.pose(0.0).apply(state.shard(id).face.centroid.extend(0.0));
    state.record_hit(place, blow.from, id, WorldPoint(at));

    let knock = if plate.has_landed { KNOCK_ON_FLOOR } else { KNOCK_IN_AIR };
    let hop = DVec3::Z * knock.up * blow.push.abs();
    let back = state.plane().rotation * DVec3::NEG_Z * blow.push * knock.back;
    plate.knock(Motion { velocity: back + hop, spin: DVec3::ZERO });

    // An interlayer holds a plate together, whatever is done to it.
    if state.glass() == Glass::Laminated && plate.shards.len() > 1 {
        state.add_loose([plate]);
        return;
    }
    let children = hit_cracks::crack_loose(state, target, blow);
    let pieces = if children.is_empty() { vec![id] } else { children };
    let others = Vec::from_iter(plate.shards.iter().copied().filter(|&other| other != id));
    let joints = if state.glass() == Glass::Tempered { &[] } else { &plate.joints[..] };
    let mut parts = clusters(&others, joints, |_| 0.0, f64::INFINITY);
    parts.extend(pieces.into_iter().map(Cluster::single));
    let scatter = if parts.len() > 1 { KNOCK_SCATTER * blow.push.abs() } else { 0.0 };
    state.add_loose(parting::scattered(state, &plate, parts, scatter));
}
