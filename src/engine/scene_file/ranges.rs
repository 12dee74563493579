//! Lists as people type them: `a,b,c` and `FROM:TO:STEP`.

use super::value::{Data, Value, split_commas};
use crate::engine::error::{Error, Result};
use crate::engine::units::{limits, rounded};
use crate::engine::words::text::grouped;

/// Splits a typed list at its commas. Unlike [`Value::items`], it takes `[a, b]` for one item and
/// not for a list.
pub fn typed_items(list: &Value) -> Vec<Value> {
    match &list.data {
        Data::Typed(text) => {
            split_commas(text).into_iter().map(|part| list.retyped(part)).collect()
        }
        _ => list.items(),
    }
}

/// A `[sheet]` table may hold a list as a flag would spell it.
pub fn list_items(list: &Value) -> Vec<Value> {
    match &list.data {
        Data::Text(text) => typed_items(&list.retyped(text)),
        _ => typed_items(list),
    }
}

/// Returns the numbers between the colons of a range, or `None` if `item` is not one.
pub fn range_parts(item: &Value) -> Option<Vec<Value>> {
    let parts = Vec::from_iter(item.spelling().split(':').map(|part| item.retyped(part)));
    (parts.len() > 1 && parts.iter().all(|part| part.number().is_some())).then_some(parts)
}

pub fn expand_ranges(items: &[Value], needs_step: fn(&Value) -> Error) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for item in items {
        match range_parts(item).as_deref() {
            Some([from, to, step]) => values.extend(range(item, [from, to, step])?),
            Some([_, _]) => return Err(needs_step(item)),
            Some(_) => {
                return Err(item.error("a range has too many parts").hint("write FROM:TO:STEP"));
            }
            None if item.spelling().contains("..") && is_dotted_range(item) => {
                let colons = item.spelling().replacen("..=", ":", 1).replacen("..", ":", 1);
                return Err(item
                    .error("a range is written with colons")
                    .hint(format!("write {colons}:STEP for a list, or {colons} for a sweep")));
            }
            None => values.push(item.clone()),
        }
        check_count(values.len(), "values in one list")?;
    }
    Ok(values)
}

fn is_dotted_range(item: &Value) -> bool {
    let is_number = |end: &str| item.retyped(end.trim_start_matches('=')).number().is_some();
    item.spelling().split("..").all(is_number)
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
