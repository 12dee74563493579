//! A break once it has been recorded.

use std::sync::Arc;

use glam::DVec2;

use super::mesh::Mesh;
use super::transform::Transform;
use crate::engine::drawing::texture::Texture;

#[derive(Debug)]
pub struct Baked {
    pub shards: Vec<BakedNode>,
    pub projectiles: Vec<BakedNode>,
    pub frame: Option<Mesh>,
    pub picture: Option<Arc<Texture>>,
    /// The part of the picture that is on the glass, in fractions from its top left.
    pub picture_outline: Vec<DVec2>,
    /// It plays for this many seconds. Zero for one moment.
    pub length: f64,
}

/// A shard or a projectile.
#[derive(Debug)]
pub struct BakedNode {
    pub name: String,
    pub mesh: Mesh,
    /// A shard's part of the words on the pane.
    pub lettering: Option<Mesh>,
    /// There is at least one, and they are in order of the seconds played. It moves evenly from one
    /// to the next.
    pub keys: Vec<(f64, Transform)>,
    /// It appears and gives way at these times, where they are neither the start nor the end.
    pub since: Option<f64>,
    pub until: Option<f64>,
}

impl Baked {
    pub fn reverse(&mut self) {
        let mirrored = |time: f64| self.length - time;
        for node in self.shards.iter_mut().chain(&mut self.projectiles) {
            node.keys = node
                .keys
                .iter()
                .rev()
                .map(|&(time, transform)| (mirrored(time), transform))
                .collect();
            (node.since, node.until) = (node.until.map(mirrored), node.since.map(mirrored));
        }
    }
}
