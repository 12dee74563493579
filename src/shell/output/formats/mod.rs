//! A file for each format, and the list of them.

mod apng;
mod atlas;
mod ffmpeg;
mod folder;
mod gif;
mod glb;
mod html;
mod jpeg;
mod jsonl;
mod pdf;
mod png;
mod svg;
mod toml;
mod video;

pub use self::gif::GIF;
pub use self::png::PNG;
pub use atlas::ATLAS;
pub use folder::FOLDER;
pub use html::HTML;
pub use svg::SVG;

use super::format::Format;
use crate::engine::error::{Error, Result};
use crate::engine::words::spelling::{nearest, offer};

/// The formats that an extension picks, in the order in which help and messages name them.
static BY_EXTENSION: &[&Format] = &[
    &PNG,
    &apng::APNG,
    &GIF,
    &jpeg::JPEG,
    &SVG,
    &pdf::PDF,
    &video::MP4,
    &video::WEBM,
    &video::MOV,
    &glb::GLB,
    &html::HTML,
    &jsonl::JSONL,
    &toml::TOML,
];

pub fn from_extension(extension: &str) -> Result<&'static Format> {
    let lower_case = extension.to_lowercase();
    let mut known = Vec::new();
    for format in BY_EXTENSION {
        if format.extensions.contains(&lower_case.trim_start_matches('.')) {
            return Ok(format);
        }
        known.extend(format.extensions);
    }
    // One other letter makes another real format, as in .webp and .webm, and is no slip.
    let is_slip = |near: &&str| strsim::hamming(near, &lower_case) != Ok(1);
    Err(Error::input(format!("unknown format `{extension}`"))
        .hint(offer(nearest(extension, &known).filter(is_slip), &known)))
}

/// The extension of each format that `is_wanted`, after `prefix`, as a list for a sentence.
pub fn extensions_in_words(prefix: &str, is_wanted: fn(&Format) -> bool) -> String {
    let wanted = BY_EXTENSION.iter().filter(|format| is_wanted(format));
    let mut names = Vec::from_iter(wanted.map(|format| format!("{prefix}{}", format.extension())));
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

/// The warning for an animation that is too fast for `format`.
pub fn speed_warning(format: &Format, fps: f64) -> Option<String> {
    let limit = format.speed_limit.as_ref()?;
    if format.can_keep_up(fps) {
        return None;
    }
    let faster = if apng::APNG.can_keep_up(fps) { ".png" } else { "a folder" };
    Some(format!(
        "{} plays at most {} frames a second, so frames are dropped; {faster} and .mp4 keep them all",
        limit.name, limit.fps
    ))
}
