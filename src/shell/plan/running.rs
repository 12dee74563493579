//! The simulations of an animation's cells, which go forward together on one clock.

use std::sync::Arc;

use rayon::prelude::*;

use super::groups::groups;
use super::outcome::Outcome;
use super::simulations::Simulations;
use super::warnings;
use crate::engine::scene::{Scene, When};
use crate::engine::sim::Simulation;
use crate::engine::units::Seconds;

pub struct Running<'a> {
    store: &'a Simulations,
    simulations: Vec<Shared<'a>>,
}

/// One simulation, which serves all the cells that have its break.
struct Shared<'a> {
    simulation: Simulation,
    /// So many of its events have been in an outcome already.
    events_told: usize,
    /// Each cell has its index and its scene.
    cells: Vec<(usize, &'a Scene)>,
}

impl<'a> Running<'a> {
    /// Starts `scenes` at time zero. Their progress can be seen in `store`.
    pub fn start(scenes: &[&'a Scene], store: &'a Simulations) -> Self {
        let sharers =
            groups(scenes.len(), |a, b| scenes[a].simulation.is_same_break(&scenes[b].simulation));
        let start = |cells: Vec<usize>| Shared {
            simulation: Simulation::new(scenes[cells[0]]),
            events_told: 0,
            cells: cells.into_iter().map(|cell| (cell, scenes[cell])).collect(),
        };
        Self { store, simulations: sharers.into_iter().map(start).collect() }
    }

    /// Returns an outcome for each scene. Their warnings are left to [`Self::warnings`].
    pub fn advance_to(&mut self, time: Seconds) -> Vec<Arc<Outcome>> {
        let advance = |Shared { simulation, events_told, cells }: &mut Shared<'_>| {
            self.store.run_to(simulation, cells[0].1, When::At(time));
            let snapshot = simulation.unturned_snapshot();
            let events = simulation.events().get(*events_told..).unwrap_or_default().into();
            *events_told = simulation.events().len().max(*events_told);
            let outcome = Arc::new(Outcome { snapshot, events, warnings: Vec::new() });
            Vec::from_iter(cells.iter().map(|&(cell, scene)| (cell, outcome.turned_for(scene))))
        };
        let mut outcomes: Vec<_> = self.simulations.par_iter_mut().flat_map_iter(advance).collect();
        outcomes.sort_by_key(|&(cell, _)| cell);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.simulations
            .iter()
            .flat_map(|each| warnings::of_simulation(each.cells[0].1, &each.simulation))
    }
}
