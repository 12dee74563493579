//! The one loop that makes the frames of a still, a sequence, a sheet or a sweep.
//!
//! A simulation only runs forward, so frames are always made in the order of their moments, a
//! stretch at a time, and the [`FrameQueue`] puts them into the order in which they are written.
//! Most tasks are one stretch of one part. One that plays backward has a stretch for as many frames
//! as fit in memory, and simulates afresh for each. A sheet whose cells do not all fit goes through
//! each stretch once for each part, painting that part's cells into the same frames.
//!
//! Within a stretch, three things happen at once: while one batch of moments is simulated, the
//! batch before is drawn, and the one before that is written. So memory does not grow with length.

use super::frame_maker::FrameMaker;
use super::frame_queue::FrameQueue;
use super::moments::Moments;
use super::outputs::OpenOutputs;
use super::reporter::{Reporter, Warnings};
use crate::engine::drawing::WordsShown;
use crate::engine::error::Result;
use crate::shell::plan::{Simulations, Task, memory};

/// Each thread gets about this many bytes of pixels in one batch.
const BATCH_BYTES_PER_THREAD: usize = 4 << 20;
/// However small the frames are, a thread gets no more of them than this in one batch.
const MOST_FRAMES_PER_THREAD: usize = 4;
/// More threads than this share the work within frames, so that batches stay small.
const MOST_THREADS_PER_BATCH: usize = 16;

/// Makes a task's frames and writes them to `outputs`. Returns the words that any frame shows.
pub fn write_frames(
    task: &Task,
    outputs: &mut OpenOutputs<'_>,
    simulations: &Simulations,
    warnings: &mut Warnings,
    reporter: &dyn Reporter,
) -> Result<WordsShown> {
    let parts = memory::parts(&task.figure);
    let batch_size = if parts.len() > 1 { 1 } else { batch_size(task) };
    let mut queue = FrameQueue::new(task, parts.len());
    let mut maker = FrameMaker::new(task, parts.len());
    let mut progress = Progress { reporter, cells_made: 0, cells_reported: 0 };

    while let Some(stretch) = queue.next_stretch() {
        for cells in &parts {
            let is_last_part = cells.end == task.figure.cells.len();
            let mut moments = Moments::new(task, cells.clone(), stretch.clone(), simulations);
            // Nothing can be drawn while the first batch is simulated, so that one is short.
            let mut to_draw = moments.take(batch_size.min(rayon::current_num_threads()))?;
            let mut to_write = Vec::new();
            while !to_draw.is_empty() || !to_write.is_empty() {
                progress.cells_made += to_write.len() * cells.len();
                let simulate = || moments.take(batch_size);
                let draw = || maker.make(to_draw, is_last_part);
                let write = || {
                    if is_last_part {
                        queue.add(to_write, batch_size, |frames| outputs.write(frames))
                    } else {
                        // No frame is whole yet, but SVG and PDF take each part's drawing as it
                        // comes.
                        outputs.write(&to_write)
                    }
                };
                let (simulated, (drawn, written)) =
                    rayon::join(simulate, || rayon::join(draw, write));
                written?;
                to_draw = simulated?;
                to_write = drawn;
                progress.report(queue.frames_written() * task.figure.cells.len());
            }
            warnings.extend(moments.into_warnings());
        }
    }
    warnings.extend(maker.omissions);
    Ok(maker.words_shown)
}

fn batch_size(task: &Task) -> usize {
    let composition = &task.figure.composition;
    let bytes_per_frame =
        composition.size().pixels() * if composition.is_full_colour { 4 } else { 1 };
    let threads = rayon::current_num_threads().min(MOST_THREADS_PER_BATCH);
    // Every page of a batch's memory has to be faulted in once, which a short clip would feel.
    let most = if composition.is_full_colour {
        MOST_FRAMES_PER_THREAD / 2
    } else {
        MOST_FRAMES_PER_THREAD
    };
    (threads * BATCH_BYTES_PER_THREAD / bytes_per_frame).clamp(1, threads * most)
}

/// Cells may be made long before they are written, or written twice, so whichever is ahead counts.
struct Progress<'a> {
    reporter: &'a dyn Reporter,
    cells_made: usize,
    cells_reported: usize,
}

impl Progress<'_> {
    fn report(&mut self, cells_written: usize) {
        let done = self.cells_made.max(cells_written);
        self.reporter.cells_done(done - self.cells_reported);
        self.cells_reported = done;
    }
}
