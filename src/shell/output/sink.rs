//! What every format is given, and what it must do with it.

use std::sync::Arc;

use glam::DVec2;

use super::recipe::Recipe;
use crate::engine::drawing::colour::{Ramp, Rgb};
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Drawing, WordsShown};
use crate::engine::error::Result;
use crate::engine::raster::Frame;
use crate::engine::scene::Scene;
use crate::engine::solid::Baked;
use crate::engine::units::{Seconds, Size};

/// What is known of a sequence before its first frame.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub size: Size,
    pub ramp: Ramp,
    pub is_full_colour: bool,
    /// The colours that lines and fills may have, beside the ramp's.
    pub tints: Vec<Rgb>,
    /// Every picture on the glass or behind it, once.
    pub pictures: Vec<Arc<Texture>>,
    pub has_live_text: bool,
    /// Whether a GIF must keep every tone of ink.
    pub needs_every_tone: bool,
    /// The whole break, where a format asks for that in place of frames.
    pub baked: Option<Arc<Baked>>,
    pub page: Option<Arc<PageContent>>,
    pub recipe: Option<Arc<Recipe>>,
    /// The whole sequence has this many frames, even when only some are written.
    pub frames: usize,
    pub is_partial: bool,
    pub fps: f64,
    pub repeats: bool,
    /// The one frame that stands for the rest, where a format asks for it.
    pub poster: Option<Frame>,
}

/// What an interactive page holds.
#[derive(Debug)]
pub struct PageContent {
    pub scene: Scene,
    /// This is the PNG file that shows with scripts off.
    pub still: Vec<u8>,
    /// This says in words what the still shows.
    pub description: String,
    /// The width and height of the room for the backdrop, in the scene's own picture.
    pub backdrop_shape: DVec2,
    pub words_shown: WordsShown,
    /// The page opens paused at this time, if there is one.
    pub paused_at: Option<Seconds>,
}

/// One frame, in each form that some output needs.
#[derive(Debug, Default, Clone)]
pub struct FrameData {
    pub index: usize,
    pub pixels: Option<Frame>,
    /// A large sheet comes in parts, each with some of its cells.
    pub drawing: Option<Arc<Drawing>>,
    pub json: Option<String>,
}

/// Nothing reaches the target of a sink that is dropped unfinished.
pub trait Sink: Send {
    /// Frames come in order.
    fn write(&mut self, batch: &[FrameData]) -> Result<()>;
    /// Returns the bytes written. `recipe` is in its carried form, for the formats that have room
    /// for it.
    fn finish(self: Box<Self>, recipe: Option<&str>) -> Result<u64>;
}

/// Returns the frames of `batch` that have pixels, with their places in the sequence.
pub fn frames(batch: &[FrameData]) -> Vec<(usize, &Frame)> {
    batch.iter().filter_map(|frame| Some((frame.index, frame.pixels.as_ref()?))).collect()
}
