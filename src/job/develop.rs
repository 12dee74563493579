//! Making each moment into the forms that a task's outputs need, and no others.

use rayon::prelude::*;

use super::figure::Figure;
use super::outlet::Task;
use super::reel::{Moment, Showing};
use super::state::State;
use crate::drawing::Drawing;
use crate::output::{Format, Page};
use crate::raster::{Frame, Painter};

pub struct Developer<'a> {
    figure: &'a Figure,
    needs_pixels: bool,
    needs_drawing: bool,
    needs_json: bool,
    painter: Painter,
    /// Handed out again for as long as nothing moves.
    last_frame: Option<Frame>,
}

impl<'a> Developer<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self {
            figure: &task.figure,
            needs_pixels: task.writes(|format| !format.is_text()),
            needs_drawing: task.writes(|format| format == Format::Svg),
            needs_json: task.writes(|format| format == Format::Jsonl),
            painter: Painter::default(),
            last_frame: None,
        }
    }

    /// Moments come in order, with none left out.
    pub fn develop(&mut self, moments: Vec<Moment>) -> Vec<Page> {
        let page = |(place, moment): (usize, Moment)| {
            let is_known = moment.is_repeat && (place > 0 || self.last_frame.is_some());
            Page {
                index: moment.index,
                pixels: None,
                drawing: (self.needs_drawing || (self.needs_pixels && !is_known))
                    .then(|| moment.draw(self.figure)),
                json: self
                    .needs_json
                    .then(|| moment.cells.iter().map(|cell| self.json_line(cell)).collect()),
            }
        };
        let mut pages: Vec<Page> = moments.into_par_iter().enumerate().map(page).collect();
        if self.needs_pixels {
            let drawings: Vec<&Drawing> =
                pages.iter().filter_map(|page| page.drawing.as_ref()).collect();
            let mut frames = self.painter.paint(&drawings).into_iter();
            for page in &mut pages {
                if page.drawing.is_some() {
                    self.last_frame = frames.next();
                }
                page.pixels.clone_from(&self.last_frame);
            }
        }
        if !self.needs_drawing {
            pages.par_iter_mut().for_each(|page| page.drawing = None);
        }
        pages
    }

    fn json_line(&self, cell: &Showing) -> String {
        let camera = self.figure.composition.camera(&cell.scene);
        State::new(&cell.scene, &cell.snapshot, &cell.events, Some(&camera)).to_line()
    }
}
