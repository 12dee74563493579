//! All that needs an operating system: files, maps, jobs, signals and the command line.

pub mod cli;
pub mod interrupt;
pub mod job;
pub mod map;
pub mod output;
