//! Laying a still sheet out again once it has been simulated, so that a tally that its cells share
//! is said once.
//!
//! This is no part of the plan, since a batch could not keep every simulation until its turn came.

use std::sync::Arc;

use super::reporter::Warnings;
use super::simulations::{HeldMoments, Wanted};
use crate::engine::picture::Tally;
use crate::engine::scene::Layer;
use crate::shell::plan::{Cell, Task, memory};

/// Returns `None` where the task is to stay as it is. The simulations are left in `held`, for its frame.
pub fn shared_once(task: &Task, held: &mut HeldMoments) -> Option<Task> {
    let figure = &task.figure;
    let has_tally =
        |Cell { scene, .. }: &Cell| !scene.simulation.is_grid() && !scene.cell.hides(Layer::Labels);
    if !figure.is_still()
        || figure.only_cell().is_some()
        || task.frames.is_empty()
        || !figure.cells.iter().any(has_tally)
    {
        return None;
    }
    let mut tallies = Vec::new();
    for part in memory::parts(figure) {
        let mut wanted = Vec::new();
        for cell in &figure.cells[part] {
            wanted.push(Wanted { scene: Arc::clone(&cell.scene), when: cell.when? });
        }
        // The warnings are given when the frame is made.
        let states = held.states(&wanted, &mut Warnings::new());
        tallies.extend(states.iter().map(|state| Tally::of(&state.snapshot)));
    }
    Some(Task { figure: figure.with_tallies(&tallies)?, ..task.clone() })
}
