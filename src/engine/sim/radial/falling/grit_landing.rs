//! Where a grain's flight ends: on the floor, the frame or the sill, or against the wall.

use glam::DVec3;

use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::scene::{Pane, SimulationSettings, Wall};
use crate::engine::sim::grain::Grain;

/// A flight is searched at this many ages for where it ends, and that stretch is halved this often.
const TRIES: u32 = 4;
const HALVINGS: usize = 12;

/// Returns `grain`, with its flight ended by whatever it meets first.
pub fn landed(settings: &SimulationSettings, mut grain: Grain) -> Grain {
    let pane = &settings.pane;
    if let Some(wall) = &pane.wall {
        turn_from_wall(&mut grain, pane, wall);
    }
    if settings.physics.floor
        && let Some(age) = first_age(&grain, grain.flight, |point| point.0.z < 0.0)
    {
        grain.flight = age;
        grain.stays = true;
    }
    if pane.is_framed {
        let depth = pane.moulding.half_depth;
        stop_in_opening(&mut grain, pane, &pane.outline, [depth, depth]);
    }
    if let Some(wall) = &pane.wall {
        let front = wall.sill.as_ref().map_or(wall.front, |sill| sill.nose);
        stop_in_opening(&mut grain, pane, &pane.moulding.outer, [wall.back, front]);
    }
    grain
}

/// A grain that is thrown up from the ground, and would reach the wall, goes the other way instead.
fn turn_from_wall(grain: &mut Grain, pane: &Pane, wall: &Wall) {
    let plane = pane.window.plane();
    let [start, end] =
        [grain.start, grain.flown(grain.flight).0].map(|point| plane.unapply(point.0).z);
    let is_in_front = start > wall.front;
    let is_behind = start < -wall.back;
    if grain.start.0.z == 0.0
        && ((is_in_front && end < wall.front) || (is_behind && end > -wall.back))
    {
        grain.velocity = grain.velocity.reflect(plane.rotation * DVec3::Z);
    }
}

/// Stops a grain that leaves `outline` while it is within so many metres behind and in front of the
/// glass. It stays on a ledge, and is lost against anything steeper.
fn stop_in_opening(grain: &mut Grain, pane: &Pane, outline: &[PanePoint], [back, front]: [f64; 2]) {
    let plane = pane.window.plane();
    let is_outside =
        |point: WorldPoint| polygon::depth(outline, plane.unapply(point.0).truncate()) < 0.0;
    let is_clear = |point: WorldPoint| !(-back..front).contains(&plane.unapply(point.0).z);
    if is_outside(grain.start) || is_clear(grain.start) {
        return;
    }
    let clear_at = first_age(grain, grain.flight, is_clear).unwrap_or(grain.flight);
    if let Some(age) = first_age(grain, clear_at, is_outside) {
        let (at, _) = grain.flown(age);
        let step = DVec3::Z * pane.moulding.width;
        grain.flight = age;
        grain.stays = !is_outside(at + step) && is_outside(at + -step);
    }
}

/// Returns its age just before it first comes to where `has_arrived`, if it does by the age `limit`.
fn first_age(grain: &Grain, limit: f64, has_arrived: impl Fn(WorldPoint) -> bool) -> Option<f64> {
    let has_arrived = |age: f64| has_arrived(grain.flown(age).0);
    let stride = limit / f64::from(TRIES);
    let mut late =
        (1..=TRIES).map(|step| stride * f64::from(step)).find(|&age| has_arrived(age))?;
    let mut early = late - stride;
    for _ in 0..HALVINGS {
        let middle = early.midpoint(late);
        if has_arrived(middle) { late = middle } else { early = middle }
    }
    Some(early)
}
