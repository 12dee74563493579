//! Each shard's part of the pane's picture.

use std::sync::Arc;

use glam::DVec2;

use super::shard_view::ShardView;
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Mark, Patch};
use crate::engine::geometry::{Placement, polygon};
use crate::engine::picture::layers::cell_view::CellView;

/// Pixels by which patches overlap. Where an edge meets two shorter ones, rounding would leave the
/// odd pixel to neither side, and more so on a dent's curve.
const OVERLAP: f64 = 0.05;
const DENTED_OVERLAP: f64 = 0.4;

/// Shards in their places share one patch, so that no seam shows where the glass is unbroken.
pub fn draw<'a>(
    view: &CellView<'_>,
    shards: impl Iterator<Item = &'a ShardView<'a>>,
    image: &Arc<Texture>,
    marks: &mut Vec<Mark>,
) {
    let (in_place, moved): (Vec<_>, Vec<_>) = shards.partition(|shard| shard.is_in_place);
    let groups = std::iter::once(&in_place[..]).chain(moved.chunks(1));
    marks.extend(groups.filter_map(|shards| patch(view, shards, image)));
}

fn patch(view: &CellView<'_>, shards: &[&ShardView<'_>], image: &Arc<Texture>) -> Option<Mark> {
    let (size, at) = (view.scene.pane.size(), shards.first()?.placement());
    let picture = Placement {
        origin: at.point(DVec2::Y * size.y),
        right: at.right * size.x,
        up: -at.up * size.y,
    };
    let to_pixels = view.camera.homography(&picture);
    let to_texture = to_pixels.try_inverse().filter(|matrix| matrix.is_finite())?;
    let outline = |shard: &&ShardView<'_>| {
        let seen =
            Vec::from_iter(shard.polygon(shard.outline()).iter().map(|point| point.as_dvec2()));
        let overlap =
            if shard.is_part_of_pane() && !shard.is_in_place { DENTED_OVERLAP } else { OVERLAP };
        let grown = polygon::inflated(&seen, overlap.copysign(polygon::area(&seen)));
        (!seen.is_empty()).then(|| grown.iter().map(|point| point.as_vec2()).collect())
    };
    let outlines = Vec::from_iter(shards.iter().filter_map(outline));
    let texture = Arc::clone(image);
    (!outlines.is_empty()).then(|| Mark::Patch(Box::new(Patch { outlines, texture, to_texture })))
}
