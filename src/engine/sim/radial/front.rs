//! The front that spreads through tempered glass, opening its cracks and then letting it go.

use super::blow::{Blow, falloff};
use crate::engine::geometry::{PanePoint, smoothstep};
use crate::engine::sim::random::Random;
use crate::engine::units::Seconds;

// On the default pane. A real front crosses it in a millisecond, which no frame would show.
const START_RADIUS: f64 = 0.45;
const CRACK_SPEED: f64 = 9.0;
const SLUMP_SPEED: f64 = 3.0;
/// How long the diced pane stands before it starts to slump.
const PAUSE: f64 = 0.06;

#[derive(Debug, Clone, Copy)]
pub struct Front {
    pub centre: PanePoint,
    pub since: Seconds,
    pub blow: Blow,
    /// Shifts the pattern of clumps.
    pub phase: f64,
}

impl Front {
    fn distance(&self, point: PanePoint) -> f64 {
        point.distance(self.centre) / self.blow.scale
    }

    /// Seconds on the default pane's clock for each real one.
    fn pace(&self) -> f64 {
        1.0 / self.blow.scale.sqrt()
    }

    /// The radius within which the blow itself knocks tiles out.
    fn hole_radius(&self) -> f64 {
        (0.45 * self.blow.damage_radius).max(self.blow.punch_radius)
    }

    pub fn openness(&self, point: PanePoint, time: Seconds) -> f64 {
        let radius = START_RADIUS + CRACK_SPEED * (time - self.since).0.max(0.0) * self.pace();
        smoothstep(radius + 0.5, radius - 0.3, self.distance(point))
    }

    /// When the tile at `point` lets go. Neighbours go at nearly one time, so they fall in clumps.
    pub fn release(&self, point: PanePoint, random: &mut Random) -> Seconds {
        let beyond_hole = (self.distance(point) - self.hole_radius() / self.blow.scale).max(0.0);
        let p = point / self.blow.scale;
        let clump = libm::sin(9.0 * p.x + 2.0 * libm::sin(5.0 * p.y + self.phase))
            * libm::sin(7.0 * p.y + 3.0 * self.phase + 2.0 * p.x);
        let delay = PAUSE * smoothstep(0.0, 0.1, beyond_hole)
            + beyond_hole / SLUMP_SPEED * (1.0 + 0.25 * clump);
        self.since + Seconds((delay + random.between(0.002, 0.03)) / self.pace())
    }

    /// The speed away from the front of a tile that lets go.
    pub fn speed_at(&self, point: PanePoint) -> f64 {
        self.blow.push * (0.1 + 0.9 * falloff(point.distance(self.centre), self.hole_radius()))
    }
}
