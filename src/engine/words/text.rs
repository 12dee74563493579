//! Text files as people save them.

pub struct Decoded {
    /// Every line ends with `\n`, and each bad byte has become a replacement character.
    pub text: String,
    pub has_bad_bytes: bool,
}

/// Reads UTF-8, or whichever encoding a byte order mark names.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    // A file that has been through two editors can carry two marks, and DOS tools end one with ^Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Decoded { text, has_bad_bytes }
}

/// With a space for each control character, which no font can draw and no XML can hold.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
