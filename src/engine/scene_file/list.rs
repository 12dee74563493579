//! A key with several values, or with the two ends of a sweep.
//!
//! Each value is named here, once, in all the ways that it will be: in a path, in a heading, in
//! JSON and in a recipe. So nothing later needs to know how it was spelt.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::check::checked;
use super::key::Key;
use super::ranges::{check_count, expand_ranges, list_items, range_parts, typed_items};
use super::times::{times, without_clocks};
use super::value::{Data, Value};
use crate::engine::error::{Error, Result};
use crate::engine::scene::{Variant, When};
use crate::engine::units::rounded;

#[derive(Debug, Clone)]
pub struct List {
    pub key: Key,
    /// There is at least one.
    pub items: Vec<Item>,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub value: Value,
    /// This is its shortest spelling.
    pub label: String,
    /// This has its setting and its unit, where it would not explain itself.
    pub heading: String,
}

/// The number that a sweep drags.
#[derive(Debug, Clone)]
pub struct Span {
    pub key: Key,
    pub from: Value,
    pub to: Value,
}

/// What has been written for a key that may take several values.
pub enum Several {
    List(List),
    Span(Span),
}

impl Several {
    /// Reads `a,b,c`, `FROM:TO:STEP` or `FROM:TO`, typed or from a scene's table.
    pub fn read(key: Key, written: &Value) -> Result<Self> {
        let is_span = range_parts(written).is_some_and(|parts| parts.len() == 2)
            && written.clock_seconds().is_none();
        if key.is_time() && (key.is_the_moment() || !is_span) {
            let values = times(written)?.into_iter().map(|when| written.retyped(&when.label()));
            return Ok(Self::List(List::new(key, values.collect())));
        }
        let mut values =
            if key.is_free_text() { typed_items(written) } else { list_items(written) };
        if key.unit() == " s" {
            values = without_clocks(values)?;
        }
        if !key.is_free_text() {
            if let [only] = &values[..]
                && let Some([from, to]) = range_parts(only).as_deref()
            {
                return Ok(Self::Span(Span { key, from: from.clone(), to: to.clone() }));
            }
            values = expand_ranges(&values, needs_step)?;
        }
        if values.is_empty() {
            return Err(written
                .error("this list is empty")
                .hint("give values as a,b,c or FROM:TO:STEP"));
        }
        Ok(Self::List(List::new(key, values)))
    }

    /// Reads the lists of a repeated flag as one.
    pub fn joined(key: &Key, written: &[Value]) -> Result<Self> {
        if let [only] = written {
            return Self::read(key.clone(), only);
        }
        let mut items = Vec::new();
        for list in written {
            items.extend(Self::read(key.clone(), list)?.into_list()?.items);
        }
        check_count(items.len(), "values in one list")?;
        Ok(Self::List(List { key: key.clone(), items }))
    }

    pub fn key(&self) -> &Key {
        match self {
            Self::List(List { key, .. }) | Self::Span(Span { key, .. }) => key,
        }
    }

    /// Only a sweep takes `FROM:TO`.
    pub fn into_list(self) -> Result<List> {
        match self {
            Self::List(list) => Ok(list),
            Self::Span(span) => Err(span.outside_a_sweep()),
        }
    }
}

fn needs_step(item: &Value) -> Error {
    item.error("a range needs a step")
        .hint("write FROM:TO:STEP, as in -60:60:15; only a sweep's one setting is FROM:TO, and nothing more")
}

impl Key {
    /// What a list of it is called in a message, in a path's braces and in `inspect`.
    pub fn list_name(&self) -> String {
        self.sheet_name().unwrap_or(&self.path).into()
    }

    /// What a heading calls it.
    pub fn heading_name(&self) -> String {
        let flag =
            self.flag().filter(|flag| flag.takes_list && !self.path.contains(char::is_numeric));
        flag.map_or_else(|| self.path.clone(), |flag| flag.name.replace('-', "_"))
    }

    /// Whether a name in a path's braces means it.
    pub fn is_called(&self, name: &str) -> bool {
        name == self.path || name == self.list_name() || name == self.heading_name()
    }

    /// The refusal of `second`, which is a second list of it.
    pub fn listed_twice(&self, second: &Value) -> Error {
        second
            .error(format!("{} is given twice", self.list_name()))
            .hint("put all its values in one list")
    }

    fn cannot_vary(&self, value: &Value, reason: &str) -> Error {
        value
            .error(format!("{} cannot vary within one picture: {reason}", self.list_name()))
            .hint("use render, which writes a file for each value")
    }
}

impl List {
    pub fn new(key: Key, values: Vec<Value>) -> Self {
        Self { items: values.into_iter().map(|value| Item::new(&key, value)).collect(), key }
    }

    pub fn is_several(&self) -> bool {
        self.items.len() > 1
    }

    pub fn is_from_flag(&self) -> bool {
        self.items[0].value.origin.is_flag()
    }

    /// The refusal of it within one picture, for `reason`.
    pub fn cannot_vary(&self, reason: &str) -> Error {
        let name = self.key.heading_name();
        let hint = format!("or name it in braces for a picture of each, as in -o '{{{name}}}.png'");
        self.key.cannot_vary(&self.items[0].value, reason).hint(hint)
    }

