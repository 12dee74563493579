//! A projectile's whole path: its approach, its wait in the glass, and its flight to rest.
//!
//! It never pushes glass about; the burst does that for it. So the approach follows from the scene
//! alone, and the rest is worked out in one go when the glass has given way or held. A projectile
//! then costs the steps nothing, and showing or hiding it changes nothing else.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, DVec3};

use super::blow::Blow;
use super::falling::bars::Bars;
use super::falling::flight::{Flight, Flyer, SPENT_BULLET, ballistics};
use super::frame::dent::DEEPEST_AT;
use super::step::STEP;
use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::scene::{Aim, Hit, ProjectileKind, SimulationSettings};
use crate::engine::sim::projectile::Projectile;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::units::{Seconds, ShardId};

/// A bullet's speed is in m/s on any pane, and it keeps this share of it.
pub const BULLET_SPEED: f64 = 350.0;
const BULLET_EXIT_SHARE: f64 = 0.85;
/// A bullet's half extents, in calibres.
const BULLET_SHAPE: DVec3 = DVec3::new(1.1, 0.5, 0.5);
/// A bullet is followed for this many pane diagonals on each side.
const BULLET_RANGE: f64 = 4.0;
// These are in seconds and m/s, on the default pane.
/// A throw is seen this long before it lands.
const APPROACH: f64 = 0.3;
/// Glass that holds sends it back at this speed, with this share of its speed along the pane.
const REBOUND_SPEED: f64 = 1.15;
const REBOUND_SHARE: f64 = 0.1;
/// An approach is checked against the floor at so many moments.
const APPROACH_STEPS: u32 = 32;

/// What the glass does to a projectile.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    /// There is no glass in its way.
    Misses,
    Pierces,
    /// It first follows the glass for so many metres, as that dents.
    Rebounds {
        dent: f64,
    },
}

pub struct Throw {
    /// This is the projectile as it touches the glass.
    arrival: Projectile,
    spin: DVec3,
    gravity: DVec3,
    /// It comes into sight at the first time, and lands at the second.
    since: Seconds,
    lands: Seconds,
    /// It comes through the glass at this many m/s more than is usual.
    extra_carry: f64,
    /// These are known once the glass has given way or held.
    outcome: Option<Outcome>,
    flight: Option<Flight>,
}

impl Throw {
    /// Returns `None` for a hit with no projectile.
    pub fn new(settings: &SimulationSettings, hit: &Hit) -> Option<Self> {
        let blow = Blow::new(settings, hit);
        let (Some(kind), Aim::At(fractions)) = (blow.projectile, hit.aim) else { return None };
        let pane = &settings.pane;
        let plane = pane.window.plane();
        let heading = plane.rotation * blow.heading;
        let mut arrival = Projectile {
            hit: 0,
            kind,
            half_size: BULLET_SHAPE * blow.calibre,
            position: pane.point(DVec2::from(fractions)),
            rotation: DQuat::from_rotation_arc(DVec3::X, heading),
            velocity: heading * BULLET_SPEED,
        };
        let mut spin = DVec3::ZERO;
        let mut gravity = DVec3::ZERO;
        let mut approach = BULLET_RANGE * pane.size().length() / BULLET_SPEED;
        if let Some(ballistics) = ballistics(kind) {
            let pace = blow.scale.sqrt();
            // The hit's time picks the stream, so that no other hit can change this one's tumble.
            let mut random = Random::new(
                settings.seed,
                (hit.time.0 * 1e3) as usize,
                ShardId::WHOLE_PANE,
                Purpose::Throw,
            );
            let tilt = DQuat::from_scaled_axis(random.direction() * random.between(0.5, 0.9));
            arrival.half_size = ballistics.half_size * blow.scale;
            arrival.rotation = plane.rotation * tilt;
            arrival.velocity = heading * ballistics.speed * pace;
            spin = plane.rotation
                * (random.direction() * 0.5 + DVec3::Z).normalize()
                * ballistics.spin
                / pace;
            gravity = DVec3::NEG_Z * settings.physics.gravity;
            approach = APPROACH * pace;
        }
        let outward = plane.rotation * DVec3::Z * -blow.heading.z.signum();
        let mut standoff = arrival.reach(outward);
        // Beside a shaped pane, what it meets is the wall.
        if let Some(wall) = &pane.wall
            && polygon::depth(&pane.moulding.outer, DVec2::from(fractions) * pane.size()) < 0.0
        {
            standoff += wall.face(blow.from);
        }
        arrival.position = arrival.position + outward * standoff;
        if settings.physics.floor {
            arrival.position.0.z = arrival.position.0.z.max(arrival.reach(DVec3::Z));
        }
        let mut throw = Self {
            arrival,
            spin,
            gravity,
            since: hit.time,
            lands: hit.time,
            extra_carry: blow.extra_carry,
            outcome: None,
            flight: None,
        };
        // One that is thrown upward starts no earlier than where it leaves the floor.
        let is_clear =
            |seen: Projectile| !settings.physics.floor || seen.position.0.z >= seen.reach(DVec3::Z);
        let steps =
            (1..=APPROACH_STEPS).map(|step| approach * f64::from(step) / f64::from(APPROACH_STEPS));
        let clear = steps.take_while(|&ahead| is_clear(throw.approaching(ahead))).last();
        throw.since = hit.time - Seconds(clear.unwrap_or(0.0));
        Some(throw)
    }

