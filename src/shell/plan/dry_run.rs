//! Simulating a cell without drawing it, to learn what only the simulation can tell.

use rayon::prelude::*;

use super::figure::{Cell, Figure};
use super::sharing::Shared;
use super::when::When;
use super::{memory, warnings};
use crate::engine::picture::Tally;
use crate::engine::scene::{Aim, Scene};
use crate::engine::sim::Simulation;
use crate::engine::units::{Seconds, ShardId};

/// What a cell has come to at its last moment.
pub struct DryRun {
    cell: Cell,
    pub end: Seconds,
    pub shard_count: usize,
    pub tally: Tally,
    /// These are the shards that it names, and that exist at some time.
    pub named_shards_found: Vec<ShardId>,
    /// It is set where an animation ends before its glass has fallen.
    pub warning: Option<String>,
}

impl DryRun {
    fn new(cell: &Cell) -> Self {
        let scene = &*cell.scene;
        let mut simulation = Simulation::new(scene);
        let last = cell.when.unwrap_or(When::End).snapshot(scene, &mut simulation);
        let mut missing = named_shards(scene);
        missing.retain(|&id| last.pieces_of(id).next().is_none());
        // The games' shards are all there at the hit, and the others' pieces are all there at the end.
        for when in [When::Hit, When::End] {
            if !missing.is_empty() {
                let snapshot = when.snapshot(scene, &mut Simulation::new(scene));
                missing.retain(|&id| snapshot.pieces_of(id).next().is_none());
            }
        }
        let mut named_shards_found = named_shards(scene);
        named_shards_found.retain(|id| !missing.contains(id));
        Self {
            cell: cell.clone(),
            end: last.time,
            shard_count: last.shards.len(),
            tally: Tally::of(&last),
            named_shards_found,
            warning: if cell.when.is_none() { warnings::cut_short(scene, &last) } else { None },
        }
    }
}

/// The dry runs that have been made. Cells that would get the same result share one.
#[derive(Default)]
pub struct DryRuns(Vec<DryRun>);

impl DryRuns {
    /// Makes one for each of `cells` that has none yet, as many at a time as memory allows.
    pub fn run<'a>(&mut self, cells: impl Iterator<Item = &'a Cell>) {
        let new_cells = cells.filter(|cell| self.of(cell).is_none());
        let cells = Shared::new(new_cells, |a, b| are_alike(a, b)).distinct;
        let largest = cells.iter().map(|cell| memory::of_scene(&cell.scene)).max().unwrap_or(0);
        for at_once in cells.chunks(memory::side_by_side(largest)) {
            self.0.par_extend(at_once.par_iter().map(|cell| DryRun::new(cell)));
        }
    }

    pub fn of(&self, cell: &Cell) -> Option<&DryRun> {
        self.0.iter().find(|dry_run| are_alike(&dry_run.cell, cell))
    }

    /// The latest of the ends of a figure's cells, as far as they are known.
    pub fn end_of(&self, figure: &Figure) -> Seconds {
        let end = |cell: &Cell| cell.scene.cell.end.or_else(|| Some(self.of(cell)?.end));
        figure.cells.iter().filter_map(end).fold(figure.settings.timing.start, Seconds::max)
    }
}

fn are_alike(a: &Cell, b: &Cell) -> bool {
    a.when == b.when
        && a.when.unwrap_or(When::End).gives_same_snapshot(&a.scene, &b.scene)
        && named_shards(&a.scene) == named_shards(&b.scene)
}

/// The shards that the scene's notes and its camera are on.
pub fn named_shards(scene: &Scene) -> Vec<ShardId> {
    let shard = |aim: Aim| if let Aim::Shard(id) = aim { Some(id) } else { None };
    scene
        .cell
        .notes
        .iter()
        .filter_map(|note| shard(note.aim))
        .chain(scene.cell.camera.shard)
        .collect()
}
