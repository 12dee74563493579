//! The pane as the game rebuilds it, dashed, where it differs from the true one.

use super::cell_view::CellView;
use crate::engine::geometry::polygon;
use crate::engine::picture::stack::Stack;
use crate::engine::picture::strokes::dashes;
use crate::engine::picture::world_mark::{Paint, WorldMark};

pub fn draw(view: &CellView<'_>, stack: &mut Stack<'_>) {
    let Some(rebuilt) = view.rebuilt.filter(|rebuilt| rebuilt.figures().is_misplaced()) else {
        return;
    };
    let corners = rebuilt.pane.corners();
    // Its footprint, beside the true one, shows the two crossing.
    let footprint = [corners[0], corners[1]].map(|corner| corner.on_floor());
    let sides = polygon::sides(&corners).map(|side| (side.into(), view.pen(1.5, 0.85)));
    for ([from, to], pen) in sides.chain([(footprint, view.pen(1.0, 0.5))]) {
        let length = view.camera.pixel(from).distance(view.camera.pixel(to)) as f32;
        let dash = |parts: [f32; 2]| {
            WorldMark::new(parts.map(|part| from + (to - from) * f64::from(part)), Paint::Line(pen))
        };
        stack.add_surface(Vec::from_iter(dashes(length, 0.75 * view.text_size).map(dash)));
    }
}
