//! Running a figure's simulations, and handing out what its cells show a few frames at a time.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::figure::{Cell, Figure};
use super::when::When;
use crate::engine::drawing::Drawing;
use crate::engine::error::Result;
use crate::engine::picture::{Slider, looks_the_same};
use crate::engine::scene::Scene;
use crate::engine::sim::{Event, EventKind, Rebuilt, Simulation, Snapshot};
use crate::engine::units::limits;
use crate::engine::units::rounded;
use crate::engine::words::numbers::grouped;

/// A batch ends early once its snapshots hold this many shards, which bounds its memory.
const SHARDS_PER_BATCH: usize = 100_000;

/// What one frame shows.
pub struct Moment {
    pub index: usize,
    pub cells: Vec<CellState>,
    slider: Option<Slider>,
    /// Whether it looks just as the moment before it does.
    pub is_repeat: bool,
}

pub struct CellState {
    pub scene: Arc<Scene>,
    pub snapshot: Arc<Snapshot>,
    /// Those since the frame before.
    pub events: Vec<Event>,
    is_repeat: bool,
}

impl Moment {
    pub fn shard_count(&self) -> usize {
        self.cells.iter().map(|cell| cell.snapshot.shards.len()).sum()
    }

    pub fn draw(&self, figure: &Figure) -> Drawing {
        let cells: Vec<_> = self.cells.iter().map(|cell| (&*cell.scene, &*cell.snapshot)).collect();
        figure.composition.draw(&cells, self.slider.as_ref())
    }
}

pub struct Playback<'a> {
    figure: &'a Figure,
    frames: Range<usize>,
    players: Vec<Player>,
}

struct Player {
    scene: Arc<Scene>,
    simulation: Simulation,
    events_told: usize,
    shown: Option<Arc<Snapshot>>,
}

impl Player {
    fn new(scene: Arc<Scene>) -> Self {
        Self { simulation: Simulation::new(&scene), scene, events_told: 0, shown: None }
    }

    fn show(&mut self, when: When) -> Result<CellState> {
        let snapshot = Arc::new(when.snapshot(&self.scene, &mut self.simulation)?);
        let is_repeat = self
            .shown
            .replace(Arc::clone(&snapshot))
            .is_some_and(|before| looks_the_same(&self.scene, &before, &snapshot));
        let events = self.simulation.events().get(self.events_told..).unwrap_or_default().to_vec();
        self.events_told += events.len();
        Ok(CellState { scene: Arc::clone(&self.scene), snapshot, events, is_repeat })
    }
}

impl<'a> Playback<'a> {
    pub fn new(figure: &'a Figure, frames: Range<usize>) -> Result<Self> {
        let mut playback = Self {
            figure,
            players: figure.cells.iter().map(|cell| Player::new(Arc::clone(&cell.scene))).collect(),
            frames,
        };
        // A part of a run reports the same events for each frame as the whole run does.
        if let Some(before) = playback.frames.start.checked_sub(1) {
            playback.moment(before, When::At(figure.time_of(before)))?;
        }
        Ok(playback)
    }

    /// The frame that stands for an animation: its panes just broken.
    pub fn poster(figure: &'a Figure) -> Result<Moment> {
        Self::new(figure, 0..0)?.moment(0, When::Hit)
    }

    /// The next frames, `most` at the most; none at the end.
    pub fn take(&mut self, most: usize) -> Result<Vec<Moment>> {
        let (mut moments, mut shards) = (Vec::new(), 0);
        while moments.len() < most
            && shards < SHARDS_PER_BATCH
            && let Some(index) = self.frames.next()
        {
            let moment = self.moment(index, When::At(self.figure.time_of(index)))?;
            shards += moment.shard_count();
            moments.push(moment);
        }
        Ok(moments)
    }

    /// `clock` is the time of every cell that has none of its own.
    fn moment(&mut self, index: usize, clock: When) -> Result<Moment> {
        let figure = self.figure;
        let show = |(player, cell): (&mut Player, &Cell)| {
            if let Some(scene) = figure.swept_scene(cell, index)? {
                *player = Player::new(Arc::new(scene));
            }
            player.show(cell.when.unwrap_or(clock))
        };
        let cells: Vec<CellState> =
            self.players.par_iter_mut().zip(&figure.cells).map(show).collect::<Result<_>>()?;
        Ok(Moment {
            index,
            is_repeat: cells.iter().all(|cell| cell.is_repeat),
            cells,
            slider: figure.slider(index)?,
        })
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.players.iter().flat_map(|player| warnings(&player.scene, &player.simulation))
    }
}

/// What a user would want to know of a scene and its simulation so far.
pub fn warnings(scene: &Scene, simulation: &Simulation) -> Vec<String> {
    let mut warnings = scene.warnings.clone();
    if Rebuilt::of(scene).is_some_and(|rebuilt| rebuilt.has_collapsed()) {
        warnings.push(format!(
            "{} rebuilds this pane with a side under 1 mm, so it makes no shards",
            scene.variant
        ));
    }
    let mut misses = simulation.events().iter().filter(|event| event.kind == EventKind::Miss);
    if let Some(first) = misses.next() {
        let others = match misses.count() {
            0 => String::new(),
            count => format!(", and so did {count} more"),
        };
        warnings.push(format!(
            "the hit at {} s found no glass and is a miss{others}",
            rounded(first.time.0, 4)
        ));
    }
    if simulation.is_at_shard_limit() {
        let limit = grouped(limits::SHARDS);
        warnings
            .push(format!("the limit of {limit} shards was reached, so some shards did not split"));
    }
    warnings
}
