//! Each shard's part of the pane's picture.

use std::sync::Arc;

use glam::DVec2;

use super::glint::Glint;
use super::shard_view::ShardView;
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Mark, Shade};
use crate::engine::geometry::Placement;
use crate::engine::picture::depth::world_mark::{Paint, Projection};
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;

/// Patches overlap by this many pixels. Where an edge meets two shorter ones, rounding would leave
/// the odd pixel to neither side, and more so on a dent's curve.
pub const OVERLAP: f64 = 0.05;
const DENTED_OVERLAP: f64 = 0.4;

/// Shards in their places share one patch, so that no seam shows where the glass is unbroken.
pub fn in_place(
    view: &CellView<'_>,
    shards: &[ShardView<'_>],
    image: &Arc<Texture>,
) -> Option<Mark> {
    let shards = shards.iter().filter(|shard| shard.is_in_place && shard.is_drawn);
    let seen = |shard: &ShardView<'_>| {
        view.camera.polygon(shard.outline().iter().map(|&point| shard.point(point)))
    };
    projection(view, &view.plane, image)?.patch(shards.map(seen))
}

pub fn moved(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    image: &Arc<Texture>,
    glint: Option<&Glint<'_>>,
    marks: &mut WorldMarks,
) {
    if !shard.is_in_place
        && let Some(flat) = projection(view, &shard.placement, image)
    {
        let projection = Projection {
            shade: Shade::of(glint.map_or(0.0, |glint| glint.shading(shard))),
            overlap: if shard.is_part_of_pane() { DENTED_OVERLAP } else { OVERLAP },
            ..flat
        };
        shard.area(shard.outline(), Paint::Patch(Arc::new(projection)), marks);
    }
}

/// Returns how the pane's picture lies on `plane`, or `None` if that is seen edge-on.
fn projection(view: &CellView<'_>, plane: &Placement, image: &Arc<Texture>) -> Option<Projection> {
    let size = view.scene.simulation.pane.size();
    let picture = Placement {
        origin: plane.point(DVec2::Y * size.y),
        right: plane.right * size.x,
        up: -plane.up * size.y,
    };
    let to_texture =
        view.camera.homography(&picture).try_inverse().filter(|matrix| matrix.is_finite())?;
    Some(Projection {
        texture: Arc::clone(image),
        to_texture,
        shade: Shade::of(0.0),
        overlap: OVERLAP,
    })
}
