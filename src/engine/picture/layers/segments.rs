//! The grid of segments that the game cuts its pane into, before it cuts each into triangles.

use glam::DVec2;

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::Scene;

/// A segment's line is broad, so that it shows on both sides of a triangle's edge.
const WIDTH: f32 = 6.5;

pub fn legend(_: &Scene, _: &Style<'_>) -> Vec<LegendEntry> {
    vec![LegendEntry::new(Symbol::Line(WIDTH), Meaning::Construction, "the game's segments")]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(rebuilt) = view.rebuilt.filter(|rebuilt| !rebuilt.has_collapsed()) else { return };
    let ways = [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)];
    for (count, (across, along)) in rebuilt.steps_in(&view.scene.simulation).into_iter().zip(ways) {
        for start in (0..=count).map(|line| across * f64::from(line) / f64::from(count)) {
            let ends =
                view.camera.segment([start, start + along].map(|end| rebuilt.pane.point(end)));
            marks.extend(
                ends.iter()
                    .flat_map(|ends| view.style.code.line(Meaning::Construction, ends, WIDTH)),
            );
        }
    }
}
