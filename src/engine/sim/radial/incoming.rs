//! A projectile's way to the glass, which is worked out backward from the hit.
//!
//! A hit may be aimed where nothing of that size could go, or on a heading that leads through the
//! wall. The projectile then gives way, and the glass breaks where it was aimed.

use glam::{DQuat, DVec2, DVec3};

use super::ballistics::ballistics;
use super::blow::{BULLET_SPEED, Blow};
use super::falling::body::Place;
use super::falling::solid::Solid;
use super::falling::world::World;
use crate::engine::geometry::polygon;
use crate::engine::scene::{Aim, Hit, SimulationSettings};
use crate::engine::sim::projectile::Projectile;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::{Length, Time};
use crate::engine::units::{Seconds, ShardId};

/// A bullet's half extents, in calibres.
const BULLET_SHAPE: DVec3 = DVec3::new(1.1, 0.5, 0.5);
/// A bullet comes from this many pane diagonals away.
const BULLET_RANGE: f64 = 4.0;
/// A throw is seen this long before it lands.
const APPROACH: Time = Time(0.3);
/// An approach is checked against the floor at this many moments.
const APPROACH_STEPS: u32 = 32;
/// It is checked against the frame and the wall once in each `STRIDE`, for the last `STRIDES`
/// before it lands.
const STRIDE: Length = Length(0.02);
const STRIDES: u32 = 100;
/// A slanting path may hit the frame or the wall, so it is made steeper. These shares of its speed
/// along the pane are tried in turn, until one is clear.
const SLANTS: [f64; 5] = [1.0, 0.75, 0.5, 0.25, 0.0];
/// To fit in the opening, it lands up to this many strides nearer to the middle than it was aimed.
const MOST_NUDGES: u32 = 10;

#[derive(Debug, Clone, Copy)]
pub struct Incoming {
    /// This is the projectile as it touches the glass.
    pub arrival: Projectile,
    pub spin: DVec3,
    gravity: DVec3,
    /// It comes into sight at the first time, and lands at the second.
    pub since: Seconds,
    pub lands: Seconds,
}

impl Incoming {
    /// Returns `None` for a hit with no projectile.
    pub fn new(settings: &SimulationSettings, world: &World, hit: &Hit) -> Option<Self> {
        let blow = Blow::new(settings, hit);
        let (Some(kind), Aim::At(fractions)) = (blow.projectile, hit.aim) else { return None };
        let pane = &settings.pane;
        let turn = pane.window.plane().rotation;
        let heading = turn * blow.heading;
        let mut incoming = Self {
            arrival: Projectile {
                hit: 0,
                kind,
                half_size: BULLET_SHAPE * blow.calibre,
                position: pane.point(DVec2::from(fractions)),
                rotation: DQuat::from_rotation_arc(DVec3::X, heading),
                velocity: heading * BULLET_SPEED,
            },
            spin: DVec3::ZERO,
            gravity: DVec3::ZERO,
            since: hit.time,
            lands: hit.time,
        };
        let mut seconds = BULLET_RANGE * pane.size().length() / BULLET_SPEED;
        if let Some(thrown) = &ballistics(kind).thrown {
            // The hit's time picks the stream, so that no other hit can change this one's tumble.
            let stream = (hit.time.0 * 1e3) as usize;
            let mut random =
                Random::new(settings.seed, stream, ShardId::WHOLE_PANE, Purpose::Throw);
            let tilt = DQuat::from_scaled_axis(random.direction() * random.between(0.5, 0.9));
            incoming.arrival.half_size = thrown.half_size(world.scale);
            incoming.arrival.rotation = turn * tilt;
            incoming.arrival.velocity = heading * world.scale.of(thrown.speed);
            let axis = (random.direction() * 0.5 + DVec3::Z).normalize();
            incoming.spin = turn * axis * world.scale.of(thrown.spin);
            incoming.gravity = DVec3::NEG_Z * settings.physics.gravity;
            seconds = world.scale.of(APPROACH);
        }

        let outward = turn * DVec3::Z * -blow.heading.z.signum();
        let aimed = DVec2::from(fractions) * pane.size();
        let mut inward = DVec2::ZERO;
        if polygon::depth(&pane.outline, aimed) >= 0.0 {
            inward = (polygon::centroid(&pane.outline) - aimed).normalize_or_zero();
        }
        incoming.find_room(world, outward, turn * inward.extend(0.0));
        incoming.since = hit.time - Seconds(incoming.seconds_above_floor(world, seconds));
        Some(incoming)
    }

    /// Returns the projectile as it is `seconds` before it lands.
    pub fn before(&self, seconds: f64) -> Projectile {
        let Projectile { position, rotation, velocity, .. } = self.arrival;
        Projectile {
            position: position + (self.gravity * (seconds * seconds / 2.0) - velocity * seconds),
            rotation: DQuat::from_scaled_axis(-self.spin * seconds) * rotation,
            velocity: velocity - self.gravity * seconds,
            ..self.arrival
        }
    }

    /// Stands it off the glass, which is `outward`, and changes its path as little as will clear
    /// the frame and the wall. It may move `inward`, toward the pane's middle. Where that is not
    /// enough, it lands further out, and so meets them instead.
    fn find_room(&mut self, world: &World, outward: DVec3, inward: DVec3) {
        let stride = world.scale.of(STRIDE);
        let aimed = self.arrival;
        let touching = aimed.position + outward * aimed.reach(outward);
        let nudged = (0..=MOST_NUDGES).map(|count| inward * f64::from(count));
        let backed = (1..=STRIDES).map(|count| outward * f64::from(count));
        let (along, speed) =
            (aimed.velocity.reject_from_normalized(outward), aimed.velocity.length());
        for strides in nudged.chain(backed) {
            let mut position = touching + strides * stride;
            if world.physics.floor {
                position.0.z = position.0.z.max(aimed.reach(DVec3::Z));
            }
            for slant in SLANTS {
                let velocity = (aimed.velocity - along * (1.0 - slant)).normalize() * speed;
                self.arrival = Projectile { position, velocity, ..aimed };
                if self.clears_bars(world) {
                    return;
                }
            }
        }
    }

    fn clears_bars(&self, world: &World) -> bool {
        let Projectile { kind, half_size, velocity, .. } = self.arrival;
        let solid = Solid::new(kind, half_size, 0.0);
        let interval = world.scale.of(STRIDE) / velocity.length();
        let path = (0..STRIDES).map(|count| self.before(interval * f64::from(count)));
        path.map(|seen| Place { centre: seen.position.0, rotation: seen.rotation })
            .take_while(|place| world.bars.is_level_with(place.centre, half_size.length()))
            .all(|place| solid.overlaps(&world.bars, place).is_empty())
    }

    /// Returns for how long before it lands the projectile is above the floor, up to `most`
    /// seconds. One that is thrown upward would otherwise come out of the ground.
    fn seconds_above_floor(&self, world: &World, most: f64) -> f64 {
        let is_clear = |&seconds: &f64| {
            let seen = self.before(seconds);
            !world.physics.floor || seen.position.0.z >= seen.reach(DVec3::Z)
        };
        let steps =
            (1..=APPROACH_STEPS).map(|step| most * f64::from(step) / f64::from(APPROACH_STEPS));
        steps.take_while(is_clear).last().unwrap_or(0.0)
    }
}
