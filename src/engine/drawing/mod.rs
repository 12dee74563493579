//! What a picture is made of, before it is pixels or vectors.

pub mod colour;
pub mod font;
pub mod font_file;
pub mod lanes;
mod latest;
mod mark;
mod rect;
pub mod texture;
mod words_shown;

pub use latest::Latest;
pub use mark::{Anchor, Bundle, Ink, Mark, Opacity, Patch, Pen, Points, Shade, Text};
pub use rect::{Pixel, Rect, bounds};
pub use words_shown::{Legibility, Passage, WordsShown};

use crate::engine::units::Size;
use colour::Ramp;

#[derive(Debug, Clone)]
pub struct Drawing {
    pub size: Size,
    pub ramp: Ramp,
    /// Whether it has more colours than its ramp's. All frames of a sequence agree on this.
    pub is_full_colour: bool,
    /// Whether its lines may lie over a picture, and not only over the ground.
    pub has_pictures: bool,
    pub sections: Vec<Section>,
    /// Each is a warning about something that the author asked for and the drawing does not show.
    pub omissions: Vec<String>,
    /// The indices of the notes that it shows.
    pub notes_shown: Vec<usize>,
}

impl Drawing {
    /// Returns the notes and passages that the drawing shows. The words on the glass are not among
    /// them.
    pub fn words_shown(&self) -> WordsShown {
        let mut shown = WordsShown::default();
        let groups = self.sections.iter().flat_map(|section| &section.groups);
        shown
            .passages
            .extend(groups.flat_map(|group| &group.marks).filter_map(Mark::passage).cloned());
        shown.notes.extend(&self.notes_shown);
        shown
    }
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

impl Group {
    /// Returns its marks, with those of each bundle in that bundle's place.
    pub fn each_mark(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().flat_map(Mark::parts)
    }
}
