//! A file for each format, and writes that appear whole or not at all.

mod apng;
mod change;
mod deflate;
mod folder;
mod format;
mod gif;
mod jsonl;
mod palette;
mod png;
mod staged;
mod svg;
mod video;

use std::fmt;
use std::path::PathBuf;

pub use format::Format;
pub use staged::{save, save_new};
pub use video::check_ffmpeg;

use crate::colour::Ramp;
use crate::drawing::Drawing;
use crate::error::{Error, Result};
use crate::raster::Frame;
use crate::units::Size;

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Path(PathBuf),
    StandardOutput,
}

impl Target {
    fn error(&self, cause: impl Into<std::io::Error>) -> Error {
        match self {
            Self::Path(path) => Error::writing(path, cause.into()),
            Self::StandardOutput => Error::printing(cause.into()),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::StandardOutput => f.write_str("standard output"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Destination {
    pub target: Target,
    pub format: Format,
}

/// What is known of a sequence before its first frame.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub size: Size,
    pub ramp: Ramp,
    pub has_images: bool,
    /// In the whole sequence, even when only some are written.
    pub frames: usize,
    pub is_partial: bool,
    pub fps: f64,
    pub repeats: bool,
    /// The one frame that stands for the rest, where a format asks for it.
    pub poster: Option<Frame>,
}

/// One frame, in each form that some output needs.
#[derive(Debug, Default)]
pub struct Page {
    pub index: usize,
    pub pixels: Option<Frame>,
    pub drawing: Option<Drawing>,
    pub json: Option<String>,
}

/// Nothing reaches the target of a sink that is dropped unfinished.
pub trait Sink: Send {
    /// Pages come in order.
    fn write(&mut self, pages: &[Page]) -> Result<()>;
    /// Returns the bytes written.
    fn finish(self: Box<Self>) -> Result<u64>;
}

pub fn open(
    Destination { target, format }: &Destination,
    sequence: &Sequence,
) -> Result<Box<dyn Sink>> {
    Ok(match format {
        Format::Frames => Box::new(folder::Folder::create(target, sequence)?),
        Format::Png => Box::new(png::Still::create(target)?),
        Format::Apng => Box::new(apng::Apng::create(target, sequence)?),
        Format::Gif => Box::new(gif::Gif::create(target, sequence)?),
        Format::Svg => Box::new(svg::Svg::create(target)?),
        Format::Mp4 | Format::Webm => Box::new(video::Video::create(target, *format, sequence)?),
        Format::Jsonl => Box::new(jsonl::Jsonl::create(target)?),
    })
}

/// The pages that have pixels, with their places in the sequence.
fn frames(pages: &[Page]) -> Vec<(usize, &Frame)> {
    pages.iter().filter_map(|page| Some((page.index, page.pixels.as_ref()?))).collect()
}

/// A still PNG file's bytes.
pub fn encode_png(frame: &Frame) -> Result<Vec<u8>> {
    let bytes = png::Encoder::default()
        .encode(&[frame])
        .map_err(|cause| Error::failure(format!("cannot encode a PNG: {cause}")))?;
    Ok(bytes.concat())
}
