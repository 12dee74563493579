//! Marks in a box, and boxes put together into larger ones.

use crate::engine::drawing::{Anchor, Mark, Pixel};

#[derive(Debug, Clone, Default)]
pub struct LayoutBox {
    pub size: Pixel,
    /// The marks are placed from the box's top left.
    marks: Vec<Mark>,
}

impl LayoutBox {
    pub fn new(size: Pixel, marks: Vec<Mark>) -> Self {
        Self { size, marks }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Whether any of its text has been too long to set.
    pub fn is_cut_short(&self) -> bool {
        self.marks.iter().filter_map(Mark::passage).any(|passage| passage.cut_short.is_some())
    }

    /// Returns its marks with its top left at `corner`, or just by it, so that baselines stay
    /// sharp.
    pub fn at(mut self, corner: Pixel) -> Vec<Mark> {
        self.marks.iter_mut().for_each(|mark| mark.shift(corner.with_y(corner.y.round())));
        self.marks
    }

    /// Puts `other` in the box with its top left at `corner`. The box grows to hold it.
    pub fn put(&mut self, other: Self, corner: Pixel) {
        self.size = self.size.max(corner + other.size);
        self.marks.extend(other.at(corner));
    }

    /// Puts boxes one under another.
    pub fn column(blocks: Vec<Self>, anchor: Anchor) -> Self {
        let width = blocks.iter().map(|block| block.size.x).fold(0.0, f32::max);
        let mut column = Self::default();
        for block in blocks {
            let corner = Pixel::new((width - block.size.x) * anchor.share(), column.size.y);
            column.put(block, corner);
        }
        column
    }

    /// Puts boxes side by side and `gap` apart, in as many rows of `width` as it takes.
    pub fn flow(
        blocks: impl IntoIterator<Item = Self>,
        width: f32,
        gap: f32,
        anchor: Anchor,
    ) -> Self {
        let mut rows: Vec<Self> = Vec::new();
        for block in blocks.into_iter().filter(|block| !block.is_empty()) {
            match rows.last_mut().filter(|row| row.size.x + gap + block.size.x <= width) {
                Some(row) => {
                    let corner =
                        Pixel::new(row.size.x + gap, (row.size.y - block.size.y).max(0.0) / 2.0);
                    row.put(block, corner)
                }
                None => rows.push(block),
            }
        }
        Self::column(rows, anchor)
    }

    /// Blanks what is behind it, and `padding` to either side.
    pub fn on_plate(mut self, padding: f32) -> Self {
        if !self.is_empty() {
            let (lo, hi) = (Pixel::NEG_X * padding, self.size + Pixel::X * padding);
            self.marks.insert(0, Mark::blank([lo, lo.with_x(hi.x), hi, lo.with_y(hi.y)]));
        }
        self
    }
}
