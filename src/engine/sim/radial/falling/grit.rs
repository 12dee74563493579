//! The sprays of crushed glass from an impact and from a hard landing.

use std::ops::Range;

use glam::{DQuat, DVec2, DVec3};

use super::grit_landing::landed;
use crate::engine::geometry::{PanePoint, WorldPoint};
use crate::engine::scene::Glass;
use crate::engine::sim::grain::Grain;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::slowness;
use crate::engine::sim::radial::throw::BULLET_SPEED;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::units::ShardId;

/// One part of what an impact throws.
struct Spray {
    /// It has this many grains where the crushed glass has a radius of `USUAL_COLLAR`.
    count: f64,
    /// A spray that goes back toward whatever struck leaves square to the pane.
    goes_back: bool,
    /// A grain leaves at so many degrees from the spray's axis, and then strays by this deviation.
    angle: Range<f64>,
    deviation: f64,
    /// The grains keep to this many jets. With none they spread evenly.
    jets: usize,
    /// A grain has such a share of the speed at the impact.
    speed: Range<f64>,
    /// The median grain has this size, in metres on the default pane.
    size: f64,
    /// Dust is stopped by the air within so many metres, and fades there.
    dust_range: Option<Range<f64>>,
}

const USUAL_COLLAR: f64 = 0.04;
/// These are sizes in metres, on the default pane.
const GRAIN: f64 = 0.0018;
const CHIP: f64 = 0.008;
const FORWARD: Spray = Spray {
    count: 0.0,
    goes_back: false,
    angle: 0.0..0.0,
    deviation: 12.0,
    jets: 0,
    speed: 0.15..1.75,
    size: GRAIN,
    dust_range: None,
};

/// A ball or a brick is followed by a narrow cone, and a little goes back toward the thrower.
#[rustfmt::skip]
const THROWN: [Spray; 4] = [
    Spray { count: 220.0, ..FORWARD },
    Spray { count: 240.0, jets: 26, ..FORWARD },
    Spray { count: 90.0, speed: 0.3..1.45, size: CHIP, ..FORWARD },
    Spray { count: 110.0, goes_back: true, angle: 5.0..50.0, speed: 0.08..0.35, ..FORWARD },
];
/// With no projectile to lead them, the grains fan out widely.
#[rustfmt::skip]
const BLAST: [Spray; 3] = [
    Spray { count: 560.0, angle: 3.0..45.0, speed: 0.3..1.5, ..FORWARD },
    Spray { count: 50.0, angle: 3.0..45.0, speed: 0.3..1.2, size: CHIP, ..FORWARD },
    Spray { count: 240.0, goes_back: true, angle: 5.0..60.0, speed: 0.15..0.7, ..FORWARD },
];
/// A bullet leaves a dense jet and flakes behind it, a hollow crown where it went in, and crumbs.
#[rustfmt::skip]
const BULLET: [Spray; 4] = [
    Spray { count: 1300.0, deviation: 11.0, speed: 0.03..0.6, dust_range: Some(0.08..1.3), ..FORWARD },
    Spray { count: 70.0, angle: 14.0..42.0, deviation: 2.0, speed: 0.05..0.3, size: 0.6 * CHIP, dust_range: Some(0.3..1.2), ..FORWARD },
    Spray { count: 420.0, goes_back: true, angle: 38.0..46.0, deviation: 1.0, jets: 22, speed: 0.02..0.16, dust_range: Some(0.04..0.4), ..FORWARD },
    Spray { count: 160.0, angle: 0.0..30.0, speed: 0.001..0.008, ..FORWARD },
];
/// A grain strays from its jet by this deviation, in radians.
const JET_WIDTH: f64 = 0.02;
/// Glass that holds, as it does under a tap or with an interlayer, lets go of this share of the grains.
const HOLDING_SHARE: f64 = 0.3;
/// A slower landing crushes nothing: m/s, on the default pane.
const HARD_LANDING: f64 = 2.0;
/// Grains from a landing, for each metre across the plate and each m/s beyond that.
const GRAINS_PER_LANDING: f64 = 14.0;
/// Their speeds over the plate's.
const LANDING_SIDEWAYS: Range<f64> = 0.05..0.45;
const LANDING_UPWARD: Range<f64> = 0.05..0.36;
/// The logarithm of a grain's size has this deviation.
const SIZE_SPREAD: f64 = 0.4;
/// This is the drag on a grain of the size `GRAIN`, on the default pane: see [`Grain::drag`].
const DRAG: f64 = 2.6;
/// On the default pane, a grain that has not landed has faded after this many seconds, and dust
/// after so many.
const LONGEST_FLIGHT: f64 = 1.8;
const DUST_LIFE: Range<f64> = 0.06..0.3;
/// A grain comes into sight over this share of its flight.
const FADE_IN: f64 = 0.002;
/// With this many grains about, a spray has a quarter as many, so that no scene drowns in them.
const PLENTY: f64 = 5000.0;

