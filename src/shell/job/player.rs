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
    simulation: Simulation,
    events_told: usize,
    /// Of its one moment, once that has been reached.
    held: Option<Arc<Snapshot>>,
}

impl Player {
    pub fn new(scene: &Arc<Scene>, when: Option<When>) -> Self {
        Self {
            scene: Arc::clone(scene),
            when,
            simulation: Simulation::new(scene),
            events_told: 0,
            held: None,
        }
    }

    pub fn suits(&self, scene: &Arc<Scene>, when: Option<When>) -> bool {
        self.when == when
            && (Arc::ptr_eq(&self.scene, scene)
                || when.unwrap_or(When::Hit).is_alike(&self.scene, scene))
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// With the events since the frame before, or all of them for a moment that is held.
    pub fn play(&mut self, clock: When) -> (Arc<Snapshot>, Vec<Event>) {
        let when = self.when.unwrap_or(clock);
        let snapshot = self
            .held
            .clone()
            .unwrap_or_else(|| Arc::new(when.snapshot(&self.scene, &mut self.simulation)));
        let events = self.simulation.events().get(self.events_told..).unwrap_or_default().to_vec();
        match self.when {
            Some(_) => self.held = Some(Arc::clone(&snapshot)),
            None => self.events_told += events.len(),
        }
        (snapshot, events)
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let of_moment = self
            .when
            .zip(self.held.as_ref())
            .and_then(|(when, held)| when.warning(&self.scene, held));
        warnings(&self.scene, &self.simulation).into_iter().chain(of_moment)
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
