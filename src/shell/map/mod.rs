//! GTA III and Vice City maps: a file for each format, and the audit of their windows.

mod audit;
mod col;
#[cfg(test)]
mod damage_tests;
mod dat;
mod export;
mod group;
mod ide;
mod img;
mod ipl;
mod lines;
mod listing;
mod load;
mod merge;
mod mod_loader;
mod paths;
mod reader;
mod tree;

pub use audit::{Audit, AuditedPane, Fault, Skipped};
pub use export::{file_name, scene_text};
pub use group::{FaultGroup, groups};
pub use load::Map;
