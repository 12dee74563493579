//! Simulating a cell without drawing it, to learn what only the simulation can tell.

use rayon::prelude::*;

use super::figure::{Cell, Figure};
use super::sharing::Shared;
use super::when::When;
use super::{memory, warnings};
use crate::engine::scene::{Aim, Scene};
use crate::engine::sim::{Simulation, Snapshot};
use crate::engine::units::{Seconds, ShardId};

/// What a cell has come to at its last moment.
pub struct DryRun {
    cell: Cell,
    pub end: Seconds,
    pub shard_count: usize,
    /// These are the shards that its notes are on and that it does show.
    pub noted_shards_seen: Vec<ShardId>,
    /// It is set where an animation ends before its glass has fallen.
    pub warning: Option<String>,
}

impl DryRun {
    fn new(cell: &Cell) -> Self {
        let scene = &*cell.scene;
        let mut simulation = Simulation::new(scene);
        let noted = noted_shards(scene);
        let mut noted_shards_seen = Vec::new();
        let mut look_for_noted_shards = |snapshot: &Snapshot| {
            noted_shards_seen
                .extend(noted.iter().filter(|&&id| snapshot.pieces_of(id).next().is_some()));
        };
        // The games' shards are all there at the hit, and the others' pieces are all there at the end.
        if cell.when.is_none() && !noted.is_empty() {
            look_for_noted_shards(&When::Hit.snapshot(scene, &mut simulation));
        }
        let last = cell.when.unwrap_or(When::End).snapshot(scene, &mut simulation);
        look_for_noted_shards(&last);
        Self {
            cell: cell.clone(),
            end: last.time,
            shard_count: last.shards.len(),
            noted_shards_seen,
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
        && noted_shards(&a.scene) == noted_shards(&b.scene)
}

pub fn noted_shards(scene: &Scene) -> Vec<ShardId> {
    let shard = |aim: Aim| if let Aim::Shard(id) = aim { Some(id) } else { None };
    scene.cell.notes.iter().filter_map(|note| shard(note.aim)).collect()
}
