//! Settings that take several values, and every combination of them.

use std::path::Path;

use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::scene::Variant;
use crate::engine::scene_file::{Data, Draft, Key, Value, checked, split_commas};
use crate::engine::units::{limits, rounded};
use crate::engine::words::text::grouped;

/// The settings that have flags of their own and may be lists, with their keys.
pub const SETTINGS: [(&str, &str); 9] = [
    ("variant", "variant"),
    ("yaw", "pane.yaw"),
    ("pitch", "pane.pitch"),
    ("roll", "pane.roll"),
    ("width", "pane.width"),
    ("height", "pane.height"),
    ("strength", "hit.strength"),
    ("impact", "hit.at"),
    ("seed", "seed"),
];

/// These flags are short for `--vary` with their keys.
pub const CAMERA_SETTINGS: [(&str, &str); 3] =
    [("azimuth", "camera.azimuth"), ("elevation", "camera.elevation"), ("zoom", "camera.zoom")];

/// One setting and its values.
#[derive(Debug, Clone)]
pub struct Axis {
    pub key: Key,
    pub values: Vec<Value>,
    /// It is set for `FROM:TO`, whose two values are the ends of a sweep.
    pub is_span: bool,
}

impl Axis {
    /// Reads `a,b,c`, `FROM:TO:STEP` or `FROM:TO`, typed or from a `[sheet]` table.
    pub fn read(key: Key, list: &Value) -> Result<Self> {
        let takes_text = key.is_free_text();
        let mut items = if takes_text { typed_items(list) } else { list_items(list) };
        if unit_of(&key) == " s" || key.path == "output.at" {
            items = without_clocks(items)?;
        }
        if !takes_text
            && let [only] = &items[..]
            && let Some(values) = range_parts(only)
            && values.len() == 2
        {
            return Ok(Self { key, values, is_span: true });
        }
        let values = if takes_text { items } else { expand_ranges(&items, needs_step)? };
        if values.is_empty() {
            return Err(list
                .error("this list is empty")
                .hint("give values as a,b,c or FROM:TO:STEP"));
        }
        Ok(Self { key, values, is_span: false })
    }

    pub fn single(key: Key, value: Value) -> Self {
        Self { key, values: vec![value], is_span: false }
    }

    /// Reads the lists of a repeated flag as one.
    pub fn joined(key: Key, lists: &[Value]) -> Result<Self> {
        let mut values = Vec::new();
        for list in lists {
            let axis = Self::read(key.clone(), list)?;
            if axis.is_span {
                return Err(needs_step(list));
            }
            values.extend(axis.values);
        }
        check_count(values.len(), "values in one list")?;
        Ok(Self { key, values, is_span: false })
    }

    /// The setting's name where there is one, else the key's path.
    pub fn name(&self) -> String {
        let setting = SETTINGS.iter().find(|(_, path)| *path == self.key.path);
        setting.map_or(&*self.key.path, |(name, _)| name).into()
    }

    /// A value in its shortest spelling.
    pub fn label(&self, value: &Value) -> String {
        if self.key.path == "variant" {
            let proper = checked(&self.key, value).unwrap_or_default();
            proper.as_str().map_or_else(|| value.spelling(), String::from)
        } else if self.key.schema["items"]["type"] == "number" {
            value.items().iter().map(shortest).collect::<Vec<_>>().join(",")
        } else if self.key.is_free_text() {
            value.spelling()
        } else {
            shortest(value)
        }
    }

    fn variant(&self, value: &Value) -> Option<Variant> {
        if self.key.path != "variant" {
            return None;
        }
        serde_json::from_value(checked(&self.key, value).ok()?).ok()
    }

    pub fn is_list(&self) -> bool {
        self.values.len() > 1
    }

    /// The refusal of `other`, which is a second list of its key.
    pub fn listed_twice(&self, other: &Value) -> Error {
        other
            .error(format!("{} is given twice", self.name()))
            .hint("put all its values in one list")
    }

    /// The refusal of a list or a span that would vary within one picture, for `reason`.
    pub fn cannot_vary(&self, reason: &str) -> Error {
        let name = self.name();
        let error = self.values[0]
            .error(format!("{name} cannot vary within one picture: {reason}"))
            .hint("use render, which writes a file for each value");
        if self.is_span {
            return error;
        }
        error.hint(format!("or name it in braces for a picture of each, as in -o '{{{name}}}.png'"))
    }

