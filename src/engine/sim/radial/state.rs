//! Everything that a radial break is made of, behind what may be done to it.
//!
//! Its methods keep shards, bonds, hinges and events in step. When to call them is decided in
//! `strike`, `held` and `fall`.

use std::sync::Arc;

use rayon::prelude::*;

use super::blow::Blow;
use super::body::{Body, Motion, StepOutcome};
use super::bonds;
use super::dent::{Dent, DentField};
use super::front::Front;
use super::hinge::{Hinge, HingeId, Hinges};
use super::pattern::cutter::Cutter;
use super::releases::{Release, Releases};
use super::shard::{LooseShard, Mounting, RadialShard, Whereabouts};
use super::step::STEP;
use crate::engine::geometry::{PanePoint, Pose, Tile, WorldPoint, polygon};
use crate::engine::scene::{Glass, Scene};
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::snapshot::{Bond, Event, EventKind, Face, Impact, Snapshot};
use crate::engine::units::{Seconds, ShardId, limits};

/// Fewer bodies than this are not worth handing to another thread.
const BODIES_PER_THREAD: usize = 512;

pub struct State {
    scene: Scene,
    glass: Glass,
    plane: Pose,
    scale: f64,
    now: Seconds,
    hits_landed: usize,
    cutter: Cutter,
    /// Indexed by id, which is never reused.
    shards: Vec<RadialShard>,
    shard_count: usize,
    is_at_shard_limit: bool,
    /// Shared with snapshots until it changes.
    bonds: Arc<Vec<Bond>>,
    hinges: Hinges,
    releases: Releases,
    loose: Vec<LooseShard>,
    front: Option<Front>,
    dents: DentField,
    /// When the last dent stops ringing.
    ringing_until: Seconds,
    impacts: Vec<Impact>,
    events: Vec<Event>,
}

