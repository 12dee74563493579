//! Reading the user's font.

use std::fs;
use std::path::Path;

use super::loaded::{Cause, ContentHash, FONTS, check_room};
use crate::engine::drawing::font::Font;
use crate::engine::drawing::font_file::FontFile;
use crate::engine::units::limits::FONT_MEBIBYTES;

pub fn read(path: &Path) -> Result<Font, Cause> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > FONT_MEBIBYTES << 20 {
        return Err(format!("it is not a file, or is over {FONT_MEBIBYTES} MiB").into());
    }
    check_room(metadata.len() as usize)?;
    let bytes = fs::read(path)?;
    let contents = ContentHash::of(&bytes);
    let length = bytes.len();
    let file = match FONTS.find(contents) {
        Some(file) => file,
        None => FONTS.add(contents, FontFile::read(bytes)?, length),
    };
    Ok(Font::of(file))
}
