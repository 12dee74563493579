//! Glass that cracks from the point of impact.
//!
//! [`Radial`] keeps the clock. What happens to the [`State`] is in three files:
//! `strike` for hits, `held` for glass that is still held, and `fall` for glass that is not.

mod blow;
mod body;
mod bonds;
mod dent;
mod fall;
mod front;
mod held;
mod hinge;
mod pattern;
mod shard;
mod state;
mod step;
mod strike;
mod support;

use std::sync::Arc;

pub use blow::Blow;
use shard::Life;
use state::State;
use step::STEP;

use super::model::Model;
use super::snapshot::{Bond, Event, Shard, ShardState, Snapshot};
use crate::engine::geometry::Pose;
use crate::engine::scene::{Glass, Scene};
use crate::engine::units::{Metres, Seconds, ShardId};

pub struct Radial {
    state: State,
    /// Steps are counted from the latest hit, so that each hit falls on one.
    epoch: Seconds,
    steps: u32,
    /// The bonds as last handed out, and the state's revision then.
    bonds: (Arc<[Bond]>, Option<u64>),
}

impl Radial {
    pub fn new(scene: &Scene, glass: Glass) -> Self {
        Self {
            state: State::new(scene, glass),
            epoch: Seconds(0.0),
            steps: 0,
            bonds: (Arc::default(), None),
        }
    }

    fn move_to(&mut self, time: Seconds) {
        let state = &mut self.state;
        let seconds = (time - state.now).0.clamp(0.0, STEP);
        state.hinges.drift(seconds);
        fall::drift(state, seconds);
        state.now = time;
    }

    fn steer(&mut self) {
        held::steer(&mut self.state);
        fall::steer(&mut self.state);
    }

    fn bonds(&mut self) -> Arc<[Bond]> {
        let revision = Some(self.state.revision);
        if self.bonds.1 != revision {
            let bond = |join: &bonds::Join| Bond {
                a: join.other.map_or(join.shard, |other| other.min(join.shard)),
                b: join.other.map(|other| other.max(join.shard)),
                length: Metres(join.edge.length()),
                middle: join.edge.middle(),
            };
            self.bonds = (self.state.joins.iter().map(bond).collect(), revision);
        }
        Arc::clone(&self.bonds.0)
    }
}

impl Model for Radial {
    fn advance(&mut self, time: Seconds) {
        loop {
            let tick = self
                .state
                .is_moving()
                .then(|| self.epoch + Seconds(f64::from(self.steps + 1) * STEP));
            let hit = self
                .state
                .next_hit()
                .filter(|hit| tick.is_none_or(|tick| tick.has_reached(hit.time)));
            match (hit, tick) {
                (Some(hit), _) if time.has_reached(hit.time) => {
                    self.move_to(hit.time);
                    (self.epoch, self.steps) = (hit.time, 0);
                    while let Some(hit) =
                        self.state.next_hit().filter(|next| hit.time.has_reached(next.time))
                    {
                        strike::strike(&mut self.state, &hit);
                    }
                }
                (None, Some(tick)) if time.has_reached(tick) => {
                    self.move_to(tick);
                    self.steps += 1;
                }
                _ => return,
            }
            self.steer();
        }
    }

    fn snapshot(&mut self, time: Seconds) -> Snapshot {
        let bonds = self.bonds();
        let state = &self.state;
        let ahead = (time - state.now).0.clamp(0.0, STEP);
        let shard = |id: ShardId, kind: ShardState, pose: Pose| {
            let piece = state.piece(id);
            let openness =
                state.front.map_or(1.0, |front| front.openness(piece.face.centroid, time));
            Shard {
                id,
                state: kind,
                release: piece.release,
                face: Arc::clone(&piece.face),
                placement: pose.placement(),
                openness,
            }
        };
        let settled = state.pieces().filter_map(|(id, piece)| match &piece.life {
            Life::Framed(seat) => {
                let kind = match (piece.release, seat.hinge) {
                    (Some(_), _) => ShardState::Waiting,
                    (None, Some(_)) => ShardState::Hinged,
                    (None, None) => ShardState::Held,
                };
                Some(shard(id, kind, state.seated_pose(piece, seat, ahead)))
            }
            Life::Resting(pose) => Some(shard(id, ShardState::Resting, *pose)),
            Life::Falling | Life::Split => None,
        });
        let falling = state
            .fallers
            .iter()
            .map(|faller| shard(faller.id, ShardState::Falling, faller.body.pose(ahead)));
        let mut shards: Vec<Shard> = settled.chain(falling).collect();
        shards.sort_by_key(Shard::id);
        Snapshot { time, shards, bonds, impacts: state.impacts.clone(), specks: Vec::new() }
    }

    fn events(&self) -> &[Event] {
        &self.state.events
    }

    fn still_since(&self) -> Option<Seconds> {
        (!self.state.is_moving() && self.state.next_hit().is_none()).then_some(self.state.now)
    }

    fn is_at_shard_limit(&self) -> bool {
        self.state.is_at_shard_limit
    }
}
