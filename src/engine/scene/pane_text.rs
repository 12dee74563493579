//! `pane.text` on its pane: as large as fits, and cut to each shard.

use std::sync::Arc;

use glam::DVec2;

use super::letters::Letters;
use super::pane::Pane;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::{Bounds, PanePoint, polygon};
use crate::engine::units::rounded;

/// The words reach this share of the way from the pane's middle to its edge.
const FILL: f64 = 0.78;
/// An em that is a smaller share of the pane's longer side is under 14 pixels in the default picture.
const SMALLEST_EM: f64 = 0.018;
/// So many neighbouring parts share a box, by which a shard passes over most of them at once.
const PARTS_PER_RUN: usize = 24;

#[derive(Debug)]
pub struct PaneText {
    /// These are the letters as they were shaped, which a page carries in place of a font.
    pub letters: Arc<Letters>,
    runs: Vec<(Bounds, Vec<Part>)>,
}

#[derive(Debug)]
struct Part {
    bounds: Bounds,
    corners: Vec<PanePoint>,
}

impl PaneText {
    pub(super) fn fitted(letters: Arc<Letters>, pane: &Pane) -> Result<Self> {
        let hull = polygon::hull(&letters.0.concat());
        let Bounds { lo, hi } = Bounds::around(&hull);
        let centre = lo.midpoint(hi);
        let middle = polygon::centroid(&pane.outline);
        let mut em = f64::INFINITY;
        for (from, to) in polygon::sides(&pane.outline) {
            let outward = (from - to).perp().normalize_or_zero();
            let reach =
                hull.iter().map(|&corner| (corner - centre).dot(outward)).fold(0.0, f64::max);
            em = em.min(FILL * (from - middle).dot(outward) / reach);
        }
        if em < SMALLEST_EM * pane.size().max_element() {
            let percent = rounded(100.0 * em / pane.size().max_element(), 1);
            let message = format!(
                "the text is too long to read on the pane: its size would be {percent}% of the pane's"
            );
            return Err(Error::in_key("pane.text", message)
                .hint("shorten it, or break it into lines with \\n that suit the pane's shape"));
        }
        let placed = |part: &Vec<DVec2>| {
            let corners =
                Vec::from_iter(part.iter().map(|&corner| middle + (corner - centre) * em));
            Part { bounds: Bounds::around(&corners), corners }
        };
        let mut runs = Vec::new();
        for run in letters.0.chunks(PARTS_PER_RUN) {
            let parts = Vec::from_iter(run.iter().map(placed));
            let corners =
                Vec::from_iter(parts.iter().flat_map(|part| [part.bounds.lo, part.bounds.hi]));
            runs.push((Bounds::around(&corners), parts));
        }
        Ok(Self { letters, runs })
    }

    /// The convex parts whose boxes touch the box round `points`.
    pub fn parts_near(&self, points: &[PanePoint]) -> impl Iterator<Item = &[PanePoint]> {
        let bounds = Bounds::around(points);
        let parts = self
            .runs
            .iter()
            .filter(move |(run, _)| run.overlaps(bounds))
            .flat_map(|(_, parts)| parts);
        parts.filter(move |part| part.bounds.overlaps(bounds)).map(|part| &part.corners[..])
    }

    /// The polygons of lettering on a shard with this outline, which need not be convex.
    pub fn on(&self, outline: &[PanePoint]) -> impl Iterator<Item = Vec<PanePoint>> {
        let parts = self.parts_near(outline).map(|part| polygon::within(part, outline.to_vec()));
        parts.filter(|corners| polygon::area(corners).abs() > 0.0)
    }
}
