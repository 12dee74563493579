//! Glass that has left the frame.
//!
//! Each shard is a rigid `body`, which is stopped by a `contact` with the floor or with the frame's
//! `bars`. `fall` splits those that land hard, and `grit` throws the grains of crushed glass.

pub mod bars;
pub mod body;
pub mod contact;
pub mod fall;
pub mod grit;
