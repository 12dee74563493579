//! Times as `--at` takes them.

use super::ranges::{expand_ranges, list_items, range_parts};
use super::value::Value;
use crate::engine::error::Result;
use crate::engine::scene::When;
use crate::engine::units::{Seconds, limits};
use crate::engine::words::spelling::suggestion;

/// Reads a list or a range of times.
pub fn times(list: &Value) -> Result<Vec<When>> {
    let needs_step = |item: &Value| {
        item.error("a range needs a step").hint("write FROM:TO:STEP, as in 0.2:1:0.2")
    };
    let times = expand_ranges(&without_clocks(list_items(list))?, needs_step)?;
    if times.is_empty() {
        return Err(list.error("this list is empty").hint("give seconds, hit or end"));
    }
    times.iter().map(time).collect()
}

/// Reads one time, and refuses several. The refusal says that `name` takes only one.
pub fn one_time(name: &str, at: &Value) -> Result<When> {
    let is_range = range_parts(at).is_some_and(|parts| parts[0].number() != parts[1].number())
        && at.clock_seconds().is_none();
    match times(at) {
        Ok(times) if times.len() == 1 => return Ok(times[0]),
        Err(error) if !is_range => return Err(error),
        _ => {}
    }
    let comma = at
        .with_decimal_point()
        .map(|pointed| format!("for a decimal, write {}", pointed.spelling()));
    let stretch = "to play a stretch of time, use `render` with --start FROM, --duration and perhaps --reverse";
    Err(at
        .error(format!("{name} takes one time here"))
        .hints(comma)
        .hints(is_range.then_some(stretch))
        .hint("for a film strip of several, use `glassshatter sheet`"))
}

fn time(value: &Value) -> Result<When> {
    let word = value.spelling().to_lowercase();
    if let Some(delay) =
        word.strip_prefix("hit").and_then(|rest| rest.trim_start().strip_prefix('+'))
    {
        return seconds(&value.retyped(delay)).map(When::AfterHit);
    }
    match word.as_str() {
        "hit" => Ok(When::Hit),
        "end" => Ok(When::End),
        _ if word.starts_with(char::is_alphabetic) => {
            let hint =
                suggestion(&word, &["hit", "end"]) + ", or a time such as 0.25, 250ms or hit+0.05";
            Err(value.error(format!("unknown time `{word}`")).hint(hint))
        }
        _ => seconds(value).map(When::At),
    }
}

/// A number of seconds, or of milliseconds with `ms` after it.
fn seconds(value: &Value) -> Result<Seconds> {
    let spelling = value.spelling().to_lowercase();
    let milliseconds =
        spelling.strip_suffix("ms").and_then(|digits| value.retyped(digits).number());
    let value =
        milliseconds.map_or_else(|| value.clone(), |count| value.with_number(count / 1000.0));
    value.within("the time", [0.0, limits::CLOCK_SECONDS]).map(Seconds)
}

/// Turns each time on a clock into seconds, and refuses one that may as well be a range.
pub fn without_clocks(times: Vec<Value>) -> Result<Vec<Value>> {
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
