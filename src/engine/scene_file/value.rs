//! A value from a scene file or a flag that remembers where it was written.

use std::ffi::OsString;

use serde_json::Value as Json;
use toml::de::DeValue;

use crate::engine::error::{Error, Origin, Result};
use crate::engine::words::measures::without_unit;

/// Past this, a float no longer holds every whole number.
const LARGEST_EXACT: f64 = 9e15;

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
    /// A file's name from the command line, which need not be UTF-8.
    FileName(OsString),
    /// A file's number or boolean. Kept as digits, so that a 64-bit seed loses none.
    Bare(String),
    /// Worked out, for a range or a sweep.
    Number(f64),
    List(Vec<Value>),
    Table(Vec<Entry>),
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub name: String,
    pub origin: Origin,
    pub value: Value,
}

impl Value {
    pub fn typed(text: &str, flag: &str) -> Self {
        Self { data: Data::Typed(text.trim().into()), origin: Origin::Flag(flag.into()) }
    }

    /// A setting that has been checked, as a file would have it. There is none for a table, or for
    /// a key that was left out.
    pub fn from_json(json: &Json, origin: &Origin) -> Option<Self> {
        let data = match json {
            Json::Null | Json::Object(_) => return None,
            Json::String(text) => Data::Text(text.clone()),
            Json::Bool(_) | Json::Number(_) => Data::Bare(json.to_string()),
            Json::Array(items) => Data::List(
                items.iter().map(|item| Self::from_json(item, origin)).collect::<Option<_>>()?,
            ),
        };
        Some(Self { data, origin: origin.clone() })
    }

    /// Other text from the same place.
    pub fn retyped(&self, text: &str) -> Self {
        Self { data: Data::Typed(text.trim().into()), origin: self.origin.clone() }
    }

    /// A number that was worked out from this value.
    pub fn with_number(&self, number: f64) -> Self {
        Self { data: Data::Number(number), origin: self.origin.clone() }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.origin.error(message)
    }

    /// The value as a person would type it, without quotes.
    pub fn spelling(&self) -> String {
        match &self.data {
            Data::Typed(text) => unquoted(text),
            Data::Text(text) | Data::Bare(text) => text.clone(),
            Data::FileName(path) => path.to_string_lossy().into_owned(),
            Data::Number(number) => number.to_string(),
            Data::List(items) => {
                format!("[{}]", items.iter().map(Self::spelling).collect::<Vec<_>>().join(", "))
            }
            Data::Table(_) => "a table".into(),
        }
    }

    pub fn wrong(&self, name: &str, expected: &str) -> Error {
        let found: String = self.spelling().chars().take(60).collect();
        self.error(format!("{name} must be {expected}, not `{found}`"))
    }

    /// The number that it spells, in quotes or not.
    pub fn number(&self) -> Option<f64> {
        match self.data {
            Data::Number(number) => Some(number),
            _ => self.digits().parse().ok(),
        }
    }

    /// The number that a ratio such as `30000/1001` comes to.
    pub fn quotient(&self) -> Option<Self> {
        let spelling = self.spelling();
        let (above, below) = spelling.split_once('/')?;
        Some(self.with_number(self.retyped(above).number()? / self.retyped(below).number()?))
    }

    /// The seconds that a time on a clock comes to, such as `00:00:01.5` or `1:05`. A zero before
    /// another digit is what tells it from a range.
    pub fn clock_seconds(&self) -> Option<f64> {
        let spelling = self.spelling();
        let parts = Vec::from_iter(spelling.split(':'));
        let is_padded = |part: &&str| matches!(part.as_bytes(), [b'0', b'0'..=b'9', ..]);
        if !(2..=3).contains(&parts.len()) || !parts.iter().any(is_padded) {
            return None;
        }
        parts.iter().try_fold(0.0, |seconds, part| {
            let number = part.parse::<f64>().ok().filter(|number| (0.0..60.0).contains(number))?;
            Some(60.0 * seconds + number)
        })
    }

