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
    /// The animation plays for this many seconds, which is zero for a single moment.
    pub length: f64,
}

/// A shard or a projectile.
#[derive(Debug)]
pub struct BakedNode {
    pub name: String,
    pub mesh: Mesh,
    /// A shard's part of the words on the pane.
    pub lettering: Option<Mesh>,
    /// A node has at least one keyframe. They are in order of the seconds played, and it moves
    /// evenly between them.
    pub keys: Vec<(f64, Transform)>,
    /// The node appears at `since` and vanishes at `until`. `None` means the animation's start or
    /// its end.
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
