//! What some of a figure's cells show over a stretch of moments, a batch at a time.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::reporter::Warnings;
use super::simulations::{CellState, HeldMoments, RunningCells, Wanted};
use crate::engine::drawing::{Drawing, Legibility, WordsShown};
use crate::engine::error::Result;
use crate::engine::picture::{Change, Slider};
use crate::engine::sim::likely_shards;
use crate::shell::plan::{Figure, Task, When};

/// A batch ends early once its snapshots hold this many shards, which bounds its memory.
const SHARDS_PER_BATCH: usize = 100_000;

/// What one frame shows, or one part of it.
pub struct Moment {
    pub index: usize,
    /// This is the index in the figure of the first of `cells`.
    first_cell: usize,
    pub cells: Vec<CellState>,
    slider: Option<Slider>,
    /// Whether it looks just as the moment before it in its stretch does.
    pub is_repeat: bool,
}

impl Moment {
    pub fn draw(&self, figure: &Figure) -> Drawing {
        let cells = Vec::from_iter(self.cells.iter().map(|cell| (&*cell.scene, &*cell.snapshot)));
        figure.composition.draw(self.first_cell, &cells, self.slider.as_ref())
    }

    /// The words that its `drawing` shows. Lettering that is `known` to be legible is not looked at again.
    pub fn words_in(&self, drawing: &Drawing, figure: &Figure, known: &WordsShown) -> WordsShown {
        let mut words = drawing.words_shown();
        for (cell, CellState { scene, snapshot, .. }) in (self.first_cell..).zip(&self.cells) {
            if let Some(text) = &scene.written.pane.text
                && known.lettering(text) != Legibility::Whole
            {
                words.add_lettering(text, figure.composition.legibility(cell, scene, snapshot));
            }
        }
        words
    }
}

pub struct Moments<'a> {
    task: &'a Task,
    cells: Range<usize>,
    /// These moments have not been taken yet.
    left: Range<usize>,
    /// It is there if the cells follow the clock. Otherwise they come from `held`.
    running: Option<RunningCells<'a>>,
    held: &'a mut HeldMoments,
    last_shown: Vec<CellState>,
    warnings: Warnings,
}

impl<'a> Moments<'a> {
    pub fn new(
        task: &'a Task,
        cells: Range<usize>,
        stretch: Range<usize>,
        held: &'a mut HeldMoments,
    ) -> Self {
        let figure = &task.figure;
        let mut running =
            figure.follows_clock().then(|| RunningCells::new(&figure.cells[cells.clone()]));
        // This passes over earlier events, so that a frame has the same ones whatever stretch it is in.
        if let Some(running) = &mut running
            && stretch.start > 0
        {
            running.advance_to(figure.time_of(stretch.start - 1));
        }
        Self {
            task,
            cells,
            left: stretch,
            running,
            held,
            last_shown: Vec::new(),
            warnings: Warnings::new(),
        }
    }

    /// The moment that stands for an animation: its panes just broken, or the start of its sweep.
    pub fn poster(task: &Task, cells: Range<usize>) -> Result<Vec<Moment>> {
        held_moments(task, cells, 0..1, &mut HeldMoments::default(), &mut Warnings::new())
    }

    /// Takes up to `most` further moments. At the end of the stretch there are none.
    pub fn take(&mut self, most: usize) -> Result<Vec<Moment>> {
        let figure = &self.task.figure;
        let Some(running) = &mut self.running else {
            let cells = &figure.cells[self.cells.clone()];
            let shards: usize =
                cells.iter().map(|cell| likely_shards(&cell.scene.simulation)).sum();
            let count = (SHARDS_PER_BATCH / shards).clamp(1, most).min(self.left.len());
            if count == 0 {
                return Ok(Vec::new());
            }
            let batch = self.left.start..self.left.start + count;
            self.left.start = batch.end;
            return held_moments(
                self.task,
                self.cells.clone(),
                batch,
                self.held,
                &mut self.warnings,
            );
        };
        let mut moments = Vec::new();
        let mut shards = 0;
        while moments.len() < most
            && shards < SHARDS_PER_BATCH
            && let Some(index) = self.left.next()
        {
            let cells = running.advance_to(figure.time_of(index));
            shards += cells.iter().map(|cell| cell.snapshot.shards.len()).sum::<usize>();
            let is_unchanged = |(before, now): (&CellState, &CellState)| {
                Change::between(&now.scene, &before.snapshot, &now.snapshot) == Change::Nothing
            };
            let is_repeat =
                !self.last_shown.is_empty() && self.last_shown.iter().zip(&cells).all(is_unchanged);
            self.last_shown.clone_from(&cells);
            moments.push(Moment {
                index,
                first_cell: self.cells.start,
                cells,
                slider: None,
                is_repeat,
            });
        }
        Ok(moments)
    }

    pub fn into_warnings(mut self) -> Warnings {
        // Only the stretch with the task's latest moment has seen all that its simulations warn of.
        let has_latest =
            self.task.frames.clone().all(|frame| self.task.moment_of(frame) < self.left.end);
        if let Some(running) = &self.running
            && has_latest
        {
            self.warnings.extend(running.warnings());
        }
        self.warnings
    }
}

/// Moments in which time stands still. They do not depend on each other, so they are simulated side by side.
fn held_moments(
    task: &Task,
    cells: Range<usize>,
    indices: Range<usize>,
    held: &mut HeldMoments,
    warnings: &mut Warnings,
) -> Result<Vec<Moment>> {
    let figure = &task.figure;
    let wanted = |moment: usize, cell: usize| {
        let scene = match &figure.span {
            Some(span) => Arc::new(span.scene(cell, task.position_of(moment))?),
            None => Arc::clone(&figure.cells[cell].scene),
        };
        Ok(Wanted { scene, when: figure.cells[cell].when.unwrap_or(When::Hit) })
    };
    let wanted: Vec<Wanted> = (indices.clone().into_par_iter())
        .flat_map(|moment| cells.clone().into_par_iter().map(move |cell| wanted(moment, cell)))
        .collect::<Result<_>>()?;
    let states = held.states(&wanted, warnings);

    let mut moments = Vec::new();
    for (index, states) in indices.zip(states.chunks(cells.len())) {
        let slider =
            figure.span.as_ref().map(|span| span.slider(task.position_of(index))).transpose()?;
        moments.push(Moment {
            index,
            first_cell: cells.start,
            cells: states.to_vec(),
            slider,
            is_repeat: false,
        });
    }
    Ok(moments)
}
