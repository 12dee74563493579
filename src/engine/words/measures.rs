//! Advice for a number that was written with a unit.

use std::f64::consts::PI;

/// Each kind of measure, the unit that scenes take it in, and other units with what they are in
/// that one.
type Measure = (&'static str, &'static str, &'static [(&'static [&'static str], f64)]);

const MEASURES: [Measure; 5] = [
    (
        "a length",
        "in metres",
        &[
            (&["m", "metre", "metres", "meter", "meters"], 1.0),
            (&["cm"], 0.01),
            (&["mm"], 0.001),
            (&["km"], 1000.0),
            (&["in", "inch", "inches", "\""], 0.0254),
            (&["ft", "foot", "feet", "'"], 0.3048),
        ],
    ),
    (
        "a time",
        "in seconds",
        &[
            (&["s", "sec", "secs", "second", "seconds"], 1.0),
            (&["ms"], 0.001),
            (&["us", "µs"], 1e-6),
            (&["min"], 60.0),
            (&["h"], 3600.0),
        ],
    ),
    (
        "an angle",
        "in degrees",
        &[(&["°", "deg", "degree", "degrees"], 1.0), (&["rad"], 180.0 / PI), (&["turn"], 360.0)],
    ),
    ("a share", "a fraction", &[(&["%"], 0.01)]),
    ("it", "a plain number", &[(&["x", "×", "px", "fps", "hz", "m/s", "m/s2", "m/s²"], 1.0)]),
];

/// Returns a hint that gives `text` as a bare number. It does so only for a known unit, since
/// dropping any other might change the meaning.
pub fn without_unit(text: &str) -> Option<String> {
    let (digits, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && !"+-.".contains(c))?);
    let number = digits.parse::<f64>().ok()?;
    let unit = unit.trim().to_lowercase();
    MEASURES.iter().find_map(|(kind, form, units)| {
        let (_, factor) = units.iter().find(|(names, _)| names.contains(&unit.as_str()))?;
        let converted = (number * factor * 1e9).round() / 1e9;
        Some(format!("{kind} is {form}, with no unit: write {converted}"))
    })
}
