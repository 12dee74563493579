//! The one store through which a command simulates, so that work is done once for all that need it.
//!
//! Cells that differ only in how they are pictured, or in the yaw of real glass, share a simulation, and so
//! do the moments of a film strip. What the plan has simulated to lay a still out is kept for the run to draw, as far as memory
//! allows. Whatever was last asked for is kept too, so a sweep of the camera simulates once.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::warnings;
use crate::engine::ending::{find_end, snapshot_at};
use crate::engine::scene::{NamedTimes, Scene, When};
use crate::engine::sim::{Event, Simulation, Snapshot, likely_shards};
use crate::engine::units::Seconds;

/// Outcomes wait for the run only while they hold no more shards than this.
const MOST_KEPT_SHARDS: usize = 30_000;
/// A survey has so many simulations at hand for each thread, so that one slow one seldom keeps the
/// others waiting. It has fewer where they would hold more than so many shards.
const SURVEYED_PER_THREAD: usize = 8;
const MOST_SURVEYED_SHARDS: usize = 200_000;

/// A scene, and one moment of it.
#[derive(Clone)]
pub struct Wanted {
    pub scene: Arc<Scene>,
    pub when: When,
}

impl Wanted {
    fn has_same_outcome(&self, other: &Self) -> bool {
        let (a, b) = (&self.scene, &other.scene);
        self.when == other.when
            && self.can_follow(other)
            && a.simulation.pane.attitude == b.simulation.pane.attitude
            && (self.when != When::End || end_together(a, b))
    }

    /// Whether one simulation can go on to it from `other`.
    fn can_follow(&self, other: &Self) -> bool {
        // With no floor, the end is found by watching the glass leave the picture, from the start.
        let is_watched =
            |wanted: &Self| wanted.when == When::End && !wanted.scene.simulation.physics.floor;
        if is_watched(self) || is_watched(other) {
            return Arc::ptr_eq(&self.scene, &other.scene) && self.when == other.when;
        }
        self.scene.simulation.is_same_break(&other.scene.simulation)
    }

    /// Returns `None` for an end that only a simulation can find.
    fn known_time(&self) -> Option<Seconds> {
        self.when.time(NamedTimes {
            hit: self.scene.simulation.first_cracked(),
            end: self.scene.cell.end,
        })
    }
}

/// Whether two scenes with one simulation are sure to end at the same time.
fn end_together(a: &Scene, b: &Scene) -> bool {
    a.cell.end == b.cell.end
        && a.cell.camera_moves.still_since() == b.cell.camera_moves.still_since()
        // A projectile is waited for while it is in the picture.
        && a.shows_projectiles() == b.shows_projectiles()
        && a.cell.camera_path().eq(b.cell.camera_path())
}

/// What a simulation has come to at one moment.
pub struct Outcome {
    pub snapshot: Snapshot,
    /// These have happened since the frame before, or since the start where there is none.
    pub events: Vec<Event>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Simulations {
    kept: Mutex<Vec<Kept>>,
    /// This holds the bits of the time that a long simulation last reached.
    time_reached: AtomicU64,
}

struct Kept {
    wanted: Wanted,
    outcome: Arc<Outcome>,
    /// So many cells are still to be drawn from it.
    waiting: usize,
}

impl Simulations {
    pub fn time_reached(&self) -> Seconds {
        Seconds(f64::from_bits(self.time_reached.load(Ordering::Relaxed)))
    }

    fn report(&self, time: Seconds) {
        self.time_reached.store(time.0.to_bits(), Ordering::Relaxed);
    }

    /// Runs `simulation` to a moment of `scene`, whose break it must be, and lets its progress be seen.
    pub fn advance(&self, simulation: &mut Simulation, scene: &Scene, when: When) -> Snapshot {
        simulation.turn_to(&scene.simulation);
        snapshot_at(when, scene, simulation, &|time| self.report(time))
    }

    /// Describes the outcome of each of `wanted`, a few at a time. With `will_be_drawn`, each is kept
    /// until [`Self::outcomes`] has been asked for it as often.
    pub fn survey<T: Send>(
        &self,
        wanted: &[Wanted],
        will_be_drawn: bool,
        describe: impl Fn(usize, &Outcome) -> T + Sync,
    ) -> Vec<T> {
        let sharers = groups(wanted.len(), |a, b| wanted[a].can_follow(&wanted[b]));
        let shards = |group: &Vec<usize>| likely_shards(&wanted[group[0]].scene.simulation);
        let largest = sharers.iter().map(shards).max().unwrap_or(1);
        let at_once = (MOST_SURVEYED_SHARDS / largest)
            .clamp(1, SURVEYED_PER_THREAD * rayon::current_num_threads());
        let mut described = Vec::new();
        for indices in sharers.concat().chunks(at_once) {
            let some = Vec::from_iter(indices.iter().map(|&index| wanted[index].clone()));
            let outcomes = self.find(&some, isize::from(will_be_drawn));
            described.par_extend(
                indices
                    .par_iter()
                    .zip(outcomes)
                    .map(|(&index, outcome)| (index, describe(index, &outcome))),
            );
        }
        described.sort_by_key(|&(index, _)| index);
        described.into_iter().map(|(_, description)| description).collect()
    }

