//! The grid of segments that the game cuts its pane into, before it cuts each into triangles.

use glam::DVec2;

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::symbol::{LegendEntry, Stroke, Symbol};
use crate::engine::scene::Scene;

/// It is broad, so that it shows on both sides of a triangle's edge.
const STROKE: Stroke = Stroke { weight: 5.5, ink: 0.38 };

pub fn legend(_: &Scene, _: &Colouring<'_>) -> Vec<LegendEntry> {
    vec![LegendEntry::new(Symbol::Solid(STROKE), "the game's segments")]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(rebuilt) = view.rebuilt.filter(|rebuilt| !rebuilt.has_collapsed()) else { return };
    let ways = [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)];
    for (count, (across, along)) in rebuilt.steps_in(&view.scene.simulation).into_iter().zip(ways) {
        for start in (0..=count).map(|line| across * f64::from(line) / f64::from(count)) {
            let ends =
                view.camera.segment([start, start + along].map(|end| rebuilt.pane.point(end)));
            marks.extend(ends.map(|ends| Mark::segment(ends, STROKE.pen(view.pens))));
        }
    }
}
