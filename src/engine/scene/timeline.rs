//! The keyframes of a scene, which make its camera moves and its speed ramp.

use super::settings::{CameraSettings, Keyframe, check_count};
use super::values::Fractions;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::{mix, smoothstep};
use crate::engine::units::{Degrees, Seconds, limits};

/// Between two keyframes, a ramp is played as this many steps of even speed.
const RAMP_STEPS: u32 = 512;
/// The camera's framing suits it at this many places on each move.
const MOVE_STEPS: u32 = 12;

/// Keyframes that have been checked, each with its time, in order.
pub(super) struct Timeline<'a>(Vec<(Seconds, &'a Keyframe)>);

impl<'a> Timeline<'a> {
    pub fn new(written: &'a [Keyframe]) -> Result<Self> {
        check_count(written.len(), "keys", limits::KEYS)?;
        let mut keyframes: Vec<(Seconds, &Keyframe)> = Vec::new();
        for (index, keyframe) in written.iter().enumerate() {
            let time = keyframe.time.ok_or_else(|| {
                Error::in_key(format!("key.{index}"), format!("key {index} has no time"))
                    .hint("give it one on the scene's clock, as in time = 0.2")
            })?;
            if let Some(other) = keyframes.iter().position(|&(other, _)| other == time) {
                let message = format!("keys {other} and {index} are both at {} s", time.0);
                let hint = "merge them into one key, or for a cut put them a moment apart";
                return Err(Error::in_key(format!("key.{index}.time"), message).hint(hint));
            }
            keyframes.push((time, keyframe));
        }
        keyframes.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        Ok(Self(keyframes))
    }

    fn track(&self, value: fn(&Keyframe) -> Option<f64>) -> Track {
        Track(
            self.0.iter().filter_map(|(time, keyframe)| Some((*time, value(keyframe)?))).collect(),
        )
    }

    pub fn camera_moves(&self) -> CameraMoves {
        CameraMoves {
            azimuth: self.track(|keyframe| Some(keyframe.camera.azimuth?.0)),
            elevation: self.track(|keyframe| Some(keyframe.camera.elevation?.0)),
            log_zoom: self.track(|keyframe| keyframe.camera.zoom.map(libm::log)),
            target: [
                self.track(|keyframe| Some(keyframe.camera.target?.0[0])),
                self.track(|keyframe| Some(keyframe.camera.target?.0[1])),
            ],
        }
    }

    pub fn speed_ramp(&self) -> SpeedRamp {
        // The logarithm is what eases, so that a ramp down to a hundredth is as smooth as one to a half.
        let log_speed = self.track(|keyframe| keyframe.speed.map(libm::log));
        if log_speed.0.is_empty() {
            return SpeedRamp(Vec::new());
        }
        let times = Vec::from_iter([Seconds(0.0)].into_iter().chain(log_speed.samples(RAMP_STEPS)));
        let mut steps = Vec::new();
        let mut played = 0.0;
        for (index, &since) in times.iter().enumerate() {
            let length = times.get(index + 1).map_or(0.0, |&until| (until - since).0);
            let speed = log_speed.at(since + Seconds(length / 2.0)).map_or(1.0, libm::exp);
            steps.push(SpeedStep { since, played, speed });
            played += length / speed;
        }
        SpeedRamp(steps)
    }
}

#[derive(Debug)]
pub struct CameraMoves {
    azimuth: Track,
    elevation: Track,
    /// The logarithm is what eases, so that a zoom in feels like a zoom out.
    log_zoom: Track,
    target: [Track; 2],
}

impl CameraMoves {
    /// `base` gives whatever no keyframe does.
    pub fn camera_at(&self, base: CameraSettings, time: Seconds) -> CameraSettings {
        let target = self.target[0].at(time).zip(self.target[1].at(time));
        CameraSettings {
            azimuth: self.azimuth.at(time).map_or(base.azimuth, Degrees),
            elevation: self.elevation.at(time).map(Degrees).or(base.elevation),
            zoom: self.log_zoom.at(time).map_or(base.zoom, libm::exp),
            target: target.map(|(u, v)| Fractions([u, v])).or(base.target),
            ..base
        }
    }

