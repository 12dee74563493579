//! Gathering the shards that the frame no longer holds into plates, and setting those going.

use std::ops::Range;

use glam::DVec3;

use crate::engine::geometry::Pose;
use crate::engine::scene::Glass;
use crate::engine::sim::face::Face;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::radial::blast::Blast;
use crate::engine::sim::radial::burst::Burst;
use crate::engine::sim::radial::falling::contact::Motion;
use crate::engine::sim::radial::falling::plate::{Joint, Plate, clusters, spin_radius};
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::STEP;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::{FallTime, Rate, Scale, Speed};
use crate::engine::units::{Seconds, ShardId};

/// Glass with no crack in it holds this many times as well as a crack.
const UNBROKEN_HOLD: f64 = 100.0;
/// Two poses are the same if their shifts and their quaternions differ by less than this.
const SAME_POSE: f64 = 1e-9;

/// The push that takes a plate clear of the pane as it lets go.
struct Slip {
    onward: Range<Speed>,
    /// The most that it moves within the pane: a share of its onward speed, plus a speed.
    sideways_share: f64,
    sideways: Speed,
    /// Its rim turns at such a share of its onward speed plus `rim`.
    turning: Range<f64>,
    rim: Speed,
}

const SLIP: Slip = Slip {
    onward: Speed(0.25)..Speed(0.6),
    sideways_share: 0.12,
    sideways: Speed(0.05),
    turning: 0.4..1.0,
    rim: Speed(0.3),
};

/// Nothing pushes a piece that has crept loose, so this share of those in the upper half drop in
/// the pane's own plane, and onto whatever is below them. They drift onward at up to this speed.
const DROPPING_SHARE: f64 = 0.85;
const DROP_DRIFT: Speed = Speed(0.03);
/// They turn at up to these rates: about the pane's width, its height and its front.
const DROP_SPIN: [Rate; 3] = [Rate(0.1), Rate(0.5), Rate(0.8)];

/// A raft of tempered glass feels such a share of the push, and moves within the pane at this
/// speed.
const RAFT_PUSH: Range<f64> = 0.4..1.2;
const RAFT_DRIFT: Speed = Speed(0.03);
const RAFT_SPIN: Rate = Rate(1.2);
/// It holds together for this long before it starts to crumble.
const RAFT_HOLDS: FallTime = FallTime(0.09);

/// Why glass leaves the frame.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    /// A blow has just `broken` these bonds.
    Blow {
        burst: &'a Burst,
        broken: &'a [Bond],
    },
    Blast(&'a Blast<'a>),
    /// Falling glass has knocked it off a tooth, and gives it this motion.
    Chipped(Motion),
    /// It has creaked, snapped or slumped.
    Slip,
}

/// Gathers the `freed` shards into moving plates. They must still be in the frame, and in order of
/// id.
pub fn plates(state: &State, freed: &[ShardId], cause: Cause<'_>) -> Vec<Plate> {
    let joints = joints(state, freed, cause);
    let mut plates = Vec::new();
    for cluster in clusters(freed, &joints, |_| 0.0, f64::INFINITY) {
        let id = cluster.shards[0];
        let Some(pose) = pose_of(state, id) else { continue };
        let mut plate = state.plate_of(cluster, &pose);
        plate.body.add_motion(hinge_motion(state, id, plate.shape()));
        match cause {
            Cause::Blow { burst, .. } => burst.launch(state, &mut plate),
            Cause::Blast(blast) => {
                let motion = blast.motion(plate.shape(), &mut state.random(id, Purpose::Launch));
                plate.body.add_motion(motion.turned(state.plane().rotation));
            }
            Cause::Chipped(motion) => {
                plate.body.add_motion(motion);
                plate.has_struck = true;
            }
            Cause::Slip => plate.body.add_motion(slipped(state, id, plate.shape())),
        }
        let is_raft = state.glass() == Glass::Tempered && plate.shards.len() > 1;
        plate.crumbles_from = is_raft.then(|| state.now() + Seconds(state.scale().of(RAFT_HOLDS)));
        plates.push(plate);
    }
    plates
}

fn pose_of(state: &State, id: ShardId) -> Option<Pose> {
    Some(state.mounted_pose(state.shard(id), state.mounting(id)?, 0.0))
}

