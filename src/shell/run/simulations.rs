//! The simulations behind a figure's cells. Cells that differ only in how they are pictured share one.

use std::sync::Arc;

use rayon::prelude::*;

use super::reporter::Warnings;
use crate::engine::scene::Scene;
use crate::engine::sim::{Event, Simulation, Snapshot};
use crate::engine::units::Seconds;
use crate::shell::plan::{Cell, Shared, When, warnings};

/// What one cell shows in one frame.
#[derive(Clone)]
pub struct CellState {
    pub scene: Arc<Scene>,
    pub snapshot: Arc<Snapshot>,
    /// These have happened since the frame before, or since the start if the cell holds one moment.
    pub events: Vec<Event>,
}

/// The simulations of cells that follow the figure's clock.
pub struct RunningCells<'a> {
    cells: &'a [Cell],
    simulations: Vec<Running>,
    /// For each cell, this is the index of its simulation.
    indices: Vec<usize>,
}

struct Running {
    scene: Arc<Scene>,
    simulation: Simulation,
    events_told: usize,
}

impl<'a> RunningCells<'a> {
    pub fn new(cells: &'a [Cell]) -> Self {
        let scenes = cells.iter().map(|cell| &cell.scene);
        let Shared { distinct, indices } = Shared::new(scenes, |a, b| a.simulation == b.simulation);
        let start = |scene: &Arc<Scene>| Running {
            scene: Arc::clone(scene),
            simulation: Simulation::new(scene),
            events_told: 0,
        };
        Self { cells, simulations: distinct.into_iter().map(start).collect(), indices }
    }

    pub fn advance_to(&mut self, time: Seconds) -> Vec<CellState> {
        let advance = |Running { scene, simulation, events_told }: &mut Running| {
            let snapshot = Arc::new(When::At(time).snapshot(scene, simulation));
            let events = simulation.events().get(*events_told..).unwrap_or_default().to_vec();
            *events_told += events.len();
            CellState { scene: Arc::clone(scene), snapshot, events }
        };
        let states: Vec<CellState> = self.simulations.par_iter_mut().map(advance).collect();
        let state = |(cell, &index): (&Cell, &usize)| CellState {
            scene: Arc::clone(&cell.scene),
            ..states[index].clone()
        };
        self.cells.iter().zip(&self.indices).map(state).collect()
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.simulations
            .iter()
            .flat_map(|running| warnings::of_simulation(&running.scene, &running.simulation))
    }
}

/// The results for cells that hold one moment. Those that were last asked for are kept, so a sweep
/// of the camera simulates once, and so do stills of one break in several styles.
#[derive(Default)]
pub struct HeldMoments(Vec<Held>);

struct Held {
    when: When,
    state: CellState,
    warnings: Vec<String>,
}

/// A scene, and the moment of it that a cell holds.
pub struct Wanted {
    pub scene: Arc<Scene>,
    pub when: When,
}

impl Wanted {
    fn is_served_by(&self, scene: &Scene, when: When) -> bool {
        self.when == when && when.gives_same_snapshot(&self.scene, scene)
    }

    fn simulate(&self) -> Held {
        let Self { scene, when } = self;
        let mut simulation = Simulation::new(scene);
        let snapshot = Arc::new(when.snapshot(scene, &mut simulation));
        Held {
            when: *when,
            warnings: warnings::of_moment(scene, *when, &simulation, &snapshot),
            state: CellState {
                scene: Arc::clone(scene),
                snapshot,
                events: simulation.events().to_vec(),
            },
        }
    }
}

impl HeldMoments {
    /// Gives a state for each of `wanted`, and adds what they warn of to `warnings`.
    pub fn states(&mut self, wanted: &[Wanted], warnings: &mut Warnings) -> Vec<CellState> {
        let Shared { distinct, indices } =
            Shared::new(wanted, |a, b| a.is_served_by(&b.scene, b.when));
        let mut known = Vec::new();
        for wanted in &distinct {
            let index =
                self.0.iter().position(|held| wanted.is_served_by(&held.state.scene, held.when));
            known.push(index.map(|index| self.0.swap_remove(index)));
        }
        // The rest make room before anything new is simulated.
        self.0.clear();
        let results = known.into_par_iter().zip(distinct).with_max_len(1);
        self.0 =
            results.map(|(known, wanted)| known.unwrap_or_else(|| wanted.simulate())).collect();

        let mut states = Vec::new();
        for (Wanted { scene, .. }, index) in wanted.iter().zip(indices) {
            let held = &self.0[index];
            warnings.extend(scene.warnings.iter().chain(&held.warnings).cloned());
            states.push(CellState { scene: Arc::clone(scene), ..held.state.clone() });
        }
        states
    }
}
