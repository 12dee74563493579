//! Each grid shard's own right and up axes, against the length that they should have.
//!
//! A shard's corners are offsets along these, so an axis of the wrong length is the stretch bug.

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::Scene;
use crate::engine::sim::Rebuilt;

const UP: Symbol = Symbol::Arrow(1.5);
/// No game gets the right vector wrong, so its arrow is lighter.
const RIGHT: Symbol = Symbol::Arrow(1.0);
const PROPER: Symbol = Symbol::Measure(1.0);
/// An axis is a whole segment long, so at full length they would all run into each other.
const SHOWN_SHARE: f64 = 0.25;

pub fn legend(scene: &Scene, _: &Style<'_>) -> Vec<LegendEntry> {
    let mut entries = vec![LegendEntry::new(RIGHT, Meaning::Construction, "a shard's right axis")];
    if Rebuilt::of(&scene.simulation).is_some_and(|rebuilt| rebuilt.errors().is_stretched()) {
        entries.push(LegendEntry::new(UP, Meaning::Wrong, "its up axis, if wrong"));
        entries.push(LegendEntry::new(PROPER, Meaning::Sound, "the length that it should have"));
    } else {
        entries.push(LegendEntry::new(UP, Meaning::Sound, "its up axis"));
    }
    entries.push(LegendEntry::remark("all at a quarter of their length"));
    entries
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(rebuilt) = &view.rebuilt else { return };
    let steps = DVec2::from(rebuilt.steps_in(&view.scene.simulation).map(f64::from));
    let proper_length = rebuilt.size().y / steps.y * SHOWN_SHARE;
    // A shard's placement is for each metre of the true pane.
    let metres = view.scene.simulation.pane.size() / steps * SHOWN_SHARE;
    for shard in view.snapshot.shards.iter().filter(|shard| shard.release.is_some()) {
        let mut draw = |axis: DVec3, symbol: Symbol, meaning| {
            let ends = view.camera.segment([shard.centre(), shard.centre() + axis]);
            marks.extend(
                ends.into_iter().flat_map(|ends| symbol.between(ends, meaning, view.style.code)),
            );
        };
        let up = shard.placement.up * metres.y;
        draw(shard.placement.right * metres.x, RIGHT, Meaning::Construction);
        if rebuilt.errors().is_stretched() {
            draw(up.normalize_or_zero() * proper_length, PROPER, Meaning::Sound);
            draw(up, UP, Meaning::Wrong);
        } else {
            draw(up, UP, Meaning::Sound);
        }
    }
}
