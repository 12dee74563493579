//! Text as people write and read it.

pub mod numbers;
pub mod spelling;
pub mod text;
