//! Text files as people save them.
//!
//! The guessing here stays only because scene format 1 accepted such files. Add no more.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops any byte order mark, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = unmarked_encoding(bytes).decode(bytes);
    // A file that has been through two editors can carry two marks, and DOS tools end one with ^Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// A byte order mark overrides this guess.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// With a space for each control character, which no font can draw and no XML can hold.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
