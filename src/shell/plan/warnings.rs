//! What a user would want to be told about a simulation and its end.

use crate::engine::ending::{has_all_gone, latest_end};
use crate::engine::picture::Composition;
use crate::engine::scene::{Scene, When};
use crate::engine::sim::{EventKind, Rebuilt, ShardState, Simulation, Snapshot};
use crate::engine::units::{Seconds, limits, rounded};
use crate::engine::words::text::{counted, grouped};

/// Returns all the warnings for a scene that is shown at the one moment `when`, which `simulation`
/// has been run to.
pub fn of_moment(scene: &Scene, when: When, simulation: &mut Simulation) -> Vec<String> {
    let mut warnings = of_simulation(scene, simulation);
    if when == When::End {
        let last = simulation.at(simulation.time());
        warnings.extend(cut_short(scene, &last).or_else(|| late_hits(scene, last.time)));
    }
    warnings
}

/// The warnings for what has happened in a simulation so far.
pub fn of_simulation(scene: &Scene, simulation: &Simulation) -> Vec<String> {
    let mut warnings = Vec::new();
    if Rebuilt::of(&scene.simulation).is_some_and(|rebuilt| rebuilt.has_collapsed()) {
        let variant = scene.simulation.variant;
        warnings.push(format!(
            "{variant} rebuilds this pane with a side under 1 mm, so it makes no shards"
        ));
    }
    let mut misses = simulation.events().iter().filter(|event| event.kind == EventKind::Miss);
    if let Some(first) = misses.next() {
        let others = match misses.count() {
            0 => String::new(),
            count => format!(", and so did {count} more"),
        };
        let time = rounded(first.time.0, 4);
        warnings.push(format!("the hit at {time} s found no glass and is a miss{others}"));
    }
    if simulation.is_at_shard_limit() {
        let limit = grouped(limits::SHARDS);
        warnings
            .push(format!("the limit of {limit} shards was reached, so some shards did not split"));
    }
    warnings
}

/// The warning for a scene with no duration that has reached its latest end with glass still
/// falling.
pub(super) fn cut_short(scene: &Scene, last: &Snapshot) -> Option<String> {
    let falling = last.shards.iter().filter(|shard| shard.state == ShardState::Falling).count();
    if scene.cell.end.is_some() || !last.time.has_reached(latest_end(scene)) || falling == 0 {
        return None;
    }
    if !scene.simulation.physics.floor
        && has_all_gone(scene, last, &Composition::single(scene).camera(scene, last.time))
    {
        return None;
    }
    let way_out = if last.time.0 < limits::CLOCK_SECONDS {
        "for longer, give --duration, or --at a later time"
    } else {
        "the clock goes no further, so make the hits earlier"
    };
    let time = rounded(last.time.0, 4);
    Some(format!(
        "the scene ends at {time} s with {} still falling; {way_out}",
        counted(falling, "shard")
    ))
}

/// The warning for the hits that come after `end`, where a duration or a length has cut the break
/// short.
pub(super) fn late_hits(scene: &Scene, end: Seconds) -> Option<String> {
    let late =
        Vec::from_iter(scene.simulation.hits.iter().filter(|hit| !end.has_reached(hit.time)));
    let first = rounded(late.first()?.time.0, 4);
    let hits = match late.len() {
        1 => format!("the hit at {first} s has"),
        count => format!("the {count} hits from {first} s on have"),
    };
    Some(format!(
        "{hits} no effect: the duration ends at {} s",
        rounded(scene.cell.end.unwrap_or(end).0, 4)
    ))
}
