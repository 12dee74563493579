//! Hinging the glass in the frame, timing its release, and letting it go.

use std::sync::Arc;

use super::State;
use crate::engine::geometry::PanePoint;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::radial::falling::plate::Plate;
use crate::engine::sim::radial::frame::hinge::{Hinge, HingeId};
use crate::engine::sim::radial::frame::releases::Release;
use crate::engine::sim::radial::shard::{Location, Mounting};
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::ShardId;

impl State {
    pub fn mounting_mut(&mut self, id: ShardId) -> Option<&mut Mounting> {
        match &mut self.shards[id.index()].location {
            Location::InFrame(mounting) => Some(mounting),
            _ => None,
        }
    }

    pub fn schedule(&mut self, releases: &[Release]) {
        for release in releases {
            self.shards[release.shard.index()].release = Some(release.time);
        }
        self.releases.add(releases);
    }

    /// The shards in the frame whose bonds have changed since this was last called.
    pub fn take_rebonded(&mut self) -> Vec<ShardId> {
        let mut rebonded = Vec::new();
        for (id, flags) in (0..).map(ShardId).zip(&mut self.index.flags) {
            if std::mem::take(&mut flags.has_new_bonds) && flags.is_in_frame {
                rebonded.push(id);
            }
        }
        rebonded
    }

    pub fn take_due(&mut self) -> Vec<ShardId> {
        self.releases.take_due(self.now)
    }

    /// Puts `riders` on `hinge`, which the first of them hangs by.
    pub fn add_hinge(&mut self, hinge: Hinge, riders: &[ShardId]) {
        let before = Vec::from_iter(riders.iter().map(|&id| self.mounting(id)?.hinge));
        let carrier = before.first().copied().flatten();
        for (&rider, hinge) in riders.iter().zip(self.hinges.insert(hinge, carrier, &before)) {
            if let Some(mounting) = self.mounting_mut(rider) {
                mounting.hinge = hinge;
                self.index.hinged.extend(hinge.map(|_| rider));
            }
        }
    }

    /// Steps from now on just the hinges that carry glass.
    pub fn review_hinges(&mut self) {
        let carried = Vec::from_iter(self.hinged().map(|(.., hinge)| Some(hinge)));
        self.hinges.keep_only(carried.into_iter());
    }

    pub fn kick_hinges(&mut self, impact: PanePoint, blow: &Blow) {
        self.hinges.kick(impact, blow);
    }

    /// Sets the hinges going for the coming step, and returns those that snap.
    pub fn plan_hinges(&mut self) -> Vec<HingeId> {
        self.hinges.spring()
    }

    /// Takes shards out of the frame, with their bonds and their timed releases.
    pub fn let_go(&mut self, plates: Vec<Plate>) {
        if plates.is_empty() {
            return;
        }
        for &id in plates.iter().flat_map(|plate| &plate.shards) {
            self.index.leave_frame(id);
            self.shards[id.index()].release = Some(self.now);
            self.record(EventKind::Release, id);
        }
        self.add_loose(plates);
        let is_in_frame = |id: ShardId| self.index.flags[id.index()].is_in_frame;
        Arc::make_mut(&mut self.bonds).retain(|bond| is_in_frame(bond.shard));
        self.releases.keep_only(is_in_frame);
    }
}
