//! A sheet whose cells do not all fit in memory: a few at a time are simulated and painted into as
//! many frames as do fit. A long animation is simulated afresh for each such stretch of frames.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::figure::Figure;
use super::memory;
use super::outlets::Outlets;
use super::playback::Playback;
use super::player::Player;
use super::reporter::Reporter;
use super::task::Task;
use crate::engine::error::Result;
use crate::engine::raster::{Easel, Frame};
use crate::shell::output::{Format, FrameData};

/// As [`super::pipeline::run`].
pub fn run(
    task: &Task,
    outlets: &mut Outlets<'_>,
    spare: &mut Vec<Player>,
    reporter: &dyn Reporter,
) -> Result<Vec<String>> {
    let (figure, mut warnings) = (&task.figure, BTreeSet::new());
    // Takes a place in the output to one in the forward sequence, and back.
    let turned =
        |index: usize| if figure.output().reverse { figure.frames - 1 - index } else { index };
    let length = memory::side_by_side(2 * memory::of_frame(&figure.composition));
    for stretch in Vec::from_iter(task.frames.clone()).chunks(length) {
        let first = turned(stretch[0]).min(turned(stretch[stretch.len() - 1]));
        let mut easels = Vec::from_iter(stretch.iter().map(|_| None));
        for cells in figure.parts() {
            let frames = first..first + stretch.len();
            let mut playback = Playback::new(figure, cells.clone(), frames, std::mem::take(spare))?;
            while let Some(moment) = playback.take(1)?.pop() {
                let part = Arc::new(moment.draw(figure));
                if task.writes(Format::is_raster) {
                    easels[moment.index - first]
                        .get_or_insert_with(|| Easel::new(&part))
                        .add(&part);
                }
                warnings.extend(part.omissions.clone());
                outlets.write(&[FrameData { drawing: Some(part), ..FrameData::default() }])?;
                reporter.cells_done(cells.len());
            }
            let of_cells;
            (of_cells, *spare) = playback.finish();
            warnings.extend(of_cells);
        }
        for &index in stretch {
            let pixels = easels[turned(index) - first].take().map(Easel::finish);
            outlets.write(&[FrameData { index, pixels, ..FrameData::default() }])?;
        }
    }
    Ok(Vec::from_iter(warnings))
}

/// The frame that stands for an animation.
pub fn poster(figure: &Figure) -> Result<Option<Frame>> {
    let mut easel = None;
    for cells in figure.parts() {
        let part = Playback::poster(figure, cells)?.draw(figure);
        easel.get_or_insert_with(|| Easel::new(&part)).add(&part);
    }
    Ok(easel.map(Easel::finish))
}