    fn tracks(&self) -> [&Track; 4] {
        [&self.azimuth, &self.elevation, &self.log_zoom, &self.target[0]]
    }

    /// Times along every move, and always the start of the clock.
    pub fn sample_times(&self) -> impl Iterator<Item = Seconds> + '_ {
        let along_moves = self.tracks().into_iter().flat_map(|track| track.samples(MOVE_STEPS));
        [Seconds(0.0)].into_iter().chain(along_moves)
    }

    /// Returns when the camera last moves.
    pub fn still_since(&self) -> Seconds {
        let moving = self.tracks().into_iter().filter(|track| track.0.len() > 1);
        moving
            .flat_map(|track| track.0.last())
            .map(|&(time, _)| time)
            .fold(Seconds(0.0), Seconds::max)
    }
}

/// How fast the scene's clock runs at each of its times. It is empty where no keyframe has a speed.
#[derive(Debug, PartialEq)]
pub struct SpeedRamp(Vec<SpeedStep>);

/// The speed is even until the next step. The first step reaches back too, and the last has no end.
#[derive(Debug, Clone, Copy, PartialEq)]
struct SpeedStep {
    since: Seconds,
    /// The seconds that have been played by then.
    played: f64,
    speed: f64,
}

impl SpeedRamp {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn last_step(&self, has_begun: impl Fn(&SpeedStep) -> bool) -> SpeedStep {
        let found = self.0.get(self.0.partition_point(has_begun).saturating_sub(1));
        found.copied().unwrap_or(SpeedStep { since: Seconds(0.0), played: 0.0, speed: 1.0 })
    }

    pub fn speed_at(&self, time: Seconds) -> f64 {
        self.last_step(|step| step.since <= time).speed
    }

    fn played_by(&self, time: Seconds) -> f64 {
        let SpeedStep { since, played, speed } = self.last_step(|step| step.since <= time);
        played + (time - since).0 / speed
    }

    /// The seconds that it takes to play from `start` to `time`, at an `output.speed` of 1.
    pub fn played(&self, start: Seconds, time: Seconds) -> f64 {
        self.played_by(time) - self.played_by(start)
    }

    /// The inverse of [`Self::played`].
    pub fn time_after(&self, start: Seconds, seconds: f64) -> Seconds {
        let total = self.played_by(start) + seconds;
        let SpeedStep { since, played, speed } = self.last_step(|step| step.played <= total);
        since + Seconds((total - played) * speed)
    }
}

/// One value, which eases between the keyframes that name it. They are in order of time.
#[derive(Debug, Clone, Default)]
struct Track(Vec<(Seconds, f64)>);

impl Track {
    /// It holds before the first key and after the last. `None` with no keys.
    fn at(&self, time: Seconds) -> Option<f64> {
        let next = self.0.partition_point(|(key, _)| *key <= time);
        let (since, from) = *self.0.get(next.saturating_sub(1))?;
        Some(match self.0.get(next).filter(|&&(_, to)| next > 0 && to != from) {
            Some(&(until, to)) => mix(from, to, smoothstep(since.0, until.0, time.0)),
            None => from,
        })
    }

    /// Returns each keyframe's time, and so many even steps to the next.
    fn samples(&self, steps: u32) -> impl Iterator<Item = Seconds> + '_ {
        let between = self.0.array_windows().flat_map(move |&[(since, _), (until, _)]| {
            (0..steps)
                .map(move |step| Seconds(mix(since.0, until.0, f64::from(step) / f64::from(steps))))
        });
        between.chain(self.0.last().map(|&(time, _)| time))
    }
}
