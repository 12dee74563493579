//! What differs from one frame of an animation to the next.

use std::io;

use rayon::prelude::*;
use wide::u8x16;

use crate::engine::drawing::Rect;
use crate::engine::raster::{BAND_ROWS, Frame, UNUSED_INK};
use crate::shell::output::sink::{self, FrameData};

/// The palette entry that leaves a pixel as it was.
pub const UNCHANGED: u8 = UNUSED_INK;
/// Identical frames merge into one of at most this many, which fits both formats' 16-bit delays.
const LONGEST_HOLD: usize = 600;
/// This many bytes are compared in one go.
pub const AT_ONCE: usize = 16;

pub struct Change<'a> {
    /// This rectangle holds every pixel that differs.
    pub rect: Rect,
    before: Option<&'a Frame>,
    pub after: &'a Frame,
}

impl Change<'_> {
    /// Appends the rectangle's part of `frame` to `cropped`.
    fn crop(&self, frame: &Frame, cropped: &mut Vec<u8>) {
        let rect = self.rect;
        let bytes = frame.bytes_per_pixel();
        cropped.reserve(rect.width() as usize * rect.height() as usize * bytes);
        for y in rect.top..rect.bottom {
            cropped.extend_from_slice(
                &frame.row(y)[rect.left as usize * bytes..rect.right as usize * bytes],
            );
        }
    }

    /// Divides the change into strips that are `rows` high.
    pub fn strips(&self, rows: u32) -> impl Iterator<Item = Self> {
        let Self { rect, before, after } = *self;
        (rect.top..rect.bottom).step_by(rows as usize).map(move |top| Self {
            rect: Rect { top, bottom: rect.bottom.min(top + rows), ..rect },
            before,
            after,
        })
    }

    /// The rectangle's pixels as they now are.
    pub fn pixels(&self) -> Vec<u8> {
        let mut pixels = Vec::new();
        self.crop(self.after, &mut pixels);
        pixels
    }

    /// The rectangle as palette indices to lay over the frame before.
    ///
    /// It goes a band at a time, so that those which the two frames share are not looked at.
    pub fn overlay(&self) -> Vec<u8> {
        let Self { rect, before, after } = *self;
        let mut indices = Vec::with_capacity(rect.width() as usize * rect.height() as usize);
        for band in rect.top / BAND_ROWS..rect.bottom.div_ceil(BAND_ROWS) {
            let top = rect.top.max(band * BAND_ROWS);
            let rect = Rect { top, bottom: rect.bottom.min((band + 1) * BAND_ROWS), ..rect };
            let key = |frame: &Frame| frame.bands[band as usize].key;
            if before.is_some_and(|before| key(before) == key(after)) {
                indices.resize(indices.len() + (rect.width() * rect.height()) as usize, UNCHANGED);
            } else {
                Self { rect, before, after }.append_compared(&mut indices);
            }
        }
        indices
    }

    /// Appends the rectangle's pixels, with each stretch that has not changed turned to
    /// [`UNCHANGED`]. A stretch of one colour is left as it is, since it is a single run already,
    /// and most often carries on the runs beside it.
    fn append_compared(&self, indices: &mut Vec<u8>) {
        let first = indices.len();
        self.crop(self.after, indices);
        let Some(before) = self.before else { return };
        let now = &mut indices[first..];
        let mut then = Vec::new();
        self.crop(before, &mut then);
        let mut start = 0;
        while start < now.len() {
            let end = start + common_prefix(&now[start..], &then[start..]);
            // Looking a little past the end spares a short stretch the byte-by-byte tail.
            let onward = &then[start + 1..then.len().min(end + AT_ONCE)];
            let run = 1 + common_prefix(&then[start..], onward);
            if start + run < end {
                now[start..end].fill(UNCHANGED);
            }
            start = end + stretch::<false>(&now[end..], &then[end..]);
        }
    }
}

/// How many bytes are alike at the start.
#[inline]
pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    stretch::<true>(a, b)
}

/// How many bytes at the start are all alike, or all unlike.
#[inline]
fn stretch<const IS_ALIKE: bool>(a: &[u8], b: &[u8]) -> usize {
    let mut count = 0;
    for (&a, &b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let alike = u8x16::from_array(a).simd_eq(u8x16::from_array(b)).to_bitmask() as u16;
        let ends = if IS_ALIKE { !alike } else { alike };
        if ends != 0 {
            return count + ends.trailing_zeros() as usize;
        }
        count += AT_ONCE;
    }
    count + a[count..].iter().zip(&b[count..]).take_while(|(a, b)| (a == b) == IS_ALIKE).count()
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
        let previous = self.previous.as_ref();
        let seen = self.seen;
        let change = |(place, &(index, after)): (usize, &(usize, &Frame))| {
            let before = place.checked_sub(1).map(|place| frames[place].1).or(previous);
            let one_pixel = (seen + place).is_multiple_of(LONGEST_HOLD).then_some(Rect {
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
    let key = |frame: &Frame, y: u32| frame.bands[(y / BAND_ROWS) as usize].key;
    let is_shared = |y: u32| key(before, y) == key(after, y);
    let mut rows = (0..after.size.height)
        .filter(|&y| !is_shared(y) && before.row(y) != after.row(y))
        .peekable();
    let top = *rows.peek()?;
    let bytes = after.bytes_per_pixel();
    let mut left = after.bytes_per_row();
    let mut right = 0;
    let mut bottom = top;
    for y in rows {
        let (a, b) = (before.row(y), after.row(y));
        // Only a difference outside the columns found so far can widen them.
        left = common_prefix(&a[..left], &b[..left]);
        if a[right..] != b[right..] {
            right = a.iter().zip(b).rposition(|(a, b)| a != b).map_or(right, |last| last + 1);
        }
        bottom = y + 1;
    }
    Some(Rect { left: (left / bytes) as u32, top, right: right.div_ceil(bytes) as u32, bottom })
}

/// Drops frames from an animation of `count` that is too fast for its format. The last place that
/// is kept gets the last frame, since that stays on the screen.
pub fn thinned(
    batch: &[FrameData],
    count: usize,
    is_kept: impl Fn(usize) -> bool,
) -> Vec<(usize, &Frame)> {
    let last = (0..count).rfind(|&index| is_kept(index)).unwrap_or(0);
    let place = |index| {
        if index + 1 == count {
            Some(last)
        } else {
            (index < last && is_kept(index)).then_some(index)
        }
    };
    sink::frames(batch)
        .into_iter()
        .filter_map(|(index, frame)| Some((place(index)?, frame)))
        .collect()
}
