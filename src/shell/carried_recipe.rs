//! The form in which a picture carries its recipe, which is the same in a PNG, a GIF and an SVG.
//!
//! It is plain ASCII: an opening, a checksum, the scene, and a closing character. The scene is
//! percent-encoded, so none of the user's text can end it early. Each format has its own place for
//! such text, which `output/write/syntax.rs` fills and `input/picture_recipe.rs` reads.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use zlib_rs::crc32::crc32;

use crate::engine::units::limits::SCENE_MEBIBYTES;

const OPENING: &str = "glassshatter-recipe=\"";
const CLOSING: char = '~';
const ESCAPED: &AsciiSet =
    &CONTROLS.remove(b'\n').add(b'%').add(b'&').add(b'<').add(b'>').add(CLOSING as u8);
/// In a page, the recipe is the text of the element that this opens.
pub const IN_A_PAGE: &str = "<template id=\"recipe\">";
pub const MOST_BYTES: usize = (SCENE_MEBIBYTES << 20) as usize;

pub enum Found {
    Recipe(Vec<u8>),
    Nothing,
    Damaged,
    TooLarge,
}

/// Returns a scene in its carried form, or `None` if that would be too large to be read back.
pub fn encode(scene: &str) -> Option<String> {
    let body = utf8_percent_encode(scene, ESCAPED);
    let text = format!("{OPENING}{}{body}{CLOSING}", checksum_line(scene.as_bytes()));
    (text.len() <= MOST_BYTES).then_some(text)
}

fn checksum_line(scene: &[u8]) -> String {
    format!("{:08x}\"\n", crc32(0, scene))
}

/// Looks for a recipe in the text of a picture's metadata.
pub fn decode(metadata: &str) -> Found {
    let Some((_, rest)) = metadata.split_once(OPENING) else { return Found::Nothing };
    let Some((text, _)) = rest.split_once(CLOSING) else { return Found::Damaged };
    // Git may have given an SVG the line endings of Windows.
    let text = text.replace('\r', "");
    if text.len() > MOST_BYTES {
        return Found::TooLarge;
    }
    let Some((checksum, body)) = text.split_at_checked(checksum_line(b"").len()) else {
        return Found::Damaged;
    };
    let scene = Vec::from_iter(percent_decode_str(body));
    if checksum == checksum_line(&scene) { Found::Recipe(scene) } else { Found::Damaged }
}
