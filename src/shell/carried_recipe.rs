//! The form in which a picture carries its recipe, which is the same in a PNG, a GIF and an SVG.
//!
//! It is plain ASCII: an opening, a checksum, the scene, and a closing character. The scene is
//! percent-encoded, so none of the user's text can end it early or mean anything to XML. Each
//! format has a place for such text, and a reader finds it by its opening without decoding the
//! picture. So it is still found after an optimiser has moved it.

use std::io::{self, BufReader, Read};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode, utf8_percent_encode};
use zlib_rs::crc32::crc32;

use crate::engine::units::limits::SCENE_MEBIBYTES;

/// Its first letter is nowhere else in it, which keeps the search simple. The words of an SVG cannot
/// pass for it, since their quotes are escaped.
const OPENING: &str = "glassshatter-recipe=\"";
const CLOSING: u8 = b'~';
const ESCAPED: &AsciiSet =
    &CONTROLS.remove(b'\n').add(b'%').add(b'&').add(b'<').add(b'>').add(CLOSING);
const MOST_BYTES: usize = (SCENE_MEBIBYTES << 20) as usize;
/// A GIF holds text in blocks, each led by its length. All are made this long, so that the lengths
/// are never ASCII and can be passed over.
pub const GIF_BLOCK_BYTES: u8 = 255;

pub enum Found {
    Recipe(Vec<u8>),
    Nothing,
    Damaged,
    TooLarge,
}

/// Returns `None` for a scene that would be too large to be read back.
pub fn encode(scene: &str) -> Option<String> {
    let body = utf8_percent_encode(scene, ESCAPED);
    let text = format!("{OPENING}{}{body}{}", checksum_line(scene.as_bytes()), char::from(CLOSING));
    (text.len() <= MOST_BYTES).then_some(text)
}

fn checksum_line(scene: &[u8]) -> String {
    format!("{:08x}\"\n", crc32(0, scene))
}

pub fn find_in(picture: impl Read) -> io::Result<Found> {
    let mut bytes = BufReader::new(picture).bytes();
    let opening = OPENING.as_bytes();
    let mut matched = 0;
    while matched < opening.len() {
        let Some(byte) = bytes.next().transpose()? else { return Ok(Found::Nothing) };
        matched =
            if byte == opening[matched] { matched + 1 } else { usize::from(byte == opening[0]) };
    }
    let mut text = Vec::new();
    for byte in bytes.by_ref().take(2 * MOST_BYTES) {
        match byte? {
            CLOSING => return Ok(decode(&text)),
            // Git may have given an SVG the line endings of Windows.
            GIF_BLOCK_BYTES | b'\r' => {}
            byte => text.push(byte),
        }
    }
    Ok(if bytes.next().is_some() { Found::TooLarge } else { Found::Damaged })
}

fn decode(text: &[u8]) -> Found {
    if text.len() > MOST_BYTES {
        return Found::TooLarge;
    }
    let Some((checksum, body)) = text.split_at_checked(checksum_line(b"").len()) else {
        return Found::Damaged;
    };
    let scene = Vec::from_iter(percent_decode(body));
    if checksum == checksum_line(&scene).as_bytes() { Found::Recipe(scene) } else { Found::Damaged }
}
