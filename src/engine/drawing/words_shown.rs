//! Which of its author's words a figure has shown. A recipe inside it may hold those, and no
//! others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A title, a note or a heading as it has been set.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage {
    pub written: String,
    /// A passage that was too long is shown as this, which ends in "…". A recipe holds it in place
    /// of what was written, and gives the same picture.
    pub cut_short: Option<String>,
}

/// How much can be seen of the words on a pane.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Legibility {
    /// Nothing of them is drawn.
    #[default]
    Unseen,
    /// Some letters are out of view, scattered or too small.
    Partial,
    Whole,
}

#[derive(Debug, Clone, Default)]
pub struct WordsShown {
    pub passages: BTreeSet<Arc<Passage>>,
    /// These are the indices of the notes that have been drawn.
    pub notes: BTreeSet<usize>,
    /// For each `pane.text`, this has how well it could be read in its clearest frame.
    lettering: BTreeMap<String, Legibility>,
}

impl WordsShown {
    pub fn add(&mut self, other: &Self) {
        self.passages.extend(other.passages.iter().cloned());
        self.notes.extend(&other.notes);
        for (text, &legibility) in &other.lettering {
            self.add_lettering(text, legibility);
        }
    }

    pub fn add_lettering(&mut self, text: &str, legibility: Legibility) {
        let best = self.lettering.entry(text.trim().into()).or_default();
        *best = legibility.max(*best);
    }

    pub fn lettering(&self, text: &str) -> Legibility {
        self.lettering.get(text.trim()).copied().unwrap_or_default()
    }

    /// Whether all of `text` can be read somewhere, if only as a part of something longer.
    pub fn has_all_of(&self, text: &str) -> bool {
        let text = text.trim();
        let shows_it = |passage: &Arc<Passage>| {
            passage.cut_short.as_ref().unwrap_or(&passage.written).contains(text)
        };
        text.is_empty()
            || self.lettering(text) == Legibility::Whole
            || self.passages.iter().any(shows_it)
    }

    /// As much of `text` as has been shown, if any has.
    pub fn part_of<'a>(&'a self, text: &'a str) -> Option<&'a str> {
        if self.has_all_of(text) {
            return Some(text);
        }
        let own = self.passages.iter().filter(|passage| passage.written == text.trim());
        own.filter_map(|passage| passage.cut_short.as_deref()).max_by_key(|shown| shown.len())
    }
}
