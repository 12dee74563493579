//! The one rule for when a break has ended, which the command line and the page both go by.

use std::cell::LazyCell;

use glam::DVec3;

use crate::engine::error::Result;
use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::picture::{Camera, Composition};
use crate::engine::scene::{NamedTimes, Scene, Settings, When};
use crate::engine::sim::{Event, EventKind, Simulation, Snapshot, Trail};
use crate::engine::units::{Seconds, limits, rounded};

/// A break ends this long after all is still.
const TAIL: Seconds = Seconds(0.5);
/// Loose glass is swept down by this many metres to see if it will yet fall through the picture.
const FALL: f64 = 1e4;

/// A long simulation goes forward by this much at a time, so that its progress can be shown.
const STRIDE: Seconds = Seconds(0.1);
/// An effect ends as its glass goes, so that is looked for this often.
const FINE_STRIDE: Seconds = Seconds(0.01);

/// How long a break goes on after all is still. An effect that clears the picture must not linger.
pub fn tail(scene: &Scene) -> Seconds {
    if scene.is_an_effect() && !scene.simulation.physics.floor { Seconds(0.0) } else { TAIL }
}

/// Runs `simulation` to a moment, telling `report` of each time that it reaches on the way.
pub fn run_to(when: When, scene: &Scene, simulation: &mut Simulation, report: &dyn Fn(Seconds)) {
    let names = NamedTimes { hit: scene.simulation.first_cracked(), end: scene.cell.end };
    let time = when.time(names).unwrap_or_else(|| find_end(scene, simulation, report));
    while simulation.time() + STRIDE < time {
        simulation.advance(simulation.time() + STRIDE);
        report(simulation.time());
    }
    simulation.advance(time);
}

/// Runs `simulation` until the break's end is known.
pub fn find_end(scene: &Scene, simulation: &mut Simulation, report: &dyn Fn(Seconds)) -> Seconds {
    let composition = LazyCell::new(|| Composition::single(scene));
    let stride = if tail(scene) == TAIL { STRIDE } else { FINE_STRIDE };
    loop {
        if let Some(end) = natural_end(scene, simulation, |time| composition.camera(scene, time)) {
            return end;
        }
        let strides = rounded(simulation.time().0 / stride.0, 6).floor() + 1.0;
        simulation.advance(Seconds(strides * stride.0).min(latest_end(scene)));
        report(simulation.time());
    }
}

/// Returns when the last glass has landed or gone, in a break with these `events` and this `end`.
pub fn last_motion(scene: &Scene, end: Seconds, events: &[Event]) -> Seconds {
    let landings = events.iter().filter(|event| event.kind == EventKind::Land);
    match landings.map(|event| event.time).reduce(Seconds::max) {
        _ if scene.cell.end.is_some() => end,
        // The games' glass vanishes as it lands, and only specks move after that.
        Some(landing) if scene.simulation.is_grid() => {
            landing.max(scene.cell.camera_moves.still_since())
        }
        _ => end - tail(scene),
    }
}

/// Gives their times to the keys and the notes that are timed at the end, which only a simulation
/// can find.
pub fn settled(scene: Scene) -> Result<Scene> {
    let mut settings = Settings::clone(&scene.written);
    if !settings.times_mut().any(|when| *when == When::End) {
        return Ok(scene);
    }
    let natural = LazyCell::new(|| find_end(&scene, &mut Simulation::new(&scene), &|_| {}));
    let mut start = scene.figure.playback.start;
    if settings.output.timing.start == Some(When::End) {
        start = *natural;
        settings.output.timing.start = Some(When::At(start));
    }
    let end = settings.output.duration.map_or_else(|| *natural, |duration| start + duration);
    for when in settings.times_mut().filter(|when| **when == When::End) {
        *when = When::At(end);
    }
    let mut settled = scene.with_settings(settings)?;
    settled.cell.end = Some(end);
    settled.cell.names_its_end = true;
    // The cells of a sheet share one pace, so that stays as it was written.
    settled.figure.timing = scene.figure.timing;
    settled.figure.speed_keys.clone_from(&scene.figure.speed_keys);
    settled.warnings.clone_from(&scene.warnings);
    Ok(settled)
}

/// When the break ends, if `simulation` has come far enough to tell.
///
/// That is a little after the glass and the camera are both still, and every projectile is still or
/// out of the picture. With no floor the glass never is still, so it too must have left the
/// picture.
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
    if let Some(since) = glass_still
        && scene.shows_projectiles()
    {
        let trails = simulation.trails();
        glass_still = trails.iter().try_fold(since, |latest, trail| {
            Some(latest.max(last_seen_moving(trail, since, &camera_at)?))
        });
    }
    let with_tail = |still: Seconds| Seconds(rounded((still + tail(scene)).0, 9));
    let glass_end = match glass_still {
        Some(still) => with_tail(still).min(latest_end(scene)),
        None if now >= latest_end(scene) => latest_end(scene),
        None => return None,
    };
    Some(glass_end.max(with_tail(camera_still)).min(Seconds(limits::CLOCK_SECONDS)))
}

/// Returns when a projectile stops or leaves the picture, if that is known. It is no earlier than
/// `since`.
fn last_seen_moving(
    trail: &Trail<'_>,
    since: Seconds,
    camera_at: impl Fn(Seconds) -> Camera,
) -> Option<Seconds> {
    let mut last = since;
    for (time, point) in trail.points().filter(|(time, _)| *time > since) {
        if camera_at(time).segment([point, point]).is_none() {
            return Some(last);
        }
        last = time;
    }
    trail.is_whole.then_some(last)
}

/// Glass that is still moving at this time is waited for no longer.
pub fn latest_end(scene: &Scene) -> Seconds {
    let latest = scene.simulation.last_cracked() + Seconds(limits::AFTERMATH_SECONDS);
    latest.min(Seconds(limits::CLOCK_SECONDS))
}

/// Whether glass that has no floor to land on has left the picture for good.
pub fn has_all_gone(scene: &Scene, snapshot: &Snapshot, camera: &Camera) -> bool {
    let has_gravity = scene.simulation.physics.gravity > 0.0 || scene.simulation.is_grid();
    let fall = if has_gravity { DVec3::NEG_Z * FALL } else { DVec3::ZERO };
    let will_show = |(a, b): (WorldPoint, WorldPoint)| {
        camera.segment([a, a + fall]).is_some()
            || !camera.polygon([a, b, b + fall, a + fall].into_iter()).is_empty()
    };
    let mut loose = snapshot.shards.iter().filter(|shard| shard.state.has_left());
    let mut specks = snapshot
        .grit
        .iter()
        .filter(|grain| grain.is_flying(snapshot.time))
        .filter_map(|grain| snapshot.speck(grain));
    !loose.any(|shard| polygon::sides(&Vec::from_iter(shard.corners())).any(will_show))
        && !specks.any(|speck| will_show((speck.at, speck.at)))
}
