//! A sweep that fits in memory. Each frame has a scene of its own, so several are made side by side,
//! and those of the way there are kept for the way back.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::figure::Figure;
use super::memory;
use super::outlets::Outlets;
use super::playback::{Playback, Remains};
use super::player::Spare;
use super::reporter::Reporter;
use super::task::Task;
use crate::engine::error::Result;
use crate::engine::raster::{Easel, Frame};
use crate::shell::output::FrameData;

/// Past this many bytes, the frames nearest the start are dropped, and made again.
const MOST_KEPT_BYTES: usize = 256_000_000;
const FRAMES_PER_THREAD: usize = 2;

pub fn run(
    task: &Task,
    outlets: &mut Outlets<'_>,
    spare: Spare,
    reporter: &dyn Reporter,
) -> Result<Remains> {
    let (figure, frame_bytes) = (&task.figure, memory::of_frame(&task.figure.composition));
    let room = memory::side_by_side(figure.memory(0..figure.cells.len()) + frame_bytes);
    // The first frame is made alone, so that the rest can share its simulations.
    let (first, mut remains) = make(figure, 0, &spare)?;
    let mut kept = BTreeMap::from([(0, first)]);
    for batch in Vec::from_iter(task.frames.clone())
        .chunks(room.min(FRAMES_PER_THREAD * rayon::current_num_threads()))
    {
        let stop = |&index: &usize| figure.stop(figure.turned(index));
        let missing =
            BTreeSet::from_iter(batch.iter().map(stop).filter(|stop| !kept.contains_key(stop)));
        let made: Vec<_> = missing
            .par_iter()
            .map(|&stop| make(figure, stop, &remains.spare))
            .collect::<Result<_>>()?;
        for (stop, (frame, later)) in missing.into_iter().zip(made) {
            kept.insert(stop, frame);
            remains.add(later);
        }
        let frame = |index: &usize| FrameData {
            index: *index,
            pixels: kept.get(&stop(index)).cloned(),
            ..FrameData::default()
        };
        outlets.write(&Vec::from_iter(batch.iter().map(frame)))?;
        reporter.cells_done(batch.len() * figure.cells.len());
        while kept.len() * frame_bytes > MOST_KEPT_BYTES {
            kept.pop_first();
        }
    }
    Ok(remains)
}

/// Hardly a mark stands still in a sweep, so no cache is kept of them.
fn make(figure: &Figure, stop: usize, spare: &Spare) -> Result<(Frame, Remains)> {
    let (moment, mut remains) = Playback::lone(figure, 0..figure.cells.len(), stop, spare.clone())?;
    let drawing = moment.draw(figure);
    let mut easel = Easel::new(&drawing);
    easel.add(&drawing);
    remains.warnings.extend(drawing.omissions);
    Ok((easel.finish(), remains))
}
