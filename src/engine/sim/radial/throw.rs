//! One hit's projectile: its approach, its wait in the glass, and how it leaves.
//!
//! It never pushes glass about; the burst does that for it. So its approach follows from the scene
//! alone, and showing or hiding it changes nothing else. Once it leaves, it is a body like any
//! other.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;

use super::ballistics::ballistics;
use super::falling::flight::Flight;
use super::frame::dent::DEEPEST_AT;
use super::incoming::Incoming;
use super::state::State;
use crate::engine::scene::{Hit, ProjectileKind};
use crate::engine::sim::projectile::Projectile;
use crate::engine::sim::scale::Speed;
use crate::engine::units::Seconds;

/// Glass that holds sends it back at this speed.
const REBOUND_SPEED: Speed = Speed(1.15);

/// What the glass does to a projectile.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    /// There is no glass in its way.
    Misses,
    Pierces,
    /// It first follows the glass for `dent` metres, as that gives.
    Rebounds {
        dent: f64,
    },
}

pub struct Throw {
    incoming: Incoming,
    /// Laminated glass carries it along as it dents. This is when that starts, and which way it
    /// goes.
    denting: Option<(Seconds, DVec3)>,
    /// Its flight starts once the glass has given way or held.
    pub flight: Option<Flight>,
}

impl Throw {
    /// Returns `None` for a hit with no projectile.
    pub fn new(state: &State, hit: &Hit) -> Option<Self> {
        let incoming = Incoming::new(state.settings(), state.world(), hit)?;
        Some(Self { incoming, denting: None, flight: None })
    }

    pub fn radius(&self) -> f64 {
        self.incoming.arrival.half_size.y
    }

    pub fn is_bullet(&self) -> bool {
        self.incoming.arrival.kind == ProjectileKind::Bullet
    }

    /// Returns `None` while it is not in the scene.
    pub fn at(&self, time: Seconds) -> Option<Projectile> {
        let Incoming { arrival, since, lands, .. } = self.incoming;
        if !time.has_reached(lands) {
            return (time >= since).then(|| self.incoming.before((lands - time).0));
        }
        if let Some((since, way)) = self.denting
            && !time.has_reached(since + Seconds(DEEPEST_AT))
        {
            let rate = FRAC_PI_2 / DEEPEST_AT;
            let (sine, cosine) = libm::sincos(rate * (time - since).0);
            let position = arrival.position + way * sine;
            return Some(Projectile { position, velocity: way * rate * cosine, ..arrival });
        }
        match &self.flight {
            Some(flight) => flight.at(time),
            // It presses on the glass for as long as the cracks run.
            None => Some(Projectile { velocity: DVec3::ZERO, ..arrival }),
        }
    }

    /// Returns the first moment from `time` on at which it is on its way.
    pub fn next_move(&self, time: Seconds) -> Option<Seconds> {
        self.flight.as_ref().is_none_or(Flight::is_moving).then(|| time.max(self.incoming.since))
    }

    /// Starts its flight.
    pub fn leave(&mut self, mut now: Seconds, outcome: Outcome, state: &State) {
        let mut start = self.incoming.arrival;
        let ballistics = ballistics(start.kind);
        let front = state.plane().rotation * DVec3::Z;
        let inward = front * start.velocity.dot(front).signum();
        match outcome {
            Outcome::Misses => {}
            Outcome::Pierces => start.velocity *= ballistics.kept,
            Outcome::Rebounds { dent } => {
                start.velocity = start.velocity.reject_from_normalized(front) * ballistics.glancing
                    - inward * state.scale().of(REBOUND_SPEED);
                if dent != 0.0 {
                    self.denting = Some((now, inward * dent));
                    start.position = start.position + inward * dent;
                    now = now + Seconds(DEEPEST_AT);
                }
            }
        }
        let goes_through = !matches!(outcome, Outcome::Rebounds { .. });
        let spin = self.incoming.spin;
        self.flight = Some(Flight::new(start, spin, ballistics.material, now, goes_through, state));
    }
}
