//! Keeping track of the glass that has left the frame.

use std::sync::Arc;

use rayon::prelude::*;

use super::{BODIES_PER_THREAD, State};
use crate::engine::sim::grain::Grain;
use crate::engine::sim::radial::falling::body::StepOutcome;
use crate::engine::sim::radial::falling::contact::Motion;
use crate::engine::sim::radial::shard::{Location, LooseShard};
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::ShardId;

impl State {
    pub fn add_loose(&mut self, shards: impl IntoIterator<Item = LooseShard>) {
        for loose in shards {
            let pose = loose.body.pose(0.0);
            let shard = self.shard(loose.id);
            if shard.offset.is_none() {
                // A piece of a loose shard starts from where that one was drawn.
                let parent = shard.face.parent.map(|parent| self.shard(parent));
                let drawn = parent.map_or(pose, |parent| parent.drawn_pose(&pose));
                self.shards[loose.id.index()].record_offset(&pose, &drawn);
            }
            self.shards[loose.id.index()].location = Location::Loose;
            self.loose.push(loose);
        }
    }

    pub fn add_grit(&mut self, grains: Vec<Grain>) {
        Arc::make_mut(&mut self.grit).extend(grains);
    }

    /// Takes a shard out of the air, for [`Self::add_loose`] to put back, whole or in pieces.
    pub fn take_loose(&mut self, id: ShardId) -> Option<LooseShard> {
        let place = self.loose.iter().position(|loose| loose.id == id)?;
        Some(self.loose.remove(place))
    }

    /// Plans each loose shard's step. `lands` is told of each that meets the floor, and returns
    /// the pieces that take its place, if any.
    pub fn plan_loose(
        &mut self,
        lands: impl Fn(&mut Self, &mut LooseShard, Motion) -> Vec<LooseShard>,
    ) {
        let physics = self.settings.physics;
        let mut all = std::mem::take(&mut self.loose);
        let bodies = all.par_iter_mut().with_min_len(BODIES_PER_THREAD);
        let outcomes: Vec<_> =
            bodies.map(|loose| loose.body.plan_step(&physics, &self.bars)).collect();
        let mut outcomes = outcomes.into_iter();
        let mut pieces = Vec::new();
        all.retain_mut(|loose| match outcomes.next() {
            Some(StepOutcome::AtRest) => {
                self.shards[loose.id.index()].location = Location::Resting(loose.body.pose(0.0));
                self.record(EventKind::Rest, loose.id);
                false
            }
            Some(StepOutcome::MeetsFloor(before)) => {
                let count = pieces.len();
                pieces.extend(lands(self, loose, before));
                pieces.len() == count
            }
            _ => true,
        });
        self.loose = all;
        self.add_loose(pieces);
    }
}
