//! Recording snapshots as a few keys for each shard and projectile.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::baked::{Baked, BakedNode};
use super::mesh::Mesh;
use super::transform::{MeshAxes, Transform};
use crate::engine::geometry::thinned;
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::{Shard, Snapshot};
use crate::engine::units::ShardId;

/// Between two keyframes, no corner strays further from its path than this many metres on the
/// default pane.
const TOLERANCE: f64 = 0.002;
/// Samples are thinned this many at a time, which bounds their memory.
const SAMPLES_AT_ONCE: usize = 128;

pub struct Baker<'a> {
    scene: &'a Scene,
    /// In the games' glass the whole pane and the first shard both have id 0, so a key also says
    /// whether it is a grid shard.
    shards: BTreeMap<(bool, ShardId), (MeshAxes, Record)>,
    /// Each projectile is kept under the index of its hit.
    projectiles: BTreeMap<usize, Record>,
    latest: Option<f64>,
}

struct Record {
    node: BakedNode,
    radius: f64,
    /// These are the samples since the last keyframe that is settled.
    samples: Vec<(f64, Transform)>,
}

impl<'a> Baker<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, shards: BTreeMap::new(), projectiles: BTreeMap::new(), latest: None }
    }

    /// `played` is the seconds into the animation, which never go back.
    pub fn add(&mut self, played: f64, snapshot: &Snapshot) {
        let scene = self.scene;
        let since = self.latest.and(Some(played));
        for shard in snapshot.shards() {
            let (axes, record) =
                self.shards.entry((shard.spin_axis.is_some(), shard.id)).or_insert_with(|| {
                    let axes = MeshAxes::new(shard, scene);
                    (axes, Record::of_shard(scene, shard, axes, since))
                });
            record.samples.push((played, axes.transform(shard)));
        }
        if scene.shows_projectiles() {
            for projectile in &snapshot.projectiles {
                let record = self.projectiles.entry(projectile.hit).or_insert_with(|| {
                    Record::new(
                        format!("projectile_{}", projectile.hit),
                        Mesh::projectile(projectile),
                        since,
                    )
                });
                record.samples.push((played, Transform::of_projectile(projectile)));
            }
        }
        let tolerance = TOLERANCE * scene.simulation.pane.scale();
        self.shards.par_iter_mut().for_each(|(_, (_, record))| record.catch_up(played, tolerance));
        self.projectiles.values_mut().for_each(|record| record.catch_up(played, tolerance));
        self.latest = Some(played);
    }

    pub fn finish(self) -> Baked {
        let pane = &self.scene.simulation.pane;
        let finished = |mut record: Record| {
            record.finish(TOLERANCE * pane.scale());
            record.node
        };
        let has_frame = self.scene.cell.switch(Layer::Frame).unwrap_or(pane.is_framed);
        Baked {
            shards: self.shards.into_values().map(|(_, record)| finished(record)).collect(),
            projectiles: self.projectiles.into_values().map(finished).collect(),
            frame: has_frame.then(|| Mesh::frame(pane)),
            picture: self.scene.cell.image.clone(),
            picture_outline: self.scene.image_outline(),
            length: self.latest.unwrap_or(0.0),
        }
    }
}

impl Record {
    fn of_shard(scene: &Scene, shard: &Shard, axes: MeshAxes, since: Option<f64>) -> Self {
        let face = &shard.face;
        let outline = if scene.is_plain() { &face.outline } else { face.rim() };
        let pane = &scene.simulation.pane;
        let thickness = face.thickness(pane.thickness);
        let mesh = Mesh::slab(outline, thickness, pane, axes.to_mesh());
        let is_whole_grid_pane = scene.simulation.is_grid() && shard.spin_axis.is_none();
        let name = if is_whole_grid_pane { "pane".into() } else { format!("shard_{}", shard.id.0) };
        let mut record = Self::new(name, mesh, since);
        if let Some(text) = &scene.cell.text {
            record.node.lettering =
                Mesh::lettering(text.on(outline), thickness, pane, axes.to_mesh());
        }
        record
    }

    fn new(name: String, mesh: Mesh, since: Option<f64>) -> Self {
        let radius = mesh
            .positions
            .iter()
            .map(|&corner| glam::Vec3::from(corner).length())
            .fold(0.0, f32::max)
            .into();
        Self {
            node: BakedNode { name, mesh, lettering: None, keys: Vec::new(), since, until: None },
            radius,
            samples: Vec::new(),
        }
    }

    /// Ends the record if its body had gone by `played`, and otherwise thins its samples once they
    /// are many.
    fn catch_up(&mut self, played: f64, tolerance: f64) {
        if self.samples.last().is_some_and(|&(time, _)| time < played) {
            self.node.until = Some(played);
            self.finish(tolerance);
        } else if self.samples.len() >= SAMPLES_AT_ONCE {
            self.thin(tolerance);
        }
    }

    /// Turns the samples that matter into keyframes. The last sample stays, to start the next
    /// stretch.
    fn thin(&mut self, tolerance: f64) {
        let error = |[(start, from), (end, to)]: [&(f64, Transform); 2],
                     (time, sample): &(f64, Transform)| {
            from.toward(to, (time - start) / (end - start)).distance(sample, self.radius)
                / tolerance
        };
        let mut kept = thinned(&self.samples, error);
        self.samples = Vec::from_iter(kept.pop());
        kept.into_iter().for_each(|key| self.push(key));
    }

    fn finish(&mut self, tolerance: f64) {
        self.thin(tolerance);
        std::mem::take(&mut self.samples).into_iter().for_each(|key| self.push(key));
    }

    fn push(&mut self, (time, mut transform): (f64, Transform)) {
        let keys = &mut self.node.keys;
        // A turn and its negative are the same, but some players go the long way between them.
        if keys.last().is_some_and(|(_, last)| last.rotation.dot(transform.rotation) < 0.0) {
            transform.rotation = -transform.rotation;
        }
        if matches!(keys[..], [.., (_, before), (_, last)] if before == last && last == transform) {
            keys.pop();
        }
        keys.push((time, transform));
    }
}
