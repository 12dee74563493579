//! Hinging the glass in the frame, timing its release, and letting it go.

use std::sync::Arc;

use super::State;
use crate::engine::geometry::PanePoint;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::radial::body::Body;
use crate::engine::sim::radial::hinge::{Hinge, HingeId};
use crate::engine::sim::radial::releases::Release;
use crate::engine::sim::radial::shard::{LooseShard, Mounting, Whereabouts};
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::ShardId;

impl State {
    pub fn mounting_mut(&mut self, id: ShardId) -> Option<&mut Mounting> {
        match &mut self.shards[id.index()].whereabouts {
            Whereabouts::InFrame(mounting) => Some(mounting),
            _ => None,
        }
    }

    pub fn schedule(&mut self, releases: &[Release]) {
        for release in releases {
            self.shards[release.shard.index()].release = Some(release.time);
        }
        self.releases.add(releases);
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
            }
        }
    }

    /// Steps from now on just the hinges that carry glass.
    pub fn review_hinges(&mut self) {
        let carried = Vec::from_iter(self.in_frame().map(|(.., mounting)| mounting.hinge));
        self.hinges.keep_only(carried.into_iter());
    }

    pub fn kick_hinges(&mut self, impact: PanePoint, blow: &Blow) {
        self.hinges.kick(impact, blow);
    }

    /// Returns the hinges that snap.
    pub fn plan_hinges(&mut self) -> Vec<HingeId> {
        self.hinges.spring()
    }

    /// Takes shards out of the frame, with their bonds and their timed releases.
    pub fn let_go(&mut self, bodies: Vec<(ShardId, Body)>) {
        for (id, body) in bodies {
            self.shards[id.index()].release = Some(self.now);
            self.add_loose([LooseShard { id, body, has_landed: false, landing_splits: 0 }]);
            self.record(EventKind::Release, id);
        }
        let is_in_frame =
            |id: ShardId| matches!(self.shards[id.index()].whereabouts, Whereabouts::InFrame(_));
        Arc::make_mut(&mut self.bonds).retain(|bond| is_in_frame(bond.shard));
        self.releases.keep_only(is_in_frame);
    }
}
