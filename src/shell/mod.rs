//! All that needs an operating system: files, maps, jobs, signals and the command line.

pub mod cli;
pub mod input;
pub mod interrupt;
mod io_errors;
pub mod job;
pub mod map;
pub mod output;
