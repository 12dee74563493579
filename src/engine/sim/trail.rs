//! Where a projectile has been since it left the glass.

use super::turn::Turn;
use crate::engine::geometry::WorldPoint;
use crate::engine::units::Seconds;

#[derive(Debug, Clone, Copy)]
pub struct Trail<'a> {
    pub(super) unturned: &'a [(Seconds, WorldPoint)],
    pub(super) turn: Turn,
    /// Whether it has stopped, so that its last point is the last of all.
    pub is_whole: bool,
}

impl Trail<'_> {
    /// Returns its places with their times, of which there are some twenty for each second that it
    /// has moved.
    pub fn points(&self) -> impl Iterator<Item = (Seconds, WorldPoint)> {
        self.unturned.iter().map(|&(time, point)| (time, self.turn.point(point)))
    }
}
