//! The fixed timestep.
//!
//! Each step first sets every velocity, and then moves everything at that velocity. A time within a
//! step is a part of that move, and needs nothing from the future. So the state never depends on
//! which times are asked for, a later hit changes nothing before it, and a miss changes nothing at
//! all.

/// A step is this many seconds.
pub const STEP: f64 = 1.0 / 240.0;
