//! A number that eases from keyframe to keyframe.

use crate::engine::geometry::{mix, smoothstep};
use crate::engine::units::Seconds;

/// It has a value for each keyframe that names it, in order of time.
#[derive(Debug, Clone, Default)]
pub struct Track(pub Vec<(Seconds, f64)>);

impl Track {
    /// Returns the value at `time`, or `None` with no keyframes. It stays level before the first
    /// and after the last.
    pub fn at(&self, time: Seconds) -> Option<f64> {
        let next = self.0.partition_point(|(key, _)| *key <= time);
        let (since, from) = *self.0.get(next.saturating_sub(1))?;
        Some(match self.0.get(next).filter(|&&(_, to)| next > 0 && to != from) {
            Some(&(until, to)) => mix(from, to, smoothstep(since.0, until.0, time.0)),
            None => from,
        })
    }

    /// Returns each keyframe's time, and `steps` even steps to the next.
    pub fn samples(&self, steps: u32) -> impl Iterator<Item = Seconds> + '_ {
        let between = self.0.array_windows().flat_map(move |&[(since, _), (until, _)]| {
            (0..steps)
                .map(move |step| Seconds(mix(since.0, until.0, f64::from(step) / f64::from(steps))))
        });
        between.chain(self.0.last().map(|&(time, _)| time))
    }
}