fn joints(state: &State, freed: &[ShardId], cause: Cause<'_>) -> Vec<Joint> {
    let mut may_join = vec![false; state.id_count()];
    for &id in freed {
        may_join[id.index()] = !state.index().is_plug(id);
    }
    if !may_join.contains(&true) {
        return Vec::new();
    }
    let just_broken = if let Cause::Blow { broken, .. } = cause { broken } else { &[] };
    let mut joints = Vec::new();
    for (bonds, is_broken) in [(&state.bonds()[..], false), (just_broken, true)] {
        for bond in bonds.iter().filter(|bond| may_join[bond.shard.index()]) {
            if let Some(other) = bond.other
                && may_join[other.index()]
                && stays_joined(state, bond, other, is_broken, cause)
            {
                let hold = if bond.is_unbroken { UNBROKEN_HOLD } else { 1.0 };
                joints.push(Joint {
                    shards: [bond.shard, other],
                    strength: hold * bond.edge.length(),
                });
            }
        }
    }
    joints
}

fn stays_joined(
    state: &State,
    bond: &Bond,
    other: ShardId,
    is_broken: bool,
    cause: Cause<'_>,
) -> bool {
    // Glass that is already bent along the bond cannot go on as one flat plate.
    let is_flat = || match (pose_of(state, bond.shard), pose_of(state, other)) {
        (Some(a), Some(b)) => {
            a.shift.abs_diff_eq(b.shift, SAME_POSE) && a.rotation.abs_diff_eq(b.rotation, SAME_POSE)
        }
        _ => false,
    };
    match (state.glass(), cause) {
        (Glass::Laminated, _) => true,
        // The dice of one raft are those that were timed to go together.
        (Glass::Tempered, _) => {
            !is_broken && state.shard(bond.shard).release == state.shard(other).release
        }
        (Glass::Annealed, Cause::Blow { burst, .. }) => {
            burst.keeps_joined(state, bond, is_broken) && is_flat()
        }
        (Glass::Annealed, _) => is_flat(),
    }
}

/// The motion that its hinges give a plate of this `shape`, whose first shard is `id`.
fn hinge_motion(state: &State, id: ShardId, shape: &Face) -> Motion {
    let hinge = state.mounting(id).and_then(|mounting| mounting.hinge);
    let [now, next] =
        [0.0, STEP].map(|ahead| state.plane().after(&state.hinges().pose(hinge, ahead)));
    let centroid = shape.centroid.extend(0.0);
    Motion {
        velocity: (next.apply(centroid) - now.apply(centroid)) / STEP,
        spin: (next.rotation * now.rotation.inverse()).to_scaled_axis() / STEP,
    }
}

/// Returns the motion of a plate that no blow has thrown. It goes the way that the last blow leant
/// it.
fn slipped(state: &State, id: ShardId, shape: &Face) -> Motion {
    let random = &mut state.random(id, Purpose::Launch);
    let scale = state.scale();
    // Each motion is in the pane's axes, with its third going onward.
    let Motion { velocity, spin } = if let Some(slump) = state.slump() {
        let onward = slump.speed_at(shape.centroid, random.within(RAFT_PUSH));
        Motion {
            velocity: (random.heading() * scale.of(RAFT_DRIFT)).extend(onward),
            spin: random.direction() * scale.of(RAFT_SPIN),
        }
    } else if has_crept_from_above(state, id, shape) && random.chance(DROPPING_SHARE) {
        Motion {
            velocity: DVec3::Z * random.between(0.0, scale.of(DROP_DRIFT)),
            spin: DROP_SPIN.map(|most| random.jitter(scale.of(most))).into(),
        }
    } else {
        pushed_clear(shape, scale, random)
    };
    let velocity = velocity.with_z(-state.latest_side().sign() * velocity.z);
    Motion { velocity, spin }.turned(state.plane().rotation)
}

/// Whether it has creaked loose from the upper half of the pane.
fn has_crept_from_above(state: &State, id: ShardId, shape: &Face) -> bool {
    let from_middle = shape.centroid - state.settings().pane.size() / 2.0;
    state.mounting(id).is_some_and(|mounting| mounting.tremble.is_some())
        && (state.plane().rotation * from_middle.extend(0.0)).z > 0.0
}

fn pushed_clear(shape: &Face, scale: Scale, random: &mut Random) -> Motion {
    let onward = random.within(scale.range(SLIP.onward));
    let sideways = random.heading()
        * random.between(0.0, SLIP.sideways_share * onward + scale.of(SLIP.sideways));
    let turning =
        random.within(SLIP.turning) * (onward + scale.of(SLIP.rim)) / spin_radius(shape, scale);
    // It turns about a line that is level in an upright pane.
    let axis = random.heading();
    Motion { velocity: sideways.extend(onward), spin: DVec3::new(axis.x, 0.0, axis.y) * turning }
}