/// Reading it.
impl State {
    pub fn new(scene: &Scene, glass: Glass) -> Self {
        let scale = scene.pane.scale();
        let mut cutter = Cutter::new(scale);
        let tile = Tile::new(scene.pane.outline.clone(), || cutter.reserve(1));
        let to_frame = |edge| Bond { shard: ShardId::WHOLE_PANE, other: None, edge };
        let bonds = Arc::new(tile.edges().map(to_frame).collect());
        let face = Face::new(scene.pane.outline.clone(), Vec::new());
        let whereabouts = Whereabouts::InFrame(Box::default());
        Self {
            scene: scene.clone(),
            glass,
            plane: scene.pane.window.plane(),
            scale,
            now: Seconds(0.0),
            hits_landed: 0,
            cutter,
            shards: vec![RadialShard { tile, face, whereabouts, release: None }],
            shard_count: 1,
            is_at_shard_limit: false,
            bonds,
            hinges: Hinges::default(),
            releases: Releases::default(),
            loose: Vec::new(),
            front: None,
            dents: DentField::default(),
            ringing_until: Seconds(0.0),
            impacts: Vec::new(),
            events: Vec::new(),
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn glass(&self) -> Glass {
        self.glass
    }

    /// From the pane's own coordinates to the world.
    pub fn plane(&self) -> &Pose {
        &self.plane
    }

    /// The pane's size relative to the default one.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn now(&self) -> Seconds {
        self.now
    }

    pub fn bonds(&self) -> &Arc<Vec<Bond>> {
        &self.bonds
    }

    pub fn hinges(&self) -> &Hinges {
        &self.hinges
    }

    pub fn front(&self) -> Option<&Front> {
        self.front.as_ref()
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The later of the clock and the last event, which may be a miss.
    pub fn latest(&self) -> Seconds {
        self.events.last().map_or(self.now, |event| event.time.max(self.now))
    }

    pub fn is_at_shard_limit(&self) -> bool {
        self.is_at_shard_limit
    }

    pub fn is_moving(&self) -> bool {
        !self.loose.is_empty()
            || !self.releases.is_empty()
            || self.hinges.any_moving()
            || self.now < self.ringing_until
    }

    pub fn random(&self, id: ShardId, purpose: Purpose) -> Random {
        Random::new(self.scene.seed, self.hits_landed, id, purpose)
    }

    /// One more than the highest id so far.
    pub fn id_count(&self) -> usize {
        self.shards.len()
    }

    pub fn shard(&self, id: ShardId) -> &RadialShard {
        &self.shards[id.index()]
    }

    /// Every id so far, those that have split too.
    pub fn shards(&self) -> impl Iterator<Item = (ShardId, &RadialShard)> {
        (0..).map(ShardId).zip(&self.shards)
    }

    pub fn mounting(&self, id: ShardId) -> Option<&Mounting> {
        match &self.shard(id).whereabouts {
            Whereabouts::InFrame(mounting) => Some(mounting),
            _ => None,
        }
    }

    pub fn in_frame(&self) -> impl Iterator<Item = (ShardId, &RadialShard, &Mounting)> {
        self.shards().filter_map(|(id, shard)| Some((id, shard, self.mounting(id)?)))
    }

    /// Where a shard in the frame would be, `ahead` seconds into the coming step, with no floor.
    pub fn unhindered_pose(&self, shard: &RadialShard, mounting: &Mounting, ahead: f64) -> Pose {
        let time = self.now + Seconds(ahead);
        self.plane.after(&mounting.pose(&shard.face, &self.hinges, time, ahead))
    }

    /// Where it is: a pane that stands on the floor cannot tremble or dent into it.
    pub fn mounted_pose(&self, shard: &RadialShard, mounting: &Mounting, ahead: f64) -> Pose {
        let mut pose = self.unhindered_pose(shard, mounting, ahead);
        pose.shift.z += shard.depth_below_floor(&pose);
        pose
    }

    /// `time` is within the coming step, or any later one if all is still.
    pub fn snapshot(&self, time: Seconds) -> Snapshot {
        let ahead = (time - self.now).0.clamp(0.0, STEP);
        let settled = self.shards().filter_map(|(id, shard)| match &shard.whereabouts {
            Whereabouts::InFrame(mounting) => Some((id, self.mounted_pose(shard, mounting, ahead))),
            Whereabouts::Resting(pose) => Some((id, *pose)),
            Whereabouts::Loose | Whereabouts::Split => None,
        });
        let loose = self.loose.iter().map(|loose| (loose.id, loose.body.pose(ahead)));
        let seen = |(id, pose): (ShardId, Pose)| {
            let shard = self.shard(id);
            let openness = |front: Front| front.openness(shard.face.centroid, time);
            shard.seen(id, &pose, self.front.map_or(1.0, openness))
        };
        let mut shards: Vec<_> = settled.chain(loose).map(seen).collect();
        shards.sort_by_key(|shard| shard.id);
        let (bonds, impacts) = (Arc::clone(&self.bonds), self.impacts.clone());
        Snapshot { time, shards, bonds, impacts, specks: Vec::new() }
    }
}

/// Time, hits and events.
impl State {
    /// Moves everything as planned, for one step at most, and sets the clock.
    pub fn advance(&mut self, time: Seconds) {
        let seconds = (time - self.now).0.clamp(0.0, STEP);
        self.hinges.advance(seconds);
        let loose = self.loose.par_iter_mut().with_min_len(BODIES_PER_THREAD);
        loose.for_each(|loose| loose.body.advance(seconds));
        self.now = time;
    }

    pub fn record(&mut self, kind: EventKind, id: ShardId) {
        self.events.push(Event { time: self.now, kind, shard: Some(id) });
    }

    /// Every random stream starts afresh from here.
    pub fn record_hit(&mut self, id: ShardId, at: WorldPoint) {
        self.hits_landed += 1;
        self.record(EventKind::Hit, id);
        self.impacts.push(Impact { time: self.now, at });
    }

    pub fn record_miss(&mut self, time: Seconds) {
        self.events.push(Event { time, kind: EventKind::Miss, shard: None });
    }
}

/// Breaking.
impl State {
    pub fn break_bonds(&mut self, mut breaks: impl FnMut(&Bond) -> bool) {
        Arc::make_mut(&mut self.bonds).retain(|bond| !breaks(bond));
    }

    /// `point`, moved into the shard until cracks from it would leave no slivers.
    pub fn well_inside(&self, id: ShardId, point: PanePoint) -> PanePoint {
        self.cutter.well_inside(&self.shard(id).tile, point)
    }

    /// Replaces a shard with the tiles that `pattern` cuts it into. They start out as it was, and
    /// share its scratches and the pattern's. Returns their ids; none where nothing was cut or
    /// there is no room.
    pub fn cut(
        &mut self,
        parent: ShardId,
        pattern: impl FnOnce(&Tile, &mut Cutter) -> (Vec<Tile>, Vec<[PanePoint; 2]>),
    ) -> Vec<ShardId> {
        let old = &mut self.shards[parent.index()];
        let (tiles, marks) = pattern(&old.tile, &mut self.cutter);
        let is_over_limit = self.shard_count + tiles.len() > limits::SHARDS + 1;
        self.is_at_shard_limit |= is_over_limit;
        if tiles.len() < 2 || is_over_limit {
            return Vec::new();
        }
        self.shard_count += tiles.len() - 1;
        let whereabouts = std::mem::replace(&mut old.whereabouts, Whereabouts::Split);
        let (face, release) = (Arc::clone(&old.face), old.release);
        old.tile = Tile::default();
        let ids = Vec::from_iter((self.shards.len() as u32..).take(tiles.len()).map(ShardId));
        for tile in tiles {
            let within = |&mark| polygon::segment_within(tile.points(), mark);
            let scratches = face.scratches.iter().chain(&marks).filter_map(within);
            let face = Face::new(tile.points().to_vec(), scratches.collect());
            self.shards.push(RadialShard { tile, face, whereabouts: whereabouts.clone(), release });
        }
        if matches!(whereabouts, Whereabouts::InFrame(_)) {
            let children = ids.iter().map(|&id| (id, &self.shards[id.index()].tile));
            bonds::inherit(Arc::make_mut(&mut self.bonds), parent, children);
            if let Some(time) = release {
                self.schedule(&Vec::from_iter(ids.iter().map(|&shard| Release { time, shard })));
            }
        }
        ids
    }

    pub fn start_front(&mut self, front: Front) {
        self.front = Some(front);
    }

    /// Adds `dent` to the pane's, and sets `shards` swinging toward their places in the sum.
    pub fn add_dent(&mut self, dent: &Dent, shards: &[ShardId]) {
        self.dents.add(dent, &self.scene.pane);
        for id in shards {
            let shard = &mut self.shards[id.index()];
            let Whereabouts::InFrame(mounting) = &mut shard.whereabouts else { continue };
            let depth = |point| self.dents.depth_at(point, &self.scene.pane, self.scale);
            let pose = mounting.dent_pose.unwrap_or_default().toward(&shard.face, depth, self.now);
            self.ringing_until = pose.end();
            mounting.dent_pose = Some(pose);
        }
    }
}

/// Glass in the frame.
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

/// Glass out of the frame.
impl State {
    pub fn add_loose(&mut self, shards: impl IntoIterator<Item = LooseShard>) {
        for loose in shards {
            self.shards[loose.id.index()].whereabouts = Whereabouts::Loose;
            self.loose.push(loose);
        }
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
        let (physics, mut all) = (self.scene.physics, std::mem::take(&mut self.loose));
        let bodies = all.par_iter_mut().with_min_len(BODIES_PER_THREAD);
        let outcomes: Vec<_> = bodies.map(|loose| loose.body.plan_step(&physics)).collect();
        let (mut outcomes, mut pieces) = (outcomes.into_iter(), Vec::new());
        all.retain_mut(|loose| match outcomes.next() {
            Some(StepOutcome::AtRest) => {
                self.shards[loose.id.index()].whereabouts =
                    Whereabouts::Resting(loose.body.pose(0.0));
                self.record(EventKind::Rest, loose.id);
                false
            }
            Some(StepOutcome::Struck(before)) => {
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
