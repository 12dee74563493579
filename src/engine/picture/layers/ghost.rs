//! The pane as the game rebuilds it, dashed, where it differs from the true one.

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Opacity};
use crate::engine::geometry::polygon;
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::{Paint, WorldMark};
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::depth::zones::Zone;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::strokes::dashes;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::Rebuilt;

/// The window and the wrong pane have lines this many of the line code's pixels wide.
pub const WIDTH: f32 = 2.0;
/// Among white lines the wrong pane needs less.
const WHITE_WIDTH: f32 = 1.4;
const CASING: f32 = 1.2;
const FOOTPRINT_WIDTH: f32 = 0.9;
/// Two panes cross if they are more degrees apart than this.
const LEAST_CROSSING: f64 = 0.05;
/// The empty window hides this share of what is behind it, and is filled with this share of its
/// colour.
const WINDOW_VEIL: f64 = 0.45;
const WINDOW_FILL: f64 = 0.3;

pub fn true_window() -> LegendEntry {
    LegendEntry::new(Symbol::Line(WIDTH), Meaning::Sound, "the window")
}

pub fn wrong_place(scene: &Scene) -> Option<LegendEntry> {
    let entry = LegendEntry::new(
        Symbol::Line(WIDTH),
        Meaning::Wrong,
        "where the game puts the glass, if wrong",
    );
    Rebuilt::of(&scene.simulation)?.errors().is_misplaced().then_some(entry)
}

pub fn legend(scene: &Scene, style: &Style<'_>) -> Vec<LegendEntry> {
    let has_shards = !style.shows(Layer::Box);
    if style.is_labelled && !has_shards {
        return Vec::new();
    }
    let mut entries = Vec::from_iter(style.marks_the_window().then(true_window));
    entries.extend(wrong_place(scene));
    if let Some(errors) = Rebuilt::of(&scene.simulation).map(|rebuilt| rebuilt.errors())
        && errors.is_stretched()
        && style.fills_faults
        && has_shards
    {
        let fault = if errors.stretch < Some(1.0) { "gap" } else { "overlap" };
        entries.push(LegendEntry::new(Symbol::Swatch(1.0), Meaning::Wrong, fault));
    }
    entries
}

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let Some(rebuilt) = view.rebuilt.filter(|rebuilt| rebuilt.errors().is_misplaced()) else {
        return;
    };
    let code = view.style.code;
    let is_filled = view.style.fills_faults && view.standing_layout().is_some();
    // A fill would only muddy glass that is in the window's own plane.
    if is_filled && rebuilt.errors().angle_error.is_none_or(|angle| angle.0 > LEAST_CROSSING) {
        fill_window(view, sorter);
    }
    let corners = rebuilt.pane.corners();
    let width = if code.has_accents { WIDTH } else { WHITE_WIDTH };
    // Its footprint, beside the true one, shows the two crossing.
    let has_footprint = view.shows(Layer::Floor) && view.shared.framing.holds_floor(view.scene);
    let footprint = has_footprint
        .then(|| ([corners[0], corners[1]].map(|corner| corner.on_floor()), FOOTPRINT_WIDTH));
    for ([from, to], width) in
        polygon::sides(&corners).map(|side| (side.into(), width)).chain(footprint)
    {
        let length = view.camera.pixel(from).distance(view.camera.pixel(to)) as f32;
        let pen = code.pen(Meaning::Wrong, width);
        let mut line = WorldMarks::default();
        // Its dashes would be lost among orange gaps.
        if let Some(ground) =
            code.grey(Ink(0)).filter(|_| is_filled && rebuilt.errors().is_stretched())
        {
            line.tinted(Some(ground), |line| {
                line.add([from, to], Paint::Line(code.pen(Meaning::Wrong, width + CASING)))
            });
        }
        line.tinted(code.tint(Meaning::Wrong), |line| {
            for parts in dashes(length, code.dash_period(width), pen.width) {
                line.add(parts.map(|part| from + (to - from) * f64::from(part)), Paint::Line(pen));
            }
        });
        sorter.add_surface(&line);
    }
}

/// The sorter cuts the wrong pane where it crosses the window. So the window dims the half that is
/// behind it, and is hidden by the half that is in front.
fn fill_window(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let code = view.style.code;
    let points = view.scene.simulation.pane.window.corners();
    sorter.add_in(
        Zone::Pane,
        WorldMark::new(&points, &Paint::Veil(Ink(0), Opacity::of(WINDOW_VEIL))),
    );
    let paint = &Paint::Wash(code.fill_ink(Meaning::Sound, WINDOW_FILL));
    sorter
        .add_in(Zone::Pane, WorldMark { points: &points, paint, tint: code.tint(Meaning::Sound) });
}
