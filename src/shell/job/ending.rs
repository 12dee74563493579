//! When a scene with no duration ends, which only its simulation can tell.

use std::sync::Arc;

use rayon::prelude::*;

use super::clock::{self, STRIDE};
use super::memory;
use crate::engine::picture::{Composition, has_all_gone};
use crate::engine::scene::Scene;
use crate::engine::sim::{ShardState, Simulation, Snapshot};
use crate::engine::units::{Seconds, limits, rounded};
use crate::engine::words::numbers::counted;

/// A sequence runs this long after all is still.
const TAIL: Seconds = Seconds(0.5);

/// A little after the glass and the camera are both still, or with no floor, after the glass has gone.
pub fn time(scene: &Scene, simulation: &mut Simulation) -> Seconds {
    if let Some(duration) = scene.output.duration {
        return scene.output.start + duration;
    }
    let latest = latest(scene);
    let camera_still = scene.timeline.camera_still_since();
    let composition = (!scene.physics.floor).then(|| Composition::single(scene));
    let still_since = |simulation: &mut Simulation| {
        let time = simulation.time();
        let picture =
            composition.as_ref().filter(|_| simulation.has_let_go() && time >= camera_still);
        let has_gone = picture.is_some_and(|picture| {
            has_all_gone(scene, &simulation.at(time), &picture.camera(scene, time))
        });
        simulation.still_since().or(has_gone.then_some(time))
    };
    let mut still = still_since(simulation);
    while still.is_none() && simulation.time() < latest {
        let strides = rounded(simulation.time().0 / STRIDE.0, 6).floor() + 1.0;
        clock::advance(simulation, Seconds(strides * STRIDE.0).min(latest));
        still = still_since(simulation);
    }
    let after = |still: Seconds| Seconds(rounded((still + TAIL).0, 9));
    let of_glass = still.map_or(latest, |still| after(still).min(latest));
    of_glass.max(after(camera_still)).min(Seconds(limits::CLOCK_SECONDS))
}

/// Glass that is still moving then is waited for no longer.
fn latest(scene: &Scene) -> Seconds {
    let last_hit = scene.hits.last().map_or(Seconds(0.0), |hit| hit.time + scene.radial.crack_time);
    (last_hit + Seconds(limits::AFTERMATH_SECONDS)).min(Seconds(limits::CLOCK_SECONDS))
}

fn may_be_cut_short(scene: &Scene, end: Seconds) -> bool {
    scene.output.duration.is_none() && end.has_reached(latest(scene))
}

/// For an `end` that has come before the glass has finished falling.
pub fn warning(scene: &Scene, end: &Snapshot) -> Option<String> {
    let falling = end.shards.iter().filter(|shard| shard.state == ShardState::Falling).count();
    let has_gone = || has_all_gone(scene, end, &Composition::single(scene).camera(scene, end.time));
    let is_cut_short =
        may_be_cut_short(scene, end.time) && falling > 0 && (scene.physics.floor || !has_gone());
    is_cut_short.then(|| {
        let (time, shards) = (rounded(end.time.0, 4), counted(falling, "shard"));
        let way_out = match end.time.0 < limits::CLOCK_SECONDS {
            true => "for longer, give --duration, or --at a later time",
            false => "the clock goes no further, so make the hits earlier",
        };
        format!("the scene ends at {time} s with {shards} still falling; {way_out}")
    })
}

/// A warning for the hits that come after `end`, which a duration has set.
pub fn late_hits(scene: &Scene, end: Seconds) -> Option<String> {
    let late = Vec::from_iter(scene.hits.iter().filter(|hit| !end.has_reached(hit.time)));
    let (first, end) = (rounded(late.first()?.time.0, 4), rounded(end.0, 4));
    let hits = match late.len() {
        1 => format!("the hit at {first} s has"),
        count => format!("the {count} hits from {first} s on have"),
    };
    Some(format!("{hits} no effect: the duration ends at {end} s"))
}

/// Whether two scenes break alike and end together. With no floor, the end depends on the picture.
pub fn is_alike(a: &Scene, b: &Scene) -> bool {
    let pace = |scene: &Scene| {
        (scene.output.start, scene.output.duration, scene.timeline.camera_still_since())
    };
    a.physics.floor && a.breaks_as(b) && pace(a) == pace(b)
}

pub struct Ending {
    pub time: Seconds,
    pub warning: Option<String>,
}

/// The results of dry runs, one for all the scenes that end alike.
pub struct Endings(Vec<(Arc<Scene>, Ending)>);

impl Endings {
    pub fn find<'a>(scenes: impl Iterator<Item = &'a Arc<Scene>>) -> Self {
        let mut distinct: Vec<&Arc<Scene>> = Vec::new();
        for scene in scenes {
            if !distinct.iter().any(|known| is_alike(known, scene)) {
                distinct.push(scene);
            }
        }
        let dry_run = |scene: &&Arc<Scene>| {
            let simulation = &mut Simulation::new(scene);
            let time = time(scene, simulation);
            let warning =
                may_be_cut_short(scene, time).then(|| warning(scene, &simulation.at(time)));
            (Arc::clone(scene), Ending { time, warning: warning.flatten() })
        };
        let largest = distinct.iter().map(|scene| memory::of_scene(scene)).fold(1, usize::max);
        let at_once = distinct.chunks(memory::side_by_side(largest));
        Self(
            at_once.flat_map(|scenes| scenes.par_iter().map(dry_run).collect::<Vec<_>>()).collect(),
        )
    }

    /// `None` for a scene that was not among them.
    pub fn of(&self, scene: &Arc<Scene>) -> Option<&Ending> {
        let found =
            self.0.iter().find(|(known, _)| Arc::ptr_eq(known, scene) || is_alike(known, scene));
        found.map(|(_, ending)| ending)
    }
}
