//! The fixed timestep.

use crate::engine::scene::{Physics, SimulationSettings};

/// A step is this many seconds. Each step first sets every velocity and then moves everything at
/// that velocity, so a time within a step is a part of the move and needs nothing from the future.
pub const STEP: f64 = 1.0 / 240.0;

/// How many times longer a fall takes than it does on the default pane.
pub fn slowness(settings: &SimulationSettings) -> f64 {
    /// This is in metres a second squared. With less, things take no longer.
    const LEAST_GRAVITY: f64 = 0.5;
    (settings.pane.scale() * Physics::default().gravity
        / settings.physics.gravity.max(LEAST_GRAVITY))
    .sqrt()
}
