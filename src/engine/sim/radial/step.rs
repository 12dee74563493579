//! The fixed timestep.

/// Seconds. Each step first sets every velocity and then moves everything at that velocity, so a
/// time within a step is a part of the move and needs nothing from the future.
pub const STEP: f64 = 1.0 / 240.0;
