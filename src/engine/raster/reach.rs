//! Where a mark may put ink.

use crate::engine::drawing::{self, Mark, Pixel, Rect};
use crate::engine::geometry::polygon;

/// The points that a mark is made from, and the pixels that it reaches beyond them.
pub fn skeleton(mark: &Mark) -> (&[Pixel], f32) {
    match mark {
        Mark::Line { points, pen, .. } => (points, pen.width * 0.8 + 0.1),
        Mark::Ribbon { points, .. } | Mark::Wash { points, .. } | Mark::Veil { points, .. } => {
            (points, 0.1)
        }
        Mark::Tinted(..) | Mark::Patch(_) | Mark::Text(_) => (&[], 0.0),
    }
}

/// The corners of its box. `None` for coordinates that tiny-skia cannot take; it aborts on some of them.
pub fn bounds(mark: &Mark) -> Option<[Pixel; 2]> {
    const FARTHEST: f32 = 1e6;
    let around = |(points, margin): (&[Pixel], f32)| {
        let is_sane = points.iter().all(|point| point.abs().cmplt(Pixel::splat(FARTHEST)).all());
        let (lo, hi) = drawing::bounds(points);
        is_sane.then(|| [lo - margin, hi + margin])
    };
    match mark {
        Mark::Patch(patch) => around((&patch.outlines.concat(), 0.1)),
        Mark::Text(text) => {
            let start = text.at.with_x(text.left());
            around((&[start, start + Pixel::X * text.width()], 1.6 * text.size))
        }
        _ => around(skeleton(mark)),
    }
}

/// Finds the least and the greatest x that the mark reaches in each row of `area`, since a long thin one leaves most of its box empty.
pub fn trace(mark: &Mark, area: Rect, reach: &mut Vec<[f32; 2]>) {
    reach.clear();
    reach.resize(area.height() as usize, [f32::MAX, 0.0]);
    // tiny-skia rounds an edge's ends to its rows of samples.
    let (points, margin) = (skeleton(mark).0, skeleton(mark).1 + 0.5);
    // A lone point is a dot, and its one side goes nowhere.
    let is_closed = points.len() == 1 || !matches!(mark, Mark::Line { is_closed: false, .. });
    for (a, b) in polygon::stretches(points, is_closed) {
        let [top, bottom] =
            if a.y < b.y { [a - area.lo(), b - area.lo()] } else { [b - area.lo(), a - area.lo()] };
        let slope = (bottom.x - top.x) / (bottom.y - top.y).max(1e-3);
        let x_at = |y: f32| {
            if y >= bottom.y { bottom.x } else { top.x + slope * (y - top.y).max(0.0) }
        };
        let rows = reach
            .iter_mut()
            .enumerate()
            .take((bottom.y + margin) as usize + 1)
            .skip((top.y - margin) as usize);
        for (row, [left, right]) in rows {
            let (above, below) = (x_at(row as f32 - margin), x_at(row as f32 + 1.0 + margin));
            (*left, *right) =
                (left.min(above.min(below) - margin), right.max(above.max(below) + margin));
        }
    }
}
