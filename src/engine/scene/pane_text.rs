//! `pane.text` on its pane: as large as fits, and cut to each shard.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::letters::Letters;
use super::pane::Pane;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::{Bounds, PanePoint, polygon};
use crate::engine::units::rounded;

/// A recipe or a page has this for words that its picture shows only scraps of.
pub const WITHHELD: &str = "<withheld>";
/// The words reach this share of the way from the pane's middle to its edge.
const FILL: f64 = 0.78;
/// An em that is a smaller share of the pane's longer side is under 14 pixels in the default
/// picture.
const SMALLEST_EM: f64 = 0.018;
/// This many neighbouring parts share a box, by which a shard passes over most of them at once.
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
    /// This is the index of the letter that it belongs to.
    letter: usize,
}

impl PaneText {
    pub(super) fn fitted(letters: Arc<Letters>, pane: &Pane) -> Result<Self> {
        let hull = polygon::hull(&letters.parts.concat());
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
        let placed = |(index, part): (usize, &Vec<DVec2>)| {
            let corners =
                Vec::from_iter(part.iter().map(|&corner| middle + (corner - centre) * em));
            let letter = letters.starts.partition_point(|&start| start <= index);
            Part { bounds: Bounds::around(&corners), corners, letter }
        };
        let mut runs = Vec::new();
        for (number, run) in letters.parts.chunks(PARTS_PER_RUN).enumerate() {
            let parts = Vec::from_iter((number * PARTS_PER_RUN..).zip(run).map(placed));
            let corners =
                Vec::from_iter(parts.iter().flat_map(|part| [part.bounds.lo, part.bounds.hi]));
            runs.push((Bounds::around(&corners), parts));
        }
        Ok(Self { letters, runs })
    }

    fn near(&self, points: &[PanePoint]) -> impl Iterator<Item = &Part> {
        let bounds = Bounds::around(points);
        let runs = self.runs.iter().filter(move |(run, _)| run.overlaps(bounds));
        runs.flat_map(|(_, parts)| parts).filter(move |part| part.bounds.overlaps(bounds))
    }

    /// The convex parts whose boxes touch the box round `points`.
    pub fn parts_near(&self, points: &[PanePoint]) -> impl Iterator<Item = &[PanePoint]> {
        self.near(points).map(|part| &part.corners[..])
    }

    /// The polygons of lettering on a shard with this outline, which need not be convex.
    pub fn on(&self, outline: &[PanePoint]) -> impl Iterator<Item = Vec<PanePoint>> {
        self.letters_on(outline).map(|(_, corners)| corners)
    }

    /// Returns the polygons of lettering on a shard, each with the index of its letter.
    pub fn letters_on(
        &self,
        outline: &[PanePoint],
    ) -> impl Iterator<Item = (usize, Vec<PanePoint>)> {
        let cut = |part: &Part| (part.letter, polygon::within(&part.corners, outline.to_vec()));
        self.near(outline).map(cut).filter(|(_, corners)| polygon::area(corners).abs() > 0.0)
    }

    /// The square metres of each letter, under its index.
    pub fn letter_areas(&self) -> BTreeMap<usize, f64> {
        let mut areas = BTreeMap::new();
        for part in self.runs.iter().flat_map(|(_, parts)| parts) {
            *areas.entry(part.letter).or_default() += polygon::area(&part.corners).abs();
        }
        areas
    }
}
