//! TOML text to values, with a hint for each common slip.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::value::{Data, Entry, Value, bare};
use crate::engine::error::{Error, Origin, Result, SourceText};

pub fn parse_document(source: &Arc<SourceText>) -> Result<Value> {
    let table = DeTable::parse(&source.text).map_err(|error| explain(source, &error))?;
    let table = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    Ok(convert(&table, &|span| Origin::File(Arc::clone(source), span)))
}

/// Reads an inline table or a list of them from a flag.
pub fn parse_typed(value: Value) -> Result<Value> {
    let Data::Typed(text) = &value.data else { return Ok(value) };
    let parsed = DeValue::parse(text).map_err(|error| value.error(error.message()))?;
    Ok(convert(&parsed, &|_| value.origin.clone()))
}

fn convert(value: &Spanned<DeValue<'_>>, origin: &dyn Fn(Range<usize>) -> Origin) -> Value {
    let entry = |(name, value): (&Spanned<DeString<'_>>, _)| Entry {
        name: name.get_ref().to_string(),
        origin: origin(name.span()),
        value: convert(value, origin),
    };
    let data = match value.get_ref() {
        DeValue::String(text) => Data::Text(text.to_string()),
        DeValue::Datetime(date) => Data::Text(date.to_string()),
        DeValue::Array(items) => {
            Data::List(items.iter().map(|item| convert(item, origin)).collect())
        }
        DeValue::Table(table) => Data::Table(table.iter().map(entry).collect()),
        other => Data::Bare(bare(other).unwrap_or_default()),
    };
    Value { data, origin: origin(value.span()) }
}

fn explain(source: &Arc<SourceText>, error: &toml::de::Error) -> Error {
    let text = &source.text;
    let span = error.span().unwrap_or(0..0);
    let at = text.floor_char_boundary(span.start);
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    Origin::File(Arc::clone(source), span)
        .error(error.message())
        .hint(likely_cause(line, error.message()))
}

fn likely_cause(line: &str, message: &str) -> &'static str {
    let (name, value) =
        line.split_once('=').map_or((line.trim(), ""), |(name, value)| (name.trim(), value.trim()));
    let has_decimal_comma = value
        .as_bytes()
        .windows(3)
        .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit());
    if line.starts_with("```") {
        "this is a Markdown code fence; delete it and the one that closes it"
    } else if value.starts_with('"') && value.contains('\\') {
        "a backslash starts an escape inside double quotes; write a Windows path with / or in single quotes"
    } else if has_decimal_comma && !value.starts_with(['[', '"']) {
        "write a decimal point in place of the decimal comma, as in 2.4; a list needs brackets, as in [0.5, 0.5]"
    } else if line.contains(['“', '”', '‘', '’', '„']) {
        "these are a word processor's curly quotes; use straight ones"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}', '−', '–']) {
        "this line has a no-break space, an invisible character or a typographic dash; type it again"
    } else if message.contains("duplicate") && name.contains("hit]") {
        "for several hits, head each one [[hit]]"
    } else if message.contains("duplicate") {
        "give each key and each table once"
    } else if value.starts_with(|c: char| c.is_alphabetic() || c == '#') {
        "put words and colours in quotes, and write true and false in lower case"
    } else if value.starts_with('.') {
        "write a zero before the decimal point"
    } else {
        "a scene is TOML: `key = value` lines under `[table]` headings; `glassshatter new` writes one to start from"
    }
}
