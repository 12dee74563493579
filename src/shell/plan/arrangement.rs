//! Which list gives a sheet its rows, and which its columns.

use std::collections::BTreeSet;

use super::labels::{Listed, OwnLabels};
use super::lists::{Axis, applied, check_count, combinations};
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::picture::{Heading, HeadingList, Headings, TopLine, Wrap};
use crate::engine::scene_file::Draft;
use crate::shell::input::Source;

pub struct Arrangement {
    /// These are the cells' scenes, row by row. In a film strip each stands for a row of times.
    pub drafts: Vec<Draft>,
    /// There are none when nothing is listed.
    pub headings: Option<Headings>,
}

/// A list of more than one thing.
struct List {
    /// A message calls it this.
    name: String,
    headings: HeadingList,
}

impl Arrangement {
    /// `asked_columns` is the author's number of columns. Without one, `preferred_columns` gives it
    /// for a single list of so many cells.
    pub fn new(
        sources: &[Source],
        axes: &[&Axis],
        times: &[When],
        asked_columns: Option<usize>,
        preferred_columns: impl Fn(usize) -> usize,
    ) -> Result<Self> {
        for axis in axes {
            check_can_vary(axis)?;
        }
        let lists = lists(sources, axes, times)?;
        let headings = match &lists[..] {
            [] => None,
            [only] => {
                let columns = only.headings.clone();
                let preferred = Wrap::Preferred(preferred_columns(columns.headings.len()));
                Some(Headings {
                    rows: None,
                    columns,
                    wrap: asked_columns.map_or(preferred, Wrap::Asked),
                    have_room: true,
                    top_line: TopLine::default(),
                })
            }
            [first, second] => {
                let columns = second.headings.clone();
                // Two lists wrap only to fit a page.
                let wrap = match asked_columns {
                    Some(count) if sources[0].draft.written().contains_key("output.page_width") => {
                        Wrap::Asked(count)
                    }
                    _ => Wrap::Preferred(columns.headings.len()),
                };
                Some(Headings {
                    rows: Some(first.headings.clone()),
                    columns,
                    wrap,
                    have_room: true,
                    top_line: TopLine::default(),
                })
            }
            [first, ..] => {
                let field = if sources.len() > 1 { "name" } else { &first.name };
                return Err(too_many_lists(&lists, field));
            }
        };
        check_count(lists.iter().map(|list| list.headings.headings.len()).product(), "cells")?;

        let mut drafts = Vec::new();
        for source in sources {
            for combination in combinations(axes, "cells")? {
                drafts.push(applied(&source.draft, &combination)?);
            }
        }
        Ok(Self { drafts, headings })
    }
}

/// Scenes come first, then settings as they were named, and times last, so that they go across.
fn lists(sources: &[Source], axes: &[&Axis], times: &[When]) -> Result<Vec<List>> {
    let labels = OwnLabels::read(sources)?;
    let mut lists = Vec::new();
    let mut add = |name: &str, key: &str, headings: Vec<Heading>| {
        if headings.len() > 1 {
            lists.push(List {
                name: name.into(),
                headings: HeadingList { key: key.into(), headings },
            });
        }
    };
    add("the scenes", "", scene_headings(sources, &labels));
    for axis in axes {
        let headings = axis.values.iter().map(|value| labels.heading(Listed::Value(axis, value)));
        add(&axis.name(), &axis.key.path, headings.collect());
    }
    add("the times", "", times.iter().map(|&when| labels.heading(Listed::Time(when))).collect());
    Ok(lists)
}

fn too_many_lists(lists: &[List], field: &str) -> Error {
    let names = Vec::from_iter(lists.iter().map(|list| list.name.as_str())).join(", ");
    let message = format!(
        "a sheet has rows and columns for two lists, and there are {}: {names}",
        lists.len()
    );
    Error::input(message).hint(format!(
        "name a list in braces to get a sheet for each of its values, as in -o 'sheet-{{{field}}}.png'"
    ))
}

/// A scene is headed by its title, where each has one of its own.
pub fn scene_headings(sources: &[Source], labels: &OwnLabels) -> Vec<Heading> {
    let title = |source: &Source| {
        let title = source.draft.written().get("title")?.spelling();
        if title.trim().is_empty() { None } else { Some(title) }
    };
    let are_distinct = BTreeSet::from_iter(sources.iter().filter_map(title)).len() == sources.len();
    let heading = |source| match (labels.of(Listed::Scene(source)), title(source)) {
        (None, Some(text)) if are_distinct => Heading { text, source: "title".into() },
        _ => labels.heading(Listed::Scene(source)),
    };
    sources.iter().map(heading).collect()
}

/// `[output]` and `[sheet]` describe the picture, so no list within one picture can be of their keys.
pub fn check_can_vary(axis: &Axis) -> Result<()> {
    if axis.is_list() && matches!(axis.key.path.split('.').next(), Some("output" | "sheet")) {
        return Err(axis.cannot_vary("its cells share their output"));
    }
    Ok(())
}

/// Columns for one list: up to three side by side, then near a square, with full rows where it can.
pub fn squarish(cells: usize) -> usize {
    if cells == 4 {
        return 2;
    }
    let least = ((cells as f64).sqrt().ceil() as usize).max(cells.min(3));
    (least..=least + 1).find(|&columns| cells.is_multiple_of(columns)).unwrap_or(least)
}
