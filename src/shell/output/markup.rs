//! Users' text inside HTML or SVG, where it must stay text.
//!
//! Such markup gets pasted into articles, and those pass through Markdown, MDX and Liquid. So what
//! those would act on is escaped too: a blank line ends an HTML block, braces hold code, and MDX
//! reads the text between tags as Markdown.

use std::ffi::OsStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::engine::words::text::printable;

/// Text to be shown on one line.
pub fn escaped(text: &str) -> String {
    escaped_exactly(&printable(text))
}

/// Text that a parser gets back as it was, line breaks included.
pub fn escaped_exactly(text: &str) -> String {
    let mut markup = String::new();
    for character in text.chars() {
        match character {
            '&' => markup += "&amp;",
            '<' => markup += "&lt;",
            '>' => markup += "&gt;",
            '"' => markup += "&quot;",
            '\n' | '{' | '}' | '*' | '_' | '`' | '[' | ']' | '\\' | '~' | '$' => {
                markup += &format!("&#{};", u32::from(character));
            }
            _ => markup.push(character),
        }
    }
    markup
}

/// The URL of a path with these steps. Nearly all is encoded, so that no file's name can be read as
/// a scheme, a query or a second URL.
pub fn link(steps: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    let encoded = |step: &OsStr| percent_encode(step.as_encoded_bytes(), ENCODED).to_string();
    Vec::from_iter(steps.into_iter().map(|step| encoded(step.as_ref()))).join("/")
}
