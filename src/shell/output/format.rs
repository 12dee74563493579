//! The formats, and what each can hold.

use crate::engine::error::{Error, Result};
use crate::engine::words::spelling::{nearest, offer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// A folder of numbered PNGs.
    Frames,
    Png,
    Apng,
    Gif,
    Jpeg,
    Svg,
    Pdf,
    Mp4,
    Webm,
    Mov,
    /// A PNG of all the frames, with a JSON file beside it.
    Atlas,
    Glb,
    Html,
    Jsonl,
}

const EXTENSIONS: [(&str, Format); 13] = [
    ("png", Format::Png),
    ("apng", Format::Apng),
    ("gif", Format::Gif),
    ("jpg", Format::Jpeg),
    ("jpeg", Format::Jpeg),
    ("svg", Format::Svg),
    ("pdf", Format::Pdf),
    ("mp4", Format::Mp4),
    ("webm", Format::Webm),
    ("mov", Format::Mov),
    ("glb", Format::Glb),
    ("html", Format::Html),
    ("jsonl", Format::Jsonl),
];

impl Format {
    /// A browser plays a GIF frame of under two hundredths of a second as ten.
    pub const FASTEST_GIF: f64 = 50.0;
    /// And likewise an animated PNG's frame of under 11 ms.
    pub const FASTEST_APNG: f64 = 90.0;

    pub fn from_extension(extension: &str) -> Result<Self> {
        let found = EXTENSIONS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(extension.trim_start_matches('.')));
        found.map(|(_, format)| *format).ok_or_else(|| {
            let known = EXTENSIONS.map(|(known, _)| known);
            // One other letter makes another real format, as in .webp and .webm, and is no slip.
            let is_slip = |near: &&str| strsim::hamming(near, &extension.to_lowercase()) != Ok(1);
            Error::input(format!("unknown format `{extension}`"))
                .hint(offer(nearest(extension, &known).filter(is_slip), &known))
        })
    }

    /// The warning for an animation that is too fast for it.
    pub fn thinning(self, fps: f64) -> Option<String> {
        let (name, fastest) = match self {
            Self::Gif => ("a GIF", Self::FASTEST_GIF),
            Self::Apng => ("an animated PNG", Self::FASTEST_APNG),
            _ => return None,
        };
        let others = if fps > Self::FASTEST_APNG { "a folder" } else { ".png" };
        (fps > fastest).then(|| {
            format!("{name} plays at most {fastest} frames a second, so frames are dropped; {others} and .mp4 keep them all")
        })
    }

    /// Empty for a folder.
    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|(_, format)| *format == self).map_or("", |(extension, _)| extension)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Svg | Self::Html | Self::Jsonl)
    }

    /// Whether it holds what the camera sees, and not the glass itself.
    pub fn is_picture(self) -> bool {
        !matches!(self, Self::Glb | Self::Html | Self::Jsonl)
    }

    pub fn is_raster(self) -> bool {
        self.is_picture() && !self.is_vector()
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Svg | Self::Pdf)
    }

    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm | Self::Mov)
    }

    /// Whether a pace means anything to it, even when it holds one moment.
    pub fn can_play(self) -> bool {
        !matches!(self, Self::Png | Self::Jpeg | Self::Svg | Self::Pdf | Self::Glb)
    }

    pub fn needs_poster(self, is_full_colour: bool) -> bool {
        self == Self::Apng || (self == Self::Gif && is_full_colour)
    }

    /// The format to write a still or an animation in, since `.png` names both.
    pub fn holding(self, is_still: bool, is_transparent: bool) -> Result<Self> {
        let refuse = |what: &str, way_out: &str| {
            Err(Error::input(format!("a .{} cannot hold {what}", self.extension())).hint(way_out))
        };
        match self {
            Self::Png if !is_still => Ok(Self::Apng),
            Self::Jpeg | Self::Svg | Self::Pdf if !is_still => {
                refuse("an animation", "pick one moment with --at, or write .png, .gif or .mp4")
            }
            Self::Mp4 | Self::Webm | Self::Mov if is_still => {
                refuse("a still", "leave out --at, or write .png or .svg")
            }
            Self::Gif if is_transparent => refuse(
                "the transparent theme: its alpha is one bit",
                "write an animated PNG (APNG): .png or .apng",
            ),
            Self::Jpeg if is_transparent => {
                refuse("the transparent theme", "write .png, .svg or .pdf")
            }
            Self::Mp4 if is_transparent => {
                refuse("the transparent theme", "write .mov, .webm, or an animated PNG (APNG)")
            }
            _ => Ok(self),
        }
    }
}
