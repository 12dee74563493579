//! A shard's outline in one even line: all of the plain look.

use super::shard_view::ShardView;
use crate::engine::drawing::Pen;
use crate::engine::geometry::{PanePoint, mix, polygon};
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::picture::world_mark::WorldMark;
use crate::engine::scene::{Glass, Variant};
use crate::engine::sim::Seam;

/// Glass dims this much as it strays from its place, so that debris does not compete with the pane.
const STRAY_DIMMING: f64 = 0.3;
/// A shard with fewer line widths than this across is drawn more finely, lest it be a blot.
const FINE_SIZE: f64 = 14.0;
const FINEST: f64 = 0.45;
/// The side of a typical piece of laminated glass's web, in metres on the default pane.
const WEB_PIECE: f64 = 0.045;

/// The lines of each of `shards`, which are all of the snapshot's.
pub fn of_each(view: &CellView<'_>, shards: &[ShardView<'_>]) -> Vec<Vec<WorldMark>> {
    if !view.colouring.is_of_cracks() {
        return shards.iter().map(|shard| plain(view, shard)).collect();
    }
    let (fracture, mut lines) = (&view.snapshot.fracture, vec![Vec::new(); shards.len()]);
    for Seam { shard, other, edge } in &fracture.seams {
        for id in other.iter().chain([shard]) {
            let Ok(index) = shards.binary_search_by_key(id, |shard| shard.shard.id) else {
                continue;
            };
            let (shard, mut marks) = (&shards[index], Vec::new());
            shard.line([edge.from, edge.to].into_iter(), plain_pen(view, shard), &mut marks);
            let colour = fracture.hit_of(edge.line).and_then(|hit| view.colouring.of_hit(hit));
            lines[index].extend(marks.into_iter().map(|mark| mark.tinted(colour)));
        }
    }
    // Far from its place, a shard has the one colour of the hit that freed it.
    for (shard, lines) in shards.iter().zip(&mut lines).filter(|(shard, _)| shard.strayed == 1.0) {
        *lines =
            Vec::from_iter(plain(view, shard).into_iter().map(|mark| mark.tinted(shard.colour)));
    }
    lines
}

fn plain(view: &CellView<'_>, shard: &ShardView<'_>) -> Vec<WorldMark> {
    let (pen, mut marks) = (plain_pen(view, shard), Vec::new());
    if !(view.is_slide() && shard.is_in_place) {
        shard.surround(pen, &mut marks);
        return marks;
    }
    let is_crack = |&(a, b): &(PanePoint, PanePoint)| {
        polygon::depth(&view.scene.pane.outline, a.midpoint(b)) > 1e-7
    };
    for (a, b) in polygon::sides(shard.outline()).filter(is_crack) {
        shard.line([a, b].into_iter(), pen, &mut marks);
    }
    marks
}

/// The weight of line that suits a shard of this many metres across.
pub fn fineness(view: &CellView<'_>, side: f64) -> f64 {
    let line_widths_per_metre =
        view.camera.pixels_per_metre(view.plane.origin) / f64::from(view.pen(1.0, 1.0).width);
    (side * line_widths_per_metre / FINE_SIZE).sqrt().clamp(FINEST, 1.0)
}

fn plain_pen(view: &CellView<'_>, &ShardView { shard, strayed, .. }: &ShardView<'_>) -> Pen {
    let in_place = match view.scene.variant {
        Variant::Radial(Glass::Tempered) if shard.face.parent.is_some() => {
            fineness(view, view.scene.fragment_size.0)
        }
        Variant::Radial(Glass::Laminated) => fineness(view, WEB_PIECE * view.pane_scale),
        _ => 1.0,
    };
    let weight = mix(in_place, fineness(view, shard.area().sqrt()).min(in_place), strayed);
    let ink = (1.0 - STRAY_DIMMING * strayed) * mix(0.4, 1.0, shard.openness);
    view.pen(weight, ink * view.share_of_ink(shard.state.has_left()))
}