    pub fn radius(&self) -> f64 {
        self.arrival.half_size.y
    }

    fn approaching(&self, ahead: f64) -> Projectile {
        let Projectile { position, rotation, velocity, .. } = self.arrival;
        Projectile {
            position: position + (self.gravity * (ahead * ahead / 2.0) - velocity * ahead),
            rotation: DQuat::from_scaled_axis(-self.spin * ahead) * rotation,
            velocity: velocity - self.gravity * ahead,
            ..self.arrival
        }
    }

    /// Returns `None` while it is not in the scene.
    pub fn at(&self, time: Seconds) -> Option<Projectile> {
        if time < self.since {
            return None;
        }
        if !time.has_reached(self.lands) {
            return Some(self.approaching((self.lands - time).0));
        }
        // It presses on the glass for as long as the cracks run.
        let Some(flight) = &self.flight else {
            return Some(Projectile { velocity: DVec3::ZERO, ..self.arrival });
        };
        if time >= flight.until {
            return if flight.stays { flight.samples.last().copied() } else { None };
        }
        let steps = (time - flight.since).0.max(0.0) / STEP;
        let before = flight.samples.get(steps as usize)?;
        let after = flight.samples.get(steps as usize + 1).unwrap_or(before);
        Some(Projectile {
            position: WorldPoint(before.position.0.lerp(after.position.0, steps.fract())),
            rotation: before.rotation.slerp(after.rotation, steps.fract()),
            ..*before
        })
    }

    pub fn is_bullet(&self) -> bool {
        self.arrival.kind == ProjectileKind::Bullet
    }

    /// Whether it has yet to leave the glass.
    pub fn is_pressing(&self) -> bool {
        self.flight.is_none()
    }

    /// Returns the first moment from `time` on at which it is on its way.
    pub fn next_move(&self, time: Seconds) -> Option<Seconds> {
        self.flight.as_ref().is_none_or(|flight| time < flight.until).then(|| time.max(self.since))
    }

    /// Returns when it comes to rest on the floor. One that has missed is not waited for, since it
    /// keeps its speed and is soon far out of the picture.
    pub fn rests_at(&self) -> Option<Seconds> {
        let flight = self.flight.as_ref()?;
        (flight.stays && self.outcome != Some(Outcome::Misses)).then_some(flight.until)
    }

    /// Works out the rest of its path.
    pub fn leave(
        &mut self,
        now: Seconds,
        outcome: Outcome,
        settings: &SimulationSettings,
        bars: &Bars,
    ) {
        self.outcome = Some(outcome);
        let is_stopped = matches!(outcome, Outcome::Rebounds { .. });
        let Some(ballistics) =
            ballistics(self.arrival.kind).or(is_stopped.then_some(&SPENT_BULLET))
        else {
            let share = if outcome == Outcome::Misses { 1.0 } else { BULLET_EXIT_SHARE };
            self.flight = Some(bullet_flight(self.arrival, share, now, settings));
            return;
        };
        let plane = settings.pane.window.plane();
        let pace = settings.pane.scale().sqrt();
        let arriving = plane.rotation.inverse() * self.arrival.velocity;
        let onward = arriving.z.signum() * pace;
        let leaving = match outcome {
            Outcome::Misses => arriving,
            Outcome::Pierces => (arriving.truncate() * ballistics.exit_share)
                .extend(onward * (ballistics.exit_speed + self.extra_carry / pace)),
            Outcome::Rebounds { .. } if self.is_bullet() => DVec3::NEG_Z * onward * REBOUND_SPEED,
            Outcome::Rebounds { .. } => {
                (arriving.truncate() * REBOUND_SHARE).extend(-onward * REBOUND_SPEED)
            }
        };
        let inward = plane.rotation * DVec3::Z * arriving.z.signum();
        let mut samples = Vec::new();
        let mut position = self.arrival.position;
        if let Outcome::Rebounds { dent } = outcome
            && dent > 0.0
        {
            let steps = (DEEPEST_AT / STEP).round();
            for step in 1..=steps as u32 {
                let next = self.arrival.position
                    + inward * dent * libm::sin(FRAC_PI_2 * f64::from(step) / steps);
                samples.push(Projectile {
                    position,
                    velocity: (next - position) / STEP,
                    ..self.arrival
                });
                position = next;
            }
        }
        let mut flyer = Flyer {
            projectile: Projectile { position, velocity: plane.rotation * leaving, ..self.arrival },
            spin: self.spin,
            ballistics,
            settings,
            bars,
            glass_faces: is_stopped.then_some(-inward),
        };
        self.flight = Some(flyer.fly(now, samples));
    }
}

/// It flies straight on, until it is out of range or has gone into the floor.
fn bullet_flight(
    arrival: Projectile,
    share: f64,
    since: Seconds,
    settings: &SimulationSettings,
) -> Flight {
    let velocity = arrival.velocity * share;
    let mut seconds = BULLET_RANGE * settings.pane.size().length() / velocity.length();
    if settings.physics.floor && velocity.z < 0.0 {
        seconds = seconds.min((arrival.position.0.z - arrival.reach(DVec3::Z)) / -velocity.z);
    }
    let sample = |step: u32| Projectile {
        position: arrival.position + velocity * (f64::from(step) * STEP),
        velocity,
        ..arrival
    };
    let samples = (0..=(seconds / STEP).ceil() as u32).map(sample).collect();
    Flight { since, until: since + Seconds(seconds), samples, stays: false }
}
