//! Warnings for the characters that a figure's font would set as empty boxes.

use std::collections::BTreeSet;

use super::fact::Fact;
use super::facts;
use super::lettering::shortened;
use crate::engine::drawing::Mark;
use crate::engine::picture::contents::{FigureContents, Occasion};
use crate::engine::picture::layers;
use crate::engine::picture::layout::FigureLayout;
use crate::engine::words::text::printable;

/// One warning names at most this many characters.
const MOST_NAMED: usize = 6;

pub fn warnings(contents: &FigureContents<'_>, page: &FigureLayout) -> Vec<String> {
    let mut authors = BTreeSet::new();
    let mut ours = String::new();
    let occasion = Occasion { listed: vec!["title".into()], ..contents.occasion() };
    for scene in contents.scenes() {
        authors.extend(scene.cell.title.as_deref().map(|title| ("title".to_owned(), title)));
        authors
            .extend(scene.written.pane.text.as_deref().map(|text| ("pane.text".to_owned(), text)));
        for note in &scene.cell.notes {
            authors.insert((format!("note.{}.text", note.index), note.text.as_str()));
        }
        let facts = facts::of(scene, None, &occasion);
        ours.extend(facts.iter().map(Fact::text));
        if layers::has_numerals(scene, occasion.framing) {
            ours += "0123456789.cms";
        }
    }
    let headings = contents.shown_headings().into_iter().flat_map(|headings| headings.lists());
    let top_line = contents
        .shown_top_line()
        .into_iter()
        .flat_map(|line| line.names.iter().chain(&line.moment));
    for heading in headings.flat_map(|list| &list.headings).chain(top_line) {
        authors.insert((heading.source.clone(), heading.text.as_str()));
    }
    for mark in
        page.surround.iter().filter(|group| group.layer == "legend").flat_map(|group| &group.marks)
    {
        if let Mark::Text(text) = mark.untinted().1 {
            ours += &text.line.content;
        }
    }
    let ours = String::from_iter(BTreeSet::from_iter(ours.chars()));

    let font = &contents.settings.font;
    let warning = |(source, text): (String, &str)| {
        let missing = font.lacks(&printable(shortened(text)));
        let named =
            missing.iter().take(MOST_NAMED).map(|&c| format!("`{c}` (U+{:04X})", u32::from(c)));
        let more = if missing.len() > MOST_NAMED {
            format!(" and {} more", missing.len() - MOST_NAMED)
        } else {
            String::new()
        };
        let family = printable(&font.family());
        let named = Vec::from_iter(named).join(", ");
        (!missing.is_empty()).then(|| format!("the font {family} lacks {named}{more}, in {source}; set style.font to one that has them"))
    };
    authors.into_iter().chain([("the labels".into(), &*ours)]).filter_map(warning).collect()
}