    /// The value with its setting and unit, where it would not explain itself.
    pub fn heading(&self, value: &Value) -> String {
        if let Some(variant) = self.variant(value) {
            return variant.real_name();
        }
        let name = self.heading_name();
        let label = self.label(value);
        if self.key.names_a_file() {
            // A picture is published, and the folders on its author's machine should not be.
            return format!(
                "{name} {}",
                Path::new(&label).file_name().unwrap_or_default().display()
            );
        }
        let are_numbers = label.split(',').all(|part| part.parse::<f64>().is_ok());
        match name.as_str() {
            "title" => label,
            _ if are_numbers => format!("{name} {}{}", label.replace('-', "−"), unit_of(&self.key)),
            "variant" | "strength" => label,
            _ => format!("{name} {label}"),
        }
    }

    /// The name that its headings give it.
    pub fn heading_name(&self) -> String {
        let flag = CAMERA_SETTINGS.iter().find(|(_, path)| *path == self.key.path);
        flag.map_or_else(|| self.name(), |(name, _)| (*name).into())
    }
}

/// What follows a number of `key` in a heading.
fn unit_of(key: &Key) -> &'static str {
    match key.name() {
        "yaw" | "pitch" | "roll" | "azimuth" | "elevation" | "direction" => "°",
        "width" | "height" | "thickness" | "sill" | "calibre" | "fragment_size" => " m",
        "time" | "from" | "until" | "start" | "duration" | "crack_time" => " s",
        "push" => " m/s",
        "gravity" => " m/s²",
        "line_width" | "page_width" => " px",
        "fps" | "frame_rate" => " fps",
        "zoom" | "scale" | "speed" | "text_size" | "crack_density" | "bond_strength" | "dent" => {
            "×"
        }
        _ => "",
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

/// Unlike [`Value::items`], this leaves one bracketed item as the item that it is.
fn typed_items(list: &Value) -> Vec<Value> {
    match &list.data {
        Data::Typed(text) => {
            split_commas(text).into_iter().map(|part| list.retyped(part)).collect()
        }
        _ => list.items(),
    }
}

/// A `[sheet]` table may hold a list as a flag would spell it.
fn list_items(list: &Value) -> Vec<Value> {
    match &list.data {
        Data::Text(text) => typed_items(&list.retyped(text)),
        _ => typed_items(list),
    }
}

/// The list at `path` in a `[sheet]` table. A flag's `[a, b]` is the list that it would be in a file.
pub fn sheet_list(draft: &Draft, path: &str) -> Option<Value> {
    let list = draft.written().get(path)?.clone();
    let is_bracketed = matches!(&list.data, Data::Typed(text) if text.starts_with('['));
    Some(if is_bracketed { Value { data: Data::List(list.items()), ..list } } else { list })
}

/// The numbers between its colons; `None` for what is no range.
fn range_parts(item: &Value) -> Option<Vec<Value>> {
    let parts = Vec::from_iter(item.spelling().split(':').map(|part| item.retyped(part)));
    (parts.len() > 1 && parts.iter().all(|part| part.number().is_some())).then_some(parts)
}

fn expand_ranges(items: &[Value], needs_step: fn(&Value) -> Error) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for item in items {
        match range_parts(item).as_deref() {
            Some([from, to, step]) => values.extend(range(item, [from, to, step])?),
            Some([_, _]) => return Err(needs_step(item)),
            Some(_) => {
                return Err(item.error("a range has too many parts").hint("write FROM:TO:STEP"));
            }
            None => values.push(item.clone()),
        }
        check_count(values.len(), "values in one list")?;
    }
    Ok(values)
}

/// Turns each time on a clock into seconds, and refuses one that may as well be a range.
fn without_clocks(times: Vec<Value>) -> Result<Vec<Value>> {
    let read = |time: Value| match (time.clock_seconds(), range_parts(&time).as_deref()) {
        (Some(seconds), _) => Ok(time.with_number(seconds)),
        (None, Some([from, to, step])) if from.number() == to.number() => {
            let [from, to, step] = [from, to, step].map(Value::spelling);
            Err(time
                .error(format!("this could be {from} h {to} min {step} s, or the range from {from} to {to} by {step}"))
                .hint(format!("write {from:0>2}:{to:0>2}:{step:0>2} for the first, or just {from} for the second")))
        }
        _ => Ok(time),
    };
    times.into_iter().map(read).collect()
}

/// Reads `--at`, or its namesake in a `[sheet]` table.
pub fn read_times(list: &Value) -> Result<Vec<When>> {
    let needs_step = |item: &Value| {
        item.error("a range needs a step").hint("write FROM:TO:STEP, as in 0.2:1:0.2")
    };
    let times = expand_ranges(&without_clocks(list_items(list))?, needs_step)?;
    if times.is_empty() {
        return Err(list.error("this list is empty").hint("give seconds, hit or end"));
    }
    times.iter().map(When::read).collect()
}

