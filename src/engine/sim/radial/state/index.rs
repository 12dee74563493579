//! What is asked of every shard at every hit, in dense arrays by id.
//!
//! A hit looks through all the shards a dozen times, and there may be tens of thousands. Following
//! each one's pointers to its outline would take most of the time, so the few facts that those
//! searches need are kept side by side here. [`State`](super::State) keeps them true.

use std::collections::BTreeSet;

use crate::engine::geometry::Bounds;
use crate::engine::sim::face::Face;
use crate::engine::units::ShardId;

#[derive(Default)]
pub struct ShardIndex {
    /// The box round each straight outline.
    pub bounds: Vec<Bounds>,
    /// The box round each outline as it is drawn.
    pub rim_bounds: Vec<Bounds>,
    pub areas: Vec<f64>,
    pub perimeters: Vec<f64>,
    pub flags: Vec<Flags>,
    /// The shards in the frame that move with a hinge.
    pub hinged: BTreeSet<ShardId>,
}

#[derive(Debug, Clone, Copy)]
pub struct Flags {
    pub is_in_frame: bool,
    /// A bullet has ground it to crumbs.
    pub is_plug: bool,
    /// Its bonds have changed since its hold was last worked out.
    pub has_new_bonds: bool,
}

impl ShardIndex {
    /// Adds the shard with the next id.
    pub fn push(&mut self, face: &Face, is_in_frame: bool) {
        self.bounds.push(Bounds::around(&face.outline));
        self.rim_bounds.push(Bounds::around(face.rim()));
        self.areas.push(face.area);
        self.perimeters.push(face.perimeter);
        self.flags.push(Flags {
            is_in_frame,
            is_plug: face.appearance.is_plug,
            has_new_bonds: true,
        });
    }

    pub fn leave_frame(&mut self, id: ShardId) {
        self.flags[id.index()].is_in_frame = false;
        self.hinged.remove(&id);
    }

    pub fn in_frame(&self) -> impl Iterator<Item = ShardId> + '_ {
        (0..).map(ShardId).zip(&self.flags).filter(|(_, flags)| flags.is_in_frame).map(|(id, _)| id)
    }

    pub fn is_plug(&self, id: ShardId) -> bool {
        self.flags[id.index()].is_plug
    }

    /// Whether it is glass in the frame, and not a hole.
    pub fn is_solid(&self, id: ShardId) -> bool {
        let Flags { is_in_frame, is_plug, .. } = self.flags[id.index()];
        is_in_frame && !is_plug
    }

    pub fn solid(&self) -> impl Iterator<Item = ShardId> + '_ {
        self.in_frame().filter(|&id| !self.is_plug(id))
    }
}
