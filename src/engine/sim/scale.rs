//! Quantities that were tuned on the default pane, and what they come to on any other.
//!
//! A break should have one shape at any size. Lengths therefore grow with the pane, and since
//! gravity does not, speeds and times grow with its root. Each tuned constant has one of the types
//! below, which says its unit and cannot be used until a [`Scale`] has turned it into a plain
//! number.

use std::ops::Range;

use crate::engine::scene::{Physics, SimulationSettings};

/// Metres on the default pane.
#[derive(Debug, Clone, Copy)]
pub struct Length(pub f64);

/// Square metres on the default pane.
#[derive(Debug, Clone, Copy)]
pub struct Area(pub f64);

/// Metres a second on the default pane.
#[derive(Debug, Clone, Copy)]
pub struct Speed(pub f64);

/// This is an amount for each second on the default pane, such as the radians that a shard turns.
#[derive(Debug, Clone, Copy)]
pub struct Rate(pub f64);

/// Seconds on the default pane.
#[derive(Debug, Clone, Copy)]
pub struct Time(pub f64);

/// Seconds on the default pane, of something that takes longer where gravity is weaker.
#[derive(Debug, Clone, Copy)]
pub struct FallTime(pub f64);

#[derive(Debug, Clone, Copy)]
pub struct Scale {
    /// Lengths are this many times those on the default pane.
    size: f64,
    /// Speeds and times are this many times those.
    pace: f64,
    /// A fall takes this many times as long.
    slowness: f64,
}

/// Times are scaled as if gravity were at least this, in m/s², so that they stay finite when it is
/// zero.
const LEAST_GRAVITY: f64 = 0.5;

/// This is the default pane's.
impl Default for Scale {
    fn default() -> Self {
        Self { size: 1.0, pace: 1.0, slowness: 1.0 }
    }
}

impl Scale {
    pub fn new(settings: &SimulationSettings) -> Self {
        let size = settings.pane.scale();
        let gravity = settings.physics.gravity.max(LEAST_GRAVITY);
        let slowness = (size * Physics::default().gravity / gravity).sqrt();
        Self { size, pace: size.sqrt(), slowness }
    }

    pub fn of(self, tuned: impl Tuned) -> f64 {
        tuned.on(self)
    }

    pub fn range<T: Tuned>(self, tuned: Range<T>) -> Range<f64> {
        self.of(tuned.start)..self.of(tuned.end)
    }

    /// Returns what a length in `metres` would be on the default pane.
    pub fn default_length(self, metres: f64) -> f64 {
        metres / self.size
    }

    /// Returns what a speed would be on the default pane, in m/s.
    pub fn default_speed(self, speed: f64) -> f64 {
        speed / self.pace
    }

    /// Lengths are this many times those on the default pane.
    pub fn size(self) -> f64 {
        self.size
    }
}

pub trait Tuned {
    fn on(self, scale: Scale) -> f64;
}

impl Tuned for Length {
    fn on(self, scale: Scale) -> f64 {
        self.0 * scale.size
    }
}

impl Tuned for Area {
    fn on(self, scale: Scale) -> f64 {
        self.0 * scale.size * scale.size
    }
}

impl Tuned for Speed {
    fn on(self, scale: Scale) -> f64 {
        self.0 * scale.pace
    }
}

impl Tuned for Rate {
    fn on(self, scale: Scale) -> f64 {
        self.0 / scale.pace
    }
}

impl Tuned for Time {
    fn on(self, scale: Scale) -> f64 {
        self.0 * scale.pace
    }
}

impl Tuned for FallTime {
    fn on(self, scale: Scale) -> f64 {
        self.0 * scale.slowness
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::scene::Scene;

    #[test]
    fn a_fall_has_one_shape_at_any_size_and_gravity() {
        let scene = Scene::from_toml("pane = { width = 9.6, height = 6 }\nphysics.gravity = 2");
        let scale = Scale::new(&scene.unwrap().simulation);
        let is_near = |a: f64, b: f64| (a / b - 1.0).abs() < 1e-9;
        assert!(is_near(scale.of(Length(1.0)), 4.0) && is_near(scale.of(Area(1.0)), 16.0));
        assert!(is_near(scale.of(Speed(3.0)) * scale.of(Time(0.5)), scale.of(Length(1.5))));
        assert!(is_near(scale.of(Rate(3.0)) * scale.of(Time(0.5)), 1.5));
        let fallen = 2.0 * scale.of(FallTime(1.0)) * scale.of(FallTime(1.0)) / 2.0;
        assert!(is_near(fallen, scale.of(Length(9.81 / 2.0))));
    }
}
