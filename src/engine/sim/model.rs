//! What a family of glass provides.

use super::snapshot::{Event, Snapshot};
use super::trail::Trail;
use crate::engine::scene::Hit;
use crate::engine::units::Seconds;

/// How a snapshot has the dents of laminated glass.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dents {
    AsTheyAre,
    /// Dents have the depth at which they will stop swinging, so that the pane need not be drawn
    /// again until then.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code, reason = "the page's"))]
    Settled,
}

/// A break that goes forward in time. The times that it is given never go back.
pub trait Model: Send {
    fn advance(&mut self, time: Seconds);
    /// Takes a hit that the scene did not have, and says whether it was still in time to.
    fn take_hit(&mut self, _: Hit) -> bool {
        false
    }
    /// The state at the time last advanced to.
    fn snapshot(&mut self, time: Seconds, dents: Dents) -> Snapshot;
    /// Everything up to the time last advanced to, in order.
    fn events(&self) -> &[Event];
    /// When the last glass stops moving, if that is known by now.
    fn still_since(&self) -> Option<Seconds>;
    /// Whether any glass moves, or will before the next hit.
    fn is_moving(&self) -> bool;
    /// The first moment from `time` on at which a projectile is on its way.
    fn next_projectile_move(&self, _time: Seconds) -> Option<Seconds> {
        None
    }
    /// The trail of each projectile that has left the glass.
    fn trails(&self) -> Vec<Trail<'_>> {
        Vec::new()
    }
    /// Whether every hit has come, and all that will leave the frame has left.
    fn has_let_go(&self) -> bool;
    /// Whether a shard was left whole because there are too many.
    fn is_at_shard_limit(&self) -> bool {
        false
    }
}
