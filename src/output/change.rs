//! What differs from one frame of an animation to the next.

use std::io;

use rayon::prelude::*;

use crate::drawing::Rect;
use crate::raster::{BAND_ROWS, Frame, UNUSED_INK};

/// The palette entry that leaves a pixel as it was.
pub const UNCHANGED: u8 = UNUSED_INK;
/// Identical frames merge into one of at most this many, which fits both formats' 16-bit delays.
const LONGEST_HOLD: usize = 600;

pub struct Change<'a> {
    /// Holds every pixel that differs.
    pub rect: Rect,
    before: Option<&'a Frame>,
    pub after: &'a Frame,
}

impl Change<'_> {
    fn row<'f>(&self, frame: &'f Frame, y: u32) -> &'f [u8] {
        let bytes = frame.bytes_per_pixel();
        &frame.row(y)[self.rect.left as usize * bytes..self.rect.right as usize * bytes]
    }

    /// The rectangle's pixels as they now are.
    pub fn pixels(&self) -> Vec<u8> {
        (self.rect.top..self.rect.bottom)
            .map(|y| self.row(self.after, y))
            .collect::<Vec<_>>()
            .concat()
    }

    /// The rectangle as palette indices to lay over the frame before.
    ///
    /// A pixel that has not changed may be either itself or [`UNCHANGED`], and is whichever keeps a
    /// run going.
    pub fn overlay<const BYTES: usize>(&self, index_of: impl Fn([u8; BYTES]) -> u8) -> Vec<u8> {
        /// Stretches this long are compared whole, since most are untouched.
        const STRIDE: usize = 16;
        let mut indices =
            Vec::with_capacity(self.rect.width() as usize * self.rect.height() as usize);
        let mut last = UNCHANGED;
        for y in self.rect.top..self.rect.bottom {
            let now = self.row(self.after, y).as_chunks::<BYTES>().0;
            let Some(before) = self.before else {
                indices.extend(now.iter().map(|&pixel| index_of(pixel)));
                continue;
            };
            for (now, then) in
                now.chunks(STRIDE).zip(self.row(before, y).as_chunks::<BYTES>().0.chunks(STRIDE))
            {
                if now == then
                    && (last == UNCHANGED || now.iter().all(|&pixel| index_of(pixel) == last))
                {
                    indices.resize(indices.len() + now.len(), last);
                    continue;
                }
                indices.extend(now.iter().zip(then).map(|(&now, &then)| {
                    let index = index_of(now);
                    last = if index == last || index != index_of(then) { index } else { UNCHANGED };
                    last
                }));
            }
        }
        indices
    }
}

/// An encoded change, and the frames that it is shown for: from `start` to just before `end`.
pub struct Held<E> {
    pub encoded: E,
    pub start: usize,
    pub end: usize,
}

/// Turns frames into encoded changes, each kept back until it is known how long it lasts.
pub struct Changes<E> {
    previous: Option<Frame>,
    seen: usize,
    pending: Option<(usize, E)>,
}

impl<E: Send> Changes<E> {
    pub fn new() -> Self {
        Self { previous: None, seen: 0, pending: None }
    }

    pub fn push(
        &mut self,
        frames: &[(usize, &Frame)],
        encode: impl Fn(&Change<'_>) -> io::Result<E> + Sync,
    ) -> io::Result<Vec<Held<E>>> {
        let (previous, seen) = (self.previous.as_ref(), self.seen);
        let change = |(place, &(index, after)): (usize, &(usize, &Frame))| {
            let before = place.checked_sub(1).map(|place| frames[place].1).or(previous);
            let one_pixel = ((seen + place) % LONGEST_HOLD == 0).then_some(Rect {
                left: 0,
                top: 0,
                right: 1,
                bottom: 1,
            });
            let rect = before
                .map_or(Some(Rect::at(0, 0, after.size)), |before| changed_rect(before, after))
                .or(one_pixel)?;
            Some(encode(&Change { rect, before, after }).map(|encoded| (index, encoded)))
        };
        let encoded: Vec<(usize, E)> = frames
            .par_iter()
            .enumerate()
            .with_max_len(1)
            .filter_map(change)
            .collect::<io::Result<_>>()?;
        self.seen += frames.len();
        self.previous = frames.last().map(|(_, frame)| (*frame).clone()).or(self.previous.take());
        let displace = |(end, next)| {
            self.pending.replace((end, next)).map(|(start, encoded)| Held { encoded, start, end })
        };
        Ok(encoded.into_iter().filter_map(displace).collect())
    }

    pub fn last(&mut self, end: usize) -> Option<Held<E>> {
        self.pending.take().map(|(start, encoded)| Held { encoded, start, end })
    }
}

fn changed_rect(before: &Frame, after: &Frame) -> Option<Rect> {
    let is_shared = |y: u32| {
        [before, after]
            .map(|frame| frame.bands[(y / BAND_ROWS) as usize].key)
            .windows(2)
            .all(|keys| keys[0] == keys[1])
    };
    let mut rows = (0..after.size.height)
        .filter(|&y| !is_shared(y) && before.row(y) != after.row(y))
        .peekable();
    let (top, bytes) = (*rows.peek()?, after.bytes_per_pixel());
    let (mut left, mut right, mut bottom) = (after.bytes_per_row(), 0, top);
    for y in rows {
        let (a, b) = (before.row(y), after.row(y));
        // Only a difference outside the columns found so far can widen them.
        if a[..left] != b[..left] {
            left = a.iter().zip(b).position(|(a, b)| a != b).unwrap_or(left);
        }
        if a[right..] != b[right..] {
            right = a.iter().zip(b).rposition(|(a, b)| a != b).map_or(right, |last| last + 1);
        }
        bottom = y + 1;
    }
    Some(Rect { left: (left / bytes) as u32, top, right: right.div_ceil(bytes) as u32, bottom })
}
