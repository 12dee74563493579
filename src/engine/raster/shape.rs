//! Lines and polygons as paths for tiny-skia to fill, which is several times faster than its
//! stroker.

use tiny_skia::PathBuilder;

use crate::engine::drawing::{Pixel, bounds};
use crate::engine::geometry::polygon::{sides, stretches};

/// A wider line than this, in pixels, shows the shape of its joins.
pub const ROUND_JOIN_WIDTH: f32 = 2.6;
/// A thin line runs this many half-widths past each end, which is as good as a round join.
const OVERRUN: f32 = 0.6;
/// The cosine of the sharpest turn that a line takes in one piece.
const GENTLE_TURN: f32 = 0.8;
/// A long line is filled in pieces of at most this many points, which fit on the stack.
const PIECE_POINTS: usize = 16;
/// The most corners of an outline that is drawn as a ring.
const RING_CORNERS: usize = 12;

pub struct Outliner<'a> {
    pub path: &'a mut PathBuilder,
    /// The pixel at the path's zero, and the path's units to a pixel.
    pub origin: Pixel,
    pub scale: Pixel,
    /// The whole number of units by which it is moved down.
    pub drop: f32,
}

impl Outliner<'_> {
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Pixel>) {
        /// This is tiny-skia's own precision. On this grid a shape can be moved down and stay
        /// exactly the same.
        const STEPS: f32 = 64.0;
        let on_grid = |units: f32| (units * STEPS) as i32 as f32 / STEPS;
        let mut points = points
            .into_iter()
            .map(|point| ((point - self.origin) * self.scale).map(on_grid) + Pixel::Y * self.drop);
        let Some(first) = points.next() else { return };
        self.path.move_to(first.x, first.y);
        points.for_each(|point| self.path.line_to(point.x, point.y));
        self.path.close();
    }

    pub fn line(&mut self, points: &[Pixel], is_closed: bool, width: f32) {
        let is_wide = width > ROUND_JOIN_WIDTH;
        let half_width = width / 2.0;
        if is_closed && !is_wide && self.ring(points, half_width).is_some() {
            return;
        }
        // Each piece is one contour, all wound alike, so that filling them gives their union.
        let overrun = if is_wide { 0.0 } else { OVERRUN };
        let mut ribs = [[Pixel::ZERO; 2]; PIECE_POINTS];
        let mut count = 0;
        let mut before = Pixel::ZERO;
        for (a, b) in stretches(points, is_closed) {
            let along = (b - a).normalize_or(Pixel::X);
            let turn = before.dot(along);
            if turn > GENTLE_TURN && count < PIECE_POINTS && !is_wide {
                ribs[count - 1] = [a, (before + along).perp() * half_width / (1.0 + turn)];
            } else {
                self.piece(&ribs[..count]);
                ribs[0] = [a - along * half_width * overrun, along.perp() * half_width];
                count = 1;
            }
            ribs[count] = [b + along * half_width * overrun, along.perp() * half_width];
            before = along;
            count += 1;
        }
        self.piece(&ribs[..count]);
        if is_wide {
            for &point in points {
                let centre = (point - self.origin) * self.scale;
                self.path.push_circle(centre.x, centre.y, half_width * self.scale.x);
            }
        }
    }

    /// Each rib is a point of the line, and the way from there to its edge.
    fn piece(&mut self, ribs: &[[Pixel; 2]]) {
        let out = ribs.iter();
        let back = ribs.iter().rev();
        self.polygon(
            out.map(|&[point, across]| point - across)
                .chain(back.map(|&[point, across]| point + across)),
        );
    }

    /// A convex outline as one contour outside it and one inside: half the edges that quads would
    /// have. Adds nothing where the shape is concave, or too thin to have a hole.
    fn ring(&mut self, points: &[Pixel], half_width: f32) -> Option<()> {
        let count = Some(points.len()).filter(|count| (3..=RING_CORNERS).contains(count))?;
        let mut along = [Pixel::ZERO; RING_CORNERS];
        let mut inner = [Pixel::ZERO; RING_CORNERS];
        for (along, (a, b)) in along.iter_mut().zip(sides(points)) {
            *along = (b - a).try_normalize()?;
        }
        let inward = half_width.copysign(along[0].perp_dot(along[1]));
        let turns = || {
            (0..count)
                .map(|corner| (points[corner], along[(corner + count - 1) % count], along[corner]))
        };
        let mitre = |before: Pixel, after: Pixel| {
            (before + after).perp() * inward / (1.0 + before.dot(after))
        };
        for (inner, (corner, before, after)) in inner.iter_mut().zip(turns()) {
            *inner = corner + mitre(before, after);
        }
        // A sliver's mitres are vast and mostly rounding, so they could pass the other checks. They
        // would then draw far outside its box, over the samples of other marks.
        let (lo, hi) = bounds(points);
        let has_hole = sides(&inner[..count]).zip(turns()).all(|((a, b), (_, before, after))| {
            let is_in_box = (a.cmpge(lo) & a.cmple(hi)).all();
            is_in_box && (b - a).dot(after) > 0.0 && before.perp_dot(after) * inward > 0.0
        });
        has_hole.then(|| {
            let outer = turns().flat_map(|(corner, before, after)| {
                let blunted = |side: Pixel, past: f32| {
                    corner + side * past * half_width - side.perp() * inward
                };
                let is_sharp = before.dot(after) < -0.2;
                let first =
                    if is_sharp { blunted(before, OVERRUN) } else { corner - mitre(before, after) };
                std::iter::once(first).chain(is_sharp.then(|| blunted(after, -OVERRUN)))
            });
            self.polygon(outer);
            self.polygon(inner[..count].iter().rev().copied());
        })
    }
}
