//! Gathering the shards that the frame no longer holds into plates, and setting those going.

use std::ops::Range;

use glam::DVec3;

use crate::engine::geometry::Pose;
use crate::engine::scene::Glass;
use crate::engine::sim::face::Face;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::radial::burst::Burst;
use crate::engine::sim::radial::falling::body::{Body, spin_radius};
use crate::engine::sim::radial::falling::contact::Motion;
use crate::engine::sim::radial::falling::plate::{Joint, Plate, clusters};
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::STEP;
use crate::engine::sim::random::Purpose;
use crate::engine::units::ShardId;

/// Glass with no crack in it holds this many times as well as a crack.
const UNBROKEN_HOLD: f64 = 100.0;
/// Two poses that differ by less are one. It is in metres, or half radians.
const SAME_POSE: f64 = 1e-9;

/// The push that takes a plate clear of the pane as it lets go. Speeds are in m/s on the default pane.
struct Slip {
    onward: Range<f64>,
    /// In tempered glass's slump, it also gets such a multiple of the slump's push.
    of_slump: Range<f64>,
    /// The most that it moves within the pane: a share of its onward speed, plus a speed.
    sideways_share: f64,
    sideways: f64,
    /// Its rim turns at such a share of its onward speed plus `rim`.
    turning: Range<f64>,
    rim: f64,
}

const SLIP: Slip = Slip {
    onward: 0.25..0.6,
    of_slump: 0.4..1.2,
    sideways_share: 0.12,
    sideways: 0.05,
    turning: 0.4..1.0,
    rim: 0.3,
};

/// Why glass leaves the frame.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    /// A blow has just `broken` these bonds.
    Blow { burst: &'a Burst, broken: &'a [Bond] },
    /// It has creaked, snapped or slumped.
    Slip,
}

/// `freed` are still in the frame, and in order of id.
pub fn plates(state: &State, freed: &[ShardId], cause: Cause<'_>) -> Vec<Plate> {
    let joints = joints(state, freed, cause);
    let mut plates = Vec::new();
    for cluster in clusters(freed, &joints, |_| 0.0, f64::INFINITY) {
        let id = cluster.shards[0];
        let shape = cluster.shape(|id| &state.shard(id).face);
        let Some(pose) = pose_of(state, id) else { continue };
        let mut body = Body::new(&shape, &pose, hinge_motion(state, id, &shape), state.settings());
        match cause {
            Cause::Blow { burst, .. } => burst.launch(state, id, &shape, &pose, &mut body),
            Cause::Slip => body.add_motion(slipped(state, id, &shape)),
        }
        let is_raft = state.glass() == Glass::Tempered && cluster.shards.len() > 1;
        plates.push(Plate {
            crumbles_from: is_raft.then(|| state.now()),
            ..Plate::new(cluster, body)
        });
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
        (Glass::Annealed, Cause::Slip) => is_flat(),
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

/// It goes the way that the last blow leant it.
fn slipped(state: &State, id: ShardId, shape: &Face) -> Motion {
    let mut random = state.random(id, Purpose::Launch);
    let pace = state.scale().sqrt();
    let mut onward = random.within(SLIP.onward) * pace;
    if let Some(slump) = state.slump() {
        onward += slump.speed_at(shape.centroid) * random.within(SLIP.of_slump);
    }
    let sideways =
        random.heading() * random.between(0.0, SLIP.sideways_share * onward + SLIP.sideways * pace);
    let turning = random.within(SLIP.turning) * (onward + SLIP.rim * pace)
        / spin_radius(shape, state.scale());
    let velocity: DVec3 = sideways.extend(-state.latest_side().sign() * onward);
    Motion {
        velocity: state.plane().rotation * velocity,
        spin: state.yawed(random.heading().extend(0.0)) * turning,
    }
}
