//! Users' text inside HTML or SVG, where it must stay text.
//!
//! Such markup gets pasted into articles, and those pass through Markdown, MDX and Liquid. So what
//! those would act on is escaped too: a blank line ends an HTML block, braces hold code, and MDX
//! reads the text between tags as Markdown.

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
