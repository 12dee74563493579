//! How a raft of tempered glass comes apart into its dice: it crumbles in the air, and splashes on
//! whatever it comes down on.

use std::ops::Range;

use glam::{DQuat, DVec3};

use super::contact::Motion;
use super::parting::scattered;
use super::plate::{Cluster, Plate};
use crate::engine::geometry::polygon;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::scale::{FallTime, Length, Speed};
use crate::engine::units::ShardId;

/// A raft has crumbled away in this time.
const CRUMBLING: FallTime = FallTime(0.3);
/// Its dice leave it at this speed.
const CRUMBLING_SCATTER: Speed = Speed(0.2);
/// On the sill, a die turns this share of its fall into a level speed, on average.
pub const SPLASH_ON_SILL: f64 = 0.4;
/// On the ground, it turns this share.
pub const SPLASH_ON_GROUND: f64 = 0.3;
/// On the ground after it has splashed on the sill, it turns this share.
pub const SECOND_SPLASH: f64 = 0.12;
/// No die gets more than this many times the average.
const MOST_LUCK: f64 = 3.0;
/// It goes away from the pane, and strays by this deviation in radians.
const FAN: f64 = 0.75;
/// It goes up at such a share of its fall.
const SPLASH_RISE: Range<f64> = -0.3..0.15;
/// One that is in the pane's plane goes to the side that it would be on after this long.
const LOOK_AHEAD: FallTime = FallTime(0.1);
/// It turns as a wheel of this radius would, rolling at the speed of its fall.
const SPIN_RADIUS: Length = Length(0.2);

/// A raft sheds its dice from the edge inward. If any go now, returns them and what is left of the
/// raft.
pub fn crumble(state: &State, plate: &Plate) -> Vec<Plate> {
    let Some(since) = plate.crumbles_from.filter(|&since| state.now() > since) else {
        return Vec::new();
    };
    let shape = plate.shape();
    let gone = (state.now() - since).0 / state.scale().of(CRUMBLING);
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
    let mut parts = scattered(state, plate, dice, state.scale().of(CRUMBLING_SCATTER));
    if !staying.is_empty() {
        parts.push(Plate { shards: staying, ..plate.clone() });
    }
    parts
}

/// Returns the dice of a plate that was moving as `before`. They turn about this `share` of their
/// fall into a level skitter, since dice that come down together knock each other aside.
pub fn splash(state: &State, plate: &Plate, before: Motion, share: f64) -> Vec<Plate> {
    let scale = state.scale();
    let speed = -before.velocity.z;
    let plane = state.plane();
    let front = (plane.rotation * DVec3::Z).with_z(0.0).normalize_or(DVec3::NEG_Y);
    let pose = plate.body.pose(0.0);
    let die = |&id: &ShardId| {
        let mut die = state.plate_of(Cluster::single(id), &pose);
        let mut random =
            state.random(id, if plate.has_landed { Purpose::Debris } else { Purpose::Strike });
        let soon = die.body.centre() + before.velocity * scale.of(LOOK_AHEAD);
        let away = front * (soon - plane.shift).dot(front).signum();
        let level = DQuat::from_rotation_z(random.normal(FAN))
            * away
            * share
            * random.exponential().min(MOST_LUCK);
        die.body.add_motion(Motion {
            velocity: before.velocity.with_z(0.0)
                + level.with_z(random.within(SPLASH_RISE)) * speed,
            spin: random.direction() * speed / scale.of(SPIN_RADIUS),
        });
        Plate { has_landed: plate.has_landed, has_struck: true, ..die }
    };
    plate.shards.iter().map(die).collect()
}
