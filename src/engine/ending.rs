//! The one rule for when a break has ended, which the command line and the page both go by.

use glam::DVec3;

use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::picture::Camera;
use crate::engine::scene::Scene;
use crate::engine::sim::{Simulation, Snapshot};
use crate::engine::units::{Seconds, limits, rounded};

/// A break ends this long after all is still.
const TAIL: Seconds = Seconds(0.5);
/// Something may yet fall so many metres, which is further than any picture reaches.
const FALL: f64 = 1e4;

/// When the break ends, if `simulation` has come far enough to tell.
///
/// That is a little after the glass and the camera are both still. With no floor the glass never
/// is, so it must have left the picture, for which `camera_at` is asked.
pub fn natural_end(
    scene: &Scene,
    simulation: &mut Simulation,
    camera_at: impl Fn(Seconds) -> Camera,
) -> Option<Seconds> {
    let now = simulation.time();
    let camera_still = scene.cell.camera_moves.still_since();
    let mut glass_still = simulation.still_since();
    if glass_still.is_none()
        && !scene.simulation.physics.floor
        && simulation.has_let_go()
        && now >= camera_still
        && has_all_gone(scene, &simulation.at(now), &camera_at(now))
    {
        glass_still = Some(now);
    }
    let with_tail = |still: Seconds| Seconds(rounded((still + TAIL).0, 9));
    let glass_end = match glass_still {
        Some(still) => with_tail(still).min(latest_end(scene)),
        None if now >= latest_end(scene) => latest_end(scene),
        None => return None,
    };
    Some(glass_end.max(with_tail(camera_still)).min(Seconds(limits::CLOCK_SECONDS)))
}

/// Glass that is still moving at this time is waited for no longer.
pub fn latest_end(scene: &Scene) -> Seconds {
    let latest = scene.simulation.last_cracked() + Seconds(limits::AFTERMATH_SECONDS);
    latest.min(Seconds(limits::CLOCK_SECONDS))
}

/// Whether glass that has no floor to land on has left the picture for good.
pub fn has_all_gone(scene: &Scene, snapshot: &Snapshot, camera: &Camera) -> bool {
    let fall = DVec3::NEG_Z
        * if scene.simulation.physics.gravity > 0.0 || scene.simulation.is_grid() {
            FALL
        } else {
            0.0
        };
    let will_show = |(a, b): (WorldPoint, WorldPoint)| {
        camera.segment([a, a + fall]).is_some()
            || !camera.polygon([a, b, b + fall, a + fall].into_iter()).is_empty()
    };
    let mut loose = snapshot.shards.iter().filter(|shard| shard.state.has_left());
    let mut specks = snapshot
        .grit
        .iter()
        .filter(|grain| grain.is_flying(snapshot.time))
        .filter_map(|grain| grain.speck(snapshot.time));
    !loose.any(|shard| polygon::sides(&Vec::from_iter(shard.corners())).any(will_show))
        && !specks.any(|speck| will_show((speck.at, speck.at)))
}
