//! Where the cracks go: a file for each kind of glass.

pub mod annealed;
pub mod cutter;
pub mod laminated;
pub mod tempered;
