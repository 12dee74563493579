//! Speed ramps and camera moves.

use super::count::check_count;
use super::settings::{CameraSettings, KeySettings};
use super::track::Track;
use super::values::Fractions;
use crate::engine::error::{Error, Result};
use crate::engine::units::{Degrees, Seconds, limits};

/// A ramp is played as this many legs of even speed.
const RAMP_STEPS: u32 = 512;
/// The camera's framing suits it at this many places on each move.
const MOVE_STEPS: u32 = 12;

#[derive(Debug, Default)]
pub struct Timeline {
    azimuth: Track,
    elevation: Track,
    /// Its logarithm, so that a zoom in feels like a zoom out.
    zoom: Track,
    target: [Track; 2],
    /// Empty where no key has a speed.
    legs: Vec<Leg>,
}

/// Of even speed, until the next. The first reaches back too, and the last has no end.
#[derive(Debug, Clone, Copy)]
struct Leg {
    since: Seconds,
    /// Seconds played by then.
    played: f64,
    speed: f64,
}

impl Timeline {
    pub(super) fn new(keys: &[KeySettings]) -> Result<Self> {
        let keys = in_order(keys)?;
        let track = |value: fn(&KeySettings) -> Option<f64>| {
            Track(keys.iter().filter_map(|(time, key)| Some((*time, value(key)?))).collect())
        };
        Ok(Self {
            azimuth: track(|key| Some(key.camera.azimuth?.0)),
            elevation: track(|key| Some(key.camera.elevation?.0)),
            zoom: track(|key| key.camera.zoom.map(libm::log)),
            target: [
                track(|key| Some(key.camera.target?.0[0])),
                track(|key| Some(key.camera.target?.0[1])),
            ],
            legs: legs(&track(|key| key.speed.map(libm::log))),
        })
    }

    pub fn camera(&self, base: CameraSettings, time: Seconds) -> CameraSettings {
        let target = self.target[0].at(time).zip(self.target[1].at(time));
        CameraSettings {
            azimuth: self.azimuth.at(time).map_or(base.azimuth, Degrees),
            elevation: self.elevation.at(time).map_or(base.elevation, Degrees),
            zoom: self.zoom.at(time).map_or(base.zoom, libm::exp),
            target: target.map(|(u, v)| Fractions([u, v])).or(base.target),
            ..base
        }
    }

    fn camera_tracks(&self) -> [&Track; 4] {
        [&self.azimuth, &self.elevation, &self.zoom, &self.target[0]]
    }

    /// Never empty.
    pub fn camera_samples(&self) -> impl Iterator<Item = Seconds> + '_ {
        [Seconds(0.0)]
            .into_iter()
            .chain(self.camera_tracks().into_iter().flat_map(|track| track.samples(MOVE_STEPS)))
    }

    /// When the camera last moves.
    pub fn camera_still_since(&self) -> Seconds {
        let moving = self.camera_tracks().into_iter().filter(|track| track.0.len() > 1);
        moving
            .flat_map(|track| track.0.last())
            .map(|&(time, _)| time)
            .fold(Seconds(0.0), Seconds::max)
    }

    pub fn has_ramps(&self) -> bool {
        !self.legs.is_empty()
    }

    fn leg(&self, has_begun: impl Fn(&Leg) -> bool) -> Leg {
        let found = self.legs.get(self.legs.partition_point(has_begun).saturating_sub(1));
        found.copied().unwrap_or(Leg { since: Seconds(0.0), played: 0.0, speed: 1.0 })
    }

    fn played_by(&self, time: Seconds) -> f64 {
        let Leg { since, played, speed } = self.leg(|leg| leg.since <= time);
        played + (time - since).0 / speed
    }

    /// The seconds that it takes to play from `start` to `time`, at an `output.speed` of 1.
    pub fn played(&self, start: Seconds, time: Seconds) -> f64 {
        self.played_by(time) - self.played_by(start)
    }

    /// The inverse of [`Self::played`].
    pub fn time_after(&self, start: Seconds, seconds: f64) -> Seconds {
        let total = self.played_by(start) + seconds;
        let Leg { since, played, speed } = self.leg(|leg| leg.played <= total);
        since + Seconds((total - played) * speed)
    }
}

/// `speed` holds logarithms, so that a ramp down to a hundredth is as smooth as one to a half.
fn legs(speed: &Track) -> Vec<Leg> {
    let start = speed.0.first().map(|_| Seconds(0.0));
    let times = Vec::from_iter(start.into_iter().chain(speed.samples(RAMP_STEPS)));
    let mut played = 0.0;
    let leg = |(index, &since): (usize, &Seconds)| {
        let length = times.get(index + 1).map_or(0.0, |&until| (until - since).0);
        let speed = speed.at(since + Seconds(length / 2.0)).map_or(1.0, libm::exp);
        let leg = Leg { since, played, speed };
        played += length / speed;
        leg
    };
    times.iter().enumerate().map(leg).collect()
}

fn in_order(written: &[KeySettings]) -> Result<Vec<(Seconds, &KeySettings)>> {
    check_count(written.len(), "keys", limits::KEYS)?;
    let mut keys: Vec<(Seconds, &KeySettings)> = Vec::new();
    for (index, key) in written.iter().enumerate() {
        let time = key.time.ok_or_else(|| {
            Error::in_key(format!("key.{index}"), format!("key {index} has no time"))
                .hint("give it one on the scene's clock, as in time = 0.2")
        })?;
        if let Some(other) = keys.iter().position(|&(other, _)| other == time) {
            let message = format!("keys {other} and {index} are both at {} s", time.0);
            let hint = "merge them into one key, or for a cut put them a moment apart";
            return Err(Error::in_key(format!("key.{index}.time"), message).hint(hint));
        }
        keys.push((time, key));
    }
    keys.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
    Ok(keys)
}
