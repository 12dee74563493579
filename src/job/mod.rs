//! From lists, ranges and path templates to a checked plan, and from the plan to files.
//!
//! A still, a sequence, a sheet and a sweep are all a [`Figure`]: cells over a list of moments.

mod develop;
mod figure;
mod lists;
mod outlet;
mod plan;
mod reel;
mod run;
mod sheet;
mod state;
mod template;
mod when;

pub use figure::{Cell, Figure};
pub use lists::{Axis, Source, read_times};
pub use outlet::{Outlet, Task, prepare};
pub use plan::{Request, plan_render, plan_sheet, plan_sweep, squarish};
pub use reel::warnings;
pub use run::{Reporter, Written, run};
pub use state::State;
pub use when::When;
