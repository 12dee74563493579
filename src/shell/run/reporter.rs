//! How a run tells of its progress, its warnings and its files.

use std::time::Duration;

use indexmap::IndexSet;

use crate::shell::output::Destination;
use crate::shell::plan::Task;

/// A task's warnings are gathered and told once each, in the order in which they were found.
pub type Warnings = IndexSet<String>;

pub trait Reporter: Sync {
    /// A cell counts once in each frame.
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
