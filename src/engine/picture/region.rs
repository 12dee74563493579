//! A part of a picture, as a set of small squares.

use std::ops::Range;

use crate::engine::drawing::{Pixel, Rect, bounds};
use crate::engine::geometry::polygon;
use crate::engine::units::Size;

/// A bit for each square, from the left.
type Row = u128;

#[derive(Debug, Clone)]
pub struct Region {
    /// A square's side, in whole pixels.
    side: f32,
    rows: Vec<Row>,
}

impl Region {
    pub fn empty(picture: Size) -> Self {
        let side = picture.width.max(picture.height).div_ceil(Row::BITS);
        Self { side: side as f32, rows: vec![0; picture.height.div_ceil(side) as usize] }
    }

    /// Returns the rows within `margin` pixels of the stretch from `top` to `bottom`.
    fn rows_between(&self, top: f32, bottom: f32, margin: f32) -> Range<usize> {
        let row_at = |y: f32| ((y / self.side) as usize).min(self.rows.len());
        row_at(top - margin)..row_at(bottom + margin + self.side)
    }

    fn squares_between(&self, left: f32, right: f32, margin: f32) -> Row {
        let from = |x: f32| Row::MAX.checked_shl((x / self.side) as u32).unwrap_or(0);
        from(left - margin) & !from(right + margin + self.side)
    }

    /// The squares within `margin` pixels of `outline`, or between two parts of it, each with its
    /// row.
    fn cover(&self, outline: &[Pixel], margin: f32) -> Vec<(usize, Row)> {
        let (lo, hi) = bounds(outline);
        let all = self.rows_between(lo.y, hi.y, margin);
        let mut spans = vec![(f32::MAX, f32::MIN); all.len()];
        for (a, b) in polygon::sides(outline) {
            // The box round each side will do, since most are short.
            let (lo, hi) = (a.min(b), a.max(b));
            for row in self.rows_between(lo.y, hi.y, margin) {
                let (left, right) = &mut spans[row - all.start];
                *left = left.min(lo.x);
                *right = right.max(hi.x);
            }
        }
        all.zip(spans)
            .map(|(row, (left, right))| (row, self.squares_between(left, right, margin)))
            .collect()
    }

    pub fn add(&mut self, outline: &[Pixel], margin: f32) {
        let (lo, hi) = bounds(outline);
        if (hi - lo).min_element() < self.side {
            let squares = self.squares_between(lo.x, hi.x, margin);
            let rows = self.rows_between(lo.y, hi.y, margin);
            return rows.for_each(|row| self.rows[row] |= squares);
        }
        for (row, squares) in self.cover(outline, margin) {
            self.rows[row] |= squares;
        }
    }

    pub fn touches(&self, outline: &[Pixel], margin: f32) -> bool {
        let (lo, hi) = bounds(outline);
        let squares = self.squares_between(lo.x, hi.x, margin);
        let rows = self.rows.get(self.rows_between(lo.y, hi.y, margin)).unwrap_or_default();
        // The box round it settles most: when none of that is in the region, or all of it is.
        rows.iter().any(|row| row & squares != 0)
            && (outline.len() == 1
                || rows.iter().all(|row| row & squares == squares)
                || self
                    .cover(outline, margin)
                    .iter()
                    .any(|&(row, squares)| self.rows[row] & squares != 0))
    }

    /// Returns the region as rectangles, which do not overlap and may overhang the picture.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code, reason = "the page's"))]
    pub fn rectangles(&self) -> Vec<Rect> {
        let side = self.side as u32;
        let mut rectangles = Vec::new();
        for (y, mut row) in (0..).zip(self.rows.iter().copied()) {
            while row != 0 {
                let left = row.trailing_zeros();
                let right = left + (row >> left).trailing_ones();
                rectangles.push(Rect {
                    left: left * side,
                    top: y * side,
                    right: right * side,
                    bottom: (y + 1) * side,
                });
                row &= Row::MAX.checked_shl(right).unwrap_or(0);
            }
        }
        rectangles
    }
}
