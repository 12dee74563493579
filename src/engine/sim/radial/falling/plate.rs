//! A plate: one or more shards that have left the frame and move as one rigid body.

use std::sync::Arc;

use glam::DVec2;

use super::body::{Body, Support};
use crate::engine::geometry::{Pose, polygon};
use crate::engine::sim::face::Face;
use crate::engine::units::{Seconds, ShardId};

#[derive(Debug, Clone)]
pub struct Plate {
    /// They are in order of id, and there is at least one.
    pub shards: Vec<ShardId>,
    pub joints: Vec<Joint>,
    pub body: Body,
    pub has_landed: bool,
    /// This many landings have split it and its forebears.
    pub landing_splits: u8,
    /// A raft of tempered glass starts to crumble at this time.
    pub crumbles_from: Option<Seconds>,
}

/// Where two shards of a plate are still joined.
#[derive(Debug, Clone, Copy)]
pub struct Joint {
    pub shards: [ShardId; 2],
    /// It holds as well as a crack of this many metres.
    pub strength: f64,
}

/// Some shards, and the joints among them.
#[derive(Debug, Clone, Default)]
pub struct Cluster {
    pub shards: Vec<ShardId>,
    pub joints: Vec<Joint>,
}

/// A plate that has been given its resting place, whether or not it has got there.
pub struct LaidPlate {
    pub cluster: Cluster,
    pub pose: Pose,
    pub support: Support,
    /// It is there from this time on.
    pub ready: Seconds,
}

impl Plate {
    pub fn new(Cluster { shards, joints }: Cluster, body: Body) -> Self {
        Self { shards, joints, body, has_landed: false, landing_splits: 0, crumbles_from: None }
    }

    /// Its first shard stands for it, as when a random stream is picked.
    pub fn id(&self) -> ShardId {
        self.shards[0]
    }
}

impl Cluster {
    pub fn single(id: ShardId) -> Self {
        Self { shards: vec![id], joints: Vec::new() }
    }

    /// Returns the outline that it meets things with, which is the convex hull of its shards.
    pub fn shape<'a>(&self, face_of: impl Fn(ShardId) -> &'a Arc<Face>) -> Arc<Face> {
        if let [only] = self.shards[..] {
            return Arc::clone(face_of(only));
        }
        let corners =
            Vec::from_iter(self.shards.iter().flat_map(|&id| &face_of(id).outline).copied());
        let mut shape = Face::plain(polygon::hull(&corners));
        // The hull takes in some air, which must not count toward its weight.
        let faces = || self.shards.iter().map(|&id| face_of(id));
        let area: f64 = faces().map(|face| face.area).sum();
        let moment: DVec2 = faces().map(|face| face.centroid * face.area).sum();
        if area > 0.0 {
            let hull = Arc::make_mut(&mut shape);
            hull.area = area;
            hull.centroid = moment / area;
        }
        shape
    }
}

/// Gathers `shards`, which are in order of id, into the clusters that `joints` make of them. The
/// joints are tried in turn, and one gives way if it would join more than `most_area`.
pub fn clusters(
    shards: &[ShardId],
    joints: &[Joint],
    area_of: impl Fn(ShardId) -> f64,
    most_area: f64,
) -> Vec<Cluster> {
    // This is a union–find in which the lower index always becomes the root.
    let mut parents = Vec::from_iter(0..shards.len());
    let mut areas = Vec::from_iter(shards.iter().map(|&id| area_of(id)));
    let root = |parents: &mut Vec<usize>, id: ShardId| {
        let mut index = shards.binary_search(&id).ok()?;
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        Some(index)
    };
    let mut kept = Vec::new();
    for joint in joints {
        let [Some(a), Some(b)] = joint.shards.map(|id| root(&mut parents, id)) else { continue };
        if a != b {
            if areas[a] + areas[b] > most_area {
                continue;
            }
            parents[a.max(b)] = a.min(b);
            areas[a.min(b)] = areas[a] + areas[b];
        }
        kept.push(*joint);
    }
    let mut clusters = vec![Cluster::default(); shards.len()];
    for &id in shards {
        if let Some(root) = root(&mut parents, id) {
            clusters[root].shards.push(id);
        }
    }
    for joint in kept {
        if let Some(root) = root(&mut parents, joint.shards[0]) {
            clusters[root].joints.push(joint);
        }
    }
    clusters.retain(|cluster| !cluster.shards.is_empty());
    clusters
}
