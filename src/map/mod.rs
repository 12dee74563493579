//! GTA III and Vice City maps: a file for each format, and the audit of their windows.

mod audit;
mod col;
mod dat;
mod export;
mod group;
mod ide;
mod img;
mod ipl;
mod lines;
mod load;
#[cfg(test)]
mod mangling;
mod tree;

pub use audit::{Audit, AuditedPane, Fault};
pub use export::{file_name, scene_text};
pub use group::{Group, groups};
pub use load::Map;
