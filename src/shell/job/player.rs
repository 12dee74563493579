//! One simulation, and all the cells that it serves.

use std::sync::Arc;

use super::when::When;
use crate::engine::scene::Scene;
use crate::engine::sim::{Event, EventKind, Rebuilt, Simulation, Snapshot};
use crate::engine::units::{limits, rounded};
use crate::engine::words::numbers::grouped;

pub struct Player {
    scene: Arc<Scene>,
    /// `None` follows the figure's clock.
    when: Option<When>,
    act: Act,
}

enum Act {
    /// With how many of its events have been told.
    Running(Box<Simulation>, usize),
    /// Its one moment has been reached, and the simulation let go.
    Held(Arc<Outcome>),
}

/// What a simulation came to at one moment.
pub struct Outcome {
    scene: Arc<Scene>,
    when: When,
    snapshot: Arc<Snapshot>,
    events: Vec<Event>,
    warnings: Vec<String>,
}

/// The outcomes that one figure has finished with, and another may have a use for.
pub type Spare = Vec<Arc<Outcome>>;

impl Player {
    pub fn new(scene: &Arc<Scene>, when: Option<When>) -> Self {
        Self {
            scene: Arc::clone(scene),
            when,
            act: Act::Running(Box::new(Simulation::new(scene)), 0),
        }
    }

    pub fn suits(&self, scene: &Arc<Scene>, when: Option<When>) -> bool {
        self.when == when
            && (Arc::ptr_eq(&self.scene, scene)
                || when.unwrap_or(When::Hit).is_alike(&self.scene, scene))
    }

    pub fn holding(outcome: Arc<Outcome>) -> Self {
        Self {
            scene: Arc::clone(&outcome.scene),
            when: Some(outcome.when),
            act: Act::Held(outcome),
        }
    }

    pub fn outcome(&self) -> Option<Arc<Outcome>> {
        if let Act::Held(outcome) = &self.act { Some(Arc::clone(outcome)) } else { None }
    }

    /// With the events since the frame before, or all of them for a moment that is held.
    pub fn play(&mut self, clock: When) -> (Arc<Snapshot>, Vec<Event>) {
        let (simulation, told) = match &mut self.act {
            Act::Held(outcome) => return (Arc::clone(&outcome.snapshot), outcome.events.clone()),
            Act::Running(simulation, told) => (simulation, told),
        };
        let snapshot = Arc::new(self.when.unwrap_or(clock).snapshot(&self.scene, simulation));
        let events = simulation.events().get(*told..).unwrap_or_default().to_vec();
        *told += events.len();
        if let Some(when) = self.when {
            let mut warnings = warnings(&self.scene, simulation);
            warnings.extend(when.warning(&self.scene, &snapshot));
            self.act = Act::Held(Arc::new(Outcome {
                scene: Arc::clone(&self.scene),
                when,
                snapshot: Arc::clone(&snapshot),
                events: events.clone(),
                warnings,
            }));
        }
        (snapshot, events)
    }

    pub fn warnings(&self) -> Vec<String> {
        match &self.act {
            Act::Running(simulation, _) => warnings(&self.scene, simulation),
            Act::Held(outcome) => outcome.warnings.clone(),
        }
    }
}

/// What a user would want to know of a simulation so far.
pub fn warnings(scene: &Scene, simulation: &Simulation) -> Vec<String> {
    let mut warnings = Vec::new();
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
