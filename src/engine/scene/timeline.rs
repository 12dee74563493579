//! The keyframes of a scene, and the camera moves that they make.

use super::settings::{CameraSettings, Keyframe, check_count};
use super::track::Track;
use super::values::Fractions;
use super::when::NamedTimes;
use crate::engine::error::{Error, Result};
use crate::engine::units::{Degrees, Seconds, limits, sort_by_number};

/// The camera's framing suits it at this many places on each move.
const MOVE_STEPS: u32 = 12;

/// Keyframes that have been checked, each with its time, in order.
pub(super) struct Timeline<'a>(Vec<(Seconds, &'a Keyframe)>);

impl<'a> Timeline<'a> {
    /// A keyframe at an end that is not known yet is left out.
    pub fn new(written: &'a [Keyframe], names: NamedTimes) -> Result<Self> {
        check_count(written.len(), "keys", limits::KEYS)?;
        let mut keyframes: Vec<(Seconds, &Keyframe)> = Vec::new();
        for (index, keyframe) in written.iter().enumerate() {
            let when = keyframe.time.ok_or_else(|| {
                Error::in_key(format!("key.{index}"), format!("key {index} has no time"))
                    .hint("give it one on the scene's clock, as in time = 0.2")
            })?;
            let Some(time) = when.time(names) else { continue };
            let is_then =
                |other: &Keyframe| other.time.and_then(|when| when.time(names)) == Some(time);
            if let Some(other) = written[..index].iter().position(is_then) {
                let message = format!("keys {other} and {index} are both at {} s", time.0);
                let hint = "merge them into one key, or for a cut put them a moment apart";
                return Err(Error::in_key(format!("key.{index}.time"), message).hint(hint));
            }
            keyframes.push((time, keyframe));
        }
        sort_by_number(&mut keyframes, |(time, _)| time.0);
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
            azimuth: self.azimuth.at(time).map(Degrees).or(base.azimuth),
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
