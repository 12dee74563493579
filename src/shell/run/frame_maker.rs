//! Making each moment into the forms that a task's outputs need, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::cached_painter::CachedPainter;
use super::moments::{CellState, Moment};
use crate::engine::drawing::{Drawing, WordsShown};
use crate::engine::raster::UncachedPainter;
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
    Cached(Box<CachedPainter>),
    /// Nothing stands still in a sweep, a sheet in parts has no room for a cache, and a vector
    /// format needs the whole drawing. This holds the frames that have been begun, by their
    /// moments.
    Uncached(BTreeMap<usize, UncachedPainter>),
}

impl<'a> FrameMaker<'a> {
    pub fn new(task: &'a Task, part_count: usize) -> Self {
        let painting = if !task.needs(Content::Pixels) {
            Painting::NotNeeded
        } else if task.figure.follows_clock() && part_count == 1 && !task.needs(Content::Drawing) {
            Painting::Cached(Box::new(CachedPainter::new(&task.figure)))
        } else {
            Painting::Uncached(BTreeMap::new())
        };
        Self { task, painting, omissions: BTreeSet::new(), words_shown: WordsShown::default() }
    }

    /// Makes a frame of each moment, and gives it that moment's number. A figure in parts gets its
    /// pixels only with the last part.
    pub fn make(&mut self, moments: Vec<Moment>, is_last_part: bool) -> Vec<FrameData> {
        let mut frames: Vec<FrameData> =
            moments.par_iter().map(|moment| self.unpainted(moment)).collect();
        let figure = &self.task.figure;
        let read = |moment: &Moment, cells: Range<usize>, drawing: &Drawing| {
            (moment.words_in(cells, drawing, figure, &self.words_shown), drawing.omissions.clone())
        };
        let whole = |(moment, frame): (&Moment, &FrameData)| {
            Some(read(moment, 0..moment.cells.len(), frame.drawing.as_deref()?))
        };
        let mut found: Vec<_> = moments.par_iter().zip(&frames).filter_map(whole).collect();
        match &mut self.painting {
            Painting::NotNeeded => {}
            Painting::Cached(painter) => {
                let pixels;
                (pixels, found) = painter.paint(figure, &moments, |moment, cell, drawing| {
                    read(moment, cell..cell + 1, drawing)
                });
                frames.iter_mut().zip(pixels).for_each(|(frame, pixels)| frame.pixels = pixels);
            }
            Painting::Uncached(begun) => paint_uncached(&mut frames, begun, is_last_part),
        }
        for (words, omissions) in found {
            self.words_shown.add(&words);
            self.omissions.extend(omissions);
        }
        // Freeing so many shards and marks takes long enough to share out.
        moments.into_par_iter().for_each(drop);
        if !self.task.needs(Content::Drawing) {
            frames.par_iter_mut().for_each(|frame| frame.drawing = None);
        }
        frames
    }

    fn unpainted(&self, moment: &Moment) -> FrameData {
        let is_drawn_whole =
            self.task.needs(Content::Drawing) || matches!(self.painting, Painting::Uncached(_));
        let json = || moment.cells.iter().map(|cell| self.json_line(cell)).collect();
        FrameData {
            index: moment.index,
            drawing: is_drawn_whole.then(|| Arc::new(moment.draw(&self.task.figure))),
            json: self.task.needs(Content::State).then(json),
            ..FrameData::default()
        }
    }

    fn json_line(&self, CellState { scene, outcome }: &CellState) -> String {
        let camera = self.task.figure.composition.camera_on(scene, &outcome.snapshot);
        StateJson::new(scene, &outcome.snapshot, &outcome.events, Some(&camera)).to_line()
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
