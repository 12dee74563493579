//! Running a figure's one scene for a 3D file, which needs finer steps than its frames.

use super::figure::Figure;
use super::when::When;
use crate::engine::sim::Simulation;
use crate::engine::solid::{Baked, Baker};
use crate::engine::units::Seconds;

/// The simulation's own step, so that no bounce falls between two samples.
const STEP: Seconds = Seconds(1.0 / 240.0);

/// How many shards there are at the figure's last moment, which takes a simulation.
pub fn shard_count(figure: &Figure) -> usize {
    let scene = figure.first_scene();
    let last = figure.cells[0].when.unwrap_or(When::At(figure.time_of(figure.frames - 1)));
    last.snapshot(scene, &mut Simulation::new(scene)).shards.len()
}

pub fn bake(figure: &Figure) -> Baked {
    let scene = figure.first_scene();
    let (mut simulation, mut baker) = (Simulation::new(scene), Baker::new(scene));
    if let Some(when) = figure.cells[0].when {
        baker.add(0.0, &when.snapshot(scene, &mut simulation));
        return baker.finish();
    }
    let (mut time, end) = (scene.output.start, figure.time_of(figure.frames - 1));
    let blows = scene.hits.iter().flat_map(|hit| [hit.time, hit.time + scene.crack_time()]);
    loop {
        baker.add(scene.played_by(time), &When::At(time).snapshot(scene, &mut simulation));
        if time.has_reached(end) {
            break;
        }
        // While all rests, nothing happens before the next blow.
        let next_blow =
            blows.clone().filter(|&blow| !time.has_reached(blow)).fold(end, Seconds::min);
        time = if simulation.is_moving() { (time + STEP).min(next_blow) } else { next_blow };
    }
    let mut baked = baker.finish();
    if scene.output.reverse {
        baked.reverse();
    }
    baked
}
