//! The shape of the frame round a pane, which the picture draws and falling glass strikes.

use crate::engine::geometry::{PanePoint, polygon};
use crate::engine::units::Metres;

// Metres, on the default pane.
const WIDTH: f64 = 0.048;
const HALF_DEPTH: f64 = 0.036;

/// A bar of rectangular section along each side of the glass.
#[derive(Debug, Clone, PartialEq)]
pub struct Moulding {
    /// Metres across its face.
    pub width: f64,
    /// Metres that it stands out on each side of the glass's middle.
    pub half_depth: f64,
    /// Its outer edge, with a corner for each of the glass's.
    pub outer: Vec<PanePoint>,
}

impl Moulding {
    pub(super) fn around(outline: &[PanePoint], scale: f64, Metres(thickness): Metres) -> Self {
        let width = WIDTH * scale;
        let half_depth = (HALF_DEPTH * scale).max(thickness);
        Self { width, half_depth, outer: polygon::inflated(outline, width) }
    }
}
