//! The three vectors that the game gives its shatter code, as labelled arrows.

use glam::DVec2;

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Mark, Pixel};
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::strokes::{arrow, dot};
use crate::engine::picture::symbol::{LegendEntry, Stroke, Symbol};
use crate::engine::scene::Scene;

const ARROW: Stroke = Stroke { weight: 2.2, ink: 1.0 };
/// `pos` starts at the world's origin, far outside the picture. So only its end is drawn, this many ems of it.
const POS_ARROW: Stroke = Stroke { weight: 1.3, ink: 1.0 };
const POS_LENGTH: f32 = 1.7;
/// A name stands this many ems clear of its arrow.
const GAP: f32 = 0.95;

pub fn legend(_: &Scene, _: &Colouring<'_>) -> Vec<LegendEntry> {
    vec![LegendEntry::new(Symbol::Arrow(ARROW), "what the shatter code is given")]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(rebuilt) = view.rebuilt else { return };
    let pane = rebuilt.pane;
    let middle = view.camera.pixel(pane.point(DVec2::splat(0.5))).as_vec2();
    let pen = ARROW.pen(view.pens);
    let mut names = Vec::new();
    for (name, side) in [("right", pane.right), ("up", pane.up)] {
        let Some([from, to]) = view.camera.segment([pane.origin, pane.origin + side]) else {
            continue;
        };
        marks.extend(arrow([from, to], pen));
        let halfway = from.midpoint(to);
        let across = (to - from).perp().normalize_or(Pixel::Y);
        names.extend(label(view, name, halfway, across * across.dot(halfway - middle).signum()));
    }
    if let Some(corner) = view.camera.point(pane.origin) {
        let outward = (corner - middle).normalize_or(Pixel::NEG_X);
        let tail = corner + outward * POS_LENGTH * view.shared.typography.size;
        marks.extend(arrow([tail, corner + outward * 1.6 * pen.width], POS_ARROW.pen(view.pens)));
        marks.push(dot(corner, 1.4 * pen.width, Ink::of(1.0)));
        names.extend(label(
            view,
            "pos",
            tail - outward * GAP / 2.0 * view.shared.typography.size,
            outward,
        ));
    }
    marks.append(&mut names);
}

/// Sets `name` just clear of `point`, on the side that is `outward`, and within the cell.
fn label(view: &CellView<'_>, name: &str, point: Pixel, outward: Pixel) -> Vec<Mark> {
    let lettering = view.shared.typography.bright();
    let block = lettering.line(name);
    let half = block.size / 2.0;
    let centre = point + outward * (GAP * lettering.size + half.dot(outward.abs()));
    let corner = (centre - half).min(view.bounds.hi() - block.size).max(view.bounds.lo());
    block.on_plate(0.15 * lettering.size).at(corner)
}
