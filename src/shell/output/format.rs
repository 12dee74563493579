//! What a format says about itself. The rest of the program knows formats only through this.

use super::sink::{Sequence, Sink};
use super::write::syntax::Syntax;
use super::write::target::Target;
use crate::engine::error::{Error, Result};
use crate::engine::units::Size;

/// Each file in `formats/` declares one, starting from [`Format::new`].
pub struct Format {
    /// A default path gets the first of these extensions. A folder has none.
    pub extensions: &'static [&'static str],
    pub open: Open,
    pub content: Content,
    pub holds: Holds,
    pub files: Files,
    /// Text may be printed to a terminal.
    pub is_text: bool,
    /// Whether `--frames` can write a part of it.
    pub can_be_partial: bool,
    /// A format that cannot hold the transparent theme refuses it in these words.
    pub opaque: Option<Refusal>,
    pub speed_limit: Option<SpeedLimit>,
    pub poster: Poster,
    /// The bytes that writing it takes beside the frames, as measured on large outputs.
    pub memory: fn(&Load) -> usize,
    /// What the user can do when that is too much.
    pub memory_hint: &'static str,
    /// Fails if a program that it needs is missing. This is asked before any work is done, and
    /// is told whether the picture is transparent.
    pub check_tools: fn(bool) -> Result<()>,
    /// Given the size and the count of frames, this refuses what passes a limit of the format's
    /// own.
    pub check_size: fn(Size, usize) -> Result<()>,
}

pub type Open = fn(&Target, &Sequence) -> Result<Box<dyn Sink>>;

/// What a format is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// It takes each frame's pixels.
    Pixels,
    /// It takes the marks that a frame is drawn with.
    Drawing,
    /// It takes the simulation's state at each frame, as JSON.
    State,
    /// It takes the shards as meshes with keyframes.
    Solid,
    /// It takes the scene, which the reader's browser simulates.
    Page,
    /// It takes the scene that makes the figure again.
    Recipe,
}

impl Content {
    pub fn needs_frames(self) -> bool {
        matches!(self, Self::Pixels | Self::Drawing | Self::State)
    }

    /// Whether it is what the camera sees, and not the glass itself.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Pixels | Self::Drawing)
    }

    /// Whether it can stand for several cells, or only for one break.
    pub fn suits_a_sheet(self) -> bool {
        self.is_picture() || self == Self::Recipe
    }
}

#[derive(Clone, Copy)]
pub enum Holds {
    Still,
    /// An animation with the same extension is written in the other format.
    StillOr(&'static Format),
    Animation,
    Either,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Files {
    One,
    /// A JSON file stands beside the one that is named.
    WithIndex,
    Folder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Image,
    Video,
    Frame,
}

/// When a format needs a poster, the one frame that stands for an animation, before its first
/// frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Poster {
    Never,
    InFullColour,
    Always,
}

/// The words for something that a format cannot hold.
pub struct Refusal {
    pub what: &'static str,
    pub hint: &'static str,
}

/// The fastest that browsers play a format. Past that, its sink drops frames.
pub struct SpeedLimit {
    pub fps: f64,
    /// The format's name in a sentence.
    pub name: &'static str,
}

/// What a format's need of memory follows from.
pub struct Load {
    /// The pixels in one frame.
    pub pixels: usize,
    /// The shards in all the cells together.
    pub shards: usize,
    pub has_pictures: bool,
    pub is_still: bool,
}

impl Load {
    /// Lines compress to next to nothing. A photograph hardly does, so each copy of it is large.
    pub fn of_png(&self) -> usize {
        const BYTES_PER_PIXEL: usize = 14;
        if self.has_pictures { BYTES_PER_PIXEL * self.pixels } else { 0 }
    }

    /// A format that takes plain RGBA holds two copies of a frame.
    pub fn of_rgba(&self) -> usize {
        2 * 4 * self.pixels
    }
}

impl Format {
    /// The usual format: one file that is made from the pixels of any number of frames.
    pub const fn new(extensions: &'static [&'static str], open: Open) -> Self {
        Self {
            extensions,
            open,
            content: Content::Pixels,
            holds: Holds::Either,
            files: Files::One,
            is_text: false,
            can_be_partial: false,
            opaque: None,
            speed_limit: None,
            poster: Poster::Never,
            memory: |_| 0,
            memory_hint: "lower --size or --scale, or use smaller pictures",
            check_tools: |_| Ok(()),
            check_size: |_, _| Ok(()),
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    /// Returns its usual extension, which is empty for a folder.
    pub fn extension(&self) -> &'static str {
        self.extensions.first().copied().unwrap_or_default()
    }

    /// How a file of it is put together, unless it is a folder or has a second file beside it.
    fn syntax(&self) -> Option<Syntax> {
        Syntax::of_extension(self.extension()).filter(|_| self.files == Files::One)
    }

    /// Whether a file of it holds the recipe that makes it again.
    pub fn carries_recipe(&self) -> bool {
        self.syntax().is_some_and(Syntax::has_room_for_recipe)
    }

    /// The element with which every browser shows it, if there is one.
    pub fn element(&self) -> Option<Element> {
        match self.syntax()? {
            Syntax::Png | Syntax::Gif | Syntax::Jpeg | Syntax::Svg => Some(Element::Image),
            // A .mov is put together as an .mp4 is, but browsers do not play its codec.
            Syntax::Mp4 | Syntax::Webm if self.extension() != "mov" => Some(Element::Video),
            Syntax::Html => Some(Element::Frame),
            _ => None,
        }
    }

    /// Whether it is meant for one moment.
    pub fn is_for_stills(&self) -> bool {
        matches!(self.holds, Holds::Still | Holds::StillOr(_))
    }

    pub fn holds_moving_pictures(&self) -> bool {
        self.content.is_picture() && !matches!(self.holds, Holds::Still)
    }

    pub fn needs_poster(&self, is_full_colour: bool) -> bool {
        self.poster == Poster::Always || (self.poster == Poster::InFullColour && is_full_colour)
    }

    /// The format in which to write such a figure, or the reason why this one cannot be.
    pub fn for_figure(
        &'static self,
        is_still: bool,
        is_transparent: bool,
    ) -> Result<&'static Self> {
        let refuse = |what: &str, hint: &str| {
            Err(Error::input(format!("a .{} cannot hold {what}", self.extension())).hint(hint))
        };
        match self.holds {
            Holds::StillOr(animated) if !is_still => {
                return animated.for_figure(is_still, is_transparent);
            }
            Holds::Still if !is_still => {
                return refuse(
                    "an animation",
                    "pick one moment with --at, or write .png, .gif or .mp4",
                );
            }
            Holds::Animation if is_still => {
                return refuse(
                    "a still",
                    "leave out --at, or give --set output.at= for a scene that has a moment of its own; or write .png or .svg",
                );
            }
            _ => {}
        }
        match &self.opaque {
            Some(Refusal { what, hint }) if is_transparent => refuse(what, hint),
            _ => Ok(self),
        }
    }

    /// Whether browsers play it at `fps` with no frame dropped.
    pub fn can_keep_up(&self, fps: f64) -> bool {
        self.speed_limit.as_ref().is_none_or(|limit| fps <= limit.fps)
    }
}
