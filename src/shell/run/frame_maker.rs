//! Making each moment into the forms that a task's outputs need, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::moments::{CellState, Moment};
use crate::engine::drawing::{Drawing, WordsShown};
use crate::engine::raster::{Frame, Painter, UncachedPainter};
use crate::engine::state_json::StateJson;
use crate::shell::output::{Content, FrameData};
use crate::shell::plan::Task;

pub struct FrameMaker<'a> {
    task: &'a Task,
    painting: Painting,
    /// These are the warnings about what has been left out of the frames so far.
    pub omissions: BTreeSet<String>,
    pub words_shown: WordsShown,
}

enum Painting {
    NotNeeded,
    /// Much of a sequence stands still from one frame to the next, so that is painted once.
    Cached {
        painter: Box<Painter>,
        last_frame: Option<Frame>,
    },
    /// Nothing stands still in a sweep, and a sheet in parts has no room for a cache. These are the
    /// frames that have been begun, by their moments.
    Uncached(BTreeMap<usize, UncachedPainter>),
}

impl<'a> FrameMaker<'a> {
    pub fn new(task: &'a Task, part_count: usize) -> Self {
        let painting = if !task.needs(Content::Pixels) {
            Painting::NotNeeded
        } else if task.figure.follows_clock() && part_count == 1 {
            Painting::Cached { painter: Box::default(), last_frame: None }
        } else {
            Painting::Uncached(BTreeMap::new())
        };
        Self { task, painting, omissions: BTreeSet::new(), words_shown: WordsShown::default() }
    }

    /// The results are numbered by their moments, and have pixels only with a figure's last part.
    pub fn make(&mut self, moments: Vec<Moment>, is_last_part: bool) -> Vec<FrameData> {
        let (mut frames, words): (Vec<FrameData>, Vec<WordsShown>) =
            moments.into_par_iter().map(|moment| self.unpainted(&moment)).unzip();
        for drawing in frames.iter().flat_map(|frame| &frame.drawing) {
            self.omissions.extend(drawing.omissions.iter().cloned());
        }
        words.iter().for_each(|words| self.words_shown.add(words));
        match &mut self.painting {
            Painting::NotNeeded => {}
            Painting::Cached { painter, last_frame } => {
                paint_cached(&mut frames, painter, last_frame)
            }
            Painting::Uncached(begun) => paint_uncached(&mut frames, begun, is_last_part),
        }
        if !self.task.needs(Content::Drawing) {
            // Freeing so many marks takes long enough to share out.
            frames.par_iter_mut().for_each(|frame| frame.drawing = None);
        }
        frames
    }

    fn unpainted(&self, moment: &Moment) -> (FrameData, WordsShown) {
        let is_drawn = match self.painting {
            Painting::NotNeeded => self.task.needs(Content::Drawing),
            Painting::Cached { .. } => !moment.is_repeat,
            Painting::Uncached(_) => true,
        };
        let mut frame = FrameData { index: moment.index, ..FrameData::default() };
        let mut words = WordsShown::default();
        if is_drawn {
            let drawing = moment.draw(&self.task.figure);
            words = moment.words_in(&drawing, &self.task.figure, &self.words_shown);
            frame.drawing = Some(Arc::new(drawing));
        }
        if self.task.needs(Content::State) {
            frame.json = Some(moment.cells.iter().map(|cell| self.json_line(cell)).collect());
        }
        (frame, words)
    }

    fn json_line(&self, CellState { scene, outcome }: &CellState) -> String {
        let camera = self.task.figure.composition.camera_on(scene, &outcome.snapshot);
        StateJson::new(scene, &outcome.snapshot, &outcome.events, Some(&camera)).to_line()
    }
}

/// A frame with no drawing repeats the one before.
fn paint_cached(frames: &mut [FrameData], painter: &mut Painter, last_frame: &mut Option<Frame>) {
    let drawings: Vec<&Drawing> =
        frames.iter().filter_map(|frame| frame.drawing.as_deref()).collect();
    let mut painted = painter.paint(&drawings).into_iter();
    for frame in frames {
        if frame.drawing.is_some() {
            *last_frame = painted.next();
        }
        frame.pixels.clone_from(last_frame);
    }
}

fn paint_uncached(
    frames: &mut [FrameData],
    begun: &mut BTreeMap<usize, UncachedPainter>,
    is_last_part: bool,
) {
    let mut painters = Vec::from_iter(frames.iter().map(|frame| begun.remove(&frame.index)));
    frames.par_iter_mut().zip(&mut painters).with_max_len(1).for_each(|(frame, painter)| {
        if let Some(drawing) = &frame.drawing {
            painter.get_or_insert_with(|| UncachedPainter::new(drawing)).add(drawing);
        }
        if is_last_part {
            frame.pixels = painter.take().map(UncachedPainter::finish);
        }
    });
    for (frame, painter) in frames.iter().zip(painters) {
        begun.extend(painter.map(|painter| (frame.index, painter)));
    }
}
