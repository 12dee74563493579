//! Each shard's id, where it fits.

use glam::DVec2;

use super::cell_view::CellView;
use crate::engine::drawing::{Mark, Pixel, Rect};
use crate::engine::geometry::polygon;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::LegendEntry;
use crate::engine::scene::Scene;
use crate::engine::units::sort_by_number;

/// A digit's height in ems.
const DIGIT: f32 = 0.74;

pub fn legend(_: &Scene, _: &Style<'_>) -> Vec<LegendEntry> {
    vec![LegendEntry::remark("numbers are shards' ids")]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let lettering = view.shared.typography.numerals();
    let mut shards = Vec::from_iter(&view.snapshot.shards);
    let mut taken = Vec::<Rect>::new();
    sort_by_number(&mut shards, |shard| -shard.area());
    for shard in shards {
        let seen = Vec::from_iter(view.seen_outline(shard).iter().map(|point| point.as_dvec2()));
        if seen.len() < 3 || polygon::area(&seen).abs() < f64::from(lettering.size * lettering.size)
        {
            continue;
        }
        let label = lettering.line(&shard.id.0.to_string());
        let at = polygon::centroid(&seen).as_vec2();
        let half = label.size.with_y(DIGIT * lettering.size) / 2.0;
        let bounds = Rect::around(at - half, at + half);
        let is_inside = |corner: Pixel| polygon::contains(&seen, DVec2::from(corner));
        let fits = [half, -half, half.with_x(-half.x), half.with_y(-half.y)]
            .into_iter()
            .all(|corner| is_inside(at + corner));
        if fits && taken.iter().all(|other| other.overlap(bounds).is_none()) {
            taken.push(bounds);
            let corner = at - label.size / 2.0;
            marks.extend(
                if view.scene.cell.has_pictures() { label.on_plate(0.0) } else { label }.at(corner),
            );
        }
    }
}
