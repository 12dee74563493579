//! Each hinge's axis, and which way its glass leans.

use super::cell_view::CellView;
use super::spec::Need;
use crate::engine::drawing::Mark;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::{Glass, Scene, Variant};
use crate::engine::sim::Swing;

// These are in the line code's pixels.
const AXIS_WIDTH: f32 = 3.0;
/// This line runs from the axis to the glass that it carries.
const ARM_WIDTH: f32 = 0.9;
/// Glass that leans by fewer radians than this stands straight.
const LEAST_LEAN: f64 = 1_f64.to_radians();

pub const NEED: Need = Need {
    is_met: |scene| scene.simulation.variant == Variant::Radial(Glass::Annealed),
    reason: "only radial glass has hinges",
};

pub fn legend(_: &Scene, _: &Style<'_>) -> Vec<LegendEntry> {
    [
        (Symbol::Line(AXIS_WIDTH), "hinge"),
        (Symbol::Forward, "leans to the front"),
        (Symbol::Backward, "leans back"),
    ]
    .map(|(symbol, text)| LegendEntry::new(symbol, Meaning::Sound, text))
    .into()
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let code = view.style.code;
    let line = |ends, width| {
        view.camera
            .segment(ends)
            .map(|ends| code.line(Meaning::Sound, &ends, width))
            .unwrap_or_default()
    };
    let mut leans = Vec::new();
    for &Swing { axis: [from, to], centre, angle, .. } in &view.snapshot.swings {
        marks.extend(line([from, to], AXIS_WIDTH));
        if angle.abs() > LEAST_LEAN
            && let Some(at) = view.camera.point(centre)
        {
            marks.extend(line([from + (to - from) / 2.0, centre], ARM_WIDTH));
            leans.extend(if angle > 0.0 { Symbol::Forward } else { Symbol::Backward }.at(
                at,
                Meaning::Sound,
                code,
            ));
        }
    }
    marks.append(&mut leans);
}