    /// The outcome of each of `wanted`, to be drawn now.
    pub fn outcomes(&self, wanted: &[Wanted]) -> Vec<Arc<Outcome>> {
        self.find(wanted, -1)
    }

    /// For each of `wanted`, it adds `change` to the count of the cells that are waiting for it.
    fn find(&self, wanted: &[Wanted], change: isize) -> Vec<Arc<Outcome>> {
        let alike = groups(wanted.len(), |a, b| wanted[a].has_same_outcome(&wanted[b]));
        let distinct = Vec::from_iter(alike.iter().map(|group| &wanted[group[0]]));
        let mut outcomes = self.take_stock(&distinct);
        let missing =
            Vec::from_iter((0..distinct.len()).filter(|&index| outcomes[index].is_none()));
        let sharers =
            groups(missing.len(), |a, b| distinct[missing[a]].can_follow(distinct[missing[b]]));
        let simulate = |group: Vec<usize>| {
            let indices = Vec::from_iter(group.into_iter().map(|place| missing[place]));
            self.simulate_together(
                indices.into_iter().map(|index| (index, distinct[index])).collect(),
            )
        };
        let simulated: Vec<_> =
            sharers.into_par_iter().with_max_len(1).flat_map_iter(simulate).collect();
        for (index, outcome) in simulated {
            outcomes[index] = Some(Arc::new(outcome));
        }

        let mut results = vec![None; wanted.len()];
        for (group, outcome) in alike.iter().zip(outcomes.into_iter().flatten()) {
            group.iter().for_each(|&index| results[index] = Some(Arc::clone(&outcome)));
            self.keep(&wanted[group[0]], outcome, change * group.len() as isize);
        }
        results.into_iter().flatten().collect()
    }

    /// Looks up each of `wanted`. All else that no cell is waiting for makes room, before anything new is simulated.
    fn take_stock(&self, wanted: &[&Wanted]) -> Vec<Option<Arc<Outcome>>> {
        let mut kept = self.kept();
        let find = |wanted: &&Wanted| kept.iter().find(|kept| kept.wanted.has_same_outcome(wanted));
        let found = wanted.iter().map(|wanted| Some(Arc::clone(&find(wanted)?.outcome))).collect();
        kept.retain(|kept| kept.waiting > 0);
        found
    }

    fn keep(&self, wanted: &Wanted, outcome: Arc<Outcome>, change: isize) {
        let mut kept = self.kept();
        if let Some(known) = kept.iter_mut().find(|kept| Arc::ptr_eq(&kept.outcome, &outcome)) {
            known.waiting = known.waiting.saturating_add_signed(change);
            return;
        }
        let awaited = kept.iter().filter(|kept| kept.waiting > 0).map(|kept| &kept.outcome);
        let shards: usize =
            awaited.chain([&outcome]).map(|outcome| outcome.snapshot.shards.len()).sum();
        let has_room = shards <= MOST_KEPT_SHARDS;
        let waiting = if has_room { change.max(0) as usize } else { 0 };
        kept.push(Kept { wanted: wanted.clone(), outcome, waiting });
    }

