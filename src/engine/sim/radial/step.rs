//! The fixed timestep.
//!
//! Each step first sets every velocity, and then moves everything at that velocity. A time within a
//! step is a part of that move, and needs nothing from the future. So the state never depends on
//! which times are asked for, a later hit changes nothing before it, and a miss changes nothing at all.

use crate::engine::scene::{Physics, SimulationSettings};

/// A step is this many seconds.
pub const STEP: f64 = 1.0 / 240.0;

/// How many times longer a fall takes than it does on the default pane.
pub fn slowness(settings: &SimulationSettings) -> f64 {
    /// This is in metres a second squared. With less, things take no longer.
    const LEAST_GRAVITY: f64 = 0.5;
    (settings.pane.scale() * Physics::default().gravity
        / settings.physics.gravity.max(LEAST_GRAVITY))
    .sqrt()
}
