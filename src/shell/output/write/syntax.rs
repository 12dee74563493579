//! Where each kind of file has room, just before its closing bytes, for text that its readers pass over.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use zlib_rs::crc32::crc32;

use crate::shell::carried_recipe::GIF_BLOCK_BYTES;

#[derive(Debug, Clone, Copy)]
pub enum Syntax {
    Png,
    Gif,
    Svg,
    /// An indented object whose last value is an object too.
    Json,
    Toml,
}

impl Syntax {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" | "apng" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "svg" => Some(Self::Svg),
            "json" => Some(Self::Json),
            "toml" => Some(Self::Toml),
            _ => None,
        }
    }

    /// The bytes that every such file of ours ends with.
    pub fn ending(self) -> &'static [u8] {
        match self {
            Self::Png => b"\0\0\0\0IEND\xae\x42\x60\x82",
            Self::Gif => b";",
            Self::Svg => b"</svg>\n",
            Self::Json => b"\n  }\n}\n",
            Self::Toml => b"",
        }
    }

    pub fn holding_seal(self, text: &str) -> Vec<u8> {
        match self {
            // The case of the name's letters marks the chunk as private, and tells editors to drop it.
            Self::Png => png_chunk(b"seAL", text),
            Self::Gif => gif_comment(text),
            Self::Svg => format!("<!-- {text} -->\n").into_bytes(),
            Self::Json => format!(",\n    \"seal\": \"{text}\"").into_bytes(),
            Self::Toml => format!("\n# {text}\n").into_bytes(),
        }
    }

    fn holding_recipe(self, text: &str) -> Vec<u8> {
        match self {
            Self::Png => png_chunk(b"tEXt", &format!("Recipe\0{text}")),
            Self::Gif => {
                let padding = text.len().next_multiple_of(GIF_BLOCK_BYTES.into()) - text.len();
                gif_comment(&format!("{text}{}", " ".repeat(padding)))
            }
            Self::Svg => format!("<metadata>{text}</metadata>\n").into_bytes(),
            Self::Json | Self::Toml => Vec::new(),
        }
    }
}

/// Adds a recipe, in its carried form, to a picture that is complete.
pub fn add_recipe(mut file: impl Write + Seek, syntax: Syntax, recipe: &str) -> io::Result<()> {
    file.seek(SeekFrom::End(-(syntax.ending().len() as i64)))?;
    file.write_all(&[&syntax.holding_recipe(recipe), syntax.ending()].concat())
}

fn png_chunk(name: &[u8; 4], text: &str) -> Vec<u8> {
    let named = [name, text.as_bytes()].concat();
    [&(text.len() as u32).to_be_bytes(), &named[..], &crc32(0, &named).to_be_bytes()].concat()
}

fn gif_comment(text: &str) -> Vec<u8> {
    const EXTENSION: u8 = 0x21;
    const COMMENT: u8 = 0xfe;
    let mut bytes = vec![EXTENSION, COMMENT];
    for block in text.as_bytes().chunks(GIF_BLOCK_BYTES.into()) {
        bytes.push(block.len() as u8);
        bytes.extend(block);
    }
    bytes.push(0);
    bytes
}
