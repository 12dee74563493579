//! What a picture is made of, before it is pixels or vectors.

pub mod colour;
pub mod font;
pub mod font_file;
pub mod lanes;
mod mark;
mod rect;
pub mod texture;

pub use mark::{Anchor, Ink, Mark, Opacity, Patch, Pen, Points, Shade, Text};
pub use rect::{Pixel, Rect, bounds};

use crate::engine::units::Size;
use colour::Ramp;

#[derive(Debug, Clone)]
pub struct Drawing {
    pub size: Size,
    pub ramp: Ramp,
    /// Whether it has more colours than its ramp's. The same for every frame of a sequence.
    pub is_full_colour: bool,
    pub sections: Vec<Section>,
    /// What the author asked for and it does not show, each as a warning.
    pub omissions: Vec<String>,
    /// The indices of the notes that it shows.
    pub notes_shown: Vec<usize>,
}

/// A cell, or what stands around the cells.
#[derive(Debug, Clone)]
pub struct Section {
    pub name: String,
    /// Nothing is drawn outside it.
    pub bounds: Rect,
    pub groups: Vec<Group>,
}

/// Marks in the order that they are laid down. A layer that others pass through has several groups.
#[derive(Debug, Clone)]
pub struct Group {
    pub layer: &'static str,
    pub marks: Vec<Mark>,
}
