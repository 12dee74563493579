//! Keeping track of the glass that has left the frame.

use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

use super::{BODIES_PER_THREAD, State};
use crate::engine::geometry::Pose;
use crate::engine::scene::Glass;
use crate::engine::sim::grain::Grain;
use crate::engine::sim::radial::falling::course::{Rest, StepOutcome, Support};
use crate::engine::sim::radial::falling::plate::{Cluster, LaidPlate, Plate};
use crate::engine::sim::radial::shard::Location;
use crate::engine::sim::scale::Length;
use crate::engine::sim::snapshot::{EventKind, PlateMark};
use crate::engine::units::{Seconds, ShardId};

/// A narrower shard is a needle, which slips in among the rest and carries nothing.
const NARROWEST_TO_CARRY: Length = Length(0.012);

impl State {
    /// Returns a plate of `cluster` that is still, at `pose`.
    pub fn plate_of(&self, cluster: Cluster, pose: &Pose) -> Plate {
        let shape = cluster.shape(|id| &self.shard(id).face);
        Plate::new(cluster, shape, pose, &self.world)
    }

    pub fn add_loose(&mut self, plates: impl IntoIterator<Item = Plate>) {
        for plate in plates {
            let pose = plate.body.pose(0.0);
            let is_single = plate.shards.len() == 1;
            for &id in &plate.shards {
                let shard = self.shard(id);
                if is_single && shard.offset.is_none() {
                    // A piece of a loose shard starts from where that one was drawn.
                    let parent = shard.face.parent.map(|parent| self.shard(parent));
                    let drawn = parent.map_or(pose, |parent| parent.drawn_pose(&pose));
                    self.shards[id.index()].record_offset(&pose, &drawn);
                }
                let shard = &mut self.shards[id.index()];
                shard.location = Location::Loose;
                shard.landing = None;
                shard.plate = (!is_single)
                    .then(|| PlateMark { id: plate.id(), centre: plate.shape().centroid });
            }
            self.loose.push(plate);
        }
    }

    pub fn add_grit(&mut self, grains: Vec<Grain>) {
        Arc::make_mut(&mut self.grit).extend(grains);
    }

    /// Returns each shard's corners in the world.
    pub fn corners_of(&self, shards: &[ShardId], pose: &Pose) -> Vec<Vec<DVec3>> {
        let placement = pose.placement();
        let corners = |id: &ShardId| {
            self.shard(*id).face.outline.iter().map(|&point| placement.point(point).0).collect()
        };
        shards.iter().map(corners).collect()
    }

    /// Sends a plate to its resting place, which later ones can lie on from now.
    pub fn lay_down(&mut self, plate: &mut Plate, rest: Rest) {
        plate.ease_into(rest, &self.world);
        for &id in &plate.shards {
            self.shards[id.index()].landing = Some(self.plates_laid);
        }
        self.plates_laid += 1;
        self.add_to_pile(LaidPlate {
            cluster: Cluster { shards: plate.shards.clone(), joints: plate.joints.clone() },
            pose: Pose::taking(plate.shape().centroid.extend(0.0), rest.centre, rest.rotation),
            support: rest.support,
            ready: self.now + Seconds(rest.seconds),
        });
    }

    fn add_to_pile(&mut self, laid: LaidPlate) {
        let shards = &laid.cluster.shards;
        let width = self.shard(shards[0]).face.width();
        let is_needle = shards.len() == 1
            && width < self.scale().of(NARROWEST_TO_CARRY)
            && self.glass != Glass::Tempered;
        if laid.support == Support::Pile && !is_needle {
            for (id, corners) in shards.iter().zip(self.corners_of(shards, &laid.pose)) {
                self.world.pile.add(&corners, self.index.areas[id.index()], laid.ready);
            }
        }
        self.laid.push(laid);
    }

    /// Takes the plate that has `id` out of the air or off the pile, for [`Self::add_loose`] to put
    /// back, whole or in pieces. Whatever has lost its footing by that starts to fall.
    pub fn take_plate(&mut self, id: ShardId) -> Option<Plate> {
        if self.shard(id).landing.is_none() {
            return self.take_moving(id).or_else(|| self.resting_out_of_sight(id));
        }
        self.world.pile.clear();
        let mut taken = None;
        // The pile is laid again in its order, so each plate is held against just what is under it.
        for laid in std::mem::take(&mut self.laid) {
            let footing =
                || self.world.pile.footing(&self.corners_of(&laid.cluster.shards, &laid.pose));
            if laid.cluster.shards.contains(&id) {
                taken = Some(self.pick_up(laid));
            } else if laid.support != Support::Sill && footing().lift < -1e-6 {
                let plate = self.pick_up(laid);
                self.add_loose([plate]);
            } else {
                self.add_to_pile(laid);
            }
        }
        taken
    }

    fn take_moving(&mut self, id: ShardId) -> Option<Plate> {
        let index = self.loose.iter().position(|plate| plate.shards.contains(&id))?;
        Some(self.loose.remove(index))
    }

    /// With no floor, glass stops a long way down, and is in no pile.
    fn resting_out_of_sight(&self, id: ShardId) -> Option<Plate> {
        let Location::Resting(pose) = self.shard(id).location else { return None };
        Some(self.plate_of(Cluster::single(id), &pose))
    }

    /// Makes a plate that was at rest, or on its way there, free to move from where it is.
    fn pick_up(&mut self, laid: LaidPlate) -> Plate {
        let pose = self
            .take_moving(laid.cluster.shards[0])
            .map_or(laid.pose, |plate| plate.body.pose(0.0));
        Plate { has_landed: true, ..self.plate_of(laid.cluster, &pose) }
    }

    /// Plans each loose plate's step. `follow_up` is told how that went for each that moves on, and
    /// returns the plates that take its place, if any.
    pub fn plan_loose(
        &mut self,
        follow_up: impl Fn(&mut Self, &mut Plate, StepOutcome) -> Vec<Plate>,
    ) {
        let mut all = std::mem::take(&mut self.loose);
        let plates = all.par_iter_mut().with_min_len(BODIES_PER_THREAD);
        let outcomes: Vec<_> = plates.map(|plate| plate.plan_step(&self.world)).collect();
        let mut outcomes = outcomes.into_iter();
        let mut parts = Vec::new();
        all.retain_mut(|plate| match outcomes.next() {
            Some(StepOutcome::AtRest) => {
                let pose = plate.body.pose(0.0);
                for &id in &plate.shards {
                    self.shards[id.index()].location = Location::Resting(pose);
                    self.record(EventKind::Rest, id);
                }
                false
            }
            Some(outcome) => {
                let count = parts.len();
                parts.extend(follow_up(self, plate, outcome));
                parts.len() == count
            }
            None => true,
        });
        self.loose = all;
        self.add_loose(parts);
    }
}
