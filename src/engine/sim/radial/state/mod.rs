//! Everything that a radial break is made of, behind what may be done to it.
//!
//! Its methods keep shards, bonds, hinges and events in step. When to call them is decided in
//! `strike`, `held` and `fall`.

mod breaking;
mod in_frame;
mod index;
mod out_of_frame;

use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

pub use index::ShardIndex;

use super::cracking::cutter::Cutter;
use super::falling::plate::{LaidPlate, Plate};
use super::falling::world::World;
use super::frame::dent::{DentField, RING_DOWN, dented_pose};
use super::frame::hinge::{HingeId, Hinges};
use super::frame::releases::Releases;
use super::frame::slump::Slump;
use super::shard::{Location, Mounting, RadialShard};
use super::step::STEP;
use crate::engine::geometry::{Pose, WorldPoint};
use crate::engine::scene::{Glass, Side, SimulationSettings};
use crate::engine::sim::face::Face;
use crate::engine::sim::fracture::{Bond, Fracture};
use crate::engine::sim::grain::Grain;
use crate::engine::sim::model::Dents;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::Scale;
use crate::engine::sim::snapshot::{Event, EventKind, Impact, Snapshot};
use crate::engine::sim::turn::Turn;
use crate::engine::units::{Seconds, ShardId};

/// Fewer bodies than this are not worth handing to another thread.
const BODIES_PER_THREAD: usize = 512;

pub struct State {
    settings: SimulationSettings,
    glass: Glass,
    plane: Pose,
    now: Seconds,
    hits_landed: usize,
    /// This is the index, among the scene's hits, of the last one to land.
    latest_hit: usize,
    latest_side: Side,
    cutter: Cutter,
    /// Shards are indexed by id, which is never reused.
    shards: Vec<RadialShard>,
    index: ShardIndex,
    /// This counts the shards that have not split.
    shard_count: usize,
    is_at_shard_limit: bool,
    /// The bonds are shared with snapshots until they change.
    bonds: Arc<Vec<Bond>>,
    hinges: Hinges,
    releases: Releases,
    loose: Vec<Plate>,
    world: World,
    /// These have their resting places, and are in the order that they got them.
    laid: Vec<LaidPlate>,
    plates_laid: u32,
    slump: Option<Slump>,
    dents: Option<DentField>,
    impacts: Vec<Impact>,
    /// The grit is shared with snapshots until it changes.
    grit: Arc<Vec<Grain>>,
    events: Vec<Event>,
}

/// These methods only read the state.
impl State {
    pub fn new(settings: &SimulationSettings, glass: Glass) -> Self {
        let world = World::new(settings);
        let (mut cutter, tile) = Cutter::new(&settings.pane.outline, world.scale);
        let to_frame = |edge| cutter.fracture().seam(ShardId::WHOLE_PANE, None, edge);
        let bonds = Arc::new(Vec::from_iter(tile.edges().map(to_frame)));
        cutter.fracture_mut().seams = bonds.to_vec();
        let face = Face::plain(settings.pane.outline.clone());
        let mut index = ShardIndex::default();
        index.push(&face, true);
        let location = Location::InFrame(Box::default());
        Self {
            settings: settings.clone(),
            glass,
            plane: settings.pane.window.plane(),
            now: Seconds(0.0),
            hits_landed: 0,
            latest_hit: 0,
            latest_side: Side::Front,
            cutter,
            shards: vec![RadialShard::new(tile, face, location, None)],
            index,
            shard_count: 1,
            is_at_shard_limit: false,
            bonds,
            hinges: Hinges::default(),
            releases: Releases::default(),
            loose: Vec::new(),
            world,
            laid: Vec::new(),
            plates_laid: 0,
            slump: None,
            dents: None,
            impacts: Vec::new(),
            grit: Arc::default(),
            events: Vec::new(),
        }
    }

    pub fn settings(&self) -> &SimulationSettings {
        &self.settings
    }

    pub fn glass(&self) -> Glass {
        self.glass
    }

    /// Returns the pose that takes the pane's own coordinates to the world.
    pub fn plane(&self) -> &Pose {
        &self.plane
    }

    pub fn scale(&self) -> Scale {
        self.world.scale
    }

    pub fn now(&self) -> Seconds {
        self.now
    }

    pub fn bonds(&self) -> &Arc<Vec<Bond>> {
        &self.bonds
    }

    pub fn cutter(&self) -> &Cutter {
        &self.cutter
    }

    pub fn fracture(&self) -> &Arc<Fracture> {
        self.cutter.fracture()
    }

