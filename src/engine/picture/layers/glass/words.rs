//! Each shard's part of the words on the pane, and the cracks that cross them.

use super::patch::OVERLAP;
use super::seams::DrawnSeam;
use super::shard_view::ShardView;
use crate::engine::drawing::Ink;
use crate::engine::geometry::{PanePoint, mix, polygon};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;

/// A letter's ink, from a shard that has turned edge-on to one that faces as the pane does.
const INK: (f64, f64) = (0.45, 0.88);
/// On a dent's curve, neighbouring parts overlap by this many pixels, or they would leave a seam.
const DENTED_OVERLAP: f64 = 0.25;
/// A crack through a letter is this many line widths across.
const CRACK_WEIGHT: f64 = 0.55;

pub fn draw(view: &CellView<'_>, shard: &ShardView<'_>, marks: &mut WorldMarks) {
    let Some(text) = &view.scene.cell.text else { return };
    let facing = if shard.is_part_of_pane() {
        1.0
    } else {
        shard.placement.front().dot(view.plane.front()).abs()
    };
    let ink = Ink::of(mix(INK.0, INK.1, facing) * shard.share_of_ink());
    let overlap =
        if shard.is_part_of_pane() && !shard.is_in_place { DENTED_OVERLAP } else { OVERLAP };
    for part in text.on(shard.outline()) {
        shard.area(&part, Paint::Letter(ink, overlap), marks);
    }
}

/// A bright line would be lost on a letter, so there a crack has the background's colour. `seams`
/// are those that `shard` draws.
pub fn cracks(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    seams: &[DrawnSeam<'_>],
    marks: &mut WorldMarks,
) {
    let Some(text) = &view.scene.cell.text else { return };
    if text.parts_near(shard.outline()).next().is_none() {
        return;
    }
    let half_width = f64::from(view.pen(CRACK_WEIGHT, 1.0).width) / view.pixels_per_metre / 2.0;
    let mut cross = |line: &[PanePoint]| {
        for &ends in line.array_windows() {
            for part in text.parts_near(&ends) {
                let Some([from, to]) = polygon::segment_within(part, ends) else { continue };
                let across = (ends[1] - ends[0]).perp().normalize_or_zero() * half_width;
                let strip = [from - across, to - across, to + across, from + across];
                shard.area(&strip, Paint::CrackInLetter(OVERLAP), marks);
            }
        }
    };
    if view.style.glass.is_outlined {
        return cross(&[shard.outline(), &shard.outline()[..1]].concat());
    }
    let fracture = &view.snapshot.fracture;
    for DrawnSeam { seam, .. } in seams {
        if let Some(cracked) = fracture.cracked_span(&seam.edge, view.snapshot.time) {
            cross(&Vec::from_iter(fracture.cut(seam.edge.line).curve(cracked)));
        }
    }
}