    /// Returns its spelling, with any of TOML's ways to write a number turned into plain digits.
    pub fn digits(&self) -> String {
        let spelling = self.spelling().replace('−', "-");
        if spelling.parse::<f64>().is_ok() {
            return spelling;
        }
        let parsed = DeValue::parse(&spelling).ok();
        parsed.and_then(|value| bare(value.get_ref())).unwrap_or_else(|| spelling.clone())
    }

    /// The number that it would be with a point for its comma.
    pub fn with_decimal_point(&self) -> Option<Self> {
        Some(self.retyped(&self.spelling().replacen(',', ".", 1)))
            .filter(|pointed| pointed.number().is_some())
    }

    /// Returns its number, and refuses anything else. The refusal calls the value `name`.
    pub fn finite(&self, name: &str) -> Result<f64> {
        let (wanted, hint) = match (self.number(), self.with_decimal_point()) {
            (Some(_), _) if matches!(self.data, Data::Text(_)) => {
                ("a number", Some("leave out the quotes".into()))
            }
            (Some(number), _) if number.is_finite() => return Ok(number + 0.0),
            (Some(_), _) => {
                ("a finite number", Some("nan and inf have no place in a scene".into()))
            }
            (None, Some(pointed)) => {
                let advice = "write a decimal point in place of the decimal comma";
                ("a number", Some(format!("{advice}: {}", pointed.spelling())))
            }
            (None, None) => ("a number", without_unit(&self.digits())),
        };
        Err(self.wrong(name, wanted).hints(hint))
    }

    pub fn within(&self, name: &str, [least, most]: [f64; 2]) -> Result<f64> {
        let number = Some(self.finite(name)?).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.wrong(name, &format!("from {least} to {most}")))
    }

    /// Returns its whole number, or `None` for a number that is negative, has a fraction, or is too
    /// large to be exact.
    pub fn whole(&self, name: &str) -> Result<Option<u64>> {
        self.finite(name)?;
        Ok(self.integer().and_then(|whole| whole.try_into().ok()))
    }

    /// The whole number of up to 64 bits that it spells, exactly.
    pub fn integer(&self) -> Option<i128> {
        let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < LARGEST_EXACT;
        let from_float = self.number().filter(is_exact).map(|number| number as i128);
        let whole = from_float.or_else(|| self.digits().parse().ok())?;
        (whole.unsigned_abs() <= u64::MAX.into()).then_some(whole)
    }

    pub fn text(&self, name: &str) -> Result<String> {
        match self.data {
            Data::Typed(_) | Data::Text(_) | Data::FileName(_) | Data::Number(_) => {
                Ok(self.spelling())
            }
            _ => Err(self.wrong(name, "text").hint("put it in quotes")),
        }
    }

    /// Returns a table's entries. Any other value has none.
    pub fn entries(&self) -> &[Entry] {
        if let Data::Table(entries) = &self.data { entries } else { &[] }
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
}

/// Splits on the commas outside brackets and quotes. A comma at the end opens no further item.
pub fn split_commas(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_i32;
    let mut quoted = false;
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

/// The text of a TOML number or boolean, as Rust would write it.
pub fn bare(value: &DeValue<'_>) -> Option<String> {
    match value {
        DeValue::Integer(whole) => {
            let whole = i128::from_str_radix(whole.as_str(), whole.radix());
            Some(whole.map_or_else(|_| "inf".into(), |whole| whole.to_string()))
        }
        DeValue::Float(number) => Some(number.as_str().into()),
        _ => value.as_bool().map(|on| on.to_string()),
    }
}

/// The content of a TOML string; any other text as it stands.
fn unquoted(text: &str) -> String {
    let parsed = text.starts_with(['"', '\'']).then(|| DeValue::parse(text).ok()).flatten();
    match parsed.map(toml::Spanned::into_inner) {
        Some(DeValue::String(content)) => content.into_owned(),
        _ => text.into(),
    }
}
