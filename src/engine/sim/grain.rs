//! A grain of crushed glass. Its whole flight is known when it is thrown, so it needs no steps.

use glam::DVec3;

use crate::engine::geometry::{PanePoint, WorldPoint, smoothstep};
use crate::engine::units::Seconds;

/// A grain as it is at one moment.
#[derive(Debug, Clone, Copy)]
pub struct Speck {
    pub at: WorldPoint,
    pub velocity: DVec3,
    /// It runs from 0 to 1, as the grain comes into sight or fades.
    pub presence: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Grain {
    pub since: Seconds,
    pub start: WorldPoint,
    pub velocity: DVec3,
    /// The air takes this share of its velocity each second, so it falls no faster than gravity ÷
    /// drag.
    pub drag: f64,
    pub gravity: f64,
    /// It is in the air for this many seconds.
    pub flight: f64,
    /// It comes into sight over this share of that time.
    pub fade_in: f64,
    /// Whether it then lies where it is, or has faded on a long way down.
    pub stays: bool,
    /// The size is in metres.
    pub size: f64,
    /// The part of the pane that it was.
    pub source: PanePoint,
}

impl Grain {
    /// A grain that does not stay fades over this share of its flight.
    const FADE_OUT: f64 = 0.4;

    /// Where it is and how it moves `age` seconds after it was thrown, if nothing has stopped it.
    pub fn flown(&self, age: f64) -> (WorldPoint, DVec3) {
        let settling = DVec3::NEG_Z * self.gravity / self.drag;
        let excess = self.velocity - settling;
        let kept = libm::exp(-self.drag * age);
        (
            self.start + (settling * age + excess * (1.0 - kept) / self.drag),
            settling + excess * kept,
        )
    }

    pub fn until(&self) -> Seconds {
        self.since + Seconds(self.flight)
    }

    pub fn is_flying(&self, time: Seconds) -> bool {
        self.since <= time && time < self.until()
    }

    /// Whether it looks from `time` on as it always will.
    pub fn has_ended(&self, time: Seconds) -> bool {
        time >= self.until() && (time - self.since).0 >= self.flight
    }

    pub(super) fn unturned_speck(&self, time: Seconds) -> Option<Speck> {
        let age = (time - self.since).0.min(self.flight);
        let part = age / self.flight.max(f64::MIN_POSITIVE);
        let fading = if self.stays { 1.0 } else { smoothstep(1.0, 1.0 - Self::FADE_OUT, part) };
        let presence = smoothstep(0.0, self.fade_in, part) * fading;
        (presence > 0.0).then(|| {
            let (at, velocity) = self.flown(age);
            let velocity = if age < self.flight { velocity } else { DVec3::ZERO };
            Speck { at, velocity, presence }
        })
    }
}