    pub fn hinges(&self) -> &Hinges {
        &self.hinges
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The side that the last hit to land came from.
    pub fn latest_side(&self) -> Side {
        self.latest_side
    }

    pub fn dents(&self) -> Option<&DentField> {
        self.dents.as_ref()
    }

    pub fn slump(&self) -> Option<&Slump> {
        self.slump.as_ref()
    }

    pub fn grit(&self) -> &[Grain] {
        &self.grit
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
        !self.loose.is_empty() || self.is_pane_moving()
    }

    /// Whether anything that is still in the frame moves, or is about to.
    pub fn is_pane_moving(&self) -> bool {
        !self.releases.is_empty()
            || self.hinges.any_moving()
            || self.dents.as_ref().is_some_and(|dents| dents.is_ringing(self.now))
    }

    pub fn random(&self, id: ShardId, purpose: Purpose) -> Random {
        Random::new(self.settings.seed, self.hits_landed, id, purpose)
    }

    /// One more than the highest id so far.
    pub fn id_count(&self) -> usize {
        self.shards.len()
    }

    pub fn shard(&self, id: ShardId) -> &RadialShard {
        &self.shards[id.index()]
    }

    pub fn index(&self) -> &ShardIndex {
        &self.index
    }

    /// Every id so far, those that have split too.
    fn shards(&self) -> impl Iterator<Item = (ShardId, &RadialShard)> {
        (0..).map(ShardId).zip(&self.shards)
    }

    /// Returns, under each id, whether that shard is in the frame and passes `test`.
    pub fn marked(&self, test: impl Fn(ShardId, &Face) -> bool) -> Vec<bool> {
        self.shards()
            .map(|(id, shard)| self.mounting(id).is_some() && test(id, &shard.face))
            .collect()
    }

    pub fn loose(&self) -> &[Plate] {
        &self.loose
    }

    pub fn mounting(&self, id: ShardId) -> Option<&Mounting> {
        match &self.shard(id).location {
            Location::InFrame(mounting) => Some(mounting),
            _ => None,
        }
    }

    /// Each shard that moves with a hinge, in order of id, with its innermost hinge.
    pub fn hinged(&self) -> impl Iterator<Item = (ShardId, &Mounting, HingeId)> {
        self.index.hinged.iter().filter_map(|&id| {
            let mounting = self.mounting(id)?;
            Some((id, mounting, mounting.hinge?))
        })
    }

    /// Where a shard in the frame would be, `ahead` seconds into the coming step, with no floor.
    pub fn unhindered_pose(&self, shard: &RadialShard, mounting: &Mounting, ahead: f64) -> Pose {
        let time = self.now + Seconds(ahead);
        self.plane.after(&match &self.dents {
            Some(dents) => dented_pose(&shard.face, &dents.sag(time)),
            None => mounting.pose(&self.hinges, time, ahead),
        })
    }

    /// Returns where a shard in the frame is, `ahead` seconds into the coming step. A pane that
    /// stands on the floor cannot tremble or dent into it.
    pub fn mounted_pose(&self, shard: &RadialShard, mounting: &Mounting, ahead: f64) -> Pose {
        let mut pose = self.unhindered_pose(shard, mounting, ahead);
        if self.settings.physics.floor {
            pose.shift.z += shard.depth_below_floor(&pose);
        }
        pose
    }

    /// Returns the state at `time`, which is within the coming step, or any later one if all is
    /// still.
    pub fn snapshot(&self, time: Seconds, dents: Dents) -> Snapshot {
        let ahead = (time - self.now).0.clamp(0.0, STEP);
        let pane_ahead =
            if dents != Dents::AsTheyAre && self.dents.is_some() { RING_DOWN.0 } else { ahead };
        let seen = |id: ShardId, pose: &Pose, velocity: DVec3| {
            let shard = self.shard(id);
            let openness = |slump: &Slump| slump.openness(shard.face.centroid, time);
            shard.seen(id, pose, velocity, self.slump().map_or(1.0, openness))
        };
        let mut shards = Vec::with_capacity(self.shard_count);
        for (id, shard) in self.shards() {
            match &shard.location {
                Location::InFrame(mounting) => shards.push(seen(
                    id,
                    &self.mounted_pose(shard, mounting, pane_ahead),
                    DVec3::ZERO,
                )),
                Location::Resting(pose) => shards.push(seen(id, pose, DVec3::ZERO)),
                Location::Loose | Location::Split => {}
            }
        }
        for plate in &self.loose {
            let pose = plate.body.pose(ahead);
            for &id in &plate.shards {
                let centre = pose.apply(self.shard(id).face.centroid.extend(0.0));
                shards.push(seen(id, &pose, plate.body.velocity_at(centre)));
            }
        }
        shards.sort_by_key(|shard| shard.id);
        let mut bonds = Arc::clone(&self.bonds);
        let impacts = self.impacts.clone();
        if !self.settings.pane.is_framed {
            // They only keep the glass up until its first hit.
            Arc::make_mut(&mut bonds).retain(|bond| bond.other.is_some());
        }
        let fracture = Arc::clone(self.fracture());
        let sag = self.dents.as_ref().map(|dents| dents.sag(self.now + Seconds(pane_ahead)));
        let swings = self.hinges.swings(&self.plane, ahead);
        Snapshot {
            time,
            shards,
            bonds,
            fracture,
            swings,
            sag,
            impacts,
            grit: Arc::clone(&self.grit),
            grit_turn: Turn::default(),
            projectiles: Vec::new(),
        }
    }
}

/// Time, hits and events.
impl State {
    /// Moves everything as planned, for one step at most, and sets the clock.
    pub fn advance(&mut self, time: Seconds) {
        let seconds = (time - self.now).0.clamp(0.0, STEP);
        self.hinges.advance(seconds);
        let loose = self.loose.par_iter_mut().with_min_len(BODIES_PER_THREAD);
        loose.for_each(|loose| loose.advance(seconds));
        self.now = time;
    }

    pub fn record(&mut self, kind: EventKind, id: ShardId) {
        self.events.push(Event { time: self.now, kind, shard: Some(id) });
    }

    /// Notes that a hit has landed. Every random stream starts afresh from here.
    pub fn record_hit(&mut self, place: usize, from: Side, id: ShardId, at: WorldPoint) {
        self.latest_side = from;
        self.hits_landed += 1;
        self.latest_hit = place;
        self.record(EventKind::Hit, id);
        self.impacts.push(Impact { hit: place, time: self.now, at });
    }

    pub fn record_miss(&mut self, time: Seconds) {
        self.events.push(Event { time, kind: EventKind::Miss, shard: None });
    }
}
