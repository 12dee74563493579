//! A value from a scene file or a flag that remembers where it was written.

use std::ops::Range;
use std::sync::Arc;

use super::keys::{self, Key, Kind};
use super::names::Named;
use crate::engine::drawing::colour::Rgb;
use crate::engine::error::{Error, Result, SourceText};
use crate::engine::units::limits;
use crate::engine::words::spelling::suggestion;

#[derive(Debug, Clone)]
pub struct Value {
    pub data: Data,
    pub origin: Origin,
}

#[derive(Debug, Clone)]
pub enum Data {
    /// Typed on a command line, where the key decides what it means.
    Typed(String),
    Text(String),
    /// Kept as digits, so that a 64-bit seed loses none.
    Number(String),
    Switch(bool),
    List(Vec<Value>),
    Table(Vec<Entry>),
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub name: String,
    pub origin: Origin,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub enum Origin {
    File(Arc<SourceText>, Range<usize>),
    /// The flag as it was typed.
    Flag(Arc<str>),
}

impl Origin {
    pub fn error(&self, message: impl AsRef<str>) -> Error {
        match self {
            Self::File(source, span) => Error::input(message.as_ref()).at(source, span.clone()),
            Self::Flag(flag) => Error::input(format!("{flag:.120}: {}", message.as_ref())),
        }
    }

    pub fn is_flag(&self) -> bool {
        matches!(self, Self::Flag(_))
    }
}

impl Value {
    pub fn typed(text: &str, flag: &str) -> Self {
        Self { data: Data::Typed(text.trim().into()), origin: Origin::Flag(flag.into()) }
    }

    /// Other text from the same place.
    pub fn retyped(&self, text: &str) -> Self {
        Self { data: Data::Typed(text.trim().into()), origin: self.origin.clone() }
    }

    pub fn error(&self, message: impl AsRef<str>) -> Error {
        self.origin.error(message)
    }

    /// The value as a person would type it, without quotes.
    pub fn spelling(&self) -> String {
        match &self.data {
            Data::Typed(text) => unquoted(text),
            Data::Text(text) | Data::Number(text) => text.clone(),
            Data::Switch(on) => on.to_string(),
            Data::List(items) => {
                format!("[{}]", items.iter().map(Self::spelling).collect::<Vec<_>>().join(", "))
            }
            Data::Table(_) => "a table".into(),
        }
    }

    fn wrong(&self, name: &str, expected: &str) -> Error {
        let found: String = self.spelling().chars().take(60).collect();
        self.error(format!("{name} must be {expected}, not `{found}`"))
    }

    fn wrong_for(&self, key: &Key, expected: &str) -> Error {
        let error = self.wrong(key.path, expected);
        if key.default.is_empty() {
            error
        } else {
            error.hint(format!("for example, {} = {}", key.name(), key.default))
        }
    }

    /// Any finite number.
    pub fn finite(&self, name: &str) -> Result<f64> {
        let spelling = self.spelling();
        let is_text = matches!(self.data, Data::Text(_));
        match spelling.replace('−', "-").parse::<f64>() {
            Ok(_) if is_text => Err(self.wrong(name, "a number").hint("leave out the quotes")),
            Ok(number) if number.is_finite() => Ok(number + 0.0),
            Ok(_) => Err(self
                .wrong(name, "a finite number")
                .hint("nan and inf have no place in a scene")),
            Err(_) if spelling.replacen(',', ".", 1).parse::<f64>().is_ok() => {
                let hint = format!(
                    "write a decimal point in place of the decimal comma: {}",
                    spelling.replace(',', ".")
                );
                Err(self.wrong(name, "a number").hint(hint))
            }
            Err(_) => Err(self
                .wrong(name, "a number")
                .hint("write it with no unit: metres, seconds and degrees are implied")),
        }
    }

    pub fn within(&self, name: &str, kind: Kind) -> Result<f64> {
        let number = self.finite(name)?;
        match kind {
            Kind::Number(least, most) if !(least..=most).contains(&number) => {
                Err(self.wrong(name, &format!("from {least} to {most}")))
            }
            _ => Ok(number),
        }
    }

    pub fn number(&self, key: &Key) -> Result<f64> {
        let number = self.finite(key.path)?;
        let is_side = *key == keys::WIDTH || *key == keys::HEIGHT;
        self.within(key.path, key.kind).map_err(|error| {
            if is_side && number > limits::PANE_SIDE_MAX {
                error.hint("this is the pane's size in metres; for the picture's in pixels, use --size WxH or output.size")
            } else {
                error.hint(key.about)
            }
        })
    }

