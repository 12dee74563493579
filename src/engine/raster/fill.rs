//! Filling a path into a mask of coverage, with tiny-skia.

use tiny_skia::{FillRule, IntSize, Mask, Path, Transform};

use crate::engine::drawing::Rect;

/// Pixels are handled this many at a time, which the compiler turns into vector operations.
pub const BLOCK: usize = 8;
/// Samples along each side of a pixel, as in tiny-skia's own anti-aliasing.
const SAMPLES: usize = 4;
/// Past this many pixels either way, an area's samples cost more than they save. It is no power of
/// two, so that the rows of samples do not compete for the same cache lines.
const LARGEST_SAMPLED: usize = 272;

/// One row of a block's samples.
type Strip = [u8; BLOCK * SAMPLES];

pub struct Filler {
    /// All zero between uses.
    samples: Option<Mask>,
}

impl Default for Filler {
    fn default() -> Self {
        let side = (LARGEST_SAMPLED * SAMPLES) as u32;
        Self { samples: Mask::new(side, side) }
    }
}

impl Filler {
    /// `mask` holds the pixels of `area`, all zero and in whole blocks, and `path` is measured from its corner.
    ///
    /// tiny-skia blends each partly covered pixel by itself, which is most of the cost of a thin
    /// line. So it fills a small path with hard edges at four times the size, and the samples are
    /// counted here a block at a time: the same coverage in half the time.
    pub fn smooth(&mut self, path: &Path, area: Rect, mask: &mut Vec<u8>) {
        let (width, height, bounds) =
            (area.width() as usize, area.height() as usize, path.bounds());
        let fits = width.max(height) <= LARGEST_SAMPLED
            && bounds.right() <= width as f32
            && bounds.bottom() <= height as f32;
        let Some(samples) = self.samples.as_mut().filter(|_| fits) else {
            return fill(path, area, true, mask);
        };
        samples.fill_path(
            path,
            FillRule::Winding,
            false,
            Transform::from_scale(SAMPLES as f32, SAMPLES as f32),
        );

        let rows =
            samples.data_mut().as_chunks_mut().0.as_chunks_mut::<{ LARGEST_SAMPLED / BLOCK }>().0;
        for (pixels, [a, b, c, d]) in
            mask.chunks_exact_mut(width).zip(rows.as_chunks_mut::<SAMPLES>().0)
        {
            for (block, ((a, b), (c, d))) in pixels
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(a.iter_mut().zip(b).zip(c.iter_mut().zip(d)))
            {
                take_coverage([a, b, c, d], block);
            }
        }
    }
}

pub fn hard_edged(path: &Path, area: Rect, mask: &mut Vec<u8>) {
    fill(path, area, false, mask);
}

fn fill(path: &Path, area: Rect, is_smooth: bool, bytes: &mut Vec<u8>) {
    let size = IntSize::from_wh(area.width(), area.height());
    if let Some(mut mask) = size.and_then(|size| Mask::from_vec(std::mem::take(bytes), size)) {
        mask.fill_path(path, FillRule::Winding, is_smooth, Transform::identity());
        *bytes = mask.take();
    }
}

/// Counts a block's samples, each 0 or 255, and leaves them zero.
#[inline]
fn take_coverage(strips: [&mut Strip; SAMPLES], block: &mut [u8; BLOCK]) {
    let by_column: Strip = std::array::from_fn(|x| {
        (strips[0][x] & 16) + (strips[1][x] & 16) + (strips[2][x] & 16) + (strips[3][x] & 16)
    });
    if by_column == [0; BLOCK * SAMPLES] {
        return;
    }
    for (pixel, columns) in block.iter_mut().zip(by_column.as_chunks::<SAMPLES>().0) {
        let columns = u32::from_ne_bytes(*columns);
        let pairs = (columns & 0xffff) + (columns >> 16);
        let sum = (pairs & 0xff) + (pairs >> 8);
        *pixel = (sum - (sum >> 8)) as u8;
    }
    strips.into_iter().for_each(|strip| strip.fill(0));
}

#[cfg(test)]
mod tests {
    use tiny_skia::PathBuilder;

    use super::*;

    fn area(side: usize) -> Rect {
        Rect { left: 0, top: 0, right: side as u32, bottom: side as u32 }
    }

    fn coverage(filler: &mut Filler, path: &Path, side: usize) -> Vec<u8> {
        let mut mask = vec![0; side * side];
        filler.smooth(path, area(side), &mut mask);
        mask
    }

    fn disc(side: usize) -> Path {
        let middle = side as f32 / 2.0;
        PathBuilder::from_circle(middle, middle, 0.8 * middle).unwrap()
    }

    #[test]
    fn a_pixel_gets_the_share_of_it_that_is_covered() {
        let strip = tiny_skia::Rect::from_ltrb(0.75, 0.0, 2.5, 1.5).unwrap();
        let mask = coverage(&mut Filler::default(), &PathBuilder::from_rect(strip), BLOCK);
        assert_eq!(mask[..4], [64, 255, 128, 0]);
        assert_eq!(mask[BLOCK..][..4], [32, 128, 64, 0]);
    }

    #[test]
    fn coverage_adds_up_to_the_area_whether_or_not_samples_are_counted() {
        for side in [32, LARGEST_SAMPLED, LARGEST_SAMPLED + BLOCK] {
            let mask = coverage(&mut Filler::default(), &disc(side), side);
            let covered = mask.iter().map(|&ink| f64::from(ink) / 255.0).sum::<f64>();
            let expected = std::f64::consts::PI * 0.16 * (side * side) as f64;
            assert!((covered / expected - 1.0).abs() < 0.01, "{side}: {covered} of {expected}");
        }
    }

    #[test]
    fn one_path_leaves_nothing_behind_for_the_next() {
        let mut used = Filler::default();
        coverage(&mut used, &disc(64), 64);
        assert!(
            coverage(&mut used, &disc(16), 64) == coverage(&mut Filler::default(), &disc(16), 64)
        );
    }
}
