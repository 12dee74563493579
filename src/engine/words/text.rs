//! Text as people save it, and numbers as a sentence has them.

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

/// Puts a space for each control character, which no font can draw and no XML can hold.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Writes a count with its noun, as in "1 pane" and "2 panes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes a number with commas, as in "200,000".
pub fn grouped(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
