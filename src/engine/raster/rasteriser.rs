//! From marks to sprites, each by the quickest method that suits it.
//!
//! tiny-skia's own anti-aliasing is slow for thin lines, so most marks are filled with none, at
//! several times their size, and the samples in each pixel are counted. Even then tiny-skia takes
//! longer to start on a small mark than to fill it. So small marks are *stacked*: each is moved by
//! a whole number of pixels to stand under the one before, all are filled as one path, and each
//! one's rows are counted off afterwards. No two overlap, and a move by whole pixels changes no
//! sample, so a mark's sprite is the same whichever others it was stacked with. The caches rely on
//! that.

use std::cell::RefCell;

use tiny_skia::{Path, PathBuilder};

use super::fill::{Filler, LARGEST_SAMPLED, SAMPLES, SampleRows};
use super::glyphs;
use super::reach::{Blocks, bounds, skeleton, trace};
use super::shape::{Outliner, ROUND_JOIN_WIDTH};
use super::sprites::{Coverage, Sprites};
use crate::engine::drawing::{Mark, Pixel, Rect};
use crate::engine::geometry::polygon::stretches;

/// For a fill of more pixels than this, tiny-skia's own anti-aliasing is quicker than counting
/// samples.
const LARGEST_SAMPLED_FILL: u32 = 272 * 272;
/// A stack has this width and this height, in pixels.
const STACK: (u32, u32) = (40, 40);

enum Method {
    Stacked(SampleRows),
    Sampled(SampleRows),
    Direct,
}

/// Buffers that each thread reuses from mark to mark.
#[derive(Default)]
struct Rasteriser {
    path: PathBuilder,
    filler: Filler,
    reach: Vec<Blocks>,
    /// The areas of the marks in the path that is being stacked.
    stack: Vec<(Rect, SampleRows)>,
}

thread_local! {
    static RASTERISER: RefCell<Rasteriser> = RefCell::default();
}

/// Each mark comes with the rectangle that it is cut off by. No sprite depends on the other marks.
pub fn add_sprites(marks: &[(&Mark, Rect)], sprites: &mut Sprites) {
    RASTERISER.with_borrow_mut(|rasteriser| {
        // This is the stack's height so far, in rows of samples.
        let mut height = 0;
        for (index, &(tinted, clip)) in marks.iter().enumerate() {
            let mark = tinted.untinted().1;
            let plan = plan(mark, clip);
            let fits =
                |area: Rect, rows| height + area.height() * rows as u32 <= STACK.1 * SAMPLES as u32;
            if !matches!(plan, Some((area, Method::Stacked(rows))) if fits(area, rows)) {
                rasteriser.unstack(&marks[..index], sprites);
                height = 0;
            }
            match plan {
                Some((area, Method::Stacked(rows))) => {
                    rasteriser.outline(mark, area, samples(rows), height);
                    rasteriser.stack.push((area, rows));
                    height += area.height() * rows as u32;
                }
                Some((area, Method::Sampled(rows))) => {
                    sprites.add(tinted, |coverage| rasteriser.sampled(mark, area, rows, coverage))
                }
                Some((area, Method::Direct)) => {
                    sprites.add(tinted, |coverage| rasteriser.direct(mark, area, coverage))
                }
                None => sprites.add(tinted, |_| ()),
            }
        }
        rasteriser.unstack(marks, sprites);
    });
}

/// Returns the pixels that a mark covers and how to fill them, or `None` if it does not show.
fn plan(mark: &Mark, clip: Rect) -> Option<(Rect, Method)> {
    let [lo, hi] = bounds(mark)?;
    let area = Rect::around(lo, hi).overlap(clip)?;
    let (width, height) = (area.width(), area.height());
    let fits =
        (lo.cmpge(area.lo()) & hi.cmple(area.hi())).all() && width.max(height) <= LARGEST_SAMPLED;
    let method = match mark {
        Mark::Solid { .. } | Mark::Patch(_) | Mark::Text(_) => Method::Direct,
        _ if !fits => Method::Direct,
        Mark::Wash { .. } | Mark::Veil { .. } if width * height > LARGEST_SAMPLED_FILL => {
            Method::Direct
        }
        // A curve does not stay exactly the same when it is moved.
        Mark::Line { pen, .. } if pen.width > ROUND_JOIN_WIDTH => Method::Sampled(SampleRows::Four),
        _ if width <= STACK.0 && height <= STACK.1 => Method::Stacked(rows_for(mark, height)),
        _ => Method::Sampled(rows_for(mark, height)),
    };
    Some((area, method))
}