    pub fn whole(&self, key: &Key) -> Result<u64> {
        let Kind::Whole(least, most) = key.kind else { return Ok(self.finite(key.path)? as u64) };
        let number = self.finite(key.path)?;
        let exact = number.fract() == 0.0 && (0.0..9e15).contains(&number);
        let whole = self.spelling().parse().ok().or(exact.then_some(number as u64));
        whole
            .filter(|whole| (least..=most).contains(whole))
            .ok_or_else(|| self.wrong_for(key, &format!("a whole number from {least} to {most}")))
    }

    pub fn switch(&self, key: &Key) -> Result<bool> {
        match self.spelling().to_lowercase().as_str() {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(self.wrong_for(key, "true or false")),
        }
    }

    pub fn text(&self, key: &Key) -> Result<String> {
        match self.data {
            Data::Typed(_) | Data::Text(_) => Ok(self.spelling()),
            _ => Err(self.wrong(key.path, "text").hint("put it in quotes")),
        }
    }

    pub fn colour(&self, key: &Key) -> Result<Rgb> {
        let colour = match self.text(key)?.trim().to_lowercase().as_str() {
            "white" => Some(Rgb::WHITE),
            "black" => Some(Rgb::BLACK),
            hex => Rgb::from_hex(hex),
        };
        colour.ok_or_else(|| {
            self.wrong(key.path, "a colour").hint("write it as \"#rrggbb\" or \"#rgb\"")
        })
    }

    pub fn word<N: Named>(&self) -> Result<N> {
        let word = self.spelling();
        let found = N::from_name(&word).filter(|_| !matches!(self.data, Data::List(_)));
        found.ok_or_else(|| {
            self.error(format!("unknown {} `{word}`", N::NOUN)).hint(suggestion(&word, &N::names()))
        })
    }

    /// The items of a list. Anything else is a list of itself.
    pub fn items(&self) -> Vec<Self> {
        match &self.data {
            Data::List(items) => items.clone(),
            Data::Typed(text) => {
                let mut parts = split_commas(text);
                if let [only] = parts[..]
                    && let Some(inner) =
                        only.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
                {
                    parts = split_commas(inner);
                }
                parts.into_iter().map(|part| self.retyped(part)).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// A flag's `[a, b]` as the list that it would be in a file; anything else as it is.
    pub fn as_list(&self) -> Self {
        match &self.data {
            Data::Typed(text) if text.starts_with('[') => {
                Self { data: Data::List(self.items()), origin: self.origin.clone() }
            }
            _ => self.clone(),
        }
    }

    /// A list of exactly `N` numbers. `form` shows how one is written.
    pub fn numbers<const N: usize>(&self, name: &str, form: &str, kind: Kind) -> Result<[f64; N]> {
        let items = self.items();
        if items.len() != N {
            let error = self.wrong(name, form);
            let split_by_commas = items.len() > N && items.len() <= 2 * N;
            return Err(if split_by_commas {
                error.hint("a decimal comma splits a number in two; write 0.5, not 0,5")
            } else {
                error
            });
        }
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(&items) {
            *number = item.within(name, kind)?;
        }
        Ok(numbers)
    }

    pub fn fractions(&self, key: &Key) -> Result<glam::DVec2> {
        let pair = self.numbers(key.path, "[u, v]", Kind::Number(0.0, 1.0));
        Ok(pair
            .map_err(|error| {
                error.hint(
                    "u and v are fractions of the pane's width and height, from its bottom left",
                )
            })?
            .into())
    }

    /// `[1280, 720]` or `1280x720`.
    pub fn pixels(&self, key: &Key) -> Result<[f64; 2]> {
        let listed = self.retyped(&self.spelling().replace(['x', 'X', '×'], ","));
        let size = listed.numbers(
            key.path,
            "a width and a height",
            Kind::Number(1.0, limits::PICTURE_SIDE.into()),
        );
        let size = size.map_err(|error| {
            error.hint("give it in pixels: [1280, 720] in a scene, 1280x720 in a flag")
        })?;
        if size.iter().any(|side: &f64| side.fract() != 0.0) {
            return Err(self.wrong_for(key, "whole pixels"));
        }
        Ok(size)
    }
}

/// Splits on the commas outside brackets and quotes. A comma at the end opens no further item.
pub fn split_commas(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0_i32, false);
    for (index, c) in text.char_indices() {
        match c {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            ',' if depth == 0 && !quoted => {
                parts.push(text[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
    }
    parts.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    parts
}

/// The content of a TOML string; any other text as it stands.
fn unquoted(text: &str) -> String {
    let parsed =
        text.starts_with(['"', '\'']).then(|| toml::de::DeValue::parse(text).ok()).flatten();
    match parsed.map(toml::Spanned::into_inner) {
        Some(toml::de::DeValue::String(content)) => content.into_owned(),
        _ => text.into(),
    }
}
