//! How the time at which glass lets go grows with its distance from the impact.

use glam::DVec2;

use crate::engine::geometry::{PanePoint, Placement};
use crate::engine::units::Seconds;

#[derive(Debug, Clone)]
pub struct Stagger {
    /// Where the glass is, in metres.
    pub plane: Placement,
    pub outline: Vec<PanePoint>,
    /// The point of the plane that is nearest to the impact, and the metres between the two.
    pub centre: PanePoint,
    pub offset: f64,
    /// The rule starts so many metres from the impact, with this delay. Nearer glass follows no
    /// rule.
    pub start: (f64, Seconds),
    /// Letting go spreads from there at this many metres a second.
    pub speed: f64,
}

impl Stagger {
    /// Returns the radius of the circle in the plane where glass waits for `delay`.
    pub fn radius(&self, delay: Seconds) -> Option<f64> {
        let distance = self.start.0 + (delay - self.start.1).0 * self.speed;
        (distance > self.start.0.max(self.offset))
            .then(|| (distance * distance - self.offset * self.offset).sqrt())
    }

    pub fn longest(&self) -> Seconds {
        let distance = |corner: &DVec2| (*corner - self.centre).extend(self.offset).length();
        let farthest = self.outline.iter().map(distance).fold(self.start.0, f64::max);
        self.start.1 + Seconds((farthest - self.start.0) / self.speed)
    }
}
