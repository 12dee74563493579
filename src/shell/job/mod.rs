//! From lists, ranges and path templates to a checked plan, and from the plan to files.
//!
//! A still, a sequence, a sheet and a sweep are all a [`Figure`]: cells over a list of moments.

mod atlas_size;
mod baking;
mod clashes;
mod clock;
mod ending;
mod figure;
mod frame_maker;
mod labels;
mod lists;
mod memory;
mod notes;
mod outlets;
mod output_path;
mod page;
mod piecemeal;
mod pipeline;
mod plan;
mod playback;
mod player;
mod reporter;
mod rewind;
mod run;
mod sheet;
mod sweeping;
mod task;
mod template;
mod when;

pub use clock::simulated_time;
pub use figure::{Cell, Figure};
pub use lists::{Axis, SETTINGS, read_time, read_times};
pub use output_path::OutputPath;
pub use plan::{Request, plan_render, plan_sheet, plan_sweep, squarish};
pub use player::warnings;
pub use reporter::{Reporter, Written};
pub use run::run;
pub use task::{Task, prepare};
pub use when::When;
