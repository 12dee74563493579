//! Picking the moments of a film strip.
//!
//! Equal steps of time would spend most of a strip on glass that has come to rest. So the steps are
//! equal in how much the picture changes, which is measured by how far the glass moves. The root of
//! that distance is what counts, or the first fast instants and the last slow ones would get no
//! cell at all.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::simulations::Simulations;
use crate::engine::error::Result;
use crate::engine::geometry::{WorldPoint, mix};
use crate::engine::scene::{Scene, When};
use crate::engine::scene_file::{Key, List, Value};
use crate::engine::sim::{Shard, Simulation, Snapshot};
use crate::engine::units::{Seconds, ShardId, rounded, sort_by_number};

/// The glass is looked at this often, and so the moments are round numbers.
const STEP: Seconds = Seconds(0.01);
/// A break that would take more steps than this is looked at less often.
const MOST_STEPS: f64 = 600.0;
/// Where the glass goes altogether, a strip ends while this share of it is left, and not on an
/// empty cell.
const LEAST_LEFT: f64 = 0.3;

/// The moments run from the hit to the end, and suit all of `scenes`.
pub fn moments(scenes: &[Scene], count: usize, simulations: &Simulations) -> Result<List> {
    let moments =
        around_snaps(scenes, count).unwrap_or_else(|| by_change(scenes, count, simulations));
    let values = moments.into_iter().map(|when| Value::typed(&when.label(), "--strip"));
    Ok(List::new(Key::moment()?, values.collect()))
}

/// Where every cell follows a shard that snaps, the strip leads up to the snaps and ends just after
/// them.
fn around_snaps(scenes: &[Scene], count: usize) -> Option<Vec<When>> {
    // A time is rounded up to whole milliseconds after the hit, so that it is never before its
    // snap.
    let milliseconds = |scene: &Scene| {
        let story = scene.cell.hinge.as_ref()?;
        let parting = story.parting.filter(|parting| parting.is_snap)?;
        let since_hit = |time: Seconds| {
            (1000.0 * (time - scene.simulation.first_cracked()).0 - 1e-6).ceil().max(0.0)
        };
        Some([story.since, parting.time, parting.aftermath].map(since_hit))
    };
    let mut all: Vec<[f64; 3]> = scenes.iter().map(milliseconds).collect::<Option<_>>()?;
    sort_by_number(&mut all, |&[_, snap, _]| snap);
    all.dedup();
    all.truncate(count.saturating_sub(2).max(1));
    let [since, first_snap, _] = all[0];
    let leading = count - 1 - all.len();
    let bending = (1..leading).map(|step| mix(since, first_snap, step as f64 / leading as f64));
    let mut times = Vec::from_iter((leading > 0).then_some(0.0));
    times
        .extend(bending.map(|time| {
            rounded(time, if first_snap - since < 2.0 * count as f64 { 3 } else { 0 })
        }));
    times.extend(all.iter().map(|&[_, snap, _]| snap).chain([all[all.len() - 1][2]]));
    let when =
        |time: f64| if time == 0.0 { When::Hit } else { When::AfterHit(Seconds(time / 1000.0)) };
    Some(times.into_iter().map(when).collect())
}

fn by_change(scenes: &[Scene], count: usize, simulations: &Simulations) -> Vec<When> {
    let spans: Vec<Seconds> = scenes
        .par_iter()
        .map(|scene| {
            let mut simulation = Simulation::new(scene);
            simulations.run_to(&mut simulation, scene, When::End);
            simulation.time() - scene.simulation.first_cracked()
        })
        .collect();
    let span = spans.into_iter().fold(STEP, Seconds::max);
    // There are more steps than moments, so that no two moments need be the same.
    let step = match (span.0 / STEP.0 / MOST_STEPS).ceil() * STEP.0 {
        step if span.0 / step < 2.0 * count as f64 => span.0 / (2 * count) as f64,
        step => step,
    };
    let steps = (span.0 / step).ceil() as usize;
    let courses: Vec<Course> =
        scenes.par_iter().map(|scene| Course::of(scene, step, steps)).collect();

    let last_step = courses.iter().map(|course| course.last_step).max().flatten();
    let has_an_end = courses.iter().any(|course| course.last_step.is_none());
    let last = last_step.filter(|_| !has_an_end).unwrap_or(steps).max(count - 1);
    let changes = (0..last)
        .map(|index| courses.iter().map(|course| course.changes[index]).sum::<f64>().sqrt());
    let picked = even_steps(&Vec::from_iter(changes), count);
    let when = |index: usize| match index {
        0 => When::Hit,
        _ if index == last && has_an_end => When::End,
        _ => When::AfterHit(Seconds(rounded(index as f64 * step, 6))),
    };
    picked.into_iter().map(when).collect()
}

/// How one break goes, step by step from its hit.
struct Course {
    /// This is how far the glass moves in each step, weighted by its area.
    changes: Vec<f64>,
    /// This is the last step with enough glass left to show, unless some stays to the end.
    last_step: Option<usize>,
}

impl Course {
    fn of(scene: &Scene, step: f64, steps: usize) -> Self {
        let mut simulation = Simulation::new(scene);
        let mut at = |index: usize| {
            simulation.at(scene.simulation.first_cracked() + Seconds(index as f64 * step))
        };
        let area =
            |snapshot: &Snapshot| snapshot.shards.iter().map(|shard| shard.area()).sum::<f64>();
        let mut before = at(0);
        let whole = area(&before);
        let mut course = Self { changes: Vec::new(), last_step: None };
        for index in 0..steps {
            let after = at(index + 1);
            course.changes.push(
                movement(&before, &after)
                    / (scene.simulation.pane.area() * scene.simulation.pane.scale()),
            );
            if area(&after) < LEAST_LEFT * whole {
                course.last_step.get_or_insert(index);
            }
            before = after;
        }
        course
    }
}

/// The metres that each shard has moved, times its area. One that has just been cut out counts as
/// having moved by its own size, so that a later hit gets a cell even where nothing falls.
fn movement(before: &Snapshot, after: &Snapshot) -> f64 {
    let places: BTreeMap<ShardId, WorldPoint> =
        before.shards.iter().map(|shard| (shard.id, shard.centre())).collect();
    let moved = |shard: &Shard| match places.get(&shard.id) {
        Some(&place) => (shard.centre() - place).length(),
        None if shard.state.has_left() => 0.0,
        None => shard.area().sqrt(),
    };
    after.shards.iter().map(|shard| shard.area() * moved(shard)).sum()
}

/// Picks `count` distinct indices from 0 to `changes.len()`, with about the same sum of changes
/// between each two.
fn even_steps(changes: &[f64], count: usize) -> Vec<usize> {
    let mut sums = vec![0.0];
    for change in changes {
        // Where nothing moves at all, the steps are equal in time.
        sums.push(sums[sums.len() - 1] + change + 1e-9);
    }
    let last = changes.len();
    let mut picked = vec![0];
    for cell in 1..count - 1 {
        let index =
            sums.partition_point(|&sum| sum < sums[last] * cell as f64 / (count - 1) as f64);
        picked.push(index.clamp(picked[cell - 1] + 1, last - (count - 1 - cell)));
    }
    picked.push(last);
    picked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_closest_where_most_changes_and_never_the_same() {
        assert_eq!(even_steps(&[3.5, 3.5, 1.0, 1.0, 0.0, 0.0, 0.0], 4), [0, 1, 2, 7]);
        assert_eq!(even_steps(&[0.0; 6], 3), [0, 3, 6]);
        assert_eq!(even_steps(&[0.0, 0.0, 9.0], 4), [0, 1, 2, 3]);
    }
}
