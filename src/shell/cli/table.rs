//! Columns of text for people.

/// Makes each row one line, with every column as wide as its widest cell.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| {
            format!("{cell}{}", " ".repeat(width + 2 - cell.chars().count()))
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A measure that may be undefined.
pub fn measure(value: Option<f64>, decimals: u32, unit: &str) -> String {
    value.map_or("-".into(), |value| {
        format!("{}{unit}", crate::engine::units::rounded(value, decimals))
    })
}
