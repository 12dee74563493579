//! Running a figure's simulations, and handing out what its cells show a few frames at a time.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::figure::{Cell, Figure};
use super::player::{Player, Spare};
use super::when::When;
use crate::engine::drawing::Drawing;
use crate::engine::error::Result;
use crate::engine::picture::{Slider, looks_the_same};
use crate::engine::scene::Scene;
use crate::engine::sim::{Event, Snapshot};

/// A batch ends early once its snapshots hold this many shards, which bounds its memory.
const SHARDS_PER_BATCH: usize = 100_000;

/// What one frame shows.
pub struct Moment {
    pub index: usize,
    /// The place in the figure of the first of its cells.
    first_cell: usize,
    pub cells: Vec<CellState>,
    slider: Option<Slider>,
    /// Whether it looks just as the moment before it does.
    pub is_repeat: bool,
}

#[derive(Clone)]
pub struct CellState {
    pub scene: Arc<Scene>,
    pub snapshot: Arc<Snapshot>,
    /// Those since the frame before.
    pub events: Vec<Event>,
}

impl Moment {
    pub fn shard_count(&self) -> usize {
        self.cells.iter().map(|cell| cell.snapshot.shards.len()).sum()
    }

    pub fn draw(&self, figure: &Figure) -> Drawing {
        let cells: Vec<_> = self.cells.iter().map(|cell| (&*cell.scene, &*cell.snapshot)).collect();
        figure.composition.draw(self.first_cell, &cells, self.slider.as_ref())
    }
}

pub struct Playback<'a> {
    figure: &'a Figure,
    cells: Range<usize>,
    frames: Range<usize>,
    /// Cells that differ only in how they are pictured share one.
    players: Vec<Player>,
    /// What the cells last showed.
    shown: Vec<CellState>,
}

impl<'a> Playback<'a> {
    pub fn new(
        figure: &'a Figure,
        cells: Range<usize>,
        frames: Range<usize>,
        spare: Spare,
    ) -> Result<Self> {
        let mut playback = Self {
            figure,
            cells,
            frames,
            players: spare.into_iter().map(Player::holding).collect(),
            shown: Vec::new(),
        };
        // A part of a run reports the same events for each frame as the whole run does.
        if let Some(before) = playback.frames.start.checked_sub(1) {
            playback.moment(before, When::At(figure.time_of(before)))?;
        }
        Ok(playback)
    }

    /// One frame by itself, with its clock at the hit, and what [`Self::finish`] gives.
    pub fn lone(
        figure: &'a Figure,
        cells: Range<usize>,
        index: usize,
        spare: Spare,
    ) -> Result<(Moment, Remains)> {
        let mut playback = Self::new(figure, cells, 0..0, spare)?;
        Ok((playback.moment(index, When::Hit)?, playback.finish()))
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
        let (figure, cells) = (self.figure, &self.figure.cells[self.cells.clone()]);
        let scene = |cell: &Cell| {
            Ok(figure.swept_scene(cell, index)?.map_or(Arc::clone(&cell.scene), Arc::new))
        };
        let scenes: Vec<Arc<Scene>> = cells.par_iter().map(scene).collect::<Result<_>>()?;
        let mut idle = std::mem::take(&mut self.players);
        let roles = Vec::from_iter(scenes.iter().zip(cells).map(|(scene, cell)| {
            let suits = |player: &Player| player.suits(scene, cell.when);
            self.players.iter().position(suits).unwrap_or_else(|| {
                let known = idle.iter().position(suits).map(|place| idle.remove(place));
                self.players.push(known.unwrap_or_else(|| Player::new(scene, cell.when)));
                self.players.len() - 1
            })
        }));
        drop(idle);
        let played: Vec<_> = self.players.par_iter_mut().map(|player| player.play(clock)).collect();
        let cells = Vec::from_iter(scenes.into_iter().zip(roles).map(|(scene, role)| {
            let (snapshot, events) = played[role].clone();
            CellState { scene, snapshot, events }
        }));
        let repeats = |(before, now): (&CellState, &CellState)| {
            Arc::ptr_eq(&before.scene, &now.scene)
                && looks_the_same(&now.scene, &before.snapshot, &now.snapshot)
        };
        let is_repeat = !self.shown.is_empty() && self.shown.iter().zip(&cells).all(repeats);
        self.shown.clone_from(&cells);
        Ok(Moment {
            index,
            first_cell: self.cells.start,
            is_repeat,
            cells,
            slider: figure.slider(index)?,
        })
    }

    pub fn finish(self) -> Remains {
        let of_scenes = self.shown.iter().flat_map(|cell| cell.scene.warnings.clone());
        let warnings = of_scenes.chain(self.players.iter().flat_map(Player::warnings)).collect();
        Remains { warnings, spare: self.players.iter().filter_map(Player::outcome).collect() }
    }
}

/// What is left when a figure's frames have been made.
#[derive(Default)]
pub struct Remains {
    pub warnings: IndexSet<String>,
    pub spare: Spare,
}

impl Remains {
    pub fn add(&mut self, later: Self) {
        self.warnings.extend(later.warnings);
        self.spare = later.spare;
    }
}
