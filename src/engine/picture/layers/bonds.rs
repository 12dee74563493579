//! The intact bonds, from centre to centre, heavier where they are stronger.

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Mark};
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::strokes::dot;
use crate::engine::picture::symbol::{LegendEntry, Stroke, Symbol};
use crate::engine::scene::Scene;
use crate::engine::sim::{Bond, Shard};
use crate::engine::units::ShardId;

/// The bond that is drawn as heavy as a crack, in metres on the default pane.
const TYPICAL_LENGTH: f64 = 0.12;

pub fn legend(_: &Scene, _: &Colouring<'_>) -> Vec<LegendEntry> {
    vec![
        LegendEntry::new(Symbol::Dot, "a shard in the frame"),
        LegendEntry::new(
            Symbol::Solid(Stroke { weight: 1.0, ink: 1.0 }),
            "a bond, heavier where it is stronger",
        ),
    ]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    // An unbroken pane has nothing to hold together.
    if view.snapshot.shard(ShardId::WHOLE_PANE).is_some() {
        return;
    }
    let line = |bond: &Bond| {
        let bond = bond.seen_from_lower_id();
        let shard = view.snapshot.shard(bond.shard)?;
        let far = match bond.other {
            Some(other) => view.snapshot.shard(other)?.centre(),
            None => view.plane.point(bond.edge.middle()),
        };
        let weight =
            (bond.edge.length() / (TYPICAL_LENGTH * view.pane_scale)).sqrt().clamp(0.4, 2.4);
        Some(Mark::segment(view.camera.segment([shard.centre(), far])?, view.pen(weight, 1.0)))
    };
    marks.extend(view.snapshot.bonds.iter().filter_map(line));

    let node = |shard: &Shard| {
        let size = (shard.area().sqrt() / (0.07 * view.pane_scale)).clamp(0.9, 2.6);
        Some(dot(view.camera.point(shard.centre())?, view.pen(size, 1.0).width, Ink::of(1.0)))
    };
    let held = view
        .snapshot
        .shards
        .iter()
        .filter(|shard| view.rebuilt.is_none() && !shard.state.has_left());
    marks.extend(held.filter_map(node));
}
