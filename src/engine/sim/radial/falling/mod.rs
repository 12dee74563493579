//! Glass that has left the frame.
//!
//! Shards that are still joined are a `plate` with one rigid `body`, which is stopped by a `contact`
//! with the floor, the `pile`, or the `bars` of the frame and the wall. `fall` parts and splits
//! those that land, `resting` finds each a place, and `grit` throws the grains of crushed glass.

pub mod bars;
pub mod body;
pub mod contact;
pub mod fall;
pub mod flight;
pub mod grit;
mod grit_landing;
pub mod pile;
pub mod plate;
mod resting;
