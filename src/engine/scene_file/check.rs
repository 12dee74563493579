//! Holds what was written to its schema, and gives it to serde in the one form that serde takes.
//!
//! Serde's own errors have neither a place nor a hint, so everything is refused here first.

use serde_json::{Value as Json, json};

use super::key::Key;
use super::times::one_time;
use super::value::{Data, Value, split_commas};
use crate::engine::drawing::colour::Rgb;
use crate::engine::error::{Error, Result};
use crate::engine::words::spelling::{folded, suggestion};

/// Checks `value` against the schema of `key`, and returns it as JSON. The key must not be a table.
pub fn checked(key: &Key, value: &Value) -> Result<Json> {
    if key.is_time() {
        let is_empty = value.spelling().is_empty();
        return if is_empty {
            Ok(Json::Null)
        } else {
            one_time(&key.label(), value).map(Json::from)
        };
    }
    converted(key, value).map_err(|error| error.hints(for_several(key, value)))
}

/// The hint for a list or a range, where one value belongs.
fn for_several(key: &Key, value: &Value) -> Option<String> {
    let (Data::Typed(text), path) = (&value.data, &key.path) else { return None };
    let are_values =
        |parts: &[&str]| parts.iter().all(|part| converted(key, &value.retyped(part)).is_ok());
    let list = split_commas(text);
    let range = Vec::from_iter(text.split(':'));
    match (list.len(), range.len()) {
        (2.., _) if are_values(&list) => {
            Some(format!("it takes one value; for a result with each, give --vary {path}={text}"))
        }
        (1, 2) if are_values(&range) => {
            Some(format!("it takes one value; to drag it, use `sweep --vary {path}={text}`"))
        }
        (1, 3) if are_values(&range[..2]) => {
            Some(format!("it takes one value; for a range, give --vary {path}={text}"))
        }
        _ => None,
    }
}

fn converted(key: &Key, value: &Value) -> Result<Json> {
    let name = key.label();
    let about = key.schema["description"].as_str();
    let form = form(key, value);
    match form["type"].as_str() {
        Some("number") => {
            let quotient = if form["x-ratio"] == true { value.quotient() } else { None };
            let clock = if key.unit() == " s" { value.clock_seconds() } else { None };
            let worked_out = quotient.or(clock.map(|seconds| value.with_number(seconds)));
            let value = worked_out.as_ref().unwrap_or(value);
            // A key that takes words too says which, and any says what it is where there is no
            // better hint.
            let number = value.finite(&name).map_err(|error| {
                if form != key.schema || !error.has_hint() { error.hints(about) } else { error }
            })?;
            let hint = if number > range(form)[1] {
                form["x-too-large"].as_str().or(about)
            } else {
                about
            };
            value.within(&name, range(form)).map(Json::from).map_err(|error| error.hints(hint))
        }
        Some("integer") => {
            let [least, most] = ["minimum", "maximum"].map(|end| form[end].as_u64().unwrap_or(0));
            let whole = value.whole(&name)?.filter(|whole| (least..=most).contains(whole));
            let wanted = format!("a whole number from {least} to {most}");
            whole
                .map(Json::from)
                .ok_or_else(|| unlike_default(key, value, &wanted).hints(form["x-hint"].as_str()))
        }
        Some("boolean") => (value.spelling().to_lowercase().parse().map(Json::Bool))
            .map_err(|_| unlike_default(key, value, "true or false")),
        Some("string") if form["enum"].is_array() => word(form, value),
        Some("string") if key.is_free_text() => value.text(&name).map(Json::from),
        Some("string") => Rgb::parse(&value.text(&name)?).map(|rgb| json!(rgb)).ok_or_else(|| {
            value.wrong(&name, "a colour").hint("write it as \"#rrggbb\" or \"#rgb\"")
        }),
        Some("array") if form["items"]["minimum"].is_number() => {
            let numbers = numbers(&name, form, value);
            let numbers = numbers.map_err(|error| error.hints(form["x-hint"].as_str()))?;
            match (form["items"]["type"] == "integer", numbers.iter().all(|n| n.fract() == 0.0)) {
                (false, _) => Ok(json!(numbers)),
                (true, true) => Ok(numbers.iter().map(|&number| number as u64).collect()),
                (true, false) => Err(unlike_default(key, value, "whole pixels")),
            }
        }
        _ => {
            let item = Key { path: key.path.clone(), schema: &form["items"] };
            value.items().iter().map(|value| converted(&item, value)).collect()
        }
    }
}

/// Of the forms that `key` takes, it picks the one that `value` looks to be meant as.
fn form(key: &Key, value: &Value) -> &'static Json {
    let spelling = value.spelling();
    // In a flag, a place needs no brackets.
    let kinds: &[&str] = match spelling.chars().next() {
        Some('[') => &["array"],
        Some('0'..='9' | '+' | '-' | '.') if spelling.contains(',') => &["array", "number"],
        Some('0'..='9' | '+' | '-' | '.') => &["number", "integer"],
        _ => &["string"],
    };
    let forms = key.schema["anyOf"].as_array().map_or(&[][..], Vec::as_slice);
    let fitting = kinds.iter().find_map(|kind| forms.iter().find(|form| form["type"] == *kind));
    fitting.or(forms.first()).unwrap_or(key.schema)
}

fn range(form: &Json) -> [f64; 2] {
    let end = |end: &str| form[end].as_f64();
    [end("minimum").unwrap_or(f64::MIN), end("maximum").unwrap_or(f64::MAX)]
}

fn unlike_default(key: &Key, value: &Value, wanted: &str) -> Error {
    let default = key.schema.get("default").and_then(|json| toml::Value::try_from(json).ok());
    let example = default.map(|default| format!("for example, {} = {default}", key.name()));
    value.wrong(&key.label(), wanted).hints(example)
}

fn word(form: &Json, value: &Value) -> Result<Json> {
    let word = value.spelling();
    let noun = form["title"].as_str().unwrap_or_default();
    let names =
        Vec::from_iter(form["enum"].as_array().into_iter().flatten().flat_map(Json::as_str));
    let proper = names.iter().copied().find(|name| folded(name) == folded(&word));
    match proper.or(form["x-aliases"][folded(&word)].as_str()) {
        Some(name) if !matches!(value.data, Data::List(_)) => Ok(name.into()),
        _ => Err(value.error(format!("unknown {noun} `{word}`")).hint(suggestion(&word, &names))),
    }
}

/// A fixed count of numbers, such as a point or a size.
fn numbers(name: &str, form: &Json, value: &Value) -> Result<Vec<f64>> {
    let respelt =
        |marks: &str| value.retyped(&value.spelling().replace(|c| marks.contains(c), ","));
    let value = form["x-separators"].as_str().map_or_else(|| value.clone(), respelt);
    let items = value.items();
    let count = form["maxItems"].as_u64().unwrap_or(0) as usize;
    if items.len() != count {
        let hint = "a decimal comma splits a number in two; write 0.5, not 0,5";
        let error = value.wrong(name, form["title"].as_str().unwrap_or_default());
        return Err(error.hints((count..=2 * count).contains(&items.len()).then_some(hint)));
    }
    items.iter().map(|item| item.within(name, range(&form["items"]))).collect()
}
