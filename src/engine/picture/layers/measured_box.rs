//! The box that the game measures, with the two diagonals on its lid.

use glam::DVec2;

use super::cell_view::CellView;
use super::flat_view::{BOX_FILL, Extremes, FlatView};
use super::labels::Label;
use super::spec::Need;
use crate::engine::drawing::{Mark, Pixel};
use crate::engine::geometry::{Placement, WorldPoint, polygon};
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::{Paint, Pass};
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::depth::zones::Zone;
use crate::engine::picture::line_code::{Meaning, THIN};
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::Rebuilt;
use crate::engine::units::ByNumber;

// These are in the line code's pixels.
const DIAGONAL_WIDTH: f32 = 2.2;
pub const DOT_RADIUS: f32 = 4.2;
/// Corners that are fewer metres apart are one, as in a box with no depth.
const SAME_CORNER: f64 = 0.01;

pub const NEED: Need = Need {
    is_met: |scene| {
        Rebuilt::of(&scene.simulation).is_some_and(|rebuilt| rebuilt.measured_box().is_some())
    },
    reason: "only the games' own variants measure a box",
};

pub fn legend(_: &Scene, style: &Style<'_>) -> Vec<LegendEntry> {
    let entry =
        LegendEntry::new(Symbol::Tile(BOX_FILL), Meaning::Construction, "the box that it measures");
    Vec::from_iter((!style.is_labelled).then_some(entry))
}

fn is_same(a: WorldPoint, b: WorldPoint) -> bool {
    (a - b).length() < SAME_CORNER
}

/// Returns the flat view on the box's lid. There is one only where the box has depth, the window
/// stands on one of its diagonals, and the camera looks down on it.
fn lid<'a>(view: &'a CellView<'a>) -> Option<FlatView<'a>> {
    let [.., origin, right, _, back] = view.rebuilt?.measured_box()?;
    let plane = Placement {
        origin,
        right: (right - origin).normalize_or_zero(),
        up: (back - origin).normalize_or_zero(),
    };
    let has_depth = !is_same(origin, right) && !is_same(origin, back);
    let is_upright = view.plane.front().dot(plane.front()).abs() < 1e-3;
    let pixel = Box::new(|point| view.camera.pixel(point).as_vec2());
    (has_depth && is_upright && plane.measure(view.camera.eye.position).z > 0.0)
        .then_some(FlatView { view, plane, pixel, line_width: DIAGONAL_WIDTH })
}

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let Some((rebuilt, corners)) =
        view.rebuilt.and_then(|rebuilt| Some((rebuilt, rebuilt.measured_box()?)))
    else {
        return;
    };
    // An edge that the window or the wrong pane has too is theirs to draw.
    let is_taken = |ends: &[WorldPoint; 2]| {
        let has_both = |pane: [WorldPoint; 4]| {
            ends.iter().all(|&end| pane.iter().any(|&corner| is_same(corner, end)))
        };
        has_both(rebuilt.window.corners()) || has_both(rebuilt.pane.corners())
    };
    let edges = (0..4).flat_map(|corner| {
        [[corner, (corner + 1) % 4], [corner + 4, (corner + 1) % 4 + 4], [corner, corner + 4]]
    });
    let mut lines = WorldMarks::default();
    for ends in edges.map(|edge| edge.map(|index| corners[index])).filter(|ends| !is_taken(ends)) {
        lines.add(ends, Paint::Line(view.style.code.pen(Meaning::Construction, THIN)));
    }
    sorter.add_surface(&lines);

    let mut marks = Vec::new();
    if let Some(lid) = lid(view) {
        marks.push(Mark::blank(view.camera.polygon(corners[4..].iter().copied())));
        marks.extend(lid.marks());
    }
    marks.extend(
        extremes(view)
            .iter()
            .flat_map(|extremes| extremes.dots(DOT_RADIUS * view.style.code.pixel)),
    );
    marks.into_iter().for_each(|mark| sorter.add_projected(Zone::Near, Pass::Line, mark));
}

fn extremes(view: &CellView<'_>) -> Option<Extremes> {
    Extremes::of(view, |point| view.camera.pixel(point).as_vec2())
}

/// Whether the game's `pos` is the box's least corner, so that one label serves both.
pub fn names_pos(view: &CellView<'_>) -> bool {
    let is_min = |rebuilt: Rebuilt| {
        rebuilt.measured_box().is_some_and(|corners| is_same(corners[0], rebuilt.pane.origin))
    };
    view.shows(Layer::Box) && view.shows(Layer::Vectors) && view.rebuilt.is_some_and(is_min)
}

pub fn labels(view: &CellView<'_>) -> Vec<Label> {
    let (Some(rebuilt), Some(Extremes { min, max })) = (view.rebuilt, extremes(view)) else {
        return Vec::new();
    };
    let pixel = |point| view.camera.pixel(point).as_vec2();
    let middle = min.midpoint(max);
    let mut labels = vec![
        Label::beside(
            if names_pos(view) { "min = pos" } else { "min" },
            Meaning::Neutral,
            min,
            Pixel::new((min - middle).x.signum(), 0.3),
        ),
        Label::beside("max", Meaning::Neutral, max, Pixel::new((max - middle).x.signum(), -0.6)),
    ];
    let lid = lid(view);
    labels.extend(lid.as_ref().and_then(FlatView::angle));
    if !view.style.is_labelled {
        return labels;
    }
    let [.., right, left] = rebuilt.window.corners().map(pixel);
    let free_corner = if left.distance(max) > right.distance(max) { left } else { right };
    labels.push(Label::beside(
        "the window",
        Meaning::Sound,
        free_corner,
        Pixel::new((free_corner - middle).x.signum(), -1.0),
    ));
    let outline = lid.and_then(|lid| lid.box_outline()).unwrap_or_default();
    let far_edge = polygon::sides(&outline)
        .map(|(a, b)| a.midpoint(b))
        .min_by_number(|middle| f64::from(middle.y));
    labels.extend(
        far_edge.map(|at| Label::beside("the box", Meaning::Construction, at, Pixel::NEG_Y)),
    );
    if view.standing_layout().is_some() {
        let on_glass = |across: f64| rebuilt.pane.point(DVec2::new(across, 0.62));
        let distance = |across: f64| (on_glass(across) - view.camera.eye.position).length();
        let nearer_half = if distance(0.23) < distance(0.77) { 0.23 } else { 0.77 };
        labels.push(if rebuilt.errors().is_misplaced() {
            Label::on("the game's\nglass", Meaning::Wrong, pixel(on_glass(nearer_half)))
        } else {
            Label::on(
                "the game's glass\nfills the window",
                Meaning::Construction,
                pixel(on_glass(0.5)),
            )
        });
    }
    labels
}
