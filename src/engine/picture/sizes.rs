//! How large a figure's text and lines are.

use super::text::lettering::{Lettering, whole};
use crate::engine::drawing::font::Font;
use crate::engine::drawing::{Ink, Pen, Pixel};
use crate::engine::scene::{FigureSettings, Scene};

// These are in pixels, before `output.scale`.
/// The cell that the sizes below are for.
const USUAL_CELL: Pixel = Pixel::new(480.0, 360.0);
const USUAL_TEXT: f32 = 13.0;
const SMALLEST_TEXT: f32 = 11.0;
/// On a page, text follows the page's width and not the cell's, up to a point.
const TEXT_PER_PAGE: f32 = 1.0 / 58.0;
const LARGEST_PAGE_TEXT: f32 = 14.0;
const SMALLEST_UNIT: f32 = 7.0;
/// The least share of their width that lines keep in a small cell.
const THINNEST: f32 = 0.5;
/// Text that matters less has this much ink.
pub const DIM_INK: f64 = 0.62;
/// A diagram's outlines have this share of the line width, in a cell of any size.
const DIAGRAM_LINE: f32 = 0.8;

/// A cell's size over the usual one's.
fn roominess(figure: &FigureSettings, cell: Pixel) -> f32 {
    (cell / USUAL_CELL).min_element() / figure.canvas.scale as f32
}

/// Returns the size of text and symbols in a cell. It grows more slowly than the cell, and shrinks
/// with it.
fn detail_size(figure: &FigureSettings, cell: Pixel) -> f32 {
    let roominess = roominess(figure, cell);
    USUAL_TEXT * roominess.min(libm::powf(roominess, 0.7))
}

#[derive(Debug, Clone)]
pub struct Typography {
    font: Font,
    /// Ordinary text is this many pixels to the em.
    pub size: f32,
    smallest: f32,
    scale: f32,
}

impl Typography {
    pub fn new(figure: &FigureSettings, cell: Pixel) -> Self {
        let scale = figure.canvas.scale as f32;
        let multiple = figure.style.text_size as f32;
        let (size, smallest) = match figure.page_width() {
            Some(width) => ((TEXT_PER_PAGE * width / scale).min(LARGEST_PAGE_TEXT), SMALLEST_TEXT),
            None => (detail_size(figure, cell), SMALLEST_TEXT * multiple.min(1.0)),
        };
        let size = (size.max(SMALLEST_TEXT) * multiple).max(smallest);
        Self { font: figure.font.clone(), size: size * scale, smallest: smallest * scale, scale }
    }

    /// The size of its text over what that is in a column 720 pixels wide.
    pub fn magnification(&self) -> f32 {
        self.size / (720.0 * TEXT_PER_PAGE)
    }

    pub fn enlarged(&self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self.clone() }
    }

    fn lettering(&self, relative_size: f32, ink: f64) -> Lettering {
        let size = (self.size * relative_size).max(self.smallest);
        Lettering {
            font: self.font.clone(),
            size,
            ink: Ink::of(ink),
            tint: None,
            scale: self.scale,
        }
    }

    pub fn title(&self) -> Lettering {
        self.lettering(1.25, 1.0)
    }

    pub fn heading(&self) -> Lettering {
        self.lettering(1.08, 1.0)
    }

    pub fn bright(&self) -> Lettering {
        self.lettering(1.0, 1.0)
    }

    pub fn dim(&self) -> Lettering {
        self.lettering(1.0, DIM_INK)
    }

    pub fn small(&self) -> Lettering {
        self.lettering(0.85, DIM_INK)
    }

    /// This is the lettering of numbers that stand on the glass.
    pub fn numerals(&self) -> Lettering {
        self.lettering(0.85, 1.0)
    }

    /// Returns `count` ems in pixels that are whole both before `output.scale` and after it.
    pub fn ems(&self, count: f32) -> f32 {
        whole(count * self.size, self.scale)
    }

    /// What is kept free around text.
    pub fn margin(&self) -> f32 {
        self.ems(0.5)
    }

    /// Returns the room between two things on one line.
    pub fn gap(&self) -> f32 {
        1.3 * self.size
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Pens {
    /// A crack's width in pixels.
    pub width: f64,
    /// The pixels that dashes, rings and symbols are measured in.
    pub unit: f32,
}

impl Pens {
    /// A lone picture of a given size has just the line width that was asked for.
    pub fn new(scene: &Scene, cell: Pixel, is_sheet: bool) -> Self {
        let thins = is_sheet || scene.figure.page_width().is_some();
        let share =
            if thins { roominess(&scene.figure, cell).sqrt().clamp(THINNEST, 1.0) } else { 1.0 };
        // Real cracks grow finer with their glass anyway.
        let share = if scene.is_plain() { share } else { share.sqrt().sqrt() };
        let share = if scene.is_diagram() && thins { DIAGRAM_LINE } else { share };
        Self {
            width: scene.cell.style.line_width * scene.figure.canvas.scale * f64::from(share),
            unit: detail_size(&scene.figure, cell).max(SMALLEST_UNIT)
                * scene.figure.canvas.scale as f32,
        }
    }

    /// `weight` is relative to a crack's width, and `ink` is from 0 to 1.
    pub fn pen(self, weight: f64, ink: f64) -> Pen {
        Pen { width: (weight * self.width) as f32, ink: Ink::of(ink) }
    }
}
