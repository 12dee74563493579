//! `inspect` with lists: a row for each combination, for people or for a spreadsheet.

use serde_json::Value as Json;

use super::table::{aligned, measure};
use crate::engine::error::{Error, Result};
use crate::engine::sim::{Rebuilt, Snapshot};
use crate::engine::units::rounded;
use crate::engine::words::text::printable;
use crate::shell::plan::{Case, ListedValue};

/// A spreadsheet gets this many decimals, which leaves out the noise in a number's last digits.
const CSV_DECIMALS: u32 = 6;

pub struct Row {
    values: Vec<ListedValue>,
    is_grid: bool,
    /// There is one for each of [`MEASURES`].
    measures: [Option<f64>; 4],
}

/// A column of numbers.
struct Measure {
    /// This is its field's name in the JSON.
    name: &'static str,
    is_of_grid: bool,
    /// People see it multiplied by this, and followed by the unit.
    factor: f64,
    unit: &'static str,
    decimals: u32,
}

const MEASURES: [Measure; 4] = [
    Measure { name: "shards", is_of_grid: false, factor: 1.0, unit: "", decimals: 0 },
    Measure { name: "fallen", is_of_grid: false, factor: 100.0, unit: "%", decimals: 1 },
    Measure { name: "stretch", is_of_grid: true, factor: 1.0, unit: "", decimals: 3 },
    Measure { name: "angle_error", is_of_grid: true, factor: 1.0, unit: "°", decimals: 2 },
];

impl Row {
    pub fn new(case: &Case, snapshot: &Snapshot) -> Self {
        let shards = Some(snapshot.shards.len() as f64);
        let errors = Rebuilt::of(&case.wanted.scene.simulation).map(|rebuilt| rebuilt.errors());
        let measures = match &errors {
            Some(errors) => [shards, None, errors.stretch, errors.angle_error.map(|angle| angle.0)],
            None => [shards, Some(snapshot.fallen_share()), None, None],
        };
        Self { values: case.values.clone(), is_grid: errors.is_some(), measures }
    }
}

/// The header and then each row, with only the measures that suit some row's variant.
fn cells(
    rows: &[Row],
    value_cell: impl Fn(&ListedValue) -> String,
    measure_cell: impl Fn(&Measure, Option<f64>) -> String,
) -> Vec<Vec<String>> {
    let is_used =
        |&column: &usize| rows.iter().any(|row| row.is_grid == MEASURES[column].is_of_grid);
    let columns = Vec::from_iter((0..MEASURES.len()).filter(is_used));
    let mut header = Vec::from_iter(
        rows.iter().take(1).flat_map(|row| &row.values).map(|value| value.name.clone()),
    );
    header.extend(columns.iter().map(|&column| MEASURES[column].name.into()));
    let mut lines = vec![header];
    for row in rows {
        let mut line = Vec::from_iter(row.values.iter().map(&value_cell));
        line.extend(
            columns.iter().map(|&column| measure_cell(&MEASURES[column], row.measures[column])),
        );
        lines.push(line);
    }
    lines
}

pub fn table(rows: &[Row]) -> String {
    let number = |column: &Measure, number: Option<f64>| {
        measure(number.map(|number| number * column.factor), column.decimals, column.unit)
    };
    let mut lines = cells(rows, |value| printable(&value.label), number);
    for name in &mut lines[0] {
        *name = name.replace("angle_error", "angle error");
    }
    aligned(&lines).join("\n") + "\n"
}

pub fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let number = |_: &Measure, number: Option<f64>| {
        number.map(|number| rounded(number, CSV_DECIMALS).to_string()).unwrap_or_default()
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in cells(rows, kept_as_text, number) {
        writer.write_record(line).map_err(|cause| Error::printing(cause.into()))?;
    }
    writer.into_inner().map_err(|cause| Error::printing(cause.into_error()))
}

/// A spreadsheet runs text that starts like a formula, unless an apostrophe leads it.
fn kept_as_text(value: &ListedValue) -> String {
    let is_number = matches!(value.json, Json::Number(_));
    let starts_like_formula = value.label.trim_start().starts_with(['=', '+', '-', '@']);
    if starts_like_formula && !is_number {
        format!("'{}", value.label)
    } else {
        value.label.clone()
    }
}
