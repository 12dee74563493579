//! The intact bonds, from centre to centre, heavier where they are stronger.

use super::shot::Shot;
use crate::drawing::{Ink, Mark};
use crate::picture::strokes::dot;
use crate::sim::{Bond, Shard};

/// The bond that is drawn as heavy as a crack, in metres on the default pane.
const TYPICAL_LENGTH: f64 = 0.12;

pub fn draw(shot: &Shot<'_>, marks: &mut Vec<Mark>) {
    let line = |bond: &Bond| {
        let shard = shot.snapshot.shard(bond.a)?;
        let far = match bond.b {
            Some(other) => shot.snapshot.shard(other)?.centre(),
            None => shot.plane.point(bond.middle),
        };
        let weight = (bond.length.0 / (TYPICAL_LENGTH * shot.pane_scale)).sqrt().clamp(0.4, 2.4);
        Some(Mark::segment(shot.camera.segment([shard.centre(), far])?, shot.pen(weight, 1.0)))
    };
    marks.extend(shot.snapshot.bonds.iter().filter_map(line));

    let node = |shard: &Shard| {
        let size = (shard.area().sqrt() / (0.07 * shot.pane_scale)).clamp(0.9, 2.6);
        Some(dot(shot.camera.point(shard.centre())?, shot.pen(size, 1.0).width, Ink::of(1.0)))
    };
    let held = shot
        .snapshot
        .shards
        .iter()
        .filter(|shard| shot.rebuilt.is_none() && !shard.state.has_left());
    marks.extend(held.filter_map(node));
}
