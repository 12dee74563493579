//! Where a game's stretched shards leave gaps, or lie over each other and the edge of their pane.

use glam::DVec2;

use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::picture::line_code::Meaning;
use crate::engine::sim::{Rebuilt, Shard};

/// A part with less than this share of the pane's area is where two shards only touch.
const LEAST_AREA: f64 = 1e-6;

/// Fills the gaps or the overlaps of shards that have not moved yet.
pub fn draw(view: &CellView<'_>, rebuilt: &Rebuilt, marks: &mut WorldMarks) {
    let errors = rebuilt.errors();
    if !errors.is_stretched() {
        return;
    }
    let code = view.style.code;
    let ink = code.fill_ink(Meaning::Wrong, 1.0);
    marks.tinted(code.tint(Meaning::Wrong), |marks| {
        if errors.stretch < Some(1.0) {
            // The shards are opaque, so this shows only between them.
            return marks.add(rebuilt.pane.corners(), Paint::Backing(ink));
        }
        for part in excess(&view.snapshot.shards, rebuilt) {
            marks.add(part.into_iter().map(|point| rebuilt.pane.point(point)), Paint::Wash(ink));
        }
    });
}

/// Each part of a shard that is on another or off the pane, in fractions of the rebuilt pane.
fn excess(shards: &[Shard], Rebuilt { pane, .. }: &Rebuilt) -> Vec<Vec<DVec2>> {
    let fractions = |corner: WorldPoint| {
        DVec2::from(
            [pane.right, pane.up]
                .map(|side| (corner - pane.origin).dot(side) / side.length_squared()),
        )
    };
    let outlines = Vec::from_iter(
        shards.iter().map(|shard| polygon::hull(&Vec::from_iter(shard.corners().map(fractions)))),
    );
    let mut parts = Vec::new();
    for (index, outline) in outlines.iter().enumerate() {
        parts.extend(outlines[..index].iter().map(|other| polygon::within(other, outline.clone())));
        let [mut below, mut above] = [outline.clone(), outline.clone()];
        polygon::clip(&mut below, |point| -point.y);
        polygon::clip(&mut above, |point| point.y - 1.0);
        parts.extend([below, above]);
    }
    parts.retain(|part| part.len() > 2 && polygon::area(part).abs() > LEAST_AREA);
    parts
}
