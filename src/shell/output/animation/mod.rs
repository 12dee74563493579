//! What GIF and animated PNG need to store only what changes from frame to frame.

pub mod change;
pub mod indexing;
pub mod lzw;
mod palette;
