//! From what was asked for to checked [`Task`]s. Nothing here writes a file.
//!
//! A still, a sequence, a sheet and a sweep are all a [`Figure`]: cells over a list of moments.
//! Each command turns its [`Request`] into figures with destinations, and [`prepare`] then finds
//! their lengths and refuses whatever would fail or lose a file.

mod arrangement;
mod clashes;
mod dry_run;
mod figure;
mod file_name;
mod grouping;
mod index;
mod inspect;
mod labels;
mod lists;
pub mod memory;
mod output_path;
mod prepare;
mod recipe;
mod render;
mod request;
mod sharing;
mod sheet;
mod span;
mod sweep;
mod task;
mod template;
mod top_line;
pub mod warnings;
mod when;

pub use arrangement::squarish;
pub use figure::{Cell, Figure};
pub use index::plan_index;
pub use inspect::{Case, ListedValue, plan_inspect};
pub use lists::{Axis, CAMERA_SETTINGS, SETTINGS, read_time, read_times};
pub use output_path::{Fields, OutputPath};
pub use prepare::{UncheckedTask, prepare};
pub use render::plan_render;
pub use request::Request;
pub use sharing::Shared;
pub use sheet::plan_sheet;
pub use sweep::plan_sweep;
pub use task::Task;
pub use when::{When, simulated_time};
