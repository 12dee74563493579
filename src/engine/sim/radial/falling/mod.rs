//! Whatever has left the frame, or is thrown at it: one world, and the bodies that move in it.
//!
//! The `world` is all that stands still: the floor, the `pile`, and the `bars` of the frame and the
//! wall. A `body` is rigid, and is stopped by each `contact` with those. It has one of two forms:
//!
//! - A `plate` is shards that are still joined, and is `flat`. Its `course` takes it from the pane to
//!   its rest. `fall` says what happens to it on the way: `shattering` on a ledge, `parting` on the
//!   ground, or `crumbling` into dice. `resting` finds its place.
//! - A `solid` is a projectile. In its `flight` it also meets the `held_glass` that is still in the frame.
//!
//! Grains of `grit`, as in a hit's `spray`, are too many to step, so each one's path is held
//! against the world once.

mod bar;
pub mod bars;
pub mod body;
pub mod contact;
pub mod course;
mod crumbling;
pub mod fall;
mod flat;
pub mod flight;
pub mod grit;
mod held_glass;
pub mod parting;
mod pile;
pub mod plate;
mod resting;
pub mod shattering;
pub mod solid;
pub mod spray;
pub mod world;
