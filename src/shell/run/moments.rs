//! What some of a figure's cells show over a stretch of moments, a batch at a time.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::reporter::Warnings;
use crate::engine::drawing::{Drawing, Legibility, WordsShown};
use crate::engine::error::Result;
use crate::engine::picture::{Change, Slider};
use crate::engine::scene::{Scene, When};
use crate::engine::sim::{Simulation, Snapshot, likely_shards};
use crate::engine::units::Seconds;
use crate::shell::plan::{Figure, Outcome, Running, Simulations, Task, Wanted};

/// A batch ends early once its snapshots hold this many shards, which bounds its memory.
const SHARDS_PER_BATCH: usize = 100_000;

/// What one cell shows in one frame.
#[derive(Clone)]
pub struct CellState {
    pub scene: Arc<Scene>,
    pub outcome: Arc<Outcome>,
}

impl CellState {
    pub fn shown(&self) -> (&Scene, &Snapshot) {
        (&self.scene, &self.outcome.snapshot)
    }
}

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
        let cells = Vec::from_iter(self.cells.iter().map(CellState::shown));
        figure.composition.draw(self.first_cell, &cells, self.slider.as_ref())
    }

    /// Returns the words that a `drawing` of some of its `cells` shows. Lettering that is `known`
    /// to be legible is not looked at again.
    pub fn words_in(
        &self,
        cells: Range<usize>,
        drawing: &Drawing,
        figure: &Figure,
        known: &WordsShown,
    ) -> WordsShown {
        let mut words = drawing.words_shown();
        for (cell, CellState { scene, outcome }) in
            (self.first_cell + cells.start..).zip(&self.cells[cells])
        {
            if let Some(text) = &scene.written.pane.text
                && known.lettering(text) != Legibility::Whole
            {
                words.add_lettering(
                    text,
                    figure.composition.legibility(cell, scene, &outcome.snapshot),
                );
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
    simulations: &'a Simulations,
    /// Only cells that follow the clock have running simulations.
    running: Option<Running<'a>>,
    last_shown: Vec<CellState>,
    warnings: Warnings,
}

impl<'a> Moments<'a> {
    pub fn new(
        task: &'a Task,
        cells: Range<usize>,
        stretch: Range<usize>,
        simulations: &'a Simulations,
    ) -> Self {
        let figure = &task.figure;
        let scenes = Vec::from_iter(figure.cells[cells.clone()].iter().map(|cell| &*cell.scene));
        let mut running = figure.follows_clock().then(|| Running::start(&scenes, simulations));
        // This passes over earlier events, so that a frame has the same ones whatever stretch it is
        // in.
        if let Some(running) = &mut running
            && stretch.start > 0
        {
            running.advance_to(figure.time_of(stretch.start - 1));
        }
        Self {
            task,
            cells,
            left: stretch,
            simulations,
            running,
            last_shown: Vec::new(),
            warnings: Warnings::new(),
        }
    }

    /// The moment that stands for an animation: its panes just broken, or the start of its sweep.
    pub fn poster(
        task: &'a Task,
        cells: Range<usize>,
        simulations: &'a Simulations,
    ) -> Result<Vec<Moment>> {
        Self::new(task, cells, 0..1, simulations).take_held(1)
    }

    /// Takes up to `most` further moments. At the end of the stretch there are none.
    pub fn take(&mut self, most: usize) -> Result<Vec<Moment>> {
        let figure = &self.task.figure;
        let Some(running) = &mut self.running else { return self.take_held(most) };
        let mut moments = Vec::new();
        let mut shards = 0;
        while moments.len() < most
            && shards < SHARDS_PER_BATCH
            && let Some(index) = self.left.next()
        {
            let scenes =
                figure.cells[self.cells.clone()].iter().map(|cell| Arc::clone(&cell.scene));
            let outcomes = running.advance_to(figure.time_of(index));
            let mut cells = Vec::from_iter(
                scenes.zip(outcomes).map(|(scene, outcome)| CellState { scene, outcome }),
            );
            let is_idle = figure.is_sprite && index == 0 && figure.time_of(0) == Seconds(0.0);
            if is_idle {
                cells.iter_mut().for_each(|cell| cell.outcome = Arc::new(idle(&cell.scene)));
            }
            shards += cells.iter().map(|cell| cell.outcome.snapshot.shards.len()).sum::<usize>();
            let is_unchanged = |(before, now): (&CellState, &CellState)| {
                let [earlier, later] = [&before.outcome.snapshot, &now.outcome.snapshot];
                earlier.time == later.time
                    || Change::between(&now.scene, earlier, later) == Change::Nothing
            };
            let is_repeat =
                !self.last_shown.is_empty() && self.last_shown.iter().zip(&cells).all(is_unchanged);
            self.last_shown = if is_idle { Vec::new() } else { cells.clone() };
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

    /// Moments in which time stands still do not depend on each other, so they are simulated side
    /// by side.
    fn take_held(&mut self, most: usize) -> Result<Vec<Moment>> {
        let Self { task, cells, .. } = &*self;
        let figure = &task.figure;
        let shards: usize = figure.cells[cells.clone()]
            .iter()
            .map(|cell| likely_shards(&cell.scene.simulation))
            .sum();
        let count = (SHARDS_PER_BATCH / shards).clamp(1, most).min(self.left.len());
        if count == 0 {
            return Ok(Vec::new());
        }
        let indices = self.left.start..self.left.start + count;
        let wanted = |moment: usize, cell: usize| {
            let scene = match &figure.sweep {
                Some(sweep) => Arc::new(sweep.scene(cell, task.position_of(moment))?),
                None => Arc::clone(&figure.cells[cell].scene),
            };
            Ok(Wanted { scene, when: figure.cells[cell].when.unwrap_or(When::Hit) })
        };
        let wanted: Vec<Wanted> = (indices.clone().into_par_iter())
            .flat_map(|moment| cells.clone().into_par_iter().map(move |cell| wanted(moment, cell)))
            .collect::<Result<_>>()?;
        let outcomes = self.simulations.outcomes(&wanted);
        let states = Vec::from_iter(
            wanted
                .into_iter()
                .zip(outcomes)
                .map(|(Wanted { scene, .. }, outcome)| CellState { scene, outcome }),
        );

        let mut moments = Vec::new();
        for (index, states) in indices.zip(states.chunks(cells.len())) {
            let slider = figure
                .sweep
                .as_ref()
                .map(|sweep| sweep.slider(task.position_of(index)))
                .transpose()?;
            moments.push(Moment {
                index,
                first_cell: cells.start,
                cells: states.to_vec(),
                slider,
                is_repeat: false,
            });
        }
        for CellState { scene, outcome } in &states {
            self.warnings.extend(scene.warnings.iter().chain(&outcome.warnings).cloned());
        }
        self.left.start += count;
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

/// The whole pane with nothing on its way to it, which a game shows until the break.
fn idle(scene: &Scene) -> Outcome {
    Outcome { snapshot: Simulation::unstruck(scene), events: Arc::default(), warnings: Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::plan::testing::task;

    #[test]
    fn the_frames_of_a_hold_repeat_the_first() {
        let task = task("output.fps = 10\noutput.duration = 0.6\nkey = { time = 0.4, hold = 0.3 }");
        let simulations = Simulations::default();
        let moments = Moments::new(&task, 0..1, 4..task.length, &simulations).take(99).unwrap();
        assert_eq!(
            Vec::from_iter(moments.iter().map(|moment| moment.is_repeat)),
            [false, true, true, true, false]
        );
    }
}
