//! One grid shard's fall, tick by tick, as the game computes it.

use glam::DVec3;

use crate::engine::geometry::WorldPoint;
use crate::engine::sim::random::Random;
use crate::engine::units::Seconds;

/// The game measures velocities in metres per fiftieth of a second.
pub const GAME_UNITS_PER_SECOND: f64 = 50.0;
// The game's own constants, in those units; the spin's is in radians a frame.
const GRAVITY: f64 = 0.02;
const SPEED_FROM_IMPACT: f64 = 0.1;
const SCATTER_STEP: f64 = 0.0015;
const SPIN_STEP: f64 = 0.002;

/// The game's frames, counted from the hit.
#[derive(Debug, Clone, Copy)]
pub struct Clock {
    pub hit: Seconds,
    pub frame_rate: f64,
}

impl Clock {
    pub fn time_of(self, tick: u32) -> Seconds {
        self.hit + Seconds(f64::from(tick) / self.frame_rate)
    }

    /// The first tick whose clock, in whole milliseconds, has reached `delay_ms`.
    fn first_tick(self, delay_ms: u32) -> u32 {
        ((f64::from(delay_ms) * self.frame_rate / 1000.0 - 1e-9).ceil() as u32).max(1)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct TickState {
    pub time: Seconds,
    pub position: WorldPoint,
    pub axes: [DVec3; 2],
}

#[derive(Debug, Clone, Copy)]
pub struct Flight {
    clock: Clock,
    velocity: DVec3,
    spin: DVec3,
    next_tick: u32,
    /// The states that the present lies between.
    last: TickState,
    next: TickState,
}

impl Flight {
    /// `start` is where the shard waits, and its time is the release. `push` is in game units.
    pub fn new(
        start: TickState,
        delay_ms: u32,
        clock: Clock,
        impact: WorldPoint,
        push: DVec3,
        random: &mut Random,
    ) -> Self {
        let away = start.position - impact;
        let away = if away.length() < 1e-9 { DVec3::X } else { away.normalize() };
        let mut roll = |step: f64| f64::from(random.whole(-64, 63)) * step;
        let velocity = push
            + away * SPEED_FROM_IMPACT
            + DVec3::new(roll(SCATTER_STEP), roll(SCATTER_STEP), 0.0);
        let spin = DVec3::new(roll(SPIN_STEP), roll(SPIN_STEP), roll(SPIN_STEP));
        let mut flight = Self {
            clock,
            velocity,
            spin,
            next_tick: clock.first_tick(delay_ms),
            last: start,
            next: start,
        };
        flight.tick();
        flight
    }

    pub fn spin_axis(&self) -> DVec3 {
        self.spin.normalize_or(DVec3::Z)
    }

    fn tick(&mut self) {
        let step = GAME_UNITS_PER_SECOND / self.clock.frame_rate;
        self.last = self.next;
        self.next = TickState {
            time: self.clock.time_of(self.next_tick),
            position: self.last.position + self.velocity * step,
            // The game neither scales the spin by the step nor renormalises, so shards swell.
            axes: self.last.axes.map(|axis| axis + self.spin.cross(axis)),
        };
        self.velocity.z -= GRAVITY * step;
        self.next_tick += 1;
    }

    /// The first tick at which the shard is below the height `floor`.
    pub fn landing(mut self, floor: f64) -> TickState {
        while self.next.position.0.z >= floor {
            self.tick();
        }
        self.next
    }

    /// Ticks as far as `time`, and interpolates so that slow motion is smooth.
    pub fn state_at(&mut self, time: Seconds) -> TickState {
        while time.has_reached(self.next.time) {
            self.tick();
        }
        let last = self.last;
        let next = self.next;
        let span = (next.time - last.time).0.max(f64::MIN_POSITIVE);
        let part = ((time - last.time).0 / span).clamp(0.0, 1.0);
        TickState {
            time,
            position: last.position + (next.position - last.position) * part,
            axes: [0, 1].map(|axis| last.axes[axis] + (next.axes[axis] - last.axes[axis]) * part),
        }
    }
}
