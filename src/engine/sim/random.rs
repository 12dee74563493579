//! Independent random streams, so that one draw more or less never shifts another.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec2, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::engine::geometry::Noise;
use crate::engine::units::ShardId;

/// The numbers seed the streams. A new purpose takes a new one, and so changes no other's draws.
#[derive(Debug, Clone, Copy)]
pub enum Purpose {
    Pattern = 0,
    Damage = 1,
    Launch = 2,
    Creak = 3,
    Tear = 4,
    Landing = 5,
    Debris = 6,
    Bend = 7,
    Collar = 8,
    Grit = 9,
    Throw = 10,
    Rest = 11,
    Burst = 12,
    Strike = 13,
}

pub struct Random(Pcg32);

impl Random {
    /// `hit` counts the hits that have landed, so a later hit leaves every earlier stream as it
    /// was.
    pub fn new(seed: u64, hit: usize, shard: ShardId, purpose: Purpose) -> Self {
        let start = Pcg32::seed_from_u64(seed);
        let stirred =
            |mut state: Pcg32, part: u64| Pcg32::seed_from_u64(state.random::<u64>() ^ part);
        Self([hit as u64, shard.0.into(), purpose as u64].into_iter().fold(start, stirred))
    }

    pub fn between(&mut self, from: f64, to: f64) -> f64 {
        from + (to - from) * self.0.random::<f64>()
    }

    pub fn within(&mut self, range: Range<f64>) -> f64 {
        self.between(range.start, range.end)
    }

    /// Draws evenly from −`most` to `most`.
    pub fn jitter(&mut self, most: f64) -> f64 {
        self.between(-most, most)
    }

    /// Draws a number that has a mean of 1 and is most often small.
    pub fn exponential(&mut self) -> f64 {
        -libm::log(1.0 - self.0.random::<f64>())
    }

    /// Draws a number with a mean of 0, held within three of `deviation`.
    pub fn normal(&mut self, deviation: f64) -> f64 {
        ((2.0 * self.exponential()).sqrt() * self.heading().x).clamp(-3.0, 3.0) * deviation
    }

    /// Draws a number with a median of 1. `deviation` is its logarithm's.
    pub fn log_normal(&mut self, deviation: f64) -> f64 {
        libm::exp(self.normal(deviation))
    }

    /// Draws 1 or −1.
    pub fn sign(&mut self) -> f64 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    pub fn noise(&mut self) -> Noise {
        Noise(self.0.random())
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random::<f64>() < probability
    }

    /// Returns a whole number from `least` to `most`, with both included.
    pub fn whole(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most)
    }

    /// Draws one of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.between(0.0, items.len() as f64) as usize)
    }

    pub fn heading(&mut self) -> DVec2 {
        DVec2::from_angle(self.between(0.0, TAU))
    }

    pub fn direction(&mut self) -> DVec3 {
        let z = self.jitter(1.0);
        (self.heading() * (1.0 - z * z).sqrt()).extend(z)
    }
}

#[cfg(test)]
mod tests {
    use super::Purpose::*;
    use super::*;

    #[test]
    fn each_purpose_keeps_its_stream() {
        let first = |purpose| Random::new(1, 1, ShardId(7), purpose).whole(0, 9999);
        let draws = [Pattern, Damage, Launch, Creak, Tear, Landing, Debris].map(first);
        assert_eq!(draws, [8637, 2305, 7220, 9850, 463, 5906, 2618]);
    }
}
