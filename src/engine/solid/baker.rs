//! Recording snapshots as a few keys for each shard.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::baked::{Baked, BakedShard};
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
    /// The games' shards count from 0 again, so each id goes with whether it is one of those.
    records: BTreeMap<(bool, ShardId), Record>,
    latest: Option<f64>,
}

struct Record {
    shard: BakedShard,
    axes: MeshAxes,
    radius: f64,
    /// These are the samples since the last keyframe that is settled.
    samples: Vec<(f64, Transform)>,
}

impl<'a> Baker<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, records: BTreeMap::new(), latest: None }
    }

    /// `played` is the seconds into the animation, which never go back.
    pub fn add(&mut self, played: f64, snapshot: &Snapshot) {
        for shard in snapshot.shards() {
            let record = self.records.entry((shard.spin_axis.is_some(), shard.id));
            let record = record
                .or_insert_with(|| Record::new(self.scene, shard, self.latest.map(|_| played)));
            record.samples.push((played, record.axes.transform(shard)));
        }
        let tolerance = TOLERANCE * self.scene.simulation.pane.scale();
        self.records.par_iter_mut().for_each(|(_, record)| {
            if record.samples.last().is_some_and(|&(time, _)| time < played) {
                record.shard.until = Some(played);
                record.finish(tolerance);
            } else if record.samples.len() >= SAMPLES_AT_ONCE {
                record.thin(tolerance);
            }
        });
        self.latest = Some(played);
    }

    pub fn finish(mut self) -> Baked {
        let pane = &self.scene.simulation.pane;
        let tolerance = TOLERANCE * self.scene.simulation.pane.scale();
        self.records.values_mut().for_each(|record| record.finish(tolerance));
        let has_frame = self.scene.cell.switch(Layer::Frame).unwrap_or(pane.is_framed);
        Baked {
            shards: self.records.into_values().map(|record| record.shard).collect(),
            frame: has_frame.then(|| Mesh::frame(pane)),
            picture: self.scene.cell.image.clone(),
            picture_outline: self.scene.image_outline(),
            length: self.latest.unwrap_or(0.0),
        }
    }
}

impl Record {
    fn new(scene: &Scene, shard: &Shard, since: Option<f64>) -> Self {
        let face = &shard.face;
        let axes = MeshAxes::new(shard, scene);
        let outline = if scene.is_plain() { &face.outline } else { face.rim() };
        let mesh = Mesh::slab(
            outline,
            face.thickness(scene.simulation.pane.thickness),
            &scene.simulation.pane,
            axes.to_mesh(),
        );
        let is_whole_grid_pane = scene.simulation.is_grid() && shard.spin_axis.is_none();
        let name = if is_whole_grid_pane { "pane".into() } else { format!("shard_{}", shard.id.0) };
        let radius = mesh
            .positions
            .iter()
            .map(|&corner| glam::Vec3::from(corner).length())
            .fold(0.0, f32::max)
            .into();
        Self {
            shard: BakedShard { name, mesh, keys: Vec::new(), since, until: None },
            axes,
            radius,
            samples: Vec::new(),
        }
    }

    /// The last sample stays, to start the next stretch.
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
        let keys = &mut self.shard.keys;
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
