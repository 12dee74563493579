//! Which list gives a sheet its rows, and which its columns.

use std::collections::BTreeSet;

use super::labels::{Listed, OwnLabels};
use super::lists::{Axis, SETTINGS, applied, check_count, combinations, sheet_list};
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::picture::{Heading, HeadingList, Headings, Wrap};
use crate::engine::scene_file::{Draft, Key, Value};
use crate::shell::input::Source;

/// A sheet's cells row by row, each with its time if it has one.
pub struct Arrangement {
    pub cells: Vec<(Draft, Option<When>)>,
    /// `None` when nothing is listed.
    pub headings: Option<Headings>,
}

/// Scenes come first, then settings as they were named, and times last, so that they go across.
/// `asked` is the author's number of columns, and `preferred` gives one for a single list of so many cells.
pub fn arrange(
    sources: &[Source],
    axes: &[&Axis],
    times: &[When],
    asked: Option<usize>,
    preferred: impl Fn(usize) -> usize,
) -> Result<Arrangement> {
    let labels = OwnLabels::read(sources)?;
    let list = |key: &str, headings| HeadingList { key: key.into(), headings };
    let mut lists = vec![("the scenes".into(), list("", scene_headings(sources, &labels)))];
    lists.extend(axes.iter().map(|axis| {
        let headings = axis.values.iter().map(|value| labels.heading(Listed::Value(axis, value)));
        (axis.name(), list(&axis.key.path, headings.collect()))
    }));
    lists.push((
        "the times".into(),
        list("", times.iter().map(|&when| labels.heading(Listed::Time(when))).collect()),
    ));
    lists.retain(|(_, list)| list.headings.len() > 1);
    let headings = match &lists[..] {
        [] => None,
        [(_, cells)] => {
            let wrap = asked.map_or(Wrap::Preferred(preferred(cells.headings.len())), Wrap::Asked);
            Some(Headings { rows: None, columns: cells.clone(), wrap, have_room: true })
        }
        [(_, rows), (_, columns)] => {
            let is_on_page = sources[0].draft.written().contains_key("output.page_width");
            let wrap = asked
                .filter(|_| is_on_page)
                .map_or(Wrap::Preferred(columns.headings.len()), Wrap::Asked);
            Some(Headings {
                rows: Some(rows.clone()),
                columns: columns.clone(),
                wrap,
                have_room: true,
            })
        }
        [(first, _), ..] => {
            let names = lists.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
            let field = if sources.len() > 1 { "name" } else { first };
            return Err(Error::input(format!("a sheet has rows and columns for two lists, and there are {}: {names}", lists.len()))
                .hint(format!("name a list in braces to get a sheet for each of its values, as in -o 'sheet-{{{field}}}.png'")));
        }
    };
    check_count(lists.iter().map(|(_, list)| list.headings.len()).product(), "cells")?;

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

/// A scene is headed by its title, where each has one of its own.
fn scene_headings(sources: &[Source], labels: &OwnLabels) -> Vec<Heading> {
    let title = |source: &Source| {
        source
            .draft
            .written()
            .get("title")
            .map(Value::spelling)
            .filter(|title| !title.trim().is_empty())
    };
    let are_distinct = BTreeSet::from_iter(sources.iter().filter_map(title)).len() == sources.len();
    let heading = |source| {
        let own = title(source)
            .filter(|_| are_distinct)
            .map(|text| Heading { text, source: "title".into() });
        labels
            .of(Listed::Scene(source))
            .or(own)
            .unwrap_or_else(|| labels.heading(Listed::Scene(source)))
    };
    sources.iter().map(heading).collect()
}

/// The cells of one picture share a palette, a font, a size and a clock.
pub fn check_comparable(axis: &Axis) -> Result<()> {
    let path = axis.key.path.as_str();
    let is_shared = matches!(
        path,
        "style"
            | "style.theme"
            | "style.ink"
            | "style.background"
            | "style.font"
            | "style.text_size"
    ) || matches!(path.split('.').next(), Some("output" | "sheet"))
        || matches!(&*axis.key.label(), "key" | "key.speed");
    if is_shared && axis.is_list() {
        let message = format!(
            "{} cannot vary within one picture: its cells share their colours, lettering and output",
            axis.name()
        );
        let in_braces = (!axis.is_span).then(|| {
            format!(
                "or name it in braces for a picture of each, as in -o '{{{}}}.png'",
                axis.name()
            )
        });
        return Err(axis.values[0]
            .error(message)
            .hint("use render, which writes a file for each value")
            .hints(in_braces));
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
