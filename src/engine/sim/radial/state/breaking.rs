//! Cutting shards, and marking the glass that they are made of.

use std::sync::Arc;

use super::State;
use crate::engine::geometry::{PanePoint, Tile, polygon};
use crate::engine::sim::bend::Bend;
use crate::engine::sim::face::{Face, Finish, Frost};
use crate::engine::sim::fracture::{Bond, Burst};
use crate::engine::sim::radial::bonds;
use crate::engine::sim::radial::dent::{Dent, DentField};
use crate::engine::sim::radial::front::Front;
use crate::engine::sim::radial::pattern::cutter::Cutter;
use crate::engine::sim::radial::releases::Release;
use crate::engine::sim::radial::shard::{RadialShard, Whereabouts};
use crate::engine::units::{Seconds, ShardId, limits};

impl State {
    pub fn break_bonds(&mut self, mut breaks: impl FnMut(&Bond) -> bool) {
        Arc::make_mut(&mut self.bonds).retain(|bond| !breaks(bond));
    }

    pub fn set_bend(&mut self, bend: Bend) {
        self.cutter.set_bend(bend);
    }

    /// The cracks that are cut from now on run out from `centre` within `time`.
    pub fn begin_burst(&mut self, centre: PanePoint, grain: f64, time: Seconds) {
        let (hit, since) = (self.latest_hit, self.now);
        self.cutter.begin(Burst { hit, centre, since, until: since + time, farthest: 0.0, grain });
    }

    /// Replaces each of `parents`, which are in order, with the tiles that `pattern` cuts it into.
    /// They start out as it was. Returns their ids; none where nothing was cut or there is no room.
    pub fn cut(
        &mut self,
        parents: &[ShardId],
        mut pattern: impl FnMut(&Tile, &mut Cutter) -> Vec<Tile>,
    ) -> Vec<ShardId> {
        let (first, mut families) = (self.shards.len() as u32, Vec::new());
        for &parent in parents {
            let mark = self.cutter.mark();
            let tiles = pattern(&self.shards[parent.index()].tile, &mut self.cutter);
            if self.shard_count + tiles.len() > limits::SHARDS + 1 {
                self.is_at_shard_limit = true;
                self.cutter.undo(mark);
                break;
            }
            if tiles.len() > 1 {
                let ids = self.shards.len() as u32..(self.shards.len() + tiles.len()) as u32;
                families.push((parent, ids.map(ShardId)));
                self.replace(parent, tiles);
            }
        }
        let children = Vec::from_iter((first..self.shards.len() as u32).map(ShardId));
        let with_tile = |id: ShardId| (id, &self.shards[id.index()].tile);
        let families = Vec::from_iter(
            families.into_iter().map(|(parent, ids)| (parent, ids.map(with_tile).collect())),
        );
        bonds::inherit_all(&mut self.cutter.fracture_mut().seams, &families);
        if children.first().is_some_and(|&id| self.mounting(id).is_some()) {
            bonds::inherit_all(Arc::make_mut(&mut self.bonds), &families);
            let release =
                |&shard: &ShardId| Some(Release { time: self.shard(shard).release?, shard });
            self.schedule(&Vec::from_iter(children.iter().filter_map(release)));
        }
        children
    }

    fn replace(&mut self, parent: ShardId, tiles: Vec<Tile>) {
        self.shard_count += tiles.len() - 1;
        let old = &mut self.shards[parent.index()];
        let whereabouts = std::mem::replace(&mut old.whereabouts, Whereabouts::Split);
        let (frost, release) = (std::mem::take(&mut old.frost), old.release);
        let Finish { facet, settles, is_plug, .. } = old.face.finish;
        old.tile = Tile::default();
        for tile in tiles {
            let finish = Finish { facet, settles, is_plug, ..self.cutter.finish(&tile) };
            let (face, whereabouts) =
                (Face::new(tile.points().to_vec(), Some(parent), finish), whereabouts.clone());
            let id = ShardId(self.shards.len() as u32);
            self.cutter.fracture_mut().parents.push(parent);
            self.shards.push(RadialShard {
                tile,
                face,
                whereabouts,
                release,
                offset: None,
                frost: Vec::new(),
            });
            self.add_frost(id, &frost);
        }
    }

    /// Gives a shard its share of `frost`.
    pub fn add_frost(&mut self, id: ShardId, frost: &[Frost]) {
        let shard = &mut self.shards[id.index()];
        let (lo, hi) = polygon::bounds(shard.tile.points().iter().copied());
        let is_near = |mark: &&Frost| {
            let (least, most) = polygon::bounds(mark.points.iter().copied());
            (least.cmple(hi) & most.cmpge(lo)).all()
        };
        for part in frost.iter().filter(is_near).filter_map(|mark| mark.within(shard.tile.points()))
        {
            let points = part.points.iter().map(|&point| self.cutter.drawn(&shard.tile, point));
            Arc::make_mut(&mut shard.face)
                .finish
                .frost
                .push(Frost { points: points.collect(), ..part });
            shard.frost.push(part);
        }
    }

    pub fn finish_mut(&mut self, id: ShardId) -> &mut Finish {
        &mut Arc::make_mut(&mut self.shards[id.index()].face).finish
    }

    pub fn start_front(&mut self, front: Front) {
        self.front = Some(front);
    }

    pub fn add_dent(&mut self, dent: &Dent) {
        let dents = self.dents.get_or_insert_with(|| DentField::flat(&self.scene.pane));
        dents.add(dent, self.now, self.scale);
    }
}
