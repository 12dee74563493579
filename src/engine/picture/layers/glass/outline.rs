//! A shard's outline in one even line: all of the plain look.

use super::seams::DrawnSeam;
use super::shard_view::ShardView;
use crate::engine::drawing::Pen;
use crate::engine::geometry::{Edge, PanePoint, mix, polygon};
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;

/// Glass dims this much as it strays from its place, so that debris does not compete with the pane.
const STRAY_DIMMING: f64 = 0.3;
/// A shard with fewer line widths than this across is drawn more finely, lest it be a blot.
const FINE_SIZE: f64 = 14.0;
const FINEST: f64 = 0.45;

/// `seams` are those that the shard draws, which matter only where cracks have colours.
pub fn draw(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    seams: &[DrawnSeam<'_>],
    marks: &mut WorldMarks,
) {
    if !view.colouring.is_of_cracks() || shard.is_lone_debris() {
        return marks.tinted(shard.colour, |marks| plain(view, shard, marks));
    }
    for drawn in seams {
        let Edge { from, to, .. } = drawn.seam.edge;
        marks.tinted(drawn.colour(view), |marks| {
            shard.line([from, to].into_iter(), plain_pen(view, shard), marks)
        });
    }
}

fn plain(view: &CellView<'_>, shard: &ShardView<'_>, marks: &mut WorldMarks) {
    let pen = plain_pen(view, shard);
    if !(view.is_slide() && shard.is_in_place) {
        return shard.surround(pen, marks);
    }
    let is_crack = |&(a, b): &(PanePoint, PanePoint)| {
        polygon::depth(&view.scene.simulation.pane.outline, a.midpoint(b)) > 1e-7
    };
    for (a, b) in polygon::sides(shard.outline()).filter(is_crack) {
        shard.line([a, b].into_iter(), pen, marks);
    }
}

/// The weight of line that suits a shard of this many metres across.
pub fn fineness(view: &CellView<'_>, side: f64) -> f64 {
    let line_widths_per_metre =
        view.camera.pixels_per_metre(view.plane.origin) / f64::from(view.pen(1.0, 1.0).width);
    (side * line_widths_per_metre / FINE_SIZE).sqrt().clamp(FINEST, 1.0)
}

fn plain_pen(view: &CellView<'_>, &ShardView { shard, strayed, .. }: &ShardView<'_>) -> Pen {
    let crazing = view.glass.crazing.filter(|_| shard.face.parent.is_some());
    let in_place = crazing.map_or(1.0, |side| fineness(view, side));
    let weight = mix(in_place, fineness(view, shard.area().sqrt()).min(in_place), strayed);
    let ink = (1.0 - STRAY_DIMMING * strayed) * mix(0.4, 1.0, shard.openness);
    view.pen(weight, ink * view.share_of_ink(shard.state.has_left()))
}
