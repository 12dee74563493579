//! How the time at which glass lets go grows on the way out from the impact.

use glam::DVec2;

use crate::engine::geometry::{PanePoint, Placement};
use crate::engine::units::{ByNumber, Seconds};

/// The search for a delay halves its stretch this many times.
const HALVINGS: usize = 40;

pub struct Stagger {
    /// Where the glass is, in metres.
    pub plane: Placement,
    pub outline: Vec<PanePoint>,
    /// This is the point of the plane that is nearest to the impact.
    pub centre: PanePoint,
    /// No glass waits for less, unless the blow itself knocks it out.
    pub least: Seconds,
    /// It returns how long the glass at a point waits, which never falls on a straight way out.
    pub delay_at: Box<dyn Fn(PanePoint) -> Seconds>,
}

impl Stagger {
    /// Returns the way from the centre to the corner that is farthest from it.
    pub fn farthest(&self) -> DVec2 {
        let ways = self.outline.iter().map(|&corner| corner - self.centre);
        ways.max_by_number(|way| way.length()).unwrap_or_default()
    }

    /// Returns the point on a `heading` from the centre where glass waits for `delay`. If the pane
    /// ends before that, the point is somewhere beyond it.
    pub fn reached(&self, delay: Seconds, heading: DVec2) -> PanePoint {
        let mut near = self.centre;
        let mut far = self.centre + heading * 2.0 * self.farthest().length();
        for _ in 0..HALVINGS {
            let middle = near.midpoint(far);
            if (self.delay_at)(middle) < delay { near = middle } else { far = middle }
        }
        far
    }

    pub fn longest(&self) -> Seconds {
        self.outline.iter().map(|&corner| (self.delay_at)(corner)).fold(self.least, Seconds::max)
    }
}
