//! Today's results, kept in `tests/pins/` so that none changes unnoticed.
//!
//! `UPDATE_PINS=1 cargo test pins` rewrites those that differ. That run still fails, so that a new
//! pin is never accepted without someone looking at it.

mod images;
mod messages;
mod states;

use std::fs;

use crate::support::in_project;

const HOW_TO_UPDATE: &str = "if the change is meant, run `UPDATE_PINS=1 cargo test pins`";

fn is_updating() -> bool {
    std::env::var_os("UPDATE_PINS").is_some()
}

#[track_caller]
fn check_text(name: &str, actual: &str) {
    let path = in_project("tests/pins").join(name);
    let expected = fs::read_to_string(&path).unwrap_or_default();
    if is_updating() {
        fs::write(&path, actual).unwrap();
    }
    let only_in = |text: &str, other: &str, sign: char| -> String {
        let lines = text.lines().filter(|line| !other.lines().any(|known| known == *line));
        lines.map(|line| format!("{sign} {line}\n")).collect()
    };
    assert!(
        expected == actual,
        "{name} has changed; {HOW_TO_UPDATE}\n{}{}",
        only_in(&expected, actual, '-'),
        only_in(actual, &expected, '+')
    );
}
