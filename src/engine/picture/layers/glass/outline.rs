//! A shard's outline in one even line: all of the plain look.

use super::seams::{self, DrawnSeam};
use super::shard_view::ShardView;
use crate::engine::drawing::{Ink, Pen};
use crate::engine::geometry::{Edge, PanePoint, mix, polygon};
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;

/// Glass dims this much as it strays from its place, so that debris does not compete with the pane.
const STRAY_DIMMING: f64 = 0.3;
/// A shard with fewer line widths than this across is drawn more finely, lest it be a blot.
const FINE_SIZE: f64 = 14.0;
const FINEST: f64 = 0.45;

/// Draws a shard's outline. Its `seams` matter only where cracks have colours or are still running.
pub fn draw(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    seams: &[DrawnSeam<'_>],
    marks: &mut WorldMarks,
) {
    if !seams::are_told_apart(view) || shard.is_lone_debris() {
        return marks.tinted(shard.colour, |marks| plain(view, shard, marks));
    }
    let fracture = &view.snapshot.fracture;
    for drawn in seams {
        let Edge { from, to, line } = drawn.seam.edge;
        let mut ends = Some([from, to]);
        // The whole of a cut shows in this look, so its front runs both ways from the crack's
        // start.
        if let Some(crack) = fracture.crack_on(line) {
            let front = fracture.front_at(crack, view.snapshot.time).min(f64::from(f32::MAX));
            for way in [1.0, -1.0] {
                let behind_front = |point| front - way * fracture.cut(line).line.place_of(point);
                ends = ends
                    .and_then(|ends| polygon::clip_segment(ends, behind_front))
                    .filter(|_| front > 0.0);
            }
        } else if view.style.has_bare_edge {
            continue;
        }
        if let Some(ends) = ends {
            marks.tinted(drawn.colour(view), |marks| {
                shard.line(ends.into_iter(), plain_pen(view, shard), marks)
            });
        }
    }
}

fn plain(view: &CellView<'_>, shard: &ShardView<'_>, marks: &mut WorldMarks) {
    let pen = plain_pen(view, shard);
    // Ink would make a game's gaps and overlaps pale, where they should have an edge.
    if view.style.fills_faults
        && shard.colour.is_none()
        && let Some(grey) = view.style.code.grey(pen.ink)
        && view.standing_layout().is_some()
    {
        // Two shards paint each edge, which would make it look wider.
        let pen = Pen { ink: Ink::of(1.0), width: 0.75 * pen.width };
        return marks.tinted(Some(grey), |marks| shard.surround(pen, marks));
    }
    if !(view.style.has_bare_edge && shard.is_in_place) {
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
    let crazing = view.style.glass.crazing.filter(|_| shard.face.parent.is_some());
    let in_place = crazing.map_or(1.0, |side| fineness(view, side));
    let weight = mix(in_place, fineness(view, shard.area().sqrt()).min(in_place), strayed);
    let ink = (1.0 - STRAY_DIMMING * strayed) * mix(0.4, 1.0, shard.openness);
    view.pen(weight, ink * view.share_of_ink(shard.state.has_left()))
}
