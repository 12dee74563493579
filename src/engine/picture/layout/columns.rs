//! How many of a sheet's cells stand side by side, and how large each is.

use crate::engine::drawing::{Pixel, Rect};
use crate::engine::error::{Error, Result};
use crate::engine::picture::contents::{Headings, Wrap};
use crate::engine::scene::FigureSettings;
use crate::engine::units::Size;

// The width of a cell on a page, in pixels before `output.scale`.
/// A row of a table or a film strip stays whole while its cells are this wide.
const NARROWEST_UNWRAPPED: f32 = 104.0;
/// Once cells wrap, they are at least this wide.
const NARROWEST_WRAPPED: f32 = 128.0;
/// Narrower cells are refused, even where their number is asked for.
const NARROWEST: f32 = 64.0;
/// This much is kept free round the whole sheet.
const MARGIN: f32 = 8.0;

#[derive(Debug, Clone, Copy)]
pub struct Columns {
    /// Whether the list of the rows goes across, and that of the columns down.
    pub is_transposed: bool,
    pub count: usize,
    /// A cell's size is in whole pixels. The height is infinite where it is free.
    pub cell: Pixel,
    /// The line between two cells.
    pub gutter: f32,
    /// This is the width of the whole sheet.
    pub width: f32,
}

impl Columns {
    /// Returns each way in which the sheet could be read. Off a page, or with its columns asked
    /// for, there is one.
    pub fn candidates(headings: &Headings, settings: &FigureSettings) -> Result<Vec<Self>> {
        let as_listed = Self::new(headings, settings, false)?;
        let may_turn = headings.rows.is_some()
            && matches!(headings.wrap, Wrap::Preferred(_))
            && settings.page_width().is_some();
        let is_wrapped = as_listed.count < headings.columns.headings.len();
        let transposed =
            (may_turn && is_wrapped).then(|| Self::new(headings, settings, true).ok()).flatten();
        Ok([as_listed].into_iter().chain(transposed).collect())
    }

    fn new(headings: &Headings, settings: &FigureSettings, is_transposed: bool) -> Result<Self> {
        let scale = settings.canvas.scale as f32;
        let listed = headings
            .rows
            .as_ref()
            .filter(|_| is_transposed)
            .unwrap_or(&headings.columns)
            .headings
            .len();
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
                is_transposed,
                count,
                cell,
                gutter,
                width: edges + (cell.x + gutter) * count as f32,
            });
        };
        let most = |narrowest: f32| ((width - edges) / (narrowest * scale + gutter)) as usize;
        // On a page, the fewer the rows the better. They are made as nearly equal as can be.
        let is_one_row = is_transposed || count == listed;
        let count = match headings.wrap {
            Wrap::Asked(_) => count,
            Wrap::Preferred(_) if is_one_row && listed <= most(NARROWEST_UNWRAPPED) => listed,
            Wrap::Preferred(_) => listed.div_ceil(listed.div_ceil(most(NARROWEST_WRAPPED).max(1))),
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
        Ok(Self { is_transposed, count, cell: Pixel::new(side, height), gutter, width })
    }

    /// Where the cell in `column` starts.
    pub fn left(&self, column: usize) -> f32 {
        let step = self.cell.x + self.gutter;
        ((self.width - step * self.count as f32 + self.gutter) / 2.0).floor() + step * column as f32
    }

    /// Returns the width of `count` cells side by side, with the gaps between them.
    pub fn span(&self, count: usize) -> f32 {
        (self.cell.x + self.gutter) * count as f32 - self.gutter
    }
}