/// Reads `--at` for a command that shows one moment.
pub fn read_time(at: &Value) -> Result<When> {
    let is_range = range_parts(at).is_some_and(|parts| parts[0].number() != parts[1].number())
        && at.clock_seconds().is_none();
    match read_times(at) {
        Ok(times) if times.len() == 1 => return Ok(times[0]),
        Err(error) if !is_range => return Err(error),
        _ => {}
    }
    let comma = at
        .with_decimal_point()
        .map(|pointed| format!("for a decimal, write {}", pointed.spelling()));
    let stretch = "to play a stretch of time, use `render` with --set output.start=FROM, --duration and perhaps --reverse";
    Err(at
        .error("--at takes one time here")
        .hints(comma)
        .hints(is_range.then_some(stretch))
        .hint("for a film strip of several, use `glassshatter sheet`"))
}

/// The moment that a scene asks for with `output.at`. An empty one asks for none.
pub fn own_time(draft: &Draft) -> Result<Option<When>> {
    match draft.written().get("output.at") {
        Some(at) if !at.spelling().is_empty() => read_time(at).map(Some),
        _ => Ok(None),
    }
}

/// Only a sweep takes `FROM:TO`.
pub fn refuse_spans(axes: &[Axis]) -> Result<()> {
    match axes.iter().find(|axis| axis.is_span) {
        Some(span) => Err(needs_step(&span.values[0])),
        None => Ok(()),
    }
}

fn needs_step(item: &Value) -> Error {
    item.error("a range needs a step")
        .hint("write FROM:TO:STEP, as in -60:60:15; only a sweep's one setting is FROM:TO, and nothing more")
}

fn range(item: &Value, parts: [&Value; 3]) -> Result<Vec<Value>> {
    let [from, to, step] = parts.map(|part| part.number().unwrap_or(f64::NAN));
    if ![from, to, step].iter().all(|number| number.is_finite()) {
        return Err(item
            .error("this range is endless")
            .hint("FROM, TO and STEP must be finite numbers"));
    }
    if step == 0.0 {
        return Err(item
            .error("a range's step cannot be zero")
            .hint("give the gap between values, as in -60:60:15"));
    }
    // A seed has 64 bits, which a float cannot hold, so whole numbers are counted exactly.
    let whole = match parts.map(Value::integer) {
        [Some(from), Some(to), Some(step)] => Some((from, to, step)),
        _ => None,
    };
    let steps = match whole {
        Some((from, to, step)) => ((to - from) * step.signum()).div_euclid(step.abs()) as f64,
        None => ((to - from) / step + 1e-9).floor(),
    };
    if steps < 0.0 {
        return Err(item
            .error("this range is empty: its step leads away from its end")
            .hint(format!("write {}:{}:{}", parts[0].digits(), parts[1].digits(), -step)));
    }
    check_count((steps + 1.0) as usize, "values in one range")?;
    let value = |index: u32| match whole {
        Some((from, _, step)) => item.retyped(&(from + step * i128::from(index)).to_string()),
        None => item.with_number(rounded(from + step * f64::from(index), 9)),
    };
    Ok((0..=steps as u32).map(value).collect())
}

pub fn check_count(count: usize, what: &str) -> Result<()> {
    if count <= limits::CELLS {
        return Ok(());
    }
    let limit = grouped(limits::CELLS);
    Err(Error::input(format!("too many {what}: {count}, where the limit is {limit}"))
        .hint("use a larger step or fewer values, or split the job"))
}

/// One value from each of several axes.
pub type Combination<'a> = Vec<(&'a Axis, &'a Value)>;

/// The last axis changes fastest. `what` names the combinations in the refusal of too many.
pub fn combinations<'a>(axes: &[&'a Axis], what: &str) -> Result<Vec<Combination<'a>>> {
    check_count(
        axes.iter().fold(1, |count: usize, axis| count.saturating_mul(axis.values.len())),
        what,
    )?;
    let mut combinations: Vec<Combination<'a>> = vec![Vec::new()];
    for &axis in axes {
        let mut longer = Vec::new();
        for combination in &combinations {
            for value in &axis.values {
                longer.push([&combination[..], &[(axis, value)]].concat());
            }
        }
        combinations = longer;
    }
    Ok(combinations)
}

pub fn applied(draft: &Draft, combination: &[(&Axis, &Value)]) -> Result<Draft> {
    let mut draft = draft.clone();
    for (axis, value) in combination {
        draft.set(&axis.key, (*value).clone())?;
    }
    Ok(draft)
}
