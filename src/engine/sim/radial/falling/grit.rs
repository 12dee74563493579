//! Grains of crushed glass, and those that falling glass throws up where it strikes or lands.

use std::ops::Range;

use glam::DVec3;

use super::plate::Plate;
use crate::engine::geometry::{PanePoint, WorldPoint};
use crate::engine::sim::grain::Grain;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::{FallTime, Length, Speed};

/// These are the median sizes of a grain and of a chip.
pub const GRAIN: Length = Length(0.0018);
pub const CHIP: Length = Length(0.008);
/// A slower landing crushes nothing.
const HARD_LANDING: Speed = Speed(2.0);
/// Grains from a landing, for each metre across the plate and each m/s beyond that.
const GRAINS_PER_LANDING: f64 = 14.0;
/// Their speeds are such shares of the plate's.
const LANDING_SIDEWAYS: Range<f64> = 0.05..0.45;
const LANDING_UPWARD: Range<f64> = 0.05..0.36;
/// It also keeps this share of the plate's level velocity.
const LANDING_ONWARD: f64 = 0.4;
/// A strike throws this many grains for each metre across the plate and each m/s, at such a share
/// of its speed. This share of them are chips.
const GRAINS_PER_STRIKE: f64 = 60.0;
const STRIKE_SPEED: Range<f64> = 0.15..0.8;
const STRIKE_CHIPS: f64 = 0.25;
/// The logarithm of a grain's size has this deviation.
const SIZE_SPREAD: f64 = 0.4;
/// In this time the air takes all but 1 ÷ e of the speed of a grain of the size `GRAIN`.
const SLOWING: FallTime = FallTime(1.0 / 2.6);
/// A grain that has not landed has faded after this time.
const LONGEST_FLIGHT: FallTime = FallTime(1.8);
/// A grain comes into sight over this share of its flight.
const FADE_IN: f64 = 0.002;
/// With this many grains about, a spray has a quarter as many, so that no scene drowns in them.
const PLENTY: f64 = 5000.0;

/// Throws up grit where `plate` has met the ground at `velocity`.
pub fn scuff(state: &mut State, plate: &Plate, velocity: DVec3) {
    let scale = state.scale();
    let speed = -velocity.z;
    let at = WorldPoint(plate.body.centre()).on_floor();
    let count = GRAINS_PER_LANDING
        * scale.default_length(plate.shape().area.sqrt())
        * scale.default_speed(speed - scale.of(HARD_LANDING));
    if count > 0.0 && !state.world().bars.is_in_wall(at.0) {
        throw_up(state, plate, at, count, |random| {
            let level = random.heading() * random.within(LANDING_SIDEWAYS);
            let scatter = level.extend(random.within(LANDING_UPWARD));
            (scatter * speed + velocity.with_z(0.0) * LANDING_ONWARD, GRAIN)
        });
    }
}

/// Throws off chips where `plate` has struck a tooth, the frame or the sill at `speed`.
pub fn chip(state: &mut State, plate: &Plate, at: WorldPoint, speed: f64) {
    let scale = state.scale();
    let count = GRAINS_PER_STRIKE
        * scale.default_length(plate.shape().area.sqrt())
        * scale.default_speed(speed);
    // A grain that started within a bar would never meet it.
    let start = state.world().bars.point_outside(at);
    throw_up(state, plate, start, count, |random| {
        let velocity = random.direction() * speed * random.within(STRIKE_SPEED);
        (velocity, if random.chance(STRIKE_CHIPS) { CHIP } else { GRAIN })
    });
}

/// Throws about `count` grains of `plate` from `start`. `draw` gives each its velocity and its
/// size.
fn throw_up(
    state: &mut State,
    plate: &Plate,
    start: WorldPoint,
    count: f64,
    draw: impl Fn(&mut Random) -> (DVec3, Length),
) {
    let mut random = state.random(plate.id(), Purpose::Grit);
    let source = state.shard(plate.id()).face.centroid;
    let mut grains = Vec::new();
    for _ in 0..thinned(state, count, &mut random) {
        let (velocity, size) = draw(&mut random);
        grains.push(state.world().landed(grain(state, source, start, velocity, size, &mut random)));
    }
    state.add_grit(grains);
}

/// Returns how many grains to throw, where `count` would be thrown in an empty scene.
pub fn thinned(state: &State, count: f64, random: &mut Random) -> usize {
    let crowding = 1.0 + state.grit().len() as f64 / PLENTY;
    (count / (crowding * crowding) + random.between(0.0, 1.0)) as usize
}

/// Returns a grain of about `size`, which nothing has stopped yet.
pub fn grain(
    state: &State,
    source: PanePoint,
    start: WorldPoint,
    velocity: DVec3,
    size: Length,
    random: &mut Random,
) -> Grain {
    let scale = state.scale();
    let size = scale.of(size) * random.log_normal(SIZE_SPREAD);
    Grain {
        since: state.now(),
        start,
        velocity,
        drag: (scale.of(GRAIN) / size).sqrt() / scale.of(SLOWING),
        gravity: state.settings().physics.gravity,
        flight: scale.of(LONGEST_FLIGHT),
        fade_in: FADE_IN,
        stays: false,
        size,
        source,
    }
}
