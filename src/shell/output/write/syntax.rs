//! Where each kind of file has room, near its end, for text that its readers pass over.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use zlib_rs::crc32::crc32;

use crate::shell::carried_recipe::IN_A_PAGE;
use crate::shell::output::markup::escaped_exactly;

/// A `.glb` and a `.webm` state their own length at their start, so each keeps this many bytes at
/// its end for a seal.
pub const KEPT_BYTES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Png,
    Gif,
    Jpeg,
    Svg,
    Pdf,
    /// An `.mp4` or a `.mov`, which are both a row of boxes.
    Mp4,
    Webm,
    Glb,
    Html,
    /// An indented object whose last value is an object too.
    Json,
    /// An object on each line.
    JsonLines,
    Toml,
}

impl Syntax {
    pub fn of(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_ascii_lowercase().to_str()?)
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "png" | "apng" => Self::Png,
            "gif" => Self::Gif,
            "jpg" => Self::Jpeg,
            "svg" => Self::Svg,
            "pdf" => Self::Pdf,
            "mp4" | "mov" => Self::Mp4,
            "webm" => Self::Webm,
            "glb" => Self::Glb,
            "html" => Self::Html,
            "json" => Self::Json,
            "jsonl" => Self::JsonLines,
            "toml" => Self::Toml,
            _ => return None,
        })
    }

    /// Whether git may change its line endings.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Svg | Self::Html | Self::Json | Self::JsonLines | Self::Toml)
    }

    /// The closing bytes that added text must stay in front of, in a file whose last bytes are
    /// `last`.
    pub fn ending(self, last: &[u8]) -> &[u8] {
        match self {
            Self::Png => b"\0\0\0\0IEND\xae\x42\x60\x82",
            Self::Gif => b";",
            Self::Jpeg => b"\xff\xd9",
            Self::Svg => b"</svg>\n",
            // Readers count back from a PDF's end to the line that says where its table is.
            Self::Pdf => {
                let start = last.array_windows().rposition(|word| word == b"startxref");
                &last[start.unwrap_or(last.len())..]
            }
            Self::Json => b"\n  }\n}\n",
            Self::JsonLines => b"}\n",
            Self::Html => b"</html>\n",
            Self::Mp4 | Self::Webm | Self::Glb | Self::Toml => b"",
        }
    }

    /// How many bytes a file has kept for its seal to take the place of.
    pub fn kept_for_seal(self) -> usize {
        if matches!(self, Self::Glb | Self::Webm) { KEPT_BYTES } else { 0 }
    }

    /// Wraps a seal's `text` so that readers of this kind of file pass over it. The text must be
    /// short, and plain ASCII.
    pub fn holding_seal(self, text: &str) -> Vec<u8> {
        const JPEG_COMMENT: [u8; 2] = [0xff, 0xfe];
        const WEBM_VOID: u8 = 0xec;
        /// This bit says that a length in a WebM takes one byte.
        const WEBM_SHORT_LENGTH: u8 = 0x80;
        let bytes = text.as_bytes();
        match self {
            // The case of the name's letters marks the chunk as private, and tells editors to drop
            // it.
            Self::Png => png_chunk(b"seAL", text),
            Self::Gif => gif_comment(text),
            Self::Jpeg => [&JPEG_COMMENT, &(text.len() as u16 + 2).to_be_bytes(), bytes].concat(),
            Self::Svg => svg_metadata(text),
            Self::Pdf => format!("% {text}\n").into(),
            Self::Mp4 => [&(text.len() as u32 + 8).to_be_bytes(), b"free", bytes].concat(),
            Self::Webm => {
                let length = KEPT_BYTES - 2;
                let padded = format!("{text:length$}");
                [&[WEBM_VOID, WEBM_SHORT_LENGTH | length as u8], padded.as_bytes()].concat()
            }
            Self::Glb => format!("{text:KEPT_BYTES$}").into(),
            Self::Html => format!("<!-- {text} -->\n").into(),
            Self::Json => format!(",\n    \"seal\": \"{text}\"").into(),
            Self::JsonLines => format!(",\"seal\":\"{text}\"").into(),
            Self::Toml => format!("\n# {text}\n").into(),
        }
    }

    pub fn has_room_for_recipe(self) -> bool {
        self.holding_recipe("").is_some()
    }

    /// Returns `None` where a file has no place for a recipe.
    fn holding_recipe(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Png => Some(png_chunk(b"tEXt", &format!("Recipe\0{text}"))),
            Self::Gif => Some(gif_comment(text)),
            Self::Svg => Some(svg_metadata(text)),
            Self::Html => Some(format!("{IN_A_PAGE}{}</template>\n", escaped_exactly(text)).into()),
            _ => None,
        }
    }
}

/// Adds a recipe, in its carried form, to a picture that is complete.
pub fn add_recipe(mut file: impl Write + Seek, syntax: Syntax, recipe: &str) -> io::Result<()> {
    let Some(holder) = syntax.holding_recipe(recipe) else { return Ok(()) };
    let ending = syntax.ending(&[]);
    file.seek(SeekFrom::End(-(ending.len() as i64)))?;
    file.write_all(&[&holder, ending].concat())
}

/// Wraps text in a `<metadata>` element. An XML comment would not do, since MDX refuses those.
fn svg_metadata(text: &str) -> Vec<u8> {
    format!("<metadata>{}</metadata>\n", escaped_exactly(text)).into()
}

fn png_chunk(name: &[u8; 4], text: &str) -> Vec<u8> {
    let named = [name, text.as_bytes()].concat();
    [&(text.len() as u32).to_be_bytes(), &named[..], &crc32(0, &named).to_be_bytes()].concat()
}

fn gif_comment(text: &str) -> Vec<u8> {
    const EXTENSION: u8 = 0x21;
    const COMMENT: u8 = 0xfe;
    let mut bytes = vec![EXTENSION, COMMENT];
    for block in text.as_bytes().chunks(u8::MAX.into()) {
        bytes.push(block.len() as u8);
        bytes.extend(block);
    }
    bytes.push(0);
    bytes
}
