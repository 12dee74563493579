//! How a run tells of its progress, its warnings and its files.

use std::time::Duration;

use indexmap::IndexSet;

use crate::engine::drawing::WordsShown;
use crate::engine::scene::{Scene, WITHHELD};
use crate::shell::output::Destination;
use crate::shell::plan::Task;

/// A task's warnings are gathered and told once each, in the order in which they were found.
pub type Warnings = IndexSet<String>;

pub trait Reporter: Sync {
    /// Tells of `count` more cells that have been drawn. A cell counts once in each frame.
    fn cells_done(&self, count: usize);
    fn warn(&self, message: &str);
    fn wrote(&self, written: &Written<'_>);
}

pub struct Written<'a> {
    pub task: &'a Task,
    pub destination: &'a Destination,
    pub bytes: u64,
    pub took: Duration,
}

/// Warns of each note that was never drawn, unless a warning has said why already.
pub fn warn_of_unseen_notes<'a>(
    scenes: impl Iterator<Item = &'a Scene>,
    shown: &WordsShown,
    warnings: &mut Warnings,
) {
    let notes = scenes.flat_map(|scene| scene.written.note.iter().enumerate());
    let with_words = notes.filter(|(_, note)| note.text.as_deref() != Some(WITHHELD));
    for (index, _) in with_words.filter(|(index, _)| !shown.notes.contains(index)) {
        let subject = format!("note {index} ");
        if !warnings.iter().any(|warning| warning.starts_with(&subject)) {
            warnings.insert(format!(
                "{subject}never appears: at no time that is shown is it due, with something to point at"
            ));
        }
    }
}
