//! Glass that is still in the frame.
//!
//! `bonds` join shards to each other and to the frame, and `pieces` are the shards that no crack
//! divides. A blow does `damage` to bonds, and `support` finds what the frame still holds. From
//! that, `held` decides what drops, what swings on a `hinge` and what creaks. Tempered glass
//! `slump`s instead, and laminated glass `dent`s. What is `leaving` is gathered into plates.

pub mod bonds;
pub mod corners;
pub mod damage;
pub mod dent;
pub mod graph;
pub mod held;
pub mod hinge;
pub mod leaving;
pub mod pieces;
pub mod releases;
pub mod slump;
pub mod support;