/// `centre` is the place in the pane, and `at` where that is now.
pub fn spray(state: &mut State, centre: PanePoint, at: WorldPoint, blow: &Blow) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Grit);
    // Even glass that is only leant on spits a little.
    let mut speed = blow.speed_at(0.0).max(state.scale().sqrt());
    let mut sprays = if blow.is_thrown() { &THROWN[..] } else { &BLAST };
    if blow.hole.is_some() {
        sprays = &BULLET;
        speed = BULLET_SPEED * state.scale().sqrt();
    }
    let holds = match state.glass() {
        Glass::Annealed => blow.is_thrown() && !blow.is_heavy(),
        Glass::Tempered => false,
        Glass::Laminated => true,
    };
    let share = if holds { HOLDING_SHARE } else { 1.0 };
    let amount = share * (blow.effect.collar / state.scale() / USUAL_COLLAR).min(2.5);
    let plane = state.plane().rotation;
    let mut grains = Vec::new();
    for spray in sprays {
        let axis = if spray.goes_back { DVec3::Z * blow.from.sign() } else { blow.heading };
        let jets = Vec::from_iter((0..spray.jets).map(|_| spray.lean(&mut random)));
        for index in 0..thinned(state, amount * spray.count, &mut random) {
            let lean = match jets.get(index % spray.jets.max(1)) {
                Some(&jet) => jet + random.heading() * random.normal(JET_WIDTH),
                None => spray.lean(&mut random),
            };
            let mut heading = DQuat::from_rotation_arc(DVec3::Z, axis)
                * DQuat::from_scaled_axis(lean.extend(0.0))
                * DVec3::Z;
            // A grain cannot come back through the glass that it is leaving.
            heading.z = heading.z.copysign(axis.z);
            let start = at
                + plane
                    * random.heading().extend(0.0)
                    * blow.effect.collar
                    * random.between(0.0, 0.7);
            let velocity = plane * heading * speed * random.within(spray.speed.clone());
            let mut grain = grain(state, centre, start, velocity, spray.size, &mut random);
            if let Some(range) = spray.dust_range.clone() {
                grain.drag = velocity.length() / (random.within(range) * state.scale());
                grain.flight = random.within(DUST_LIFE) * slowness(state.settings());
            }
            grains.push(landed(state.settings(), grain));
        }
    }
    state.add_grit(grains);
}

impl Spray {
    /// Draws a turn away from its axis, whose length is in radians.
    fn lean(&self, random: &mut Random) -> DVec2 {
        let stray = DVec2::new(random.normal(self.deviation), random.normal(self.deviation));
        (random.heading() * random.within(self.angle.clone()) + stray) * 1_f64.to_radians()
    }
}

/// A plate of `area`, whose first shard is `id`, has met the ground below `at` at `velocity`.
pub fn scuff(state: &mut State, id: ShardId, area: f64, at: WorldPoint, velocity: DVec3) {
    let speed = -velocity.z;
    let count = GRAINS_PER_LANDING * area.sqrt() / state.scale()
        * (speed / state.scale().sqrt() - HARD_LANDING);
    if count <= 0.0 || state.bars().is_in_wall(at.on_floor().0) {
        return;
    }
    let mut random = state.random(id, Purpose::Grit);
    let source = state.shard(id).face.centroid;
    let mut grains = Vec::new();
    for _ in 0..thinned(state, count, &mut random) {
        let scatter = (random.heading() * random.within(LANDING_SIDEWAYS))
            .extend(random.within(LANDING_UPWARD));
        let velocity = state.yawed(scatter) * speed + velocity.with_z(0.0) * 0.4;
        grains.push(landed(
            state.settings(),
            grain(state, source, at.on_floor(), velocity, GRAIN, &mut random),
        ));
    }
    state.add_grit(grains);
}

/// Returns how many grains to throw, where `count` would be thrown in an empty scene.
fn thinned(state: &State, count: f64, random: &mut Random) -> usize {
    let crowding = 1.0 + state.grit().len() as f64 / PLENTY;
    (count / (crowding * crowding) + random.between(0.0, 1.0)) as usize
}

/// Returns a grain of about `size` on the default pane, which nothing has stopped yet.
fn grain(
    state: &State,
    source: PanePoint,
    start: WorldPoint,
    velocity: DVec3,
    size: f64,
    random: &mut Random,
) -> Grain {
    let size = size * random.log_normal(SIZE_SPREAD);
    let slowness = slowness(state.settings());
    Grain {
        since: state.now(),
        start,
        velocity,
        drag: DRAG * (GRAIN / size).sqrt() / slowness,
        gravity: state.settings().physics.gravity,
        flight: LONGEST_FLIGHT * slowness,
        fade_in: FADE_IN,
        stays: false,
        size: size * state.scale(),
        source,
    }
}
