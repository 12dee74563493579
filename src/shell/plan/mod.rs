//! From what was asked for to checked [`Task`]s. Nothing here writes a file.
//!
//! Every command goes the same way. Its flags are written into what each scene compares
//! (`request`), and the batch is divided into one [`Subject`](subjects::Subject) for each result
//! (`subjects`). A subject becomes a [`Figure`], which is cells over a list of moments (`cells`).
//! [`prepare`] then simulates what it must to finish each figure, and refuses whatever would fail
//! or lose a file.

mod alt;
mod cells;
mod clashes;
mod combinations;
mod embed;
mod figure;
mod file_name;
mod groups;
mod headings;
mod index;
mod inspect;
pub mod memory;
mod outcome;
mod output_path;
mod playing_time;
mod prepare;
mod recipe;
mod request;
mod running;
mod simulations;
mod sprites;
mod strip;
mod subjects;
mod task;
mod template;
#[cfg(test)]
pub mod testing;
pub mod warnings;

pub use embed::plan_embed;
pub use figure::{Cell, Figure};
pub use headings::squarish;
pub use index::plan_index;
pub use inspect::{Case, ListedValue, plan_inspect};
pub use outcome::{Outcome, Wanted};
pub use output_path::{Fields, OutputPath};
pub use prepare::{UncheckedTask, plan, prepare};
pub use request::{Command, Request};
pub use running::Running;
pub use simulations::Simulations;
pub use task::Task;
