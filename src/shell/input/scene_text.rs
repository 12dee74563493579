//! A scene file's bytes as text, or the command that converts a file in another encoding.

use std::path::Path;
use std::sync::Arc;

use toml_parser::lexer::TokenKind;

use crate::engine::error::{Error, Origin, Result, SourceText};
use crate::engine::words::text::{self, Decoded};

/// Decodes a scene's bytes. `name` stands for the text in messages. `file` is its path, unless it
/// came from a stream.
pub fn decode(bytes: &[u8], name: String, file: Option<&Path>) -> Result<Arc<SourceText>> {
    let Decoded { text, has_bad_bytes } = text::decode(bytes);
    if let Some(first_zero) = text.find('\0') {
        let encoding = if first_zero == 0 { "UTF-16BE" } else { "UTF-16LE" };
        return Err(Error::input(format!("{name} is not a text file in UTF-8"))
            .hint("a scene is TOML, and a picture goes in --image")
            .hint(format!(
                "if it is {encoding} text, convert it: {}",
                conversion(encoding, file)
            )));
    }
    let source = SourceText::new(name, text);
    if has_bad_bytes && let Some(place) = first_bad_byte(&source.text) {
        let command = conversion("WINDOWS-1252", file);
        return Err(Origin::File(source, place..place + 1)
            .error("this character is not UTF-8")
            .hint(format!("type it again, or convert the file: {command}"))
            .hint("WINDOWS-1252 is Western European; 1250 is Central European, 1251 Cyrillic and 1253 Greek"));
    }
    Ok(source)
}

/// Decoding has put a replacement character for each bad byte. One in a comment does no harm.
fn first_bad_byte(text: &str) -> Option<usize> {
    let tokens = toml_parser::Source::new(text).lex();
    tokens.filter(|token| token.kind() != TokenKind::Comment).find_map(|token| {
        let (start, end) = (token.span().start(), token.span().end());
        Some(start + text.get(start..end)?.find(char::REPLACEMENT_CHARACTER)?)
    })
}

/// Returns the command that converts a file to UTF-8. The copy goes beside the file, so that the
/// pictures that it names are still found.
fn conversion(encoding: &str, file: Option<&Path>) -> String {
    let command = format!("iconv -f {encoding} -t UTF-8");
    let Some(file) = file else { return command };
    let quoted = |path: &Path| shell_words::quote(&path.to_string_lossy()).into_owned();
    format!("{command} < {} > {}", quoted(file), quoted(&file.with_extension("utf8.toml")))
}
