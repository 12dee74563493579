//! The one store through which a command simulates, so that work is done once for all that need it.
//!
//! Cells that differ only in how they are pictured, or in the yaw of real glass, share a
//! simulation, and so do the moments of a film strip. What the plan has simulated to lay a still
//! out is kept for the run to draw, as far as memory allows. Whatever was last asked for is kept
//! too, so a sweep of the camera simulates once. An outcome is kept with no yaw, and is turned as
//! it is handed out.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::groups::groups;
use super::outcome::{Outcome, Wanted};
use super::warnings;
use crate::engine::ending::{find_end, run_to};
use crate::engine::scene::{Scene, When};
use crate::engine::sim::{Simulation, Snapshot, likely_shards};
use crate::engine::units::{Seconds, sort_by_number};

/// Outcomes wait for the run only while their cells have no more shards than this. Each cell
/// counts, even where several share an outcome, since simulating again then adds little to the time
/// of drawing them.
const MOST_KEPT_SHARDS: usize = 30_000;
/// A survey has this many outcomes at hand for each thread, so that one slow simulation seldom
/// keeps the others waiting.
const SURVEYED_PER_THREAD: usize = 8;
/// It has fewer where they would hold more shards than this.
const MOST_SURVEYED_SHARDS: usize = 200_000;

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

    /// Runs `simulation` to a moment of `scene`, whose break it must be, and lets its progress be
    /// seen.
    pub fn run_to(&self, simulation: &mut Simulation, scene: &Scene, when: When) {
        simulation.turn_to(&scene.simulation);
        run_to(when, scene, simulation, &|time| self.report(time));
    }

    /// Runs `simulation` to a moment of `scene`, and returns its state there.
    pub fn snapshot(&self, simulation: &mut Simulation, scene: &Scene, when: When) -> Snapshot {
        self.run_to(simulation, scene, when);
        simulation.at(simulation.time())
    }

    /// Describes the outcome of each of `wanted`, a few at a time. With `will_be_drawn`, each is
    /// kept until [`Self::outcomes`] has been asked for it as often.
    pub fn survey<T: Send>(
        &self,
        wanted: &[Wanted],
        will_be_drawn: bool,
        describe: impl Fn(usize, &Outcome) -> T + Sync,
    ) -> Vec<T> {
        let (alike, distinct) = by_outcome(wanted);
        let shards = distinct.iter().map(|each| likely_shards(&each.scene.simulation));
        let at_once = (MOST_SURVEYED_SHARDS / shards.max().unwrap_or(1))
            .clamp(1, SURVEYED_PER_THREAD * rayon::current_num_threads());
        let sharers = groups(distinct.len(), |a, b| distinct[a].can_follow(distinct[b]));
        let mut described = Vec::new();
        for places in sharers.concat().chunks(at_once) {
            let outcomes = self.find(&Vec::from_iter(places.iter().map(|&place| distinct[place])));
            let mut cells = Vec::new();
            for (&place, outcome) in places.iter().zip(&outcomes) {
                if will_be_drawn {
                    self.start_waiting(outcome, alike[place].len());
                }
                cells.extend(alike[place].iter().map(|&index| (index, outcome)));
            }
            described.par_extend(cells.into_par_iter().map(|(index, outcome)| {
                (index, describe(index, &outcome.turned_for(&wanted[index].scene)))
            }));
        }
        described.sort_by_key(|&(index, _)| index);
        described.into_iter().map(|(_, description)| description).collect()
    }

    /// Returns the outcome of each of `wanted`, to be drawn now.
    pub fn outcomes(&self, wanted: &[Wanted]) -> Vec<Arc<Outcome>> {
        let (alike, distinct) = by_outcome(wanted);
        let mut turned = vec![None; wanted.len()];
        for (indices, outcome) in alike.into_iter().zip(self.find(&distinct)) {
            self.stop_waiting(&outcome, indices.len());
            for index in indices {
                turned[index] = Some(outcome.turned_for(&wanted[index].scene));
            }
        }
        turned.into_iter().flatten().collect()
    }

    /// Returns the unturned outcome of each of `wanted`, no two of which have the same one. Those
    /// that are not kept are simulated, and kept.
    fn find(&self, wanted: &[&Wanted]) -> Vec<Arc<Outcome>> {
        let mut outcomes = self.take_stock(wanted);
        let missing = Vec::from_iter((0..wanted.len()).filter(|&index| outcomes[index].is_none()));
        let sharers =
            groups(missing.len(), |a, b| wanted[missing[a]].can_follow(wanted[missing[b]]));
        let simulate = |group: Vec<usize>| {
            let indices = group.into_iter().map(|place| missing[place]);
            self.simulate_together(indices.map(|index| (index, wanted[index])).collect())
        };
        let simulated: Vec<_> =
            sharers.into_par_iter().with_max_len(1).flat_map_iter(simulate).collect();
        for (index, outcome) in simulated {
            let outcome = Arc::new(outcome);
            outcomes[index] = Some(Arc::clone(&outcome));
            self.kept().push(Kept { wanted: wanted[index].clone(), outcome, waiting: 0 });
        }
        outcomes.into_iter().flatten().collect()
    }

    /// Looks up each of `wanted`. Any other outcome that no cell is waiting for is dropped, to make
    /// room before anything new is simulated.
    fn take_stock(&self, wanted: &[&Wanted]) -> Vec<Option<Arc<Outcome>>> {
        let mut kept = self.kept();
        let find = |wanted: &&Wanted| kept.iter().find(|kept| kept.wanted.has_same_outcome(wanted));
        let found =
            Vec::from_iter(wanted.iter().map(|wanted| Some(Arc::clone(&find(wanted)?.outcome))));
        let is_found = |kept: &Kept| found.iter().flatten().any(|outcome| kept.is(outcome));
        kept.retain(|kept| kept.waiting > 0 || is_found(kept));
        found
    }

    /// Keeps `outcome` for `count` more cells, if there is room for it.
    fn start_waiting(&self, outcome: &Arc<Outcome>, count: usize) {
        let mut kept = self.kept();
        let shards = |outcome: &Outcome| outcome.snapshot.shards.len();
        let awaited: usize = kept.iter().map(|kept| kept.waiting * shards(&kept.outcome)).sum();
        if awaited + count * shards(outcome) <= MOST_KEPT_SHARDS
            && let Some(kept) = kept.iter_mut().find(|kept| kept.is(outcome))
        {
            kept.waiting += count;
        }
    }

    fn stop_waiting(&self, outcome: &Arc<Outcome>, count: usize) {
        if let Some(kept) = self.kept().iter_mut().find(|kept| kept.is(outcome)) {
            kept.waiting = kept.waiting.saturating_sub(count);
        }
    }

    fn kept(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes one simulation through the moments of `wanted` in order of time. Each keeps its
    /// number.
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
        // A projectile leaves each picture at a time of its own, so all the ends are found before
        // any is gone to.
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
        sort_by_number(&mut wanted, |&(Seconds(time), ..)| time);
        let outcome = |(time, number, Wanted { scene, when }): (_, _, &Wanted)| {
            self.run_to(simulation, scene, When::At(time));
            let snapshot = simulation.unturned_snapshot();
            let warnings = warnings::of_moment(scene, *when, simulation);
            (number, Outcome { snapshot, events: simulation.events().into(), warnings })
        };
        wanted.into_iter().map(outcome).collect()
    }
}

impl Kept {
    fn is(&self, outcome: &Arc<Outcome>) -> bool {
        Arc::ptr_eq(&self.outcome, outcome)
    }
}

/// Groups the indices of those of `wanted` that have the same outcome, and gives one of each group.
fn by_outcome(wanted: &[Wanted]) -> (Vec<Vec<usize>>, Vec<&Wanted>) {
    let alike = groups(wanted.len(), |a, b| wanted[a].has_same_outcome(&wanted[b]));
    let distinct = alike.iter().map(|group| &wanted[group[0]]).collect();
    (alike, distinct)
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
