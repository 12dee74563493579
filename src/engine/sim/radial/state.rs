//! Everything that a radial break is made of, and the bookkeeping that all its parts share.

use std::sync::Arc;

use super::bonds::{self, Join};
use super::dent::Relief;
use super::front::Front;
use super::hinge::Hinges;
use super::pattern::cutter::Cutter;
use super::shard::{Faller, Life, Piece, Seat};
use crate::engine::geometry::{PanePoint, Pose, Tile, polygon};
use crate::engine::scene::{Glass, Hit, Scene};
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::snapshot::{Event, EventKind, Face, Impact};
use crate::engine::units::limits;
use crate::engine::units::{Seconds, ShardId};

pub struct State {
    pub scene: Scene,
    pub glass: Glass,
    /// From the pane's own coordinates to the world.
    pub plane: Pose,
    pub scale: f64,
    pub now: Seconds,
    pub hits_so_far: usize,
    pub cutter: Cutter,
    /// Indexed by id, which is never reused.
    pieces: Vec<Piece>,
    shard_count: usize,
    pub is_at_shard_limit: bool,
    pub joins: Vec<Join>,
    /// Counts changes to `joins`.
    pub revision: u64,
    pub hinges: Hinges,
    /// Shards in the frame with a release time, the soonest last.
    pub waiting: Vec<(Seconds, ShardId)>,
    pub fallers: Vec<Faller>,
    pub front: Option<Front>,
    pub relief: Relief,
    /// When the last dent stops ringing.
    pub ringing_until: Seconds,
    pub impacts: Vec<Impact>,
    pub events: Vec<Event>,
}

impl State {
    pub fn new(scene: &Scene, glass: Glass) -> Self {
        let scale = scene.pane.scale();
        let mut cutter = Cutter::new(scale);
        let tile = Tile::new(scene.pane.outline.clone(), || cutter.reserve(1));
        let joins = tile
            .edges()
            .map(|edge| Join { shard: ShardId::WHOLE_PANE, other: None, edge })
            .collect();
        let face = Face::new(scene.pane.outline.clone(), Vec::new());
        Self {
            scene: scene.clone(),
            glass,
            plane: scene.pane.window.plane(),
            scale,
            now: Seconds(0.0),
            hits_so_far: 0,
            cutter,
            pieces: vec![Piece { tile, face, life: Life::Framed(Box::default()), release: None }],
            shard_count: 1,
            is_at_shard_limit: false,
            joins,
            revision: 0,
            hinges: Hinges::default(),
            waiting: Vec::new(),
            fallers: Vec::new(),
            front: None,
            relief: Relief::default(),
            ringing_until: Seconds(0.0),
            impacts: Vec::new(),
            events: Vec::new(),
        }
    }

    pub fn next_hit(&self) -> Option<Hit> {
        self.scene.hits.get(self.hits_so_far).copied()
    }

    pub fn is_moving(&self) -> bool {
        !self.fallers.is_empty()
            || !self.waiting.is_empty()
            || self.hinges.any_moving()
            || self.now < self.ringing_until
    }

    pub fn random(&self, id: ShardId, purpose: Purpose) -> Random {
        Random::new(self.scene.seed, self.hits_so_far, id, purpose)
    }

    pub fn record(&mut self, kind: EventKind, id: ShardId) {
        self.events.push(Event { time: self.now, kind, shard: Some(id) });
    }

    /// One more than the highest id so far.
    pub fn id_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn piece(&self, id: ShardId) -> &Piece {
        &self.pieces[id.index()]
    }

    pub fn piece_mut(&mut self, id: ShardId) -> &mut Piece {
        &mut self.pieces[id.index()]
    }

    pub fn pieces(&self) -> impl Iterator<Item = (ShardId, &Piece)> {
        (0..).map(ShardId).zip(&self.pieces)
    }

    pub fn seat(&self, id: ShardId) -> Option<&Seat> {
        match &self.piece(id).life {
            Life::Framed(seat) => Some(seat),
            _ => None,
        }
    }

    pub fn seat_mut(&mut self, id: ShardId) -> Option<&mut Seat> {
        match &mut self.piece_mut(id).life {
            Life::Framed(seat) => Some(seat),
            _ => None,
        }
    }

    /// The shards that are still in the frame.
    pub fn framed(&self) -> impl Iterator<Item = (ShardId, &Piece, &Seat)> {
        self.pieces().filter_map(|(id, piece)| Some((id, piece, self.seat(id)?)))
    }

    /// Where a shard in the frame would be, `ahead` seconds into the coming step, with no floor.
    pub fn unhindered_pose(&self, piece: &Piece, seat: &Seat, ahead: f64) -> Pose {
        self.plane.after(&seat.pose(&piece.face, &self.hinges, self.now + Seconds(ahead), ahead))
    }

    /// Where it is: a pane that stands on the floor cannot tremble or dent into it.
    pub fn seated_pose(&self, piece: &Piece, seat: &Seat, ahead: f64) -> Pose {
        let mut pose = self.unhindered_pose(piece, seat, ahead);
        pose.shift.z += depth_below_floor(&piece.face, &pose);
        pose
    }

    pub fn break_joins(&mut self, mut breaks: impl FnMut(&Join) -> bool) {
        self.joins.retain(|join| !breaks(join));
        self.revision += 1;
    }

    /// Times the release of each shard.
    pub fn schedule(&mut self, releases: impl IntoIterator<Item = (Seconds, ShardId)>) {
        for (time, id) in releases {
            self.piece_mut(id).release = Some(time);
            self.waiting.push((time, id));
        }
        self.waiting.sort_by(|a, b| b.0.0.total_cmp(&a.0.0).then(b.1.cmp(&a.1)));
    }

    /// Replaces a shard with `tiles`, which start out as it was and share its scratches and `marks`.
    /// Returns their ids; none where there is nothing to replace it with, or no room.
    pub fn replace(
        &mut self,
        parent: ShardId,
        tiles: Vec<Tile>,
        marks: &[[PanePoint; 2]],
    ) -> Vec<ShardId> {
        let is_over_limit = self.shard_count + tiles.len() > limits::SHARDS + 1;
        self.is_at_shard_limit |= is_over_limit;
        if tiles.len() < 2 || is_over_limit {
            return Vec::new();
        }
        self.shard_count += tiles.len() - 1;
        let old = self.piece_mut(parent);
        let (life, face, release) =
            (std::mem::replace(&mut old.life, Life::Split), Arc::clone(&old.face), old.release);
        old.tile = Tile::default();
        let first = self.pieces.len();
        for tile in tiles {
            let scratches = face
                .scratches
                .iter()
                .chain(marks)
                .filter_map(|&mark| polygon::segment_within(tile.points(), mark));
            let face = Face::new(tile.points().to_vec(), scratches.collect());
            self.pieces.push(Piece { tile, face, life: life.clone(), release });
        }
        let ids: Vec<ShardId> =
            (first..self.pieces.len()).map(|index| ShardId(index as u32)).collect();
        if matches!(life, Life::Framed(_)) {
            bonds::inherit(
                &mut self.joins,
                parent,
                ids.iter().map(|&id| (id, &self.pieces[id.index()].tile)),
            );
            self.revision += 1;
            if let Some(time) = release {
                self.schedule(ids.iter().map(|&id| (time, id)));
            }
        }
        ids
    }
}

/// Zero for a shard that is clear of the floor.
pub fn depth_below_floor(face: &Face, pose: &Pose) -> f64 {
    let placement = pose.placement();
    face.outline.iter().map(|&point| -placement.point(point).0.z).fold(0.0, f64::max)
}
