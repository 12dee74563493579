//! A figure that fits in memory: while one batch of frames is simulated, the one before is drawn and
//! the one before that is written, so memory does not grow with the number of frames.

use super::frame_maker::FrameMaker;
use super::outlets::Outlets;
use super::playback::{Moment, Playback, Remains};
use super::player::Spare;
use super::reporter::Reporter;
use super::rewind::Rewind;
use super::task::Task;
use crate::engine::error::Result;

/// About how many bytes of pixels each thread has in one batch.
const BATCH_BYTES_PER_THREAD: usize = 4 << 20;
const MOST_FRAMES_PER_THREAD: usize = 4;

/// A task's moments, in the order that they are written.
enum Moments<'a> {
    Forward(Playback<'a>),
    Backward(Rewind<'a>),
}

impl Moments<'_> {
    fn take(&mut self, most: usize) -> Result<Vec<Moment>> {
        match self {
            Self::Forward(playback) => playback.take(most),
            Self::Backward(rewind) => rewind.take(most),
        }
    }
}

pub fn run(
    task: &Task,
    outlets: &mut Outlets<'_>,
    spare: Spare,
    reporter: &dyn Reporter,
) -> Result<Remains> {
    let (figure, frames) = (&task.figure, task.frames.clone());
    let bytes_per_frame =
        figure.composition.size().pixels() * if figure.composition.is_full_colour { 4 } else { 1 };
    let threads = rayon::current_num_threads().min(16);
    let batch_size = (threads * BATCH_BYTES_PER_THREAD / bytes_per_frame)
        .clamp(1, threads * MOST_FRAMES_PER_THREAD);
    let mut source = match figure.output().reverse {
        true => Moments::Backward(Rewind::new(figure, frames)),
        false => Moments::Forward(Playback::new(figure, 0..figure.cells.len(), frames, spare)?),
    };
    let (mut maker, mut moments, mut batch) =
        (FrameMaker::new(task), source.take(batch_size)?, Vec::new());
    while !moments.is_empty() || !batch.is_empty() {
        let write = || {
            let batch = std::mem::take(&mut batch);
            outlets.write(&batch).map(|()| batch.len())
        };
        let (next, (drawn, written)) =
            rayon::join(|| source.take(batch_size), || rayon::join(|| maker.make(moments), write));
        reporter.cells_done(written? * figure.cells.len());
        (moments, batch) = (next?, drawn);
    }
    let mut remains = match source {
        Moments::Forward(playback) => playback.finish(),
        Moments::Backward(rewind) => rewind.remains,
    };
    remains.warnings.extend(maker.omissions);
    Ok(remains)
}
