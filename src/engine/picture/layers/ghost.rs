//! The pane as the game rebuilds it, dashed, where it differs from the true one.

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::geometry::polygon;
use crate::engine::picture::strokes::dashed;

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(rebuilt) = view.rebuilt.filter(|rebuilt| rebuilt.figures().is_misplaced()) else {
        return;
    };
    let corners = rebuilt.pane.corners();
    // Its footprint, beside the true one, shows the two crossing.
    let footprint = [corners[0], corners[1]].map(|corner| corner.on_floor());
    let sides = polygon::sides(&corners).map(|side| (side.into(), view.pen(1.5, 0.85)));
    for (ends, pen) in sides.chain([(footprint, view.pen(1.0, 0.5))]) {
        marks.extend(
            view.camera
                .segment(ends)
                .into_iter()
                .flat_map(|ends| dashed(ends, 0.75 * view.text_size, pen)),
        );
    }
}
