//! Which list gives a sheet its rows, and which its columns.

use super::lists::{Axis, SETTINGS, applied, check_count, combinations, sheet_list};
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::picture::Headings;
use crate::engine::scene_file::{Draft, Key};
use crate::shell::input::Source;

/// A sheet's cells row by row, each with its time if it has one.
pub struct Arrangement {
    pub cells: Vec<(Draft, Option<When>)>,
    /// `None` when nothing is listed.
    pub headings: Option<Headings>,
}

/// Scenes come first, then settings as they were named, and times last, so that they go across.
/// `columns` says how a single list of so many cells wraps.
pub fn arrange(
    sources: &[Source],
    axes: &[&Axis],
    times: &[When],
    columns: impl Fn(usize) -> usize,
) -> Result<Arrangement> {
    let mut lists: Vec<(String, Vec<String>)> =
        vec![("the scenes".into(), sources.iter().map(|source| source.name.clone()).collect())];
    lists.extend(
        axes.iter().map(|axis| {
            (axis.name(), axis.values.iter().map(|value| axis.heading(value)).collect())
        }),
    );
    lists.push(("the times".into(), times.iter().map(|when| when.heading()).collect()));
    lists.retain(|(_, headings)| headings.len() > 1);
    let headings = match &lists[..] {
        [] => None,
        [(_, cells)] => {
            Some(Headings::Wrapped { columns: columns(cells.len()), cells: cells.clone() })
        }
        [(_, rows), (_, columns)] => {
            Some(Headings::Table { rows: rows.clone(), columns: columns.clone() })
        }
        [(first, _), ..] => {
            let names = lists.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
            let field = if sources.len() > 1 { "name" } else { first };
            return Err(Error::input(format!("a sheet has rows and columns for two lists, and there are {}: {names}", lists.len()))
                .hint(format!("name a list in braces to get a sheet for each of its values, as in -o 'sheet-{{{field}}}.png'")));
        }
    };
    check_count(lists.iter().map(|(_, headings)| headings.len()).product(), "cells")?;

    let times: Vec<Option<When>> =
        if times.is_empty() { vec![None] } else { times.iter().copied().map(Some).collect() };
    let mut cells = Vec::new();
    for source in sources {
        for combination in combinations(axes, "cells")? {
            let draft = applied(&source.draft, &combination)?;
            cells.extend(times.iter().map(|&when| (draft.clone(), when)));
        }
    }
    Ok(Arrangement { cells, headings })
}

/// The cells of one picture share a palette, a size and a clock.
pub fn check_comparable(axis: &Axis) -> Result<()> {
    let path = axis.key.path.as_str();
    let is_shared = matches!(path, "style" | "style.theme" | "style.ink" | "style.background")
        || matches!(path.split('.').next(), Some("output" | "sheet"));
    if is_shared && axis.is_list() {
        let message = format!(
            "{} cannot vary within one picture: its cells share their colours and output",
            axis.name()
        );
        return Err(axis.values[0]
            .error(message)
            .hint("use render, which writes a file for each value"));
    }
    Ok(())
}

/// The lists of a scene's `[sheet]` table, in the order written.
pub fn listed_in(draft: &Draft) -> Result<Vec<Axis>> {
    let setting = |path: &String| {
        let (_, key) =
            SETTINGS.iter().find(|(name, _)| path.strip_prefix("sheet.") == Some(name))?;
        Some((key, sheet_list(draft, path)?))
    };
    let lists = draft.written().keys().filter_map(setting);
    lists.map(|(key, list)| Axis::read(Key::known(key)?, &list)).collect()
}
