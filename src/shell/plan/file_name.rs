//! File names that values go into, made so that Linux, macOS and Windows all take them.

use std::ffi::OsString;

use zlib_rs::crc32::crc32;

/// Most disks take no longer name.
pub const MOST_NAME_BYTES: usize = 255;
/// Windows takes none of these in a name.
const FORBIDDEN: [char; 9] = ['<', '>', ':', '"', '|', '?', '*', '/', '\\'];

/// A stretch of one name.
pub enum Piece {
    /// The user has typed this in the path, so it stays as it is.
    Typed(OsString),
    /// This has been put in for a pair of braces.
    Value(String),
}

impl Piece {
    fn len(&self) -> usize {
        match self {
            Self::Typed(text) => text.len(),
            Self::Value(text) => text.len(),
        }
    }
}

/// Joins the pieces. No value can add a folder, climb out of one, or make a name that a disk
/// refuses.
pub fn portable(mut pieces: Vec<Piece>) -> OsString {
    let mut has_values = false;
    for piece in &mut pieces {
        if let Piece::Value(value) = piece {
            let is_dots = value.chars().all(|c| c == '.');
            *value =
                value.replace(|c: char| FORBIDDEN.contains(&c) || c.is_control() || is_dots, "_");
            has_values = true;
        }
    }
    // Windows drops a dot or a space at the end of a name.
    if let Some(Piece::Value(last)) = pieces.iter_mut().rfind(|piece| piece.len() > 0)
        && let Some(rest) = last.strip_suffix(['.', ' '])
    {
        *last = format!("{rest}_");
    }
    if has_values && is_a_device(&joined(&pieces).to_string_lossy()) {
        pieces.insert(0, Piece::Typed("_".into()));
    }
    shorten_values(&mut pieces);
    joined(&pieces)
}

fn joined(pieces: &[Piece]) -> OsString {
    let mut name = OsString::new();
    for piece in pieces {
        match piece {
            Piece::Typed(text) => name.push(text),
            Piece::Value(text) => name.push(text),
        }
    }
    name
}

/// Windows keeps these names for devices, whatever extension follows.
fn is_a_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    match stem.strip_prefix("COM").or(stem.strip_prefix("LPT")) {
        Some(number) => number.chars().count() == 1 && "0123456789¹²³".contains(number),
        None => ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str()),
    }
}

/// Cuts the longest values to an equal length until the name fits. Each that is cut ends in a
/// checksum of the whole, so that two which start alike still name two files.
fn shorten_values(pieces: &mut [Piece]) {
    /// A checksum is a tilde and eight digits.
    const CHECKSUM_BYTES: usize = 9;
    let length_with = |longest: usize| -> usize {
        let length = |piece: &Piece| match piece {
            Piece::Typed(_) => piece.len(),
            Piece::Value(_) => piece.len().min(longest),
        };
        pieces.iter().map(length).sum()
    };
    let mut lengths = (CHECKSUM_BYTES..=MOST_NAME_BYTES).rev();
    let Some(longest) = lengths.find(|&longest| length_with(longest) <= MOST_NAME_BYTES) else {
        return;
    };
    for piece in pieces {
        if let Piece::Value(value) = piece
            && value.len() > longest
        {
            let start = &value[..value.floor_char_boundary(longest - CHECKSUM_BYTES)];
            *value = format!("{start}~{:08x}", crc32(0, value.as_bytes()));
        }
    }
}
