//! Where each fact is said: once for the figure, once for a row or a column, or in its own cell.

use std::collections::BTreeSet;

use crate::engine::drawing::Anchor;
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::line_code::LineCode;
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::text::fact::{Fact, Topic};
use crate::engine::picture::text::facts;
use crate::engine::picture::text::layout_box::LayoutBox;

#[derive(Debug, Default)]
pub struct Captions {
    pub title: Option<String>,
    pub shared: Vec<Fact>,
    /// Rows and columns have facts of their own only where two lists are headed.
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
        for topic in captions.topics_left() {
            let fact = captions.take(&table, &all, topic);
            captions.shared.extend(fact);
        }
        // That nothing is wrong is worth saying only beside something that is.
        captions.shared.retain(|fact| !fact.is_reassurance());
        if let Some(headings) = contents.shown_headings().filter(|headings| headings.rows.is_some())
        {
            captions.share_along_lines(&table, headings.columns.headings.len());
        }
        captions
    }

    fn topics_left(&self) -> BTreeSet<Topic> {
        self.cells.iter().flatten().copied().collect()
    }

    fn share_along_lines(&mut self, table: &FactTable, width: usize) {
        let all = Vec::from_iter(0..self.cells.len());
        let rows = Vec::from_iter(all.chunks(width).map(Vec::from));
        let columns = Vec::from_iter(
            (0..width).map(|first| Vec::from_iter((first..all.len()).step_by(width))),
        );
        self.rows = vec![Vec::new(); rows.len()];
        self.columns = vec![Vec::new(); width];
        for topic in self.topics_left() {
            let is_by_column =
                columns.iter().all(|column| table.shared_part(column, topic).is_some());
            for (index, cells) in if is_by_column { &columns } else { &rows }.iter().enumerate() {
                let fact = self.take(table, cells, topic);
                let lines = if is_by_column { &mut self.columns } else { &mut self.rows };
                lines[index].extend(fact);
            }
        }
    }

    /// Returns as much of a fact as `cells` agree on and all have yet to say, and takes it off what
    /// they have to say.
    fn take(&mut self, table: &FactTable, cells: &[usize], topic: Topic) -> Option<Fact> {
        let part = table.shared_part(cells, topic)?;
        if !cells.iter().all(|&cell| self.cells[cell].contains(&topic)) {
            return None;
        }
        let other_half = match (topic, part) {
            (Topic::Tally, Topic::Held) => Some(Topic::Count),
            (Topic::Tally, Topic::Count) => Some(Topic::Held),
            _ => None,
        };
        for &cell in cells {
            self.cells[cell].remove(&topic);
            self.cells[cell].extend(other_half);
        }
        let mut fact = find(&table.facts[cells[0]][0], part)?.clone();
        // What is shared never changes, so it needs no room for wider numbers.
        for wording in &mut fact.wordings {
            if part.is_simulated() && !table.is_still {
                wording.text.insert_str(0, "at the end: ");
            }
            wording.gauge.clone_from(&wording.text);
        }
        Some(fact)
    }
}

struct FactTable {
    /// The facts of each scene of each cell.
    facts: Vec<Vec<Vec<Fact>>>,
    /// Whether the cells' tallies are known. In an animation they are those of its end.
    has_tallies: bool,
    is_still: bool,
}

impl FactTable {
    fn new(contents: &FigureContents<'_>) -> Self {
        let occasion = contents.occasion();
        let of_cell = |(index, scenes): (usize, &Vec<_>)| {
            let headings = || {
                contents.shown_headings().into_iter().flat_map(|headings| headings.of_cell(index))
            };
            let of_scene = |scene: &&_| {
                let tally = contents.findings.tallies.as_ref().map(|tallies| tallies[index]);
                let mut facts = facts::of(scene, tally, &occasion);
                facts.retain(|fact| headings().all(|heading| heading.text != fact.text()));
                facts
            };
            scenes.iter().map(of_scene).collect()
        };
        Self {
            facts: contents.cells.iter().enumerate().map(of_cell).collect(),
            has_tallies: contents.findings.tallies.is_some(),
            is_still: contents.is_still,
        }
    }

    /// What each cell has to say before anything is shared.
    fn topics(&self) -> Vec<BTreeSet<Topic>> {
        let of_cell = |scenes: &Vec<Vec<Fact>>| {
            let topics = scenes.iter().flatten().map(|fact| fact.topic);
            topics.filter(|topic| !matches!(topic, Topic::Count | Topic::Held)).collect()
        };
        self.facts.iter().map(of_cell).collect()
    }

    /// Returns `topic` if `cells` agree on it, or else the half of a tally on which they do.
    fn shared_part(&self, cells: &[usize], topic: Topic) -> Option<Topic> {
        let parts: &[Topic] = if topic == Topic::Tally {
            &[Topic::Tally, Topic::Held, Topic::Count]
        } else {
            &[topic]
        };
        parts.iter().copied().find(|&part| self.agree(cells, part))
    }

    fn agree(&self, cells: &[usize], topic: Topic) -> bool {
        let mut facts =
            cells.iter().flat_map(|&cell| &self.facts[cell]).map(|facts| find(facts, topic));
        let first = facts.next().flatten();
        let can_be_shared = topic != Topic::Bend && (self.has_tallies || !topic.is_simulated());
        can_be_shared && facts.all(|fact| fact == first)
    }
}

fn find(facts: &[Fact], topic: Topic) -> Option<&Fact> {
    facts.iter().find(|fact| fact.topic == topic)
}

/// Sets a fact in its fullest wording that is no wider than `room`, or not at all. A title is
/// wrapped.
pub fn worded(fact: &Fact, typography: &Typography, code: LineCode, room: f32) -> LayoutBox {
    let lettering = code.lettering(fact.meaning, typography.bright());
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
