//! Cutting shards, and marking the glass that they are made of.

use std::ops::Range;
use std::sync::Arc;

use super::{ShardIndex, State};
use crate::engine::geometry::{Bounds, PanePoint, Tile};
use crate::engine::sim::bend::Bend;
use crate::engine::sim::face::{Appearance, Face, Frost};
use crate::engine::sim::fracture::{Bond, CrackGroup};
use crate::engine::sim::radial::cracking::cutter::Cutter;
use crate::engine::sim::radial::frame::bonds::{self, Family};
use crate::engine::sim::radial::frame::dent::DentField;
use crate::engine::sim::radial::frame::releases::Release;
use crate::engine::sim::radial::frame::slump::Slump;
use crate::engine::sim::radial::shard::{Location, RadialShard};
use crate::engine::units::{Seconds, ShardId, limits};

impl State {
    /// Removes each bond that `breaks` picks, and returns them.
    pub fn break_bonds(&mut self, mut breaks: impl FnMut(&Bond, &ShardIndex) -> bool) -> Vec<Bond> {
        let broken = Vec::from_iter(
            Arc::make_mut(&mut self.bonds).extract_if(.., |bond| breaks(bond, &self.index)),
        );
        for id in broken.iter().flat_map(Bond::shards) {
            self.index.flags[id.index()].has_new_bonds = true;
        }
        broken
    }

    pub fn set_bend(&mut self, bend: Bend) {
        self.cutter.set_bend(bend);
    }

    /// The cracks that are cut from now on run out from `centre` within `time`.
    pub fn begin_cracks(&mut self, centre: PanePoint, detail_size: f64, time: Seconds) {
        let hit = self.latest_hit;
        let since = self.now;
        self.cutter.begin(CrackGroup {
            hit,
            centre,
            since,
            until: since + time,
            farthest: 0.0,
            detail_size,
        });
    }

    /// Replaces each of `parents`, which are in order, with the tiles that `pattern` cuts it into.
    /// They start out as it was. Returns their ids; none where nothing was cut or there is no room.
    pub fn cut(
        &mut self,
        parents: &[ShardId],
        mut pattern: impl FnMut(&Tile, &mut Cutter) -> Vec<Tile>,
    ) -> Vec<ShardId> {
        let first = self.shards.len() as u32;
        let mut families = Vec::new();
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
                families.push((parent, ids));
                self.replace(parent, tiles);
            }
        }
        let children = Vec::from_iter((first..self.shards.len() as u32).map(ShardId));
        let with_tile = |id: ShardId| (id, &self.shards[id.index()].tile);
        let family = |(parent, ids): (ShardId, Range<u32>)| Family {
            parent,
            children: ids.map(ShardId).map(with_tile).collect(),
        };
        let families = Vec::from_iter(families.into_iter().map(family));
        let mut seams = std::mem::take(&mut self.cutter.fracture_mut().seams);
        bonds::inherit_all(&mut seams, &families, self.cutter.fracture());
        self.cutter.fracture_mut().seams = seams;
        if children.first().is_some_and(|&id| self.mounting(id).is_some()) {
            let bonds = Arc::make_mut(&mut self.bonds);
            for id in bonds::inherit_all(bonds, &families, self.cutter.fracture()) {
                self.index.flags[id.index()].has_new_bonds = true;
            }
            let release =
                |&shard: &ShardId| Some(Release { time: self.shard(shard).release?, shard });
            self.schedule(&Vec::from_iter(children.iter().filter_map(release)));
        }
        children
    }

    fn replace(&mut self, parent: ShardId, tiles: Vec<Tile>) {
        self.shard_count += tiles.len() - 1;
        let is_in_frame = self.index.flags[parent.index()].is_in_frame;
        let is_hinged = self.index.hinged.contains(&parent);
        self.index.leave_frame(parent);
        let old = &mut self.shards[parent.index()];
        let location = std::mem::replace(&mut old.location, Location::Split);
        let frost = std::mem::take(&mut old.frost);
        let release = old.release;
        let Appearance { facet, settles_at, is_plug, .. } = old.face.appearance;
        old.tile = Tile::default();
        for tile in tiles {
            let appearance =
                Appearance { facet, settles_at, is_plug, ..self.cutter.appearance(&tile) };
            let face = Face::new(tile.points().to_vec(), Some(parent), appearance);
            let location = location.clone();
            let id = ShardId(self.shards.len() as u32);
            self.cutter.fracture_mut().parents.push(parent);
            self.index.push(&face, is_in_frame);
            if is_hinged {
                self.index.hinged.insert(id);
            }
            self.shards.push(RadialShard::new(tile, face, location, release));
            self.add_frost(id, &frost);
        }
    }

    /// Gives a shard its share of `frost`.
    pub fn add_frost(&mut self, id: ShardId, frost: &[Frost]) {
        let shard = &mut self.shards[id.index()];
        let bounds = self.index.bounds[id.index()];
        let is_near = |mark: &&Frost| Bounds::around(&mark.points).overlaps(bounds);
        for part in frost.iter().filter(is_near).filter_map(|mark| mark.within(shard.tile.points()))
        {
            let points = part.points.iter().map(|&point| self.cutter.drawn(&shard.tile, point));
            Arc::make_mut(&mut shard.face)
                .appearance
                .frost
                .push(Frost { points: points.collect(), ..part });
            shard.frost.push(part);
        }
    }

    /// Makes a shard part of a bullet's hole.
    pub fn make_plug(&mut self, id: ShardId) {
        self.appearance_mut(id).is_plug = true;
        self.index.flags[id.index()].is_plug = true;
    }

    /// Tilts a shard toward or away from the light, from `time` on.
    pub fn set_facet(&mut self, id: ShardId, facet: f64, time: Seconds) {
        let appearance = self.appearance_mut(id);
        appearance.facet = facet;
        appearance.settles_at = time;
    }

    fn appearance_mut(&mut self, id: ShardId) -> &mut Appearance {
        &mut Arc::make_mut(&mut self.shards[id.index()].face).appearance
    }

    pub fn start_slump(&mut self, slump: Slump) {
        self.slump = Some(slump);
    }

    /// Dents laminated glass. `depth_at` gives metres away from the front, before the scene's
    /// multiplier.
    pub fn add_dent(&mut self, depth_at: impl Fn(PanePoint) -> f64) {
        let scale = self.scale();
        let multiplier = self.settings.laminated.dent;
        let dents = self.dents.get_or_insert_with(|| DentField::flat(&self.settings.pane, scale));
        dents.add(|point| depth_at(point) * multiplier, self.now, scale);
    }
}
