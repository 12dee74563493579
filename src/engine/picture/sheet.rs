//! Where the cells of a sheet go, with its headings and gutters.

use super::strokes::{Lettering, border};
use super::title::Title;
use crate::engine::drawing::{Anchor, Mark, Pixel, Rect, text_width};
use crate::engine::error::{Error, Result};
use crate::engine::units::Size;

/// How the cells of a sheet are arranged and named. Cells are listed row by row.
#[derive(Debug, Clone)]
pub enum Headings {
    Table {
        rows: Vec<String>,
        columns: Vec<String>,
    },
    /// One heading over each cell.
    Wrapped {
        cells: Vec<String>,
        columns: usize,
    },
}

#[derive(Debug, Clone)]
pub struct Layout {
    pub size: Size,
    pub cells: Vec<Rect>,
    /// Headings, title and gutters.
    pub marks: Vec<Mark>,
    /// The rows of pixels left free at the bottom.
    pub footer: u32,
}

impl Layout {
    pub fn single(size: Size, footer: u32) -> Self {
        let footer = footer.min(size.height - 1);
        Self {
            size,
            cells: vec![Rect::at(0, 0, Size { height: size.height - footer, ..size })],
            marks: Vec::new(),
            footer,
        }
    }

    pub fn sheet(
        headings: &Headings,
        title: Option<&str>,
        cell: Size,
        text_size: f32,
        scale: f64,
        footer: u32,
    ) -> Result<Self> {
        let plan = SheetPlan::new(headings, title, cell, text_size, scale);
        let extent = plan.extent(footer).as_dvec2();
        let size = Size::checked(extent.x, extent.y).map_err(|size| {
            Error::input(format!("the whole sheet is {size}"))
                .hint("list fewer values, or make the cells smaller with --size")
        })?;
        let cells = (0..plan.count).map(|index| plan.cell(index)).collect();
        Ok(Self { size, cells, marks: plan.marks(), footer })
    }
}

/// A sheet's measurements, in pixels.
struct SheetPlan<'a> {
    beside: &'a [String],
    above: &'a [String],
    side_lettering: Lettering,
    top_lettering: Lettering,
    title: Option<Title>,
    count: usize,
    columns: usize,
    cell: Size,
    gutter: f32,
    margin: f32,
    /// The height of a row of headings.
    strip: f32,
    /// The top left of the first cell.
    first: Pixel,
    /// From one cell to the next across and down.
    step: Pixel,
    width: f32,
}

impl<'a> SheetPlan<'a> {
    fn new(
        headings: &'a Headings,
        title: Option<&str>,
        cell: Size,
        text_size: f32,
        scale: f64,
    ) -> Self {
        let (beside, above, columns, count) = match headings {
            Headings::Table { rows, columns } => {
                (&rows[..], columns, columns.len(), rows.len() * columns.len())
            }
            Headings::Wrapped { cells, columns } => {
                (&[][..], cells, (*columns).clamp(1, cells.len().max(1)), cells.len())
            }
        };
        let (cell_width, cell_height) = (cell.width as f32, cell.height as f32);
        let gutter = (scale as f32).round().max(1.0);
        let margin = (0.9 * text_size).round();
        // A wide sheet is seen from further away.
        let text_size = text_size * (1.0 + 0.09 * columns.min(12) as f32);
        let lettering = Lettering::new(text_size, 1.0);
        let side_lettering = lettering.fitted(beside, 0.6 * cell_width);

        let widths = beside.iter().map(|heading| text_width(heading, side_lettering.size));
        let left = widths.reduce(f32::max).map_or(margin, |widest| (widest + 2.0 * margin).ceil());
        let strip =
            if above.iter().all(String::is_empty) { margin } else { (2.2 * text_size).ceil() };
        let between_rows = if beside.is_empty() { strip + gutter } else { 0.0 };
        let step = Pixel::new(cell_width + gutter, cell_height + gutter + between_rows);
        let width = left + gutter + step.x * columns as f32 + margin;
        let title = title.map(|title| Title::new(title, text_size, width));
        let top = title.as_ref().map_or(0.0, Title::height).ceil() + strip;
        Self {
            beside,
            above,
            side_lettering,
            top_lettering: lettering.fitted(above, 0.92 * cell_width),
            title,
            count,
            columns,
            cell,
            gutter,
            margin,
            strip,
            first: Pixel::new(left, top) + gutter,
            step,
            width,
        }
    }

    fn corner(&self, index: usize) -> Pixel {
        let (row, column) = (index / self.columns, index % self.columns);
        self.first + self.step * Pixel::new(column as f32, row as f32)
    }

    fn cell(&self, index: usize) -> Rect {
        let corner = self.corner(index);
        Rect::at(corner.x as u32, corner.y as u32, self.cell)
    }

    fn extent(&self, footer: u32) -> Pixel {
        let bottom = self.corner(self.count - 1).y + self.cell.height as f32 + self.gutter;
        Pixel::new(self.width, bottom + self.margin.max(footer as f32))
    }

    fn marks(&self) -> Vec<Mark> {
        let middle = Pixel::X * self.width / 2.0;
        let mut marks = Vec::from_iter(self.title.iter().flat_map(|title| title.marks(middle)));
        for index in 0..self.count {
            let corner = self.corner(index);
            marks.extend(border(self.cell(index), self.gutter));
            if let Some(heading) = self.above.get(index) {
                let at = corner + Pixel::new(self.cell.width as f32, -self.strip) / 2.0;
                marks.push(self.top_lettering.write(heading, at, Anchor::Middle));
            }
            if index % self.columns == 0
                && let Some(heading) = self.beside.get(index / self.columns)
            {
                let offset = Pixel::new(-self.gutter - self.margin, self.cell.height as f32 / 2.0);
                marks.push(self.side_lettering.write(heading, corner + offset, Anchor::End));
            }
        }
        marks
    }
}
