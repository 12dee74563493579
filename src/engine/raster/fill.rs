//! Filling a path into runs of coverage, with tiny-skia.

use std::ops::Range;

use tiny_skia::{FillRule, IntSize, Mask, Path, Transform};

use super::runs::{self, BLOCK, Inks, Run};
use crate::engine::drawing::Rect;

/// Samples along each side of a pixel, as in tiny-skia's own anti-aliasing.
pub const SAMPLES: usize = 4;
/// The widths of the masks of samples, in blocks. A small mark keeps to a small one, and so to the
/// processor's cache. None is a large power of two, whose rows would compete for the same lines of it.
const MASK_BLOCKS: [usize; 6] = [2, 5, 9, 17, 35, 69];
/// Pixels, either way.
pub const LARGEST_SAMPLED: u32 = (MASK_BLOCKS[5] * BLOCK) as u32;

/// One row of a block's samples.
type Strip = [u8; BLOCK * SAMPLES];

/// Every path is measured from the corner of its area, and adds its runs to a list.
#[derive(Default)]
pub struct Filler {
    /// All zero between uses.
    samples: [Option<Mask>; MASK_BLOCKS.len()],
    /// Which of those was last filled.
    latest: usize,
    pixels: Vec<u8>,
}

impl Filler {
    /// tiny-skia blends each partly covered pixel by itself, which is most of the cost of a thin
    /// line. So it fills `path`, which is [`SAMPLES`] times the size, with hard edges, and the samples
    /// are counted here a block at a time: the same coverage in half the time.
    ///
    /// The path is no wider than `width` pixels. Until all its rows are counted, no other may be filled.
    pub fn sample(&mut self, path: &Path, width: u32) {
        let blocks = (width as usize).div_ceil(BLOCK);
        self.latest = MASK_BLOCKS.partition_point(|&most| most < blocks).min(MASK_BLOCKS.len() - 1);
        let mask = &mut self.samples[self.latest];
        if mask.is_none() {
            *mask = Mask::new(
                (MASK_BLOCKS[self.latest] * BLOCK * SAMPLES) as u32,
                LARGEST_SAMPLED * SAMPLES as u32,
            );
        }
        if let Some(mask) = mask {
            mask.fill_path(path, FillRule::Winding, false, Transform::identity());
        }
    }

    /// The runs of `area`, which was sampled from `first_row` down. In each of its rows, it lies within the blocks that `reach` gives.
    pub fn count(
        &mut self,
        first_row: u32,
        area: Rect,
        reach: impl Fn(usize) -> Range<usize>,
        runs: &mut Vec<Run>,
    ) {
        let stride = MASK_BLOCKS[self.latest];
        let blocks = (area.width() as usize).div_ceil(BLOCK).min(stride);
        let Some(mask) = &mut self.samples[self.latest] else { return };
        let rows = mask.data_mut().as_chunks_mut().0.chunks_exact_mut(stride * SAMPLES);
        for (row, strips) in rows.skip(first_row as usize).take(area.height() as usize).enumerate()
        {
            let (upper, lower) = strips.split_at_mut(2 * stride);
            let ((a, b), (c, d)) = (upper.split_at_mut(stride), lower.split_at_mut(stride));
            let Range { start, end } = reach(row);
            for block in start..end.min(blocks) {
                if let Some(coverage) =
                    take_coverage([&mut a[block], &mut b[block], &mut c[block], &mut d[block]])
                {
                    runs::push(
                        runs,
                        area.left as usize + block * BLOCK,
                        area.top as usize + row,
                        coverage,
                    );
                }
            }
        }
    }

    #[cfg(test)]
    pub fn is_blank(&self) -> bool {
        self.samples
            .iter()
            .flatten()
            .all(|mask| mask.data().chunks(4096).all(|part| part == &[0; 4096][..part.len()]))
    }

    /// At its own size, cut off by `area`.
    pub fn direct(&mut self, path: &Path, area: Rect, is_smooth: bool, runs: &mut Vec<Run>) {
        let (shown, width) = (area.width() as usize, area.width().next_multiple_of(BLOCK as u32));
        self.pixels.clear();
        self.pixels.resize(width as usize * area.height() as usize, 0);
        let size = IntSize::from_wh(width, area.height());
        let Some(mut mask) =
            size.and_then(|size| Mask::from_vec(std::mem::take(&mut self.pixels), size))
        else {
            return;
        };
        mask.fill_path(path, FillRule::Winding, is_smooth, Transform::identity());
        self.pixels = mask.take();
        for (row, y) in self.pixels.chunks_exact_mut(width as usize).zip(area.top as usize..) {
            row[shown..].fill(0);
            for (&block, x) in row.as_chunks().0.iter().zip((area.left as usize..).step_by(BLOCK)) {
                runs::push(runs, x, y, block);
            }
        }
    }
}

/// Counts a block's samples, each 0 or 255, and leaves them zero.
#[inline(always)]
fn take_coverage([a, b, c, d]: [&mut Strip; SAMPLES]) -> Option<Inks> {
    let by_column: Strip =
        std::array::from_fn(|x| (a[x] & 16) + (b[x] & 16) + (c[x] & 16) + (d[x] & 16));
    if by_column == [0; BLOCK * SAMPLES] {
        return None;
    }
    let mut block = [0; BLOCK];
    for (pixel, columns) in block.iter_mut().zip(by_column.as_chunks::<SAMPLES>().0) {
        let columns = u32::from_ne_bytes(*columns);
        let pairs = (columns & 0xffff) + (columns >> 16);
        let sum = (pairs & 0xff) + (pairs >> 8);
        *pixel = (sum - (sum >> 8)) as u8;
    }
    [*a, *b, *c, *d] = [[0; BLOCK * SAMPLES]; SAMPLES];
    Some(block)
}
