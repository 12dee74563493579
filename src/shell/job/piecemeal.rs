//! A sheet whose cells do not all fit in memory: a few at a time are simulated and painted into as
//! many frames as do fit. A long animation is simulated afresh for each such stretch of frames.

use std::sync::Arc;

use super::figure::Figure;
use super::memory;
use super::outlets::Outlets;
use super::playback::{Playback, Remains};
use super::player::Spare;
use super::reporter::Reporter;
use super::task::Task;
use crate::engine::error::Result;
use crate::engine::raster::{Easel, Frame};
use crate::shell::output::{Format, FrameData};

pub fn run(
    task: &Task,
    outlets: &mut Outlets<'_>,
    spare: Spare,
    reporter: &dyn Reporter,
) -> Result<Remains> {
    let (figure, mut remains) = (&task.figure, Remains { spare, ..Remains::default() });
    let length = memory::side_by_side(2 * memory::of_frame(&figure.composition));
    for stretch in Vec::from_iter(task.frames.clone()).chunks(length) {
        let first = figure.turned(stretch[0]).min(figure.turned(stretch[stretch.len() - 1]));
        let mut easels = Vec::from_iter(stretch.iter().map(|_| None));
        for cells in figure.parts() {
            let frames = first..first + stretch.len();
            let mut playback =
                Playback::new(figure, cells.clone(), frames, std::mem::take(&mut remains.spare))?;
            while let Some(moment) = playback.take(1)?.pop() {
                let part = Arc::new(moment.draw(figure));
                if task.writes(Format::is_raster) {
                    easels[moment.index - first]
                        .get_or_insert_with(|| Easel::new(&part))
                        .add(&part);
                }
                remains.warnings.extend(part.omissions.clone());
                outlets.write(&[FrameData { drawing: Some(part), ..FrameData::default() }])?;
                reporter.cells_done(cells.len());
            }
            remains.add(playback.finish());
        }
        for &index in stretch {
            let pixels = easels[figure.turned(index) - first].take().map(Easel::finish);
            outlets.write(&[FrameData { index, pixels, ..FrameData::default() }])?;
        }
    }
    Ok(remains)
}

/// The frame that stands for an animation: its panes just broken.
pub fn poster(figure: &Figure) -> Result<Option<Frame>> {
    let mut easel = None;
    for cells in figure.parts() {
        let part = Playback::lone(figure, cells, 0, Vec::new())?.0.draw(figure);
        easel.get_or_insert_with(|| Easel::new(&part)).add(&part);
    }
    Ok(easel.map(Easel::finish))
}
