//! All that needs an operating system: the command line, plans and runs, files, maps and signals.

mod carried_recipe;
pub mod cli;
pub mod input;
pub mod interrupt;
mod io_errors;
pub mod map;
pub mod output;
pub mod plan;
pub mod run;