    fn kept(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes one simulation through the moments of `wanted` in order of time. Each keeps its number.
    fn simulate_together(&self, wanted: Vec<(usize, &Wanted)>) -> Vec<(usize, Outcome)> {
        let mut simulation = Simulation::new(&wanted[0].1.scene);
        let (mut timed, mut ends) = (Vec::new(), Vec::new());
        for (number, each) in wanted {
            match each.known_time() {
                Some(time) => timed.push((time, number, each)),
                None => ends.push((number, each)),
            }
        }
        let mut outcomes = self.outcomes_in_order(&mut simulation, timed);
        // A projectile leaves each picture at a time of its own, so all the ends are found before any is gone to.
        let end_of = |(number, each): (usize, _)| {
            let Wanted { scene, .. }: &Wanted = each;
            simulation.turn_to(&scene.simulation);
            (find_end(scene, &mut simulation, &|time| self.report(time)), number, each)
        };
        let ends = ends.into_iter().map(end_of).collect();
        outcomes.extend(self.outcomes_in_order(&mut simulation, ends));
        outcomes
    }

    fn outcomes_in_order(
        &self,
        simulation: &mut Simulation,
        mut wanted: Vec<(Seconds, usize, &Wanted)>,
    ) -> Vec<(usize, Outcome)> {
        wanted.sort_by(|(a, ..), (b, ..)| a.0.total_cmp(&b.0));
        let outcome = |(time, number, Wanted { scene, when }): (_, _, &Wanted)| {
            let snapshot = self.advance(simulation, scene, When::At(time));
            let warnings = warnings::of_moment(scene, *when, simulation, &snapshot);
            (number, Outcome { snapshot, events: simulation.events().to_vec(), warnings })
        };
        wanted.into_iter().map(outcome).collect()
    }

    /// Starts the simulations of scenes that are to follow one clock.
    pub fn start<'a>(&'a self, scenes: &[&'a Scene]) -> Running<'a> {
        let sharers =
            groups(scenes.len(), |a, b| scenes[a].simulation.is_same_break(&scenes[b].simulation));
        let start = |cells: Vec<usize>| {
            let attitude = |place: usize| scenes[cells[place]].simulation.pane.attitude;
            let alike = groups(cells.len(), |a, b| attitude(a) == attitude(b));
            let at_yaw = |places: Vec<usize>| {
                (scenes[cells[places[0]]], places.into_iter().map(|place| cells[place]).collect())
            };
            Shared {
                simulation: Simulation::new(scenes[cells[0]]),
                events_told: 0,
                yaws: alike.into_iter().map(at_yaw).collect(),
            }
        };
        Running { store: self, simulations: sharers.into_iter().map(start).collect() }
    }
}

/// Simulations that go forward together.
pub struct Running<'a> {
    store: &'a Simulations,
    simulations: Vec<Shared<'a>>,
}

struct Shared<'a> {
    simulation: Simulation,
    events_told: usize,
    /// Each yaw that it serves has a scene, and the indices of all the scenes at that yaw.
    yaws: Vec<(&'a Scene, Vec<usize>)>,
}

impl Running<'_> {
    /// Returns an outcome for each scene. Their warnings are left to [`Self::warnings`].
    pub fn advance_to(&mut self, time: Seconds) -> Vec<Arc<Outcome>> {
        let advance = |Shared { simulation, events_told, yaws }: &mut Shared<'_>| {
            let mut outcomes = Vec::new();
            for (scene, cells) in yaws {
                let snapshot = self.store.advance(simulation, scene, When::At(time));
                let events = simulation.events().get(*events_told..).unwrap_or_default().to_vec();
                let outcome = Arc::new(Outcome { snapshot, events, warnings: Vec::new() });
                outcomes.extend(cells.iter().map(|&cell| (cell, Arc::clone(&outcome))));
            }
            *events_told = simulation.events().len().max(*events_told);
            outcomes
        };
        let mut outcomes: Vec<_> = self.simulations.par_iter_mut().flat_map_iter(advance).collect();
        outcomes.sort_by_key(|&(cell, _)| cell);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.simulations
            .iter()
            .flat_map(|each| warnings::of_simulation(each.yaws[0].0, &each.simulation))
    }
}

/// Gathers the indices up to `count` into groups of those that are alike, in order of their first members.
fn groups(count: usize, are_alike: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for index in 0..count {
        match groups.iter_mut().find(|group| are_alike(group[0], index)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanted(scene: &str, when: When) -> Wanted {
        Wanted { scene: Arc::new(Scene::from_toml(scene).unwrap()), when }
    }

    #[test]
    fn scenes_that_differ_only_in_their_picture_share_an_outcome() {
        let all = ["", "camera.azimuth = 30", "seed = 2"].map(|scene| wanted(scene, When::Hit));
        let outcomes = Simulations::default().outcomes(&all);
        assert!(
            Arc::ptr_eq(&outcomes[0], &outcomes[1]) && !Arc::ptr_eq(&outcomes[0], &outcomes[2])
        );
    }

    #[test]
    fn cells_at_several_yaws_share_a_simulation_and_come_out_as_each_would_alone() {
        let scenes = ["pane.yaw = -60", "", "pane.yaw = 45"];
        let all = Vec::from_iter(
            scenes.iter().flat_map(|scene| [When::Hit, When::End].map(|when| wanted(scene, when))),
        );
        assert!(all.iter().all(|each| each.can_follow(&all[0])));
        let describe = |_, Outcome { snapshot, .. }: &Outcome| {
            (
                snapshot.time,
                Vec::from_iter(snapshot.shards.iter().flat_map(|shard| shard.vertices())),
            )
        };
        let alone =
            all.chunks(1).flat_map(|one| Simulations::default().survey(one, false, describe));
        assert!(Simulations::default().survey(&all, false, describe) == Vec::from_iter(alone));
    }

    #[test]
    fn moments_in_any_order_come_out_as_each_would_alone() {
        let all = [When::End, When::At(Seconds(0.5)), When::Hit].map(|when| wanted("", when));
        let describe = |_, outcome: &Outcome| (outcome.snapshot.time, outcome.events.len());
        let alone =
            all.chunks(1).flat_map(|one| Simulations::default().survey(one, false, describe));
        assert_eq!(Simulations::default().survey(&all, false, describe), Vec::from_iter(alone));
    }

    #[test]
    fn what_the_plan_has_surveyed_is_kept_until_it_has_been_drawn() {
        let store = Simulations::default();
        let [first, second] = ["", "seed = 2"].map(|scene| [wanted(scene, When::Hit)]);
        let address = |outcome: &Outcome| std::ptr::from_ref(outcome).addr();
        let surveyed = store.survey(&first, true, |_, outcome| address(outcome));
        store.outcomes(&second);
        let drawn = store.outcomes(&first);
        assert_eq!(address(&drawn[0]), surveyed[0]);
        store.outcomes(&second);
        assert_eq!(Arc::strong_count(&drawn[0]), 1);
    }
}
