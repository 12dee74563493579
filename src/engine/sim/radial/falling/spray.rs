//! The grit that a hit throws from the pane.

use std::ops::Range;

use glam::{DQuat, DVec2, DVec3};

use super::grit::{CHIP, GRAIN, grain, thinned};
use crate::engine::geometry::{PanePoint, WorldPoint};
use crate::engine::scene::Glass;
use crate::engine::sim::radial::blast::Blast;
use crate::engine::sim::radial::blow::{BULLET_SPEED, Blow};
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::{FallTime, Length, Speed};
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
    /// This is the size of the median grain.
    size: Length,
    /// Dust is stopped by the air within such a distance, and fades there.
    dust_range: Option<Range<Length>>,
}

const USUAL_COLLAR: Length = Length(0.04);
const FLAKE: Length = Length(0.0048);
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
    Spray { count: 520.0, ..FORWARD },
    Spray { count: 480.0, jets: 40, ..FORWARD },
    Spray { count: 150.0, speed: 0.3..1.45, size: CHIP, ..FORWARD },
    Spray { count: 110.0, goes_back: true, angle: 5.0..50.0, speed: 0.08..0.35, ..FORWARD },
];
/// With no projectile to lead them, the grains fan out widely.
#[rustfmt::skip]
const SHOVED: [Spray; 3] = [
    Spray { count: 560.0, angle: 3.0..45.0, speed: 0.3..1.5, ..FORWARD },
    Spray { count: 50.0, angle: 3.0..45.0, speed: 0.3..1.2, size: CHIP, ..FORWARD },
    Spray { count: 240.0, goes_back: true, angle: 5.0..60.0, speed: 0.15..0.7, ..FORWARD },
];
/// A bullet leaves a dense jet and flakes behind it, a hollow crown where it went in, and crumbs.
#[rustfmt::skip]
const BULLET: [Spray; 4] = [
    Spray { count: 1300.0, deviation: 11.0, speed: 0.03..0.6, dust_range: Some(Length(0.08)..Length(1.3)), ..FORWARD },
    Spray { count: 70.0, angle: 14.0..42.0, deviation: 2.0, speed: 0.05..0.3, size: FLAKE, dust_range: Some(Length(0.3)..Length(1.2)), ..FORWARD },
    Spray { count: 420.0, goes_back: true, angle: 38.0..46.0, deviation: 1.0, jets: 22, speed: 0.02..0.16, dust_range: Some(Length(0.04)..Length(0.4)), ..FORWARD },
    Spray { count: 160.0, angle: 0.0..30.0, speed: 0.001..0.008, ..FORWARD },
];
/// Even glass that is only leant on spits at this speed.
const LEAST_SPRAY: Speed = Speed(1.0);
/// A grain strays from its jet by this deviation, in radians.
const JET_WIDTH: f64 = 0.02;
/// Glass that holds, as it does under a tap or with an interlayer, lets go of this share of the
/// grains.
const HOLDING_SHARE: f64 = 0.3;
/// Dust has faded after such a time.
const DUST_LIFE: Range<FallTime> = FallTime(0.06)..FallTime(0.3);

/// A blast throws this many grains from a whole pane, and this share of them are chips.
const BLAST_GRAINS: f64 = 1200.0;
const BLAST_CHIPS: f64 = 0.1;
/// A grain has such a share of the front's speed, and strays from its heading by up to this
/// tangent.
const BLAST_SPEED: Range<f64> = 0.2..1.8;
const BLAST_SCATTER: f64 = 0.2;

/// Throws the grit of a blow. `centre` is the place that it struck in the pane, and `at` is where
/// that is now.
pub fn from_impact(state: &mut State, centre: PanePoint, at: WorldPoint, blow: &Blow) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Grit);
    let scale = state.scale();
    let mut speed = blow.speed_at(0.0).max(scale.of(LEAST_SPRAY));
    let mut sprays = if blow.is_thrown() { &THROWN[..] } else { &SHOVED };
    if blow.hole.is_some() {
        sprays = &BULLET;
        speed = scale.of(Speed(BULLET_SPEED));
    }
    let holds = match state.glass() {
        Glass::Annealed => blow.is_thrown() && !blow.is_heavy(),
        Glass::Tempered => false,
        Glass::Laminated => true,
    };
    let share = if holds { HOLDING_SHARE } else { 1.0 };
    let amount = share * (blow.effect.collar / scale.of(USUAL_COLLAR)).min(2.5);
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
                grain.drag = velocity.length() / random.within(scale.range(range));
                grain.flight = random.within(scale.range(DUST_LIFE));
            }
            grains.push(state.world().landed(grain));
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

/// A blast crushes no one spot. Its grit comes from the cracks, so most is from where pieces are
/// small.
pub fn from_blast(state: &mut State, blast: &Blast<'_>) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Grit);
    let pieces = Vec::from_iter(state.index().solid().map(|id| &state.shard(id).face));
    let left = pieces.iter().map(|piece| piece.area).sum::<f64>() / state.settings().pane.area();
    let share = if state.glass() == Glass::Laminated { HOLDING_SHARE } else { 1.0 };
    let mut grains = Vec::new();
    for _ in 0..thinned(state, BLAST_GRAINS * left * share, &mut random) {
        let Some(&source) = random.pick(&pieces).and_then(|piece| random.pick(&piece.outline))
        else {
            continue;
        };
        let stray = random.heading() * random.between(0.0, BLAST_SCATTER);
        let speed = blast.speed_at(source) * random.within(BLAST_SPEED);
        let velocity =
            state.plane().rotation * (blast.heading_at(source) + stray.extend(0.0)) * speed;
        let start = state.plane().placement().point(source);
        let size = if random.chance(BLAST_CHIPS) { CHIP } else { GRAIN };
        grains.push(state.world().landed(grain(state, source, start, velocity, size, &mut random)));
    }
    state.add_grit(grains);
}
