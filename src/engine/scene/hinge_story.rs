//! What happens to one shard on its hinge, as a simulation has found it.

use glam::{DVec2, DVec3};

use crate::engine::geometry::{Edge, PanePoint, Placement};
use crate::engine::units::{ByNumber, Seconds, ShardId};

#[derive(Debug, Clone)]
pub struct HingeStory {
    pub shard: ShardId,
    /// The shard hangs from this one, or with `None` from the frame.
    pub holder: Option<ShardId>,
    pub outline: Vec<PanePoint>,
    /// The shard is on the left of the hinge's axis.
    pub axis: Edge,
    /// This is 1 if it swings toward the pane's front, and −1 if it swings back.
    pub way: f64,
    /// It starts to bend at this time.
    pub since: Seconds,
    /// A shard that stays in the frame has no parting.
    pub parting: Option<Parting>,
    /// These are the places that its corners go through, across, up and out of the plane of its
    /// holder.
    pub reach: Vec<DVec3>,
}

/// The moment at which a hinge lets go.
#[derive(Debug, Clone, Copy)]
pub struct Parting {
    pub time: Seconds,
    /// Whether the hinge snaps. Otherwise the shard is knocked out, or falls with its holder.
    pub is_snap: bool,
    /// This is where its holder was then.
    pub holder: Placement,
    /// By this time the shard is clear of its place, and still in the picture.
    pub aftermath: Seconds,
}

impl HingeStory {
    /// This leads from the axis into the shard, and is of unit length.
    pub fn outward(&self) -> DVec2 {
        self.axis.direction().perp()
    }

    /// The corner that is farthest from the axis.
    pub fn tip(&self) -> PanePoint {
        let distance = |corner: &PanePoint| self.outward().dot(*corner);
        let farthest = self.outline.iter().copied().max_by_number(distance);
        farthest.unwrap_or(self.axis.to)
    }
}
