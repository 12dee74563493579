//! The corners of a frame, where glass is wedged and where a blast bends it most.

use glam::DVec2;

use crate::engine::geometry::{PanePoint, polygon};

/// An outline has a corner where its sides turn by more radians than this. An ellipse has none.
const CORNER_TURN: f64 = 0.8;

#[derive(Debug, Clone, Copy)]
pub struct Corner {
    pub point: PanePoint,
    /// It is of unit length, and leads into the pane half way between the two sides.
    pub bisector: DVec2,
}

pub fn corners(outline: &[PanePoint]) -> Vec<Corner> {
    let sides = Vec::from_iter(polygon::sides(outline));
    let corner = |((before, point), (_, after)): ((DVec2, DVec2), (DVec2, DVec2))| {
        let [arriving, leaving] = [point - before, after - point].map(DVec2::normalize_or_zero);
        let bisector = (leaving - arriving).normalize_or_zero();
        (arriving.angle_to(leaving) > CORNER_TURN).then_some(Corner { point, bisector })
    };
    polygon::sides(&sides).filter_map(corner).collect()
}
