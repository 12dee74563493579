//! A figure's moments from the last to the first.
//!
//! A simulation only runs forward, so it is run afresh for each stretch of frames that fits in memory.

use std::ops::Range;

use super::figure::Figure;
use super::playback::{Moment, Playback, Remains};
use crate::engine::error::Result;

/// A stretch holds about this many shards over all its frames, and no more frames than this.
const SHARDS_PER_STRETCH: usize = 150_000;
const LONGEST_STRETCH: usize = 500;

pub struct Rewind<'a> {
    figure: &'a Figure,
    /// The frames of the forward sequence that are still to be simulated.
    left: Range<usize>,
    /// The next is last.
    stretch: Vec<Moment>,
    /// Of the next stretch. There are never many more shards earlier than later.
    length: usize,
    /// Whether the moment last handed out looks just as the next does.
    is_repeated: bool,
    pub remains: Remains,
}

impl<'a> Rewind<'a> {
    /// `frames` count along the reversed sequence.
    pub fn new(figure: &'a Figure, frames: Range<usize>) -> Self {
        let left = figure.frames - frames.end..figure.frames - frames.start;
        Self {
            figure,
            left,
            stretch: Vec::new(),
            length: 1,
            is_repeated: false,
            remains: Remains::default(),
        }
    }

    /// As [`Playback::take`].
    pub fn take(&mut self, most: usize) -> Result<Vec<Moment>> {
        if self.stretch.is_empty() && !self.left.is_empty() {
            self.simulate()?;
        }
        let mut moments = self.stretch.split_off(self.stretch.len().saturating_sub(most));
        moments.reverse();
        for moment in &mut moments {
            moment.index = self.figure.turned(moment.index);
            std::mem::swap(&mut moment.is_repeat, &mut self.is_repeated);
        }
        Ok(moments)
    }

    fn simulate(&mut self) -> Result<()> {
        let frames = self.left.end.saturating_sub(self.length).max(self.left.start)..self.left.end;
        let mut playback =
            Playback::new(self.figure, 0..self.figure.cells.len(), frames.clone(), Vec::new())?;
        while self.stretch.len() < frames.len() {
            self.stretch.extend(playback.take(frames.len())?);
        }
        if self.remains.warnings.is_empty() {
            self.remains = playback.finish();
        }
        let most = self.stretch.iter().map(Moment::shard_count).fold(1, usize::max);
        (self.left.end, self.length) =
            (frames.start, (SHARDS_PER_STRETCH / most).clamp(1, LONGEST_STRETCH));
        Ok(())
    }
}
