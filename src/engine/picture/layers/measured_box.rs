//! The box that the game measures, with the diagonal that it takes and the one that it should.
//!
//! A box does not say along which of its diagonals the window stood, which is the mirror bug.

use glam::DVec3;

use super::cell_view::CellView;
use super::spec::Need;
use crate::engine::drawing::{Ink, Mark};
use crate::engine::geometry::WorldPoint;
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::strokes::dotted;
use crate::engine::picture::symbol::{LegendEntry, Stroke, Symbol};
use crate::engine::scene::Scene;
use crate::engine::sim::Rebuilt;

const EDGE: Stroke = Stroke { weight: 0.8, ink: 0.6 };
const TAKEN: Stroke = Stroke { weight: 2.2, ink: 1.0 };
const PROPER: Stroke = Stroke { weight: 2.6, ink: 1.0 };
/// The lid has this much ink, so that the lines read as a box.
const LID_INK: f64 = 0.12;
/// Diagonals whose ends are fewer metres apart are one, as in a box with no depth.
const SAME_DIAGONAL: f64 = 0.01;

pub const NEED: Need = Need {
    is_met: |scene| {
        Rebuilt::of(&scene.simulation).is_some_and(|rebuilt| rebuilt.measured_box().is_some())
    },
    reason: "only the games' own variants measure a box",
};

/// The diagonals of a box's lid. They are drawn there, since the vectors lie along its bottom.
struct Diagonals {
    taken: [WorldPoint; 2],
    /// There is none where the game takes the right one.
    proper: Option<[WorldPoint; 2]>,
}

impl Diagonals {
    fn of(rebuilt: &Rebuilt) -> Option<Self> {
        let [.., a, b, c, d] = rebuilt.measured_box()?;
        let along = |way: DVec3| {
            if (c - a).dot(way).abs() >= (d - b).dot(way).abs() { [a, c] } else { [b, d] }
        };
        let taken = along(rebuilt.pane.right);
        let proper = along(rebuilt.window.plane().placement().right);
        let has_depth = (b - a).length().min((d - a).length()) > SAME_DIAGONAL;
        Some(Self { taken, proper: (has_depth && proper != taken).then_some(proper) })
    }
}

pub fn legend(scene: &Scene, _: &Colouring<'_>) -> Vec<LegendEntry> {
    let mut entries = vec![
        LegendEntry::new(Symbol::Solid(EDGE), "the box that the game measures"),
        LegendEntry::new(Symbol::Solid(TAKEN), "the diagonal that it takes"),
    ];
    let diagonals = Rebuilt::of(&scene.simulation).and_then(|rebuilt| Diagonals::of(&rebuilt));
    if diagonals.is_some_and(|diagonals| diagonals.proper.is_some()) {
        entries.push(LegendEntry::new(Symbol::Dotted(PROPER), "the one that it should take"));
    }
    entries
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(rebuilt) = &view.rebuilt else { return };
    let (Some(corners), Some(diagonals)) = (rebuilt.measured_box(), Diagonals::of(rebuilt)) else {
        return;
    };
    let line = |ends, stroke: Stroke| {
        Some(Mark::segment(view.camera.segment(ends)?, stroke.pen(view.pens)))
    };
    let lid = view.camera.polygon(corners[4..].iter().copied());
    marks.extend((lid.len() > 2).then(|| Mark::Wash { points: lid, ink: Ink::of(LID_INK) }));
    for corner in 0..4 {
        let next = (corner + 1) % 4;
        for edge in [[corner, next], [corner + 4, next + 4], [corner, corner + 4]] {
            marks.extend(line(edge.map(|index| corners[index]), EDGE));
        }
    }
    marks.extend(line(diagonals.taken, TAKEN));
    if let Some(ends) = diagonals.proper.and_then(|ends| view.camera.segment(ends)) {
        marks.extend(dotted(ends, PROPER.pen(view.pens)));
    }
}
