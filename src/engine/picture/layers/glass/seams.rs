//! Which shard draws which seam.
//!
//! A seam is drawn once while its two shards are together. As they part each takes its own edge
//! along.

use super::shard_view::ShardView;
use crate::engine::drawing::colour::Rgb;
use crate::engine::geometry::smoothstep;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::sim::{Buckets, Seam};
use crate::engine::units::ShardId;

/// Shards this far apart have free edges: metres, on the default pane.
pub const PARTED: f64 = 0.02;

/// This is a side of a seam, for someone who looks the way that its edge runs.
#[derive(Clone, Copy, PartialEq)]
pub enum SeamSide {
    Left,
    Right,
}

/// A seam as one of its shards carries it.
#[derive(Clone, Copy)]
pub struct DrawnSeam<'a> {
    pub seam: &'a Seam,
    /// From 0 while its shards are together to 1 for a free edge.
    pub parted: f64,
    /// The sides of it that are this shard's to draw.
    pub sides: &'static [SeamSide],
}

impl DrawnSeam<'_> {
    pub fn colour(&self, view: &CellView<'_>) -> Option<Rgb> {
        view.style.colouring.of_hit(view.snapshot.hits_along(self.seam).first()?.1)
    }
}

/// Whether the glass is drawn seam by seam, and not by the whole outline of each shard.
pub fn are_told_apart(view: &CellView<'_>) -> bool {
    !view.style.glass.is_outlined
        || view.style.colouring.is_of_cracks()
        || view.snapshot.fracture.is_running(view.snapshot.time)
}

/// Returns the seams that each of `shards` draws, under its index. Lone debris draws none.
pub fn by_shard<'a>(view: &CellView<'a>, shards: &[ShardView<'_>]) -> Buckets<DrawnSeam<'a>> {
    Buckets::new(shards.len(), share_out(view, shards).iter().copied())
}

/// Returns each seam that is to be drawn, with the index of the shard that draws it.
fn share_out<'a>(view: &CellView<'a>, shards: &[ShardView<'_>]) -> Vec<(usize, DrawnSeam<'a>)> {
    let snapshot = view.snapshot;
    let mut drawn = Vec::new();
    let draws = |index: usize| !shards[index].is_lone_debris() && shards[index].is_drawn;
    if snapshot.fracture.seams.is_empty() || !are_told_apart(view) || !(0..shards.len()).any(draws)
    {
        return drawn;
    }
    let mut indices = vec![None; snapshot.fracture.parents.len() + 1];
    for (index, shard) in (0_u32..).zip(&snapshot.shards) {
        indices[shard.id.index()] = Some(index);
    }
    let index_of = |id: ShardId| indices[id.index()].map(|index| index as usize);
    for seam in &snapshot.fracture.seams {
        let Some(left) = index_of(seam.shard) else { continue };
        let mut give = |index: usize, parted, sides| {
            if draws(index) {
                drawn.push((index, DrawnSeam { seam, parted, sides }));
            }
        };
        let Some(right) = seam.other.and_then(index_of) else {
            if view.style.glass.is_outlined
                || !(view.style.has_bare_edge && shards[left].is_part_of_pane())
            {
                give(left, 1.0, &[]);
            }
            continue;
        };
        if !draws(left) && !draws(right) {
            continue;
        }
        let (a, b) = (&shards[left], &shards[right]);
        let is_in_one_plate = a.shard.plate.is_some() && a.shard.plate == b.shard.plate;
        let parted = if is_in_one_plate {
            0.0
        } else if a.presence.min(b.presence) < 1.0 {
            1.0
        } else if a.is_in_place && b.is_in_place && a.shard.placement == b.shard.placement {
            0.0
        } else {
            let apart = smoothstep(
                0.0,
                PARTED * view.pane_scale,
                snapshot.gap(a.shard, b.shard, &seam.edge),
            );
            // Two plates that have landed side by side have each their own edge.
            apart.max(a.grounded)
        };
        // Only one surface can share a line: anywhere else, one shard may veil the other.
        let is_one_surface = is_in_one_plate || (a.is_part_of_pane() && b.is_part_of_pane());
        if parted == 0.0 && is_one_surface && !view.style.glass.is_outlined {
            give(left, 0.0, &[SeamSide::Left, SeamSide::Right]);
        } else {
            give(left, parted, &[SeamSide::Left]);
            give(right, parted, &[SeamSide::Right]);
        }
    }
    drawn
}
