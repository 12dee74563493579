//! Where each fact is said: once for the figure, once for a row or a column, or in its own cell.

use std::collections::BTreeSet;

use crate::engine::drawing::Anchor;
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::text::facts;
use crate::engine::picture::text::facts::{Fact, Topic};
use crate::engine::picture::text::layout_box::LayoutBox;

#[derive(Debug, Default)]
pub struct Captions {
    pub title: Option<String>,
    pub shared: Vec<Fact>,
    /// Both are empty unless two lists are headed.
    pub rows: Vec<Vec<Fact>>,
    pub columns: Vec<Vec<Fact>>,
    /// What is left for each cell to say.
    pub cells: Vec<BTreeSet<Topic>>,
}

impl Captions {
    pub fn new(contents: &FigureContents<'_>) -> Self {
        let table = FactTable::new(contents);
        let mut captions = Self { cells: table.topics(), ..Self::default() };
        let all = Vec::from_iter(0..contents.cells.len());
        captions.title = captions.take(&table, &all, Topic::Title).map(|title| title.text().into());
        if !contents.is_sheet() {
            return captions;
        }
        let topics = BTreeSet::from_iter(captions.cells.iter().flatten().copied());
        captions.shared =
            topics.iter().filter_map(|&topic| captions.take(&table, &all, topic)).collect();
        // That nothing is wrong is worth saying only beside something that is.
        captions.shared.retain(|fact| fact.topic.is_setting() || fact.stands_out);
        if let Some(headings) = contents.shown_headings().filter(|headings| headings.rows.is_some())
        {
            captions.share_along_lines(&table, &topics, headings.columns.headings.len());
        }
        captions
    }

    fn share_along_lines(&mut self, table: &FactTable, topics: &BTreeSet<Topic>, width: usize) {
        let all = Vec::from_iter(0..self.cells.len());
        let rows = Vec::from_iter(all.chunks(width).map(Vec::from));
        let columns = Vec::from_iter(
            (0..width).map(|first| Vec::from_iter((first..all.len()).step_by(width))),
        );
        self.rows = vec![Vec::new(); rows.len()];
        self.columns = vec![Vec::new(); width];
        for &topic in topics {
            let is_by_column = columns.iter().all(|column| table.agree(column, topic));
            for (index, cells) in if is_by_column { &columns } else { &rows }.iter().enumerate() {
                let fact = self.take(table, cells, topic);
                let lines = if is_by_column { &mut self.columns } else { &mut self.rows };
                lines[index].extend(fact);
            }
        }
    }

    /// The fact that `cells` all have yet to say, if they agree on it. They then no longer do.
    fn take(&mut self, table: &FactTable, cells: &[usize], topic: Topic) -> Option<Fact> {
        if !table.agree(cells, topic) || !self.cells[cells[0]].contains(&topic) {
            return None;
        }
        cells.iter().for_each(|&cell| _ = self.cells[cell].remove(&topic));
        find(&table.0[cells[0]][0], topic).cloned()
    }
}

/// The facts of each scene of each cell.
struct FactTable(Vec<Vec<Vec<Fact>>>);

impl FactTable {
    fn new(contents: &FigureContents<'_>) -> Self {
        let listed = contents.listed_keys();
        let of_cell = |(index, scenes): (usize, &Vec<_>)| {
            let headings = || {
                contents.shown_headings().into_iter().flat_map(|headings| headings.of_cell(index))
            };
            let of_scene = |scene: &&_| {
                let mut facts = facts::of(scene, None, &listed, contents.is_sheet());
                facts.retain(|fact| headings().all(|heading| heading.text != fact.text()));
                facts
            };
            scenes.iter().map(of_scene).collect()
        };
        Self(contents.cells.iter().enumerate().map(of_cell).collect())
    }

    fn topics(&self) -> Vec<BTreeSet<Topic>> {
        self.0
            .iter()
            .map(|scenes| scenes.iter().flatten().map(|fact| fact.topic).collect())
            .collect()
    }

    fn agree(&self, cells: &[usize], topic: Topic) -> bool {
        let mut facts =
            cells.iter().flat_map(|&cell| &self.0[cell]).map(|facts| find(facts, topic));
        let first = facts.next().flatten();
        topic != Topic::Tally && facts.all(|fact| fact == first)
    }
}

fn find(facts: &[Fact], topic: Topic) -> Option<&Fact> {
    facts.iter().find(|fact| fact.topic == topic)
}

/// Sets a fact in its fullest wording that is no wider than `room`, or not at all. A title is
/// wrapped.
pub fn worded(fact: &Fact, typography: &Typography, room: f32) -> LayoutBox {
    let lettering = if fact.stands_out { typography.bright() } else { typography.dim() };
    if fact.topic == Topic::Title {
        return lettering.paragraph(fact.text(), room, Anchor::Start);
    }
    let fitting = fact.wordings.iter().find(|wording| lettering.width(&wording.gauge) <= room);
    fitting.map_or_else(LayoutBox::default, |wording| {
        let mut block = lettering.line(&wording.text);
        block.size.x = block.size.x.max(lettering.width(&wording.gauge));
        block
    })
}
