//! Where a mark may put ink.

use crate::engine::drawing::lanes::BLOCK;
use crate::engine::drawing::{Mark, Pixel, Rect};
use crate::engine::geometry::polygon;

/// Some of the first 64 blocks of a row, a bit for each. It gives their numbers from the left.
#[derive(Clone, Copy)]
pub struct Blocks(u64);

impl Blocks {
    /// Returns the blocks that the first `width` pixels lie in.
    pub fn across(width: u32) -> Self {
        Self::between(0, (width - 1) / BLOCK as u32)
    }

    #[inline]
    fn between(first: u32, last: u32) -> Self {
        Self(u64::MAX.wrapping_shl(first) & u64::MAX.wrapping_shr(63 - last))
    }

    fn with_no_gaps(self) -> Self {
        self.0.checked_ilog2().map_or(self, |last| Self::between(self.0.trailing_zeros(), last))
    }
}

impl Iterator for Blocks {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(first as usize)
    }
}

/// Returns the points that a mark is made from, and by how many pixels its ink reaches beyond them.
pub fn skeleton(mark: &Mark) -> (&[Pixel], f32) {
    match mark {
        Mark::Line { points, pen, .. } => (points, pen.width * 0.8 + 0.1),
        Mark::Ribbon { points, .. } | Mark::Wash { points, .. } | Mark::Veil { points, .. } => {
            (points, 0.1)
        }
        Mark::Bundle(_)
        | Mark::Tinted(..)
        | Mark::Solid { .. }
        | Mark::Patch(_)
        | Mark::Text(_) => (&[], 0.0),
    }
}

/// Returns the corners of a mark's box, or `None` for coordinates that tiny-skia cannot take. It
/// aborts on some of those.
pub fn bounds(mark: &Mark) -> Option<[Pixel; 2]> {
    const FARTHEST: f32 = 1e6;
    let around = |(points, margin): (&[Pixel], f32)| {
        let mut lo = Pixel::MAX;
        let mut hi = Pixel::MIN;
        let mut sum = Pixel::ZERO;
        for &point in points {
            lo = lo.min(point);
            hi = hi.max(point);
            sum += point;
        }
        let is_sane = sum.is_finite() && (-lo).max(hi).max_element() < FARTHEST;
        is_sane.then(|| [lo - margin, hi + margin])
    };
    match mark {
        Mark::Patch(patch) => around((&patch.outlines.concat(), 0.1)),
        Mark::Solid { outlines, .. } => around((&outlines.concat(), 0.1)),
        Mark::Text(text) => {
            let start = text.at.with_x(text.left());
            around((&[start, start + Pixel::X * text.width()], 1.6 * text.size))
        }
        _ => around(skeleton(mark)),
    }
}

/// Finds the blocks that the mark reaches in each row of `area`, since a long thin one leaves most
/// of its box empty.
pub fn trace(mark: &Mark, area: Rect, reach: &mut Vec<Blocks>) {
    reach.clear();
    reach.resize(area.height() as usize, Blocks(0));
    // The loop over rows counts in parts of a pixel, since a cast from a float is slow.
    const PARTS: i64 = 1 << 16;
    let last = i64::from(area.width() - 1) * PARTS;
    let block = |x: i64| (x.clamp(0, last) as u64 / (PARTS as u64 * BLOCK as u64)) as u32;
    // tiny-skia rounds an edge's ends to its rows of samples.
    let points = skeleton(mark).0;
    let margin = skeleton(mark).1 + 0.5;
    // A lone point is a dot, and its one side goes nowhere.
    let is_closed = points.len() == 1 || !matches!(mark, Mark::Line { is_closed: false, .. });
    for (a, b) in polygon::stretches(points, is_closed) {
        let [top, bottom] =
            if a.y < b.y { [a - area.lo(), b - area.lo()] } else { [b - area.lo(), a - area.lo()] };
        let slope = (bottom.x - top.x) / (bottom.y - top.y).max(1e-3);
        let first = (top.y - margin) as u32;
        let end = area.height().min((bottom.y + margin) as u32 + 1);
        let least = top.x.min(bottom.x);
        let most = top.x.max(bottom.x);
        // This is how far the side moves across, in the rows that lie within the margin of a row.
        let half = slope.abs() * (margin + 0.5);
        let middle = top.x + slope * (first as f32 + 0.5 - top.y);
        let [mut middle, slope, half, least, most, margin] =
            [middle, slope, half, least, most, margin].map(|pixels| (pixels * PARTS as f32) as i64);
        for blocks in reach.get_mut(first as usize..end as usize).unwrap_or_default() {
            let [left, right] =
                [(middle - half).max(least) - margin, (middle + half).min(most) + margin];
            blocks.0 |= Blocks::between(block(left), block(right)).0;
            middle += slope;
        }
    }
    if !matches!(mark, Mark::Line { .. }) {
        reach.iter_mut().for_each(|blocks| *blocks = blocks.with_no_gaps());
    }
}
