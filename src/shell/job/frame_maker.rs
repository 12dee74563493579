//! Making each moment into the forms that a task's outputs need, and no others.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::figure::Figure;
use super::playback::{CellState, Moment};
use super::task::Task;
use crate::engine::drawing::Drawing;
use crate::engine::raster::{Frame, Painter};
use crate::engine::state_json::StateJson;
use crate::shell::output::{Format, FrameData};

pub struct FrameMaker<'a> {
    figure: &'a Figure,
    needs_pixels: bool,
    needs_drawing: bool,
    needs_json: bool,
    painter: Painter,
    /// Handed out again for as long as nothing moves.
    last_frame: Option<Frame>,
    /// Of all the frames so far.
    pub omissions: BTreeSet<String>,
}

impl<'a> FrameMaker<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self {
            figure: &task.figure,
            needs_pixels: task.writes(Format::is_raster),
            needs_drawing: task.writes(Format::is_vector),
            needs_json: task.writes(|format| format == Format::Jsonl),
            painter: Painter::default(),
            last_frame: None,
            omissions: BTreeSet::new(),
        }
    }

    /// Moments come in order, with none left out.
    pub fn make(&mut self, moments: Vec<Moment>) -> Vec<FrameData> {
        let frame = |(place, moment): (usize, Moment)| {
            let is_known = moment.is_repeat && (place > 0 || self.last_frame.is_some());
            FrameData {
                index: moment.index,
                pixels: None,
                drawing: (self.needs_drawing || (self.needs_pixels && !is_known))
                    .then(|| Arc::new(moment.draw(self.figure))),
                json: self
                    .needs_json
                    .then(|| moment.cells.iter().map(|cell| self.json_line(cell)).collect()),
            }
        };
        let mut batch: Vec<FrameData> = moments.into_par_iter().enumerate().map(frame).collect();
        self.omissions.extend(
            batch
                .iter()
                .flat_map(|frame| &frame.drawing)
                .flat_map(|drawing| drawing.omissions.clone()),
        );
        if self.needs_pixels {
            let drawings: Vec<&Drawing> =
                batch.iter().filter_map(|frame| frame.drawing.as_deref()).collect();
            let mut frames = self.painter.paint(&drawings).into_iter();
            for frame in &mut batch {
                if frame.drawing.is_some() {
                    self.last_frame = frames.next();
                }
                frame.pixels.clone_from(&self.last_frame);
            }
        }
        if !self.needs_drawing {
            batch.par_iter_mut().for_each(|frame| frame.drawing = None);
        }
        batch
    }

    fn json_line(&self, cell: &CellState) -> String {
        let camera = self.figure.composition.camera(&cell.scene, cell.snapshot.time());
        StateJson::new(&cell.scene, &cell.snapshot, &cell.events, Some(&camera)).to_line()
    }
}
