//! A mark's place in the order from the back.

use super::world_mark::Pass;
use super::zones::Zone;

/// Ranks compare field by field, so each field only orders the marks that tie on those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub zone: Zone,
    /// Layers stay apart within a zone, so that an illustrator can pick one out.
    pub layer: usize,
    /// Higher is nearer.
    pub slice: i32,
    pub pass: Pass,
}
