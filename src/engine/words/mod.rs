//! Text as people write and read it.

pub mod measures;
pub mod spelling;
pub mod text;
