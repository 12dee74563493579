//! The part of the pane that a shard is, as the physics has it and as it is drawn.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use crate::engine::geometry::{PanePoint, detail, polygon};
use crate::engine::scene::Side;
use crate::engine::units::{Metres, Seconds, ShardId};

#[derive(Debug, Clone)]
pub struct Face {
    /// It is convex, with straight sides.
    pub outline: Vec<PanePoint>,
    pub centroid: PanePoint,
    pub area: f64,
    pub perimeter: f64,
    /// The shard that it was cut from.
    pub parent: Option<ShardId>,
    pub appearance: Appearance,
    /// For each point of the rim, the metres by which leaving it out could move the curve.
    detail: OnceLock<Vec<f64>>,
}

/// What the real look adds to an outline. It is all empty for a grid shard.
#[derive(Debug, Clone, Default)]
pub struct Appearance {
    /// The outline along the curves of its cuts.
    pub rim: Vec<PanePoint>,
    /// For each corner of the straight outline, this has its index in `rim`.
    pub corners: Vec<usize>,
    /// This leads from the outline to the rim, on average.
    pub shift: DVec2,
    pub frost: Vec<Frost>,
    /// This is how it has settled toward or away from the light, from −1 to 1. Most are near 0.
    pub facet: f64,
    /// The shard settles at this time, when the cracks round it have closed.
    pub settles_at: Seconds,
    /// A bullet has ground it to crumbs, so where it was is a hole even before it moves.
    pub is_plug: bool,
}

/// A mark of crushed glass: a streak of two points, or a convex flake of more.
#[derive(Debug, Clone)]
pub struct Frost {
    pub points: Vec<PanePoint>,
    /// Whiteness runs from 0 to 1.
    pub whiteness: f64,
    /// The mark is drawn only where this many metres cover at least a pixel.
    pub fineness: f64,
    /// A mark that is on one face of the glass shows only faintly from the other.
    pub side: Option<Side>,
}

impl Frost {
    /// The part inside a convex outline.
    pub fn within(&self, outline: &[PanePoint]) -> Option<Self> {
        let is_beyond = |(a, b): (PanePoint, PanePoint)| {
            self.points.iter().all(|&point| (b - a).perp_dot(point - a) < 0.0)
        };
        if polygon::sides(outline).any(is_beyond) {
            return None;
        }
        let points = match self.points[..] {
            [a, b] => polygon::segment_within(outline, [a, b])?.to_vec(),
            _ => {
                Some(polygon::within(outline, self.points.clone())).filter(|part| part.len() > 2)?
            }
        };
        Some(Self { points, ..*self })
    }
}

impl Face {
    pub fn new(
        outline: Vec<PanePoint>,
        parent: Option<ShardId>,
        appearance: Appearance,
    ) -> Arc<Self> {
        let centroid = polygon::centroid(&outline);
        let area = polygon::area(&outline).abs();
        let perimeter = polygon::perimeter(&outline);
        let detail = OnceLock::new();
        Arc::new(Self { outline, centroid, area, perimeter, parent, appearance, detail })
    }

    pub fn plain(outline: Vec<PanePoint>) -> Arc<Self> {
        Self::new(outline, None, Appearance::default())
    }

    /// Returns its width in metres, in a way that suits any shape: a disc's diameter, or a needle's
    /// base.
    pub fn width(&self) -> f64 {
        4.0 * self.area / self.perimeter
    }

    /// Returns how thick it is drawn. A crumb is a flake off the pane, and no thicker than it is
    /// wide.
    pub fn thickness(&self, Metres(of_pane): Metres) -> f64 {
        of_pane.min(self.area.sqrt())
    }

    /// Returns each side's straight direction, with enough of the rim's points to follow it within
    /// `tolerance` metres.
    pub fn sides(
        &self,
        tolerance: f64,
    ) -> impl Iterator<Item = (DVec2, impl Iterator<Item = PanePoint>)> {
        let rim = self.rim();
        let detail = self.detail();
        polygon::sides(&self.outline).enumerate().map(move |(index, (a, b))| {
            let [first, next] = [index, index + 1].map(|corner| self.in_rim(corner));
            let kept = (first..next).filter(move |&at| detail[at] > tolerance);
            ((b - a).normalize_or(DVec2::X), kept.chain([next % rim.len()]).map(|at| rim[at]))
        })
    }

    /// Enough of the rim's points to follow it within `tolerance` metres.
    pub fn coarse_rim(&self, tolerance: f64) -> impl Iterator<Item = PanePoint> {
        self.rim()
            .iter()
            .zip(self.detail())
            .filter(move |&(_, &detail)| detail > tolerance)
            .map(|(&point, _)| point)
    }

    /// Returns a corner's index in the rim. For the corner after the last, that is the rim's
    /// length.
    fn in_rim(&self, corner: usize) -> usize {
        if self.appearance.corners.is_empty() {
            corner
        } else {
            self.appearance.corners.get(corner).copied().unwrap_or(self.rim().len())
        }
    }

    fn detail(&self) -> &[f64] {
        self.detail.get_or_init(|| {
            let rim = self.rim();
            let sides = (0..self.outline.len()).map(|at| [self.in_rim(at), self.in_rim(at + 1)]);
            let squares = detail(rim.len(), sides, 0.0, |[first, last], at| {
                let chord = (rim[first], rim[last % rim.len()]);
                polygon::nearest_on(chord, rim[at]).distance_squared(rim[at])
            });
            squares.into_iter().map(f64::sqrt).collect()
        })
    }

    /// The outline as the real look draws it.
    pub fn rim(&self) -> &[PanePoint] {
        if self.appearance.rim.is_empty() { &self.outline } else { &self.appearance.rim }
    }
}
