//! Each hinge's axis, and which way its glass leans.

use super::cell_view::CellView;
use super::spec::Need;
use crate::engine::drawing::Mark;
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::symbol::{LegendEntry, Stroke, Symbol};
use crate::engine::scene::{Glass, Scene, Variant};
use crate::engine::sim::Swing;

const AXIS: Stroke = Stroke { weight: 2.8, ink: 1.0 };
/// This line runs from the axis to the glass that it carries.
const ARM: Stroke = Stroke { weight: 0.7, ink: 0.7 };
/// This is in radians. Glass that leans less stands straight.
const LEAST_LEAN: f64 = 1_f64.to_radians();

pub const NEED: Need = Need {
    is_met: |scene| scene.simulation.variant == Variant::Radial(Glass::Annealed),
    reason: "only radial glass has hinges",
};

pub fn legend(_: &Scene, _: &Colouring<'_>) -> Vec<LegendEntry> {
    vec![
        LegendEntry::new(Symbol::Solid(AXIS), "hinge"),
        LegendEntry::new(Symbol::Forward, "leans to the front"),
        LegendEntry::new(Symbol::Backward, "leans back"),
    ]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let mut leans = Vec::new();
    for &Swing { axis: [from, to], centre, angle } in &view.snapshot.swings {
        let line = |ends, stroke: Stroke| {
            Some(Mark::segment(view.camera.segment(ends)?, stroke.pen(view.pens)))
        };
        marks.extend(line([from, to], AXIS));
        if angle.abs() > LEAST_LEAN
            && let Some(at) = view.camera.point(centre)
        {
            marks.extend(line([from + (to - from) / 2.0, centre], ARM));
            leans.extend(
                if angle > 0.0 { Symbol::Forward } else { Symbol::Backward }.marks(at, view.pens),
            );
        }
    }
    marks.append(&mut leans);
}
