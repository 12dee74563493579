//! The pane as the game rebuilds it, dashed, where it differs from the true one.

use super::cell_view::CellView;
use crate::engine::geometry::polygon;
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::strokes::dashes;
use crate::engine::picture::symbol::{DASH_PERIOD, LegendEntry, Stroke, Symbol};
use crate::engine::scene::Scene;
use crate::engine::sim::Rebuilt;

pub const STROKE: Stroke = Stroke { weight: 1.5, ink: 0.85 };

pub fn legend(scene: &Scene, colouring: &Colouring<'_>) -> Vec<LegendEntry> {
    let entry = LegendEntry::new(Symbol::Dashed(STROKE), "where the game puts the glass");
    let is_misplaced =
        Rebuilt::of(&scene.simulation).is_some_and(|rebuilt| rebuilt.errors().is_misplaced());
    // Colouring by fault has explained it already.
    Vec::from_iter((is_misplaced && colouring.of_rebuilt_pane().is_none()).then_some(entry))
}

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let Some(rebuilt) = view.rebuilt.filter(|rebuilt| rebuilt.errors().is_misplaced()) else {
        return;
    };
    let corners = rebuilt.pane.corners();
    // Its footprint, beside the true one, shows the two crossing.
    let footprint = [corners[0], corners[1]].map(|corner| corner.on_floor());
    let sides = polygon::sides(&corners).map(|side| (side.into(), STROKE.pen(view.pens)));
    for ([from, to], pen) in sides
        .chain(view.shared.framing.holds_floor(view.scene).then(|| (footprint, view.pen(1.0, 0.5))))
    {
        let length = view.camera.pixel(from).distance(view.camera.pixel(to)) as f32;
        let mut line = WorldMarks::default();
        line.tinted(view.colouring.of_rebuilt_pane(), |line| {
            for parts in dashes(length, DASH_PERIOD * view.pens.unit) {
                line.add(parts.map(|part| from + (to - from) * f64::from(part)), Paint::Line(pen));
            }
        });
        sorter.add_surface(&line);
    }
}
