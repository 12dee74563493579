//! Which list gives a sheet its rows and which its columns, and how they and the sheet are named.

use std::collections::BTreeSet;

use crate::engine::error::{Error, Result};
use crate::engine::picture::{Heading, HeadingList, Headings, TopLine, Wrap};
use crate::engine::scene::Scene;
use crate::engine::scene_file::{Comparison, Item, Key, Labels, List, check_count};
use crate::shell::input::Source;

/// A sweep of up to this many cells stands in one row.
const LONGEST_SWEEP_ROW: usize = 4;

/// Refuses more than two lists, and more cells than the limit.
pub fn check_lists(sources: &[Source], comparison: &Comparison) -> Result<()> {
    if let Some(list) = comparison.lists.iter().find(|list| list.key.is_of_the_figure()) {
        return Err(list.cannot_vary("its cells share their output"));
    }
    if let Some(span) = comparison.span.as_ref().filter(|span| span.key.is_of_the_figure()) {
        return Err(span.cannot_vary("its cells share their output"));
    }
    let mut names = Vec::from_iter((sources.len() > 1).then(|| "the scenes".to_owned()));
    names.extend(comparison.lists.iter().map(|list| list.key.list_name()));
    names.extend(
        (comparison.moments.is_some() || comparison.strip.is_some()).then(|| "the times".into()),
    );
    if names.len() > 2 {
        let field = if sources.len() > 1 { "name" } else { &names[0] };
        let message = format!(
            "a sheet has rows and columns for two lists, and there are {}: {}",
            names.len(),
            names.join(", ")
        );
        return Err(Error::input(message).hint(format!(
            "name a list in braces to get a sheet for each of its values, as in -o 'sheet-{{{field}}}.png'"
        )));
    }
    let counts = comparison.all_lists().map(|list| list.items.len()).chain(comparison.strip);
    check_count(counts.product::<usize>() * sources.len(), "cells")
}

/// Scenes come first, then settings as they were named, and the times last, so that they go across.
/// `first` is the first cell's scene.
pub fn headings(
    sources: &[Source],
    comparison: &Comparison,
    labels: &Labels,
    first: &Scene,
) -> Result<Headings> {
    let mut lists = Vec::new();
    if sources.len() > 1 {
        lists.push(HeadingList { key: String::new(), headings: scene_headings(sources, labels) });
    }
    for list in comparison.all_lists() {
        let headings = list.items.iter().map(|item| item_heading(list, item, labels)).collect();
        lists.push(HeadingList { key: list.key.path.clone(), headings });
    }
    let Some(columns) = lists.pop() else {
        let top_line = top_line(&sources[0], comparison, labels, first)?;
        return Ok(Headings { top_line, ..Headings::wrapped(vec![String::new()], 1) });
    };
    let rows = lists.pop();
    let count = columns.headings.len();
    let is_one_row = rows.is_some()
        || comparison.moments.is_some()
        || (comparison.span.is_some() && count <= LONGEST_SWEEP_ROW);
    let wrap = match comparison.columns {
        // Two lists wrap only to fit a page.
        Some(asked) if rows.is_none() || first.figure.page_width().is_some() => Wrap::Asked(asked),
        _ => Wrap::Preferred(if is_one_row { count } else { squarish(count) }),
    };
    let top_line = match comparison.span {
        Some(_) => TopLine::default(),
        None => top_line(&sources[0], comparison, labels, first)?,
    };
    Ok(Headings { rows, columns, wrap, have_room: true, top_line })
}

pub fn item_heading(List { key, .. }: &List, item: &Item, labels: &Labels) -> Heading {
    match labels.of_item(key, item) {
        Some(label) => Heading { text: label.text.clone(), source: label.source() },
        None => Heading { text: item.heading.clone(), source: key.path.clone() },
    }
}

/// A scene is headed by its label, or by its title where each has one of its own, or else by its
/// name.
pub fn scene_headings(sources: &[Source], labels: &Labels) -> Vec<Heading> {
    let titles = Vec::from_iter(sources.iter().map(|source| source.draft.title()));
    let are_distinct = BTreeSet::from_iter(titles.iter().flatten()).len() == sources.len();
    let heading = |(Source { name, .. }, title): (&Source, &Option<String>)| {
        let (text, source) = match (labels.of_scene(name), title) {
            (Some(label), _) => (label.text.clone(), label.source()),
            (None, Some(title)) if are_distinct => (title.clone(), "title".into()),
            (None, _) => (name.clone(), "the scene's name".into()),
        };
        Heading { text, source }
    };
    sources.iter().zip(&titles).map(heading).collect()
}

/// Returns the line over a sheet, which names what its cells share. The values are taken from the
/// scene and not from a batch's lists, so that they are worded in the same way when the sheet is
/// made again from its recipe.
fn top_line(
    Source { draft, .. }: &Source,
    comparison: &Comparison,
    labels: &Labels,
    first: &Scene,
) -> Result<TopLine> {
    let mut line = TopLine::default();
    line.names
        .extend(comparison.name.clone().map(|text| Heading { text, source: "sheet.name".into() }));
    for key in &comparison.captioned {
        if let Some(list) = draft.value_of(key)? {
            line.names.push(item_heading(&list, &list.items[0], labels));
            line.keys.push(key.path.clone());
        }
    }
    if let (None, Some(when), Some(list)) =
        (&comparison.moments, first.written.output.at, draft.value_of(&Key::moment()?)?)
    {
        let item = Item { heading: when.phrase(), ..list.items[0].clone() };
        line.moment = Some(item_heading(&list, &item, labels));
    }
    Ok(line)
}

/// Returns the count of columns for one list. Up to five cells stand side by side, except that four
/// make a square. More come near a square, with full rows where they can.
pub fn squarish(cells: usize) -> usize {
    if cells == 4 {
        return 2;
    }
    if cells <= 5 {
        return cells;
    }
    let least = (cells as f64).sqrt().ceil() as usize;
    (least..=least + 1).find(|&columns| cells.is_multiple_of(columns)).unwrap_or(least)
}
