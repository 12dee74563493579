//! Where the cells of a sheet go, with its headings and gutters.

use super::strokes::{Lettering, border};
use super::title::Title;
use crate::drawing::{Anchor, Mark, Pixel, Rect, text_width};
use crate::error::Result;
use crate::units::Size;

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
        let (beside, above, columns, count) = match headings {
            Headings::Table { rows, columns } => {
                (&rows[..], columns, columns.len(), rows.len() * columns.len())
            }
            Headings::Wrapped { cells, columns } => {
                (&[][..], cells, (*columns).clamp(1, cells.len().max(1)), cells.len())
            }
        };
        let rows = count.div_ceil(columns);
        let (width, height) = (cell.width as f32, cell.height as f32);
        let gutter = (scale as f32).round().max(1.0);
        let pad = (0.9 * text_size).round();
        // A wide sheet is seen from further away.
        let text_size = text_size * (1.0 + 0.09 * columns.min(12) as f32);
        let lettering = Lettering::new(text_size, 1.0);
        let (top_lettering, side_lettering) =
            (lettering.fitted(above, 0.92 * width), lettering.fitted(beside, 0.6 * width));

        let widest = beside
            .iter()
            .map(|heading| text_width(heading, side_lettering.size))
            .fold(0.0, f32::max);
        let left = if beside.is_empty() { pad } else { (widest + 2.0 * pad).ceil() };
        let strip = if above.iter().all(String::is_empty) { pad } else { (2.2 * text_size).ceil() };
        let is_wrapped = beside.is_empty();
        let step = Pixel::new(
            width + gutter,
            height + gutter + if is_wrapped { strip + gutter } else { 0.0 },
        );
        let full_width = left + gutter + step.x * columns as f32 + pad;
        let title = title.map(|title| Title::new(title, text_size, full_width));
        let first = Pixel::new(
            left + gutter,
            title.as_ref().map_or(0.0, Title::height).ceil() + strip + gutter,
        );
        let full_height =
            first.y + step.y * (rows - 1) as f32 + height + gutter + pad.max(footer as f32);
        let size = Size::checked(full_width.into(), full_height.into(), "the whole sheet")
            .map_err(|error| {
                error.hint("list fewer values, or make the cells smaller with --size")
            })?;

        let mut layout = Self { size, cells: Vec::new(), marks: Vec::new(), footer };
        layout
            .marks
            .extend(title.iter().flat_map(|title| title.marks(Pixel::X * full_width / 2.0)));
        for index in 0..count {
            let (row, column) = (index / columns, index % columns);
            let corner = first + step * Pixel::new(column as f32, row as f32);
            let rect = Rect::at(corner.x as u32, corner.y as u32, cell);
            layout.cells.push(rect);
            layout.marks.extend(border(rect, gutter));
            if let Some(heading) = above.get(index) {
                layout.marks.push(top_lettering.write(
                    heading,
                    corner + Pixel::new(width, -strip) / 2.0,
                    Anchor::Middle,
                ));
            }
            if let Some(heading) = beside.get(row).filter(|_| column == 0) {
                layout.marks.push(side_lettering.write(
                    heading,
                    Pixel::new(left - pad, corner.y + height / 2.0),
                    Anchor::End,
                ));
            }
        }
        Ok(layout)
    }
}
