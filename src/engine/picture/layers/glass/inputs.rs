//! All that a still shard's marks depend on, but for the scene and the camera.
//!
//! Its marks are kept for as long as these stay the same. Whatever else comes to change how a shard
//! is drawn must be added here, and a property test holds kept marks to fresh ones.

use std::hash::{Hash, Hasher};

use super::seams::{self, DrawnSeam};
use super::shard_view::ShardView;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::sim::{Seam, Shard, Snapshot};

/// Whether this cell's shards can be kept at all. The games' shards fade with time, words are
/// joined from shard to shard, and the colour of a crack depends on other shards.
pub fn can_be_hashed(view: &CellView<'_>) -> bool {
    view.rebuilt.is_none() && view.scene.cell.text.is_none() && !view.style.colouring.is_of_cracks()
}

pub fn hash(
    view: &CellView<'_>,
    seen: &ShardView<'_>,
    seams: &[DrawnSeam<'_>],
    hasher: &mut impl Hasher,
) {
    let Snapshot { time, fracture, sag, shards, .. } = view.snapshot;
    // Every field is named, so that a new one cannot be forgotten.
    let Shard {
        id,
        state,
        face,
        placement,
        drawn,
        openness,
        plate,
        landing,
        release: _,
        spin_axis: _,
        velocity: _,
    } = seen.shard;
    let looks = &face.appearance;
    let may_sparkle = landing.is_none() && seen.strayed > 0.0;
    (id, state.has_left(), landing.is_some(), seen.colour, may_sparkle.then_some(shards.len()))
        .hash(hasher);
    (looks.frost.len(), looks.is_plug, time.has_reached(looks.settles_at)).hash(hasher);
    (sag.is_some(), view.style.glass.is_outlined && seams::are_told_apart(view)).hash(hasher);
    let mut numbers =
        |numbers: &[f64]| numbers.iter().for_each(|number| hasher.write_u64(number.to_bits()));
    if let Some(sag) = sag.as_ref().filter(|_| !state.has_left()) {
        numbers(&[sag.part, sag.dents.into(), sag.depth_at(face.centroid)]);
    }
    for plane in [placement, drawn] {
        [plane.origin.0, plane.right, plane.up]
            .iter()
            .for_each(|vector| numbers(&vector.to_array()));
    }
    numbers(&[*openness, looks.facet, face.area, face.centroid.x, face.centroid.y]);
    numbers(&plate.map_or([f64::NAN; 2], |plate| plate.centre.into()));
    for DrawnSeam { seam: Seam { edge, .. }, parted, sides } in seams {
        numbers(&[edge.from.x, edge.from.y, edge.to.x, edge.to.y, *parted, sides.len() as f64]);
        if let Some(crack) = fracture.crack_on(edge.line) {
            numbers(&[fracture.front_at(crack, *time), crack.open_to, crack.noise.value()]);
        }
    }
}
