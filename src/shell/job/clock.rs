//! How far a long simulation has come, for whoever shows progress.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::engine::sim::Simulation;
use crate::engine::units::Seconds;

/// A long simulation goes forward by this much at a time.
pub const STRIDE: Seconds = Seconds(0.1);

/// The bits of the time that one last reached.
static REACHED: AtomicU64 = AtomicU64::new(0);

pub fn advance(simulation: &mut Simulation, time: Seconds) {
    simulation.advance(time);
    REACHED.store(time.0.to_bits(), Ordering::Relaxed);
}

pub fn simulated_time() -> Seconds {
    Seconds(f64::from_bits(REACHED.load(Ordering::Relaxed)))
}
