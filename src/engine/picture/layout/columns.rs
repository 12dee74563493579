//! How many of a sheet's cells stand side by side, and how large each is.

use crate::engine::drawing::{Pixel, Rect};
use crate::engine::error::{Error, Result};
use crate::engine::picture::contents::{Headings, Wrap};
use crate::engine::scene::FigureSettings;
use crate::engine::units::Size;

// The width of a cell on a page, in pixels before `output.scale`.
/// Cells wrap sooner than be narrower than the first, and then take the second at least.
const NARROWEST_UNWRAPPED: f32 = 104.0;
const NARROWEST_WRAPPED: f32 = 160.0;
/// Narrower cells are refused, even where their number is asked for.
const NARROWEST: f32 = 64.0;
/// Around the whole sheet.
const MARGIN: f32 = 8.0;

#[derive(Debug, Clone, Copy)]
pub struct Columns {
    pub count: usize,
    /// A cell's size is in whole pixels. The height is infinite where it is free.
    pub cell: Pixel,
    /// The line between two cells.
    pub gutter: f32,
    /// This is the width of the whole sheet.
    pub width: f32,
}

impl Columns {
    pub fn new(headings: &Headings, settings: &FigureSettings) -> Result<Self> {
        let scale = settings.canvas.scale as f32;
        let listed = headings.columns.headings.len();
        let asked = settings.cell_size();
        let gutter = scale.round().max(1.0);
        let edges = 2.0 * (MARGIN * scale).round() + gutter;
        let (Wrap::Asked(count) | Wrap::Preferred(count)) = headings.wrap;
        let count = count.clamp(1, listed);
        let Some(width) = settings.page_width() else {
            let cell = Size::checked(asked.x, asked.y)
                .map_err(|size| Error::input(format!("one cell is {size}")))?;
            let cell = Rect::at(0, 0, cell).hi();
            return Ok(Self {
                count,
                cell,
                gutter,
                width: edges + (cell.x + gutter) * count as f32,
            });
        };
        let most = |narrowest: f32| ((width - edges) / (narrowest * scale + gutter)) as usize;
        let count = match headings.wrap {
            Wrap::Preferred(_) if count > most(NARROWEST_UNWRAPPED) => {
                listed.div_ceil(listed.div_ceil(most(NARROWEST_WRAPPED).max(1)))
            }
            _ => count,
        };
        if count > most(NARROWEST) {
            let page = (width / scale).round();
            let needed = ((edges + (NARROWEST * scale + gutter) * count as f32) / scale).ceil();
            return Err(Error::input(format!("a page {page} pixels wide is too narrow for {count} columns of cells"))
                .hint(format!("raise --page-width to {needed} or more, or leave out --columns so that the cells wrap")));
        }
        let side = ((width - edges) / count as f32 - gutter).floor().max(1.0);
        let height = if settings.cell.is_some() {
            (side * (asked.y / asked.x) as f32).round().max(1.0)
        } else {
            f32::INFINITY
        };
        Ok(Self { count, cell: Pixel::new(side, height), gutter, width })
    }

    /// Where the cell in `column` starts.
    pub fn left(&self, column: usize) -> f32 {
        let step = self.cell.x + self.gutter;
        ((self.width - step * self.count as f32 + self.gutter) / 2.0).floor() + step * column as f32
    }

    /// From the left of the first of `count` cells to the right of the last.
    pub fn span(&self, count: usize) -> f32 {
        (self.cell.x + self.gutter) * count as f32 - self.gutter
    }
}
