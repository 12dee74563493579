//! Filling a path into blocks of coverage, with tiny-skia.

use bytemuck::cast;
use tiny_skia::{FillRule, IntSize, Mask, Path, Transform};
use wide::{u8x16, u16x8};

use super::reach::Blocks;
use super::sprites::Coverage;
use crate::engine::drawing::Rect;
use crate::engine::drawing::lanes::{Amounts, BLOCK, narrow};

/// Samples along each side of a pixel, as in tiny-skia's own anti-aliasing.
pub const SAMPLES: usize = 4;
/// The widths of the masks of samples, in blocks. A small mark keeps to a small one, and so to the
/// processor's cache. None is a large power of two, whose rows would compete for the same lines of
/// it.
const MASK_BLOCKS: [usize; 6] = [2, 5, 9, 17, 35, 61];
/// A sampled mark is at most this many pixels wide and high.
pub const LARGEST_SAMPLED: u32 = (MASK_BLOCKS[5] * BLOCK) as u32;

/// The rows of samples to a pixel. tiny-skia's time goes by the row, and a steep line needs only
/// two.
#[derive(Clone, Copy)]
pub enum SampleRows {
    Two = 2,
    Four = 4,
}

/// One row of a block's samples.
type Strip = [u8; BLOCK * SAMPLES];

/// The masks that tiny-skia fills. Every path is measured from the corner of its own area.
#[derive(Default)]
pub struct Filler {
    /// The masks are all zero between uses.
    samples: [Option<Mask>; MASK_BLOCKS.len()],
    /// This is the index of the mask that was filled last.
    latest: usize,
    pixels: Vec<u8>,
}

impl Filler {
    /// tiny-skia blends each partly covered pixel by itself, which is most of the cost of a thin
    /// line. So it fills `path`, which is [`SAMPLES`] times the size, with hard edges, and the
    /// samples are counted here a block at a time: the same coverage in half the time.
    ///
    /// The path is no wider than `width` pixels. Until all its rows are counted, no other may be
    /// filled.
    pub fn sample(&mut self, path: Option<&Path>, width: u32) {
        let blocks = (width as usize).div_ceil(BLOCK);
        self.latest = MASK_BLOCKS.partition_point(|&most| most < blocks).min(MASK_BLOCKS.len() - 1);
        let mask = &mut self.samples[self.latest];
        if mask.is_none() {
            *mask = Mask::new(
                (MASK_BLOCKS[self.latest] * BLOCK * SAMPLES) as u32,
                LARGEST_SAMPLED * SAMPLES as u32,
            );
        }
        if let (Some(mask), Some(path)) = (mask, path) {
            mask.fill_path(path, FillRule::Winding, false, Transform::identity());
        }
    }

    /// Turns one mark's samples into coverage, and clears them. They start at `first_row` of the
    /// mask, with `rows` of them to a pixel. For each row of `area`, `reach` gives the blocks that
    /// can hold any.
    #[inline]
    pub fn count(
        &mut self,
        first_row: u32,
        rows: SampleRows,
        area: Rect,
        reach: impl Iterator<Item = Blocks>,
        coverage: &mut Coverage<'_>,
    ) {
        match rows {
            SampleRows::Two => self.count_by::<2>(first_row, area, reach, coverage),
            SampleRows::Four => self.count_by::<4>(first_row, area, reach, coverage),
        }
    }

    #[inline]
    fn count_by<const ROWS: usize>(
        &mut self,
        first_row: u32,
        area: Rect,
        reach: impl Iterator<Item = Blocks>,
        coverage: &mut Coverage<'_>,
    ) {
        let stride = MASK_BLOCKS[self.latest];
        let Some(mask) = &mut self.samples[self.latest] else { return };
        let mut strips = &mut mask.data_mut().as_chunks_mut().0[first_row as usize * stride..];
        for (y, blocks) in (area.top..area.bottom).zip(reach) {
            let row;
            (row, strips) = strips.split_at_mut(stride * ROWS);
            for block in blocks {
                let taken: [Strip; ROWS] =
                    std::array::from_fn(|strip| std::mem::take(&mut row[strip * stride + block]));
                // A thin mark leaves many of the blocks in its reach empty.
                if is_empty(&taken) {
                    continue;
                }
                let samples = std::array::from_fn(|strip| taken[strip % ROWS]);
                coverage.push(area.left as usize + block * BLOCK, y as usize, covered(samples));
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

    /// Fills a path at its own size, cut off by `area`.
    pub fn direct(
        &mut self,
        path: &Path,
        area: Rect,
        is_smooth: bool,
        coverage: &mut Coverage<'_>,
    ) {
        let shown = area.width() as usize;
        let width = area.width().next_multiple_of(BLOCK as u32);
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
                if block != [0; BLOCK] {
                    coverage.push(x, y, Amounts::of(block));
                }
            }
        }
    }
}

#[inline(always)]
fn is_empty(strips: &[Strip]) -> bool {
    let halves = strips.iter().flat_map(|&strip| cast::<_, [u8x16; 2]>(strip));
    halves.fold(u8x16::ZERO, |any, half| any | half).to_bitmask() == 0
}

/// Counts a block's samples, each 0 or 255.
#[inline(always)]
fn covered(strips: [Strip; SAMPLES]) -> Amounts {
    let [a, b, c, d]: [[u8x16; 2]; SAMPLES] = cast(strips);
    // Taking away 255 adds one.
    let by_column = |half: usize| u8x16::ZERO - a[half] - b[half] - c[half] - d[half];
    let by_pair = |counts: u8x16| (cast::<_, u16x8>(counts) * u16x8::splat(0x0101)) >> 8_u32;
    let by_pixel = by_pair(narrow([by_pair(by_column(0)), by_pair(by_column(1))]));
    Amounts((by_pixel << 4) - (by_pixel >> 4))
}
