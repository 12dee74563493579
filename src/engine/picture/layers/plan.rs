//! `camera.fit = "plan"`: a game's window, its box and its rebuilt pane from straight above.

use glam::DVec3;

use super::cell_view::CellView;
use super::flat_view::{BOX_FILL, Extremes, FlatView};
use super::ghost;
use super::labels::{Label, Labeller};
use crate::engine::drawing::{Anchor, Mark, Pixel, bounds};
use crate::engine::geometry::Placement;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::Rebuilt;
use crate::engine::units::ByNumber;

// These are in the line code's pixels: in a small cell, and in one with room for labels.
const LINE_WIDTH: [f32; 2] = [2.5, 3.5];
const DOT_RADIUS: [f32; 2] = [3.0, 4.5];
const AXIS_LENGTH: f32 = 22.0;

pub fn legend(scene: &Scene, style: &Style<'_>) -> Vec<LegendEntry> {
    if style.is_labelled {
        return Vec::new();
    }
    let mut entries = vec![ghost::true_window()];
    entries.extend(ghost::wrong_place(scene));
    if Rebuilt::of(&scene.simulation).and_then(|rebuilt| rebuilt.measured_box()).is_some() {
        entries.push(LegendEntry::new(
            Symbol::Tile(BOX_FILL),
            Meaning::Construction,
            "the box that it measures",
        ));
    }
    entries
}

pub fn draw(view: &CellView<'_>) -> Vec<Mark> {
    let is_large = view.shared.is_roomy();
    let origin = view.scene.simulation.pane.middle();
    let flat = FlatView {
        view,
        plane: Placement { origin, right: DVec3::X, up: DVec3::Y },
        pixel: Box::new(|point| view.camera.pixel(point).as_vec2()),
        line_width: LINE_WIDTH[usize::from(is_large)],
    };
    let extremes = Extremes::of(view, |point| flat.pixel_of(point));
    let mut marks = flat.marks();
    marks.extend(extremes.iter().flat_map(|extremes| {
        extremes.dots(DOT_RADIUS[usize::from(is_large)] * view.style.code.pixel)
    }));
    if view.scene.cell.hides(Layer::Labels) {
        return marks;
    }

    let lesser = if is_large { Meaning::Neutral } else { Meaning::Construction };
    let mut labels = Vec::from_iter(extremes.iter().flat_map(|extremes| extremes.labels(lesser)));
    if is_large {
        labels.extend(flat.angle());
    } else if let (Some(angle), Some(outline)) = (flat.angle(), flat.box_outline()) {
        // A small wedge has no room beside it.
        let (lo, hi) = bounds(&outline);
        labels.push(Label::beside(
            angle.text,
            angle.meaning,
            Pixel::new(lo.x.midpoint(hi.x), lo.y),
            Pixel::NEG_Y,
        ));
    }
    if view.style.is_labelled {
        labels.extend(names(&flat));
        marks.extend(axes(view, &flat));
    }
    let mut labeller = Labeller::new(view, view.bounds, marks.iter());
    marks.extend(labels.iter().flat_map(|label| labeller.place(label)));
    marks
}

/// The window is named at its left end, and the wrong pane at its right.
fn names(flat: &FlatView<'_>) -> Vec<Label> {
    let end = |points: &[Pixel], way: Pixel| {
        let leaning = way + Pixel::NEG_Y * 0.01;
        points.iter().copied().max_by_number(|way| f64::from(way.dot(leaning))).unwrap_or_default()
    };
    let mut labels = vec![Label::beside(
        "the window",
        Meaning::Sound,
        end(&flat.window(), Pixel::NEG_X),
        Pixel::NEG_X,
    )];
    if let Some(rebuilt) = flat.misplaced() {
        let at = end(&flat.silhouette(&rebuilt.pane.corners()), Pixel::X);
        labels.push(Label::beside(
            "where the game\nputs the glass",
            Meaning::Wrong,
            at,
            Pixel::new(1.0, 0.4),
        ));
    }
    if let Some(outline) = flat.box_outline() {
        let (lo, hi) = bounds(&outline);
        let lowest = outline.iter().filter(|corner| corner.y > hi.y - 1.0).count();
        // A box that is square to the page has room inside its bottom edge.
        let at = if lowest > 1 { Pixel::new(lo.x.midpoint(hi.x), hi.y) } else { lo.midpoint(hi) };
        labels.push(Label::beside(
            "the box that it measures",
            Meaning::Construction,
            at,
            Pixel::NEG_Y,
        ));
    }
    labels
}

/// The world's axes, in the bottom left corner.
fn axes(view: &CellView<'_>, flat: &FlatView<'_>) -> Vec<Mark> {
    let code = view.style.code;
    let lettering = view.shared.typography.small();
    let corner =
        Pixel::new(view.bounds.lo().x, view.bounds.hi().y) + Pixel::new(1.6, -1.6) * lettering.size;
    let mut marks = Vec::new();
    for (name, axis) in [("X", DVec3::X), ("Y", DVec3::Y)] {
        let way = (flat.pixel_of(flat.plane.origin + axis) - flat.pixel_of(flat.plane.origin))
            .normalize_or_zero();
        let tip = corner + way * AXIS_LENGTH * code.pixel;
        marks.extend(Symbol::Arrow(1.0).between([corner, tip], Meaning::Construction, code));
        marks.push(lettering.write(name, tip + way * 0.8 * lettering.size, Anchor::Middle));
    }
    marks
}