    /// Gives it as a scene file takes it: as an array, or as a flag spells it where an array would
    /// change its headings.
    pub fn written(&self) -> Json {
        let items: Option<Json> =
            self.items.iter().map(|item| written(&self.key, &item.value)).collect();
        let spelt =
            || Vec::from_iter(self.items.iter().map(|item| item.value.spelling())).join(",").into();
        items.unwrap_or_else(spelt)
    }
}

impl Item {
    /// A value that its key would refuse is named as it was spelt, and refused with its scene.
    pub fn new(key: &Key, value: Value) -> Self {
        let proper =
            if key.has_one_value() { checked(key, &value).unwrap_or_default() } else { Json::Null };
        if key.is_time()
            && let Ok(when) = When::deserialize(&proper)
        {
            let name =
                if key.sheet_name().is_some() { String::new() } else { key.heading_name() + " " };
            return Self { value, label: when.label(), heading: name + &when.heading() };
        }
        if key.schema["title"] == "variant"
            && let Ok(variant) = Variant::deserialize(&proper)
        {
            return Self { value, label: variant.to_string(), heading: variant.real_name() };
        }
        let label = if key.schema["items"]["type"] == "number" {
            Vec::from_iter(value.items().iter().map(shortest)).join(",")
        } else if key.is_free_text() {
            value.spelling()
        } else {
            shortest(&value)
        };
        let name = key.heading_name();
        let are_numbers =
            !key.is_free_text() && label.split(',').all(|part| part.parse::<f64>().is_ok());
        let heading = if key.names_a_file() {
            // A picture is published, and the folders on its author's machine should not be.
            format!("{name} {}", label.rsplit(['/', '\\']).next().unwrap_or_default())
        } else if are_numbers {
            format!("{name} {}{}", label.replace('-', "−"), key.unit())
        } else if key.schema["x-bare"] == true {
            label.clone()
        } else {
            format!("{name} {label}")
        };
        Self { value, label, heading }
    }

    /// Gives it as `inspect` prints it. A whole table has no checked form, so that is its label.
    pub fn json(&self, key: &Key) -> Result<Json> {
        if key.has_one_value() { checked(key, &self.value) } else { Ok(json!(self.label)) }
    }
}

impl Span {
    pub fn outside_a_sweep(&self) -> Error {
        needs_step(&self.from)
    }

    /// The refusal of it within one picture, for `reason`.
    pub fn cannot_vary(&self, reason: &str) -> Error {
        self.key.cannot_vary(&self.from, reason)
    }

    /// Gives it as a scene file takes it.
    pub fn written(&self) -> Json {
        format!("{}:{}", self.from.digits(), self.to.digits()).into()
    }

    /// `position` runs from 0 at `from` to 1 at `to`. The value is rounded to half a percent of the
    /// span or less, so that its caption is both short and true.
    pub fn at(&self, position: f64) -> Result<Item> {
        let (from, to) = (self.from.finite("FROM")?, self.to.finite("TO")?);
        let is_whole = self.key.is("integer");
        if is_whole && let (Some(from), Some(to)) = (self.from.integer(), self.to.integer()) {
            // A seed has 64 bits, which a float cannot hold, so only the distance is one.
            let whole = from + ((to - from) as f64 * position).round() as i128;
            let digits = whole.clamp(from.min(to), from.max(to)).to_string();
            return Ok(Item::new(&self.key, self.from.retyped(&digits)));
        }
        let decimals = if is_whole {
            0.0
        } else {
            (2.3 - libm::log10((to - from).abs())).ceil().clamp(0.0, 9.0)
        };
        let number = rounded(from + (to - from) * position, decimals as u32);
        Ok(Item::new(&self.key, self.from.with_number(number.clamp(from.min(to), from.max(to)))))
    }
}

fn shortest(value: &Value) -> String {
    let spelling = value.digits().to_lowercase();
    match (spelling.parse::<u64>(), spelling.parse::<f64>()) {
        (Ok(whole), _) => whole.to_string(),
        (_, Ok(number)) => (number + 0.0).to_string(),
        _ => spelling,
    }
}

fn written(key: &Key, value: &Value) -> Option<Json> {
    let spelling = value.spelling();
    match &value.data {
        _ if key.is_free_text() => Some(spelling.into()),
        Data::Typed(_) if key.schema["items"]["type"] == "number" => {
            Some(value.items().iter().map(plain).collect())
        }
        Data::Typed(_) if key.is_list_of_tables() || spelling.contains(['[', '{', ',']) => None,
        _ => Some(plain(value)),
    }
}

fn plain(value: &Value) -> Json {
    match &value.data {
        Data::Text(text) => text.as_str().into(),
        Data::List(items) => items.iter().map(plain).collect(),
        Data::Table(entries) => {
            Map::from_iter(entries.iter().map(|entry| (entry.name.clone(), plain(&entry.value))))
                .into()
        }
        _ => scalar(value),
    }
}

fn scalar(value: &Value) -> Json {
    if let Some(whole) = value.integer() {
        // Only a seed is too large for a signed number.
        i64::try_from(whole).map_or_else(|_| json!(whole as u64), Json::from)
    } else if let Some(number) = value.number() {
        number.into()
    } else if let Ok(is_on) = value.spelling().parse::<bool>() {
        is_on.into()
    } else {
        value.spelling().into()
    }
}
