//! Marks that still stand in the world, and putting them in order from the back.

pub mod kept;
mod rank;
pub mod sorter;
pub mod world_mark;
pub mod world_marks;
pub mod zones;