/// Returns how many rows of samples to a pixel a mark needs. Its `height` is in pixels.
fn rows_for(mark: &Mark, height: u32) -> SampleRows {
    /// With two rows, a side of less slope than this would show its steps.
    const STEEP: f32 = 0.4;
    /// A side that is fewer pixels wide than this has no room for steps, whatever its slope.
    const NARROW: f32 = 1.5;
    /// With two rows, a mark that is only this many pixels high would flicker as it moved.
    const LOW: u32 = 3;
    let is_steep = |points: &[Pixel], is_closed| {
        let mut sides = stretches(points, is_closed).map(|(a, b)| (b - a).abs());
        height > LOW && sides.all(|way| way.y > STEEP * way.x || way.x < NARROW)
    };
    match mark {
        Mark::Line { points, is_closed, .. } if is_steep(points, *is_closed) => SampleRows::Two,
        Mark::Ribbon { points, .. } if is_steep(points, true) => SampleRows::Two,
        _ => SampleRows::Four,
    }
}

/// Returns the samples across a pixel and down it.
fn samples(rows: SampleRows) -> Pixel {
    Pixel::new(SAMPLES as f32, f32::from(rows as u8))
}

impl Rasteriser {
    /// Adds a mark to the path at `scale` times its size, and moved down by `drop` of the path's
    /// units.
    fn outline(&mut self, mark: &Mark, area: Rect, scale: Pixel, drop: u32) {
        let mut outliner =
            Outliner { path: &mut self.path, origin: area.lo(), scale, drop: drop as f32 };
        match mark {
            Mark::Line { points, is_closed, pen } => outliner.line(points, *is_closed, pen.width),
            Mark::Patch(patch) => {
                patch.outlines.iter().for_each(|outline| outliner.polygon(outline.iter().copied()))
            }
            Mark::Solid { outlines, .. } => {
                outlines.iter().for_each(|outline| outliner.polygon(outline.iter().copied()))
            }
            Mark::Text(text) => glyphs::text(&mut self.path, text, area.lo()),
            _ => outliner.polygon(skeleton(mark).0.iter().copied()),
        }
    }

    fn sample(&mut self, width: u32) {
        let path = std::mem::take(&mut self.path).finish();
        self.filler.sample(path.as_ref(), width);
        self.path = path.map_or_else(PathBuilder::new, Path::clear);
    }

    /// Makes the sprites of the stack, which are the last of `marks`.
    fn unstack(&mut self, marks: &[(&Mark, Rect)], sprites: &mut Sprites) {
        if self.stack.is_empty() {
            return;
        }
        self.sample(STACK.0);
        let stacked = &marks[marks.len() - self.stack.len()..];
        let mut row = 0;
        for ((area, rows), (mark, _)) in self.stack.drain(..).zip(stacked) {
            let reach = std::iter::repeat(Blocks::across(area.width()));
            sprites.add(mark, |coverage| self.filler.count(row, rows, area, reach, coverage));
            row += area.height() * rows as u32;
        }
    }

    fn sampled(&mut self, mark: &Mark, area: Rect, rows: SampleRows, coverage: &mut Coverage<'_>) {
        self.outline(mark, area, samples(rows), 0);
        self.sample(area.width());
        trace(mark, area, &mut self.reach);
        self.filler.count(0, rows, area, self.reach.iter().copied(), coverage);
    }

