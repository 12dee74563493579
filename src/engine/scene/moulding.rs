//! The shape of the window's frame.

use crate::engine::geometry::{PanePoint, coarsened, polygon};
use crate::engine::units::Metres;

// These are in metres, on the default pane.
const WIDTH: f64 = 0.048;
const HALF_DEPTH: f64 = 0.036;
/// The coarse edges lie within this of the true ones.
const COARSENESS: f64 = 0.0015;

/// The frame, which the picture draws and falling glass strikes: a bar along each side of the
/// glass.
#[derive(Debug, Clone, PartialEq)]
pub struct Moulding {
    /// Its face is this many metres across.
    pub width: f64,
    /// It stands out this many metres on each side of the glass's middle.
    pub half_depth: f64,
    /// Its outer edge, with a corner for each of the glass's.
    pub outer: Vec<PanePoint>,
    /// These are its two edges with fewer corners. Each falling shard is tested against every side,
    /// which would be slow on a shape of hundreds of points.
    pub coarse_inner: Vec<PanePoint>,
    pub coarse_outer: Vec<PanePoint>,
}

impl Moulding {
    pub(super) fn around(outline: &[PanePoint], scale: f64, Metres(thickness): Metres) -> Self {
        let width = WIDTH * scale;
        let half_depth = (HALF_DEPTH * scale).max(thickness);
        let coarse_inner = coarsened(outline, COARSENESS * scale);
        let [outer, coarse_outer] =
            [outline, &coarse_inner].map(|edge| polygon::inflated(edge, width));
        Self { width, half_depth, outer, coarse_inner, coarse_outer }
    }
}
