//! Each grid shard's own right and up axes, against the length that they should have.
//!
//! A shard's corners are offsets along these, so an axis of the wrong length is the stretch bug.

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::strokes::{arrow, measure};
use crate::engine::picture::symbol::{LegendEntry, Stroke, Symbol};
use crate::engine::scene::Scene;

const UP: Stroke = Stroke { weight: 1.4, ink: 1.0 };
/// No game gets this one wrong, so it stands back.
const RIGHT: Stroke = Stroke { weight: 0.9, ink: 0.6 };
const PROPER: Stroke = Stroke { weight: 0.8, ink: 0.8 };
/// An axis is a whole segment long, so at full length they would all run into each other.
const SHOWN_SHARE: f64 = 0.25;

pub fn legend(_: &Scene, _: &Colouring<'_>) -> Vec<LegendEntry> {
    vec![
        LegendEntry::new(Symbol::Arrow(RIGHT), "a shard's right axis"),
        LegendEntry::new(Symbol::Arrow(UP), "its up axis"),
        LegendEntry::new(Symbol::Measure(PROPER), "the length that it should have"),
        LegendEntry { symbol: None, tint: None, text: "all at a quarter of their length".into() },
    ]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(rebuilt) = &view.rebuilt else { return };
    let steps = DVec2::from(rebuilt.steps_in(&view.scene.simulation).map(f64::from));
    let proper_length = rebuilt.size().y / steps.y * SHOWN_SHARE;
    // A shard's placement is for each metre of the true pane.
    let metres = view.scene.simulation.pane.size() / steps * SHOWN_SHARE;
    for shard in view.snapshot.shards.iter().filter(|shard| shard.release.is_some()) {
        let seen = |axis: DVec3| view.camera.segment([shard.centre(), shard.centre() + axis]);
        let up = shard.placement.up * metres.y;
        if let Some(ends) = seen(up.normalize_or_zero() * proper_length) {
            marks.extend(measure(ends, view.pens.unit, PROPER.pen(view.pens)));
        }
        for (axis, stroke) in [(shard.placement.right * metres.x, RIGHT), (up, UP)] {
            marks
                .extend(seen(axis).into_iter().flat_map(|ends| arrow(ends, stroke.pen(view.pens))));
        }
    }
}