    fn direct(&mut self, mark: &Mark, area: Rect, coverage: &mut Coverage<'_>) {
        self.outline(mark, area, Pixel::ONE, 0);
        let Some(path) = std::mem::take(&mut self.path).finish() else { return };
        // Neighbouring patches must meet with no seam, and their outlines hide the steps.
        self.filler.direct(&path, area, !matches!(mark, Mark::Patch(_)), coverage);
        self.path = path.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::sprites::{Run, Sprite};
    use super::*;
    use crate::engine::drawing::{Ink, Pen, Points};

    const CLIP: Rect = Rect { left: 0, top: 0, right: 1000, bottom: 1000 };

    fn wash(points: &[[f32; 2]]) -> Mark {
        Mark::Wash { points: points.iter().copied().map(Pixel::from).collect(), ink: Ink(255) }
    }

    fn runs(marks: &[(&Mark, Rect)]) -> Vec<Vec<Run>> {
        let mut sprites = Sprites::default();
        add_sprites(marks, &mut sprites);
        let runs = |sprite: Sprite<'_>| {
            sprite.slices().flat_map(|(_, slice)| slice.runs.to_vec()).collect()
        };
        sprites.iter().map(runs).collect()
    }

    fn alone(mark: &Mark) -> Vec<Run> {
        runs(&[(mark, CLIP)]).concat()
    }

    /// Returns the area that a mark covers, in pixels.
    fn covered(mark: &Mark) -> f64 {
        let of_run = |run: &Run| {
            f64::from(run.repeats) * run.ink.iter().map(|&ink| f64::from(ink) / 255.0).sum::<f64>()
        };
        alone(mark).iter().map(of_run).sum()
    }

    #[test]
    fn a_pixel_gets_the_share_of_it_that_is_covered() {
        let strip = alone(&wash(&[[8.75, 8.0], [10.5, 8.0], [10.5, 9.5], [8.75, 9.5]]));
        let rows = Vec::from_iter(strip.iter().map(|run| (run.x, run.y, run.ink[..4].to_vec())));
        assert_eq!(rows, [(8, 8, vec![64, 255, 128, 0]), (8, 9, vec![32, 128, 64, 0])]);
    }

    #[test]
    fn coverage_adds_up_to_the_area_whether_or_not_samples_are_counted() {
        for side in [32.0, 250.0, 700.0] {
            let area = covered(&wash(&[[5.0, 5.0], [5.0 + side, 9.3], [5.0, 5.0 + side]]));
            assert!((area / f64::from(side * side / 2.0) - 1.0).abs() < 0.01, "{side}: {area}");
        }
    }

    #[test]
    fn the_outline_of_a_sliver_stays_in_its_box() {
        let seen = [[7.630_825, 27.392_359], [7.835_449, 27.375_109], [7.117_873_7, 27.435_627]];
        let nearly_straight = (0..2000_u16).map(|step| {
            let way = Pixel::from_angle(f32::from(step));
            [0.0, 0.2, -0.5].map(|along| (way * along + 20.0).to_array())
        });
        for corners in nearly_straight.chain([seen]) {
            let points = corners.into_iter().map(Pixel::from).collect();
            alone(&Mark::outline(points, Pen { width: 0.75, ink: Ink(255) }));
        }
        assert!(RASTERISER.with_borrow(|rasteriser| rasteriser.filler.is_blank()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_mark_depends_on_those_that_are_rasterised_with_it_or_before_it(
            points in prop::collection::vec((20.0..500.0_f32, prop_oneof![20.0..500.0_f32, 30.0..30.4_f32]), 1..7),
            size in prop_oneof![Just(1.0_f32), 0.02..0.3_f32],
            width in prop_oneof![0.05..3.0_f32, 3.0..30.0_f32],
            is_closed: bool,
        ) {
            let points = Points::from_iter(points.into_iter().map(|point| Pixel::from(point) * size + 20.0));
            let line = Mark::Line { points: points.clone(), is_closed, pen: Pen { width, ink: Ink(255) } };
            let ribbon = Mark::Ribbon { points, ink: Ink(255) };
            let marks = [&line, &ribbon, &line, &ribbon].map(|mark| (mark, CLIP));
            prop_assert!(runs(&marks) == marks.map(|(mark, _)| alone(mark)));
            prop_assert!(RASTERISER.with_borrow(|rasteriser| rasteriser.filler.is_blank()));
        }
    }
}
