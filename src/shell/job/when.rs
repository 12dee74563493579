//! Moments on the scene's clock, including those that only the simulation can find.

use crate::engine::error::Result;
use crate::engine::picture::{Composition, has_all_gone};
use crate::engine::scene::Scene;
use crate::engine::scene_file::Value;
use crate::engine::sim::{Simulation, Snapshot};
use crate::engine::units::limits;
use crate::engine::units::{Seconds, rounded};
use crate::engine::words::spelling::suggestion;
use crate::shell::interrupt;

/// A sequence runs this long after all is still.
const TAIL: Seconds = Seconds(0.5);
/// And never longer than this after the last hit.
const LONGEST_AFTERMATH: Seconds = Seconds(limits::AFTERMATH_SECONDS);
/// A long simulation looks up this often, to see whether it should stop.
const STRIDE: Seconds = Seconds(0.1);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum When {
    /// The instant at which the first hit has cracked the glass.
    Hit,
    /// So long after that.
    AfterHit(Seconds),
    End,
    At(Seconds),
}

impl When {
    pub fn read(value: &Value) -> Result<Self> {
        let word = value.spelling().to_lowercase();
        match (
            word.as_str(),
            word.strip_prefix("hit").and_then(|rest| rest.trim_start().strip_prefix('+')),
        ) {
            ("hit", _) => Ok(Self::Hit),
            ("end", _) => Ok(Self::End),
            (_, Some(delay)) => seconds(&value.retyped(delay)).map(Self::AfterHit),
            _ if word.starts_with(char::is_alphabetic) => {
                Err(value.error(format!("unknown time `{word}`")).hint(
                    suggestion(&word, &["hit", "end"])
                        + ", or a time such as 0.25, 250ms or hit+0.05",
                ))
            }
            _ => seconds(value).map(Self::At),
        }
    }

    /// As `--at` takes it.
    pub fn label(self) -> String {
        match self {
            Self::Hit => "hit".into(),
            Self::AfterHit(delay) => format!("hit+{}", delay.0),
            Self::End => "end".into(),
            Self::At(time) => time.0.to_string(),
        }
    }

    pub fn heading(self) -> String {
        match self {
            Self::Hit => "at the hit".into(),
            Self::AfterHit(Seconds(delay)) if delay < 1.0 => {
                format!("+{} ms", rounded(1000.0 * delay, 3))
            }
            Self::AfterHit(Seconds(delay)) => format!("+{} s", rounded(delay, 4)),
            Self::End => "at the end".into(),
            Self::At(time) => format!("{} s", rounded(time.0, 4)),
        }
    }

    /// How long after the first hit it is, where that takes no simulation.
    pub fn since_hit(self, scene: &Scene) -> Option<Seconds> {
        match self {
            Self::Hit => Some(Seconds(0.0)),
            Self::AfterHit(delay) => Some(delay),
            Self::At(time) => Some(time - scene.cracked_time()),
            Self::End => None,
        }
    }

    /// Runs `simulation` as far as it takes to know the time.
    pub fn time(self, scene: &Scene, simulation: &mut Simulation) -> Result<Seconds> {
        match (self, scene.output.duration) {
            (Self::Hit, _) => Ok(scene.cracked_time()),
            (Self::AfterHit(delay), _) => {
                Ok(Seconds(rounded((scene.cracked_time() + delay).0, 9).min(limits::CLOCK_SECONDS)))
            }
            (Self::At(time), _) => Ok(time),
            (Self::End, Some(duration)) => Ok(scene.output.start + duration),
            (Self::End, None) => end(scene, simulation),
        }
    }

    pub fn snapshot(self, scene: &Scene, simulation: &mut Simulation) -> Result<Snapshot> {
        let time = self.time(scene, simulation)?;
        while simulation.time() + STRIDE < time {
            interrupt::check()?;
            simulation.advance(simulation.time() + STRIDE);
        }
        Ok(simulation.at(time))
    }
}

/// A little after the glass and the camera are both still, or with no floor, after the glass has gone.
fn end(scene: &Scene, simulation: &mut Simulation) -> Result<Seconds> {
    let last_hit = scene.hits.last().map_or(Seconds(0.0), |hit| hit.time + scene.radial.crack_time);
    let latest = (last_hit + LONGEST_AFTERMATH).min(Seconds(limits::CLOCK_SECONDS));
    let camera_still = scene.timeline.camera_still_since();
    let composition = (!scene.physics.floor).then(|| Composition::single(scene));
    let still_since = |simulation: &mut Simulation| {
        let time = simulation.time();
        let picture =
            composition.as_ref().filter(|_| simulation.has_let_go() && time >= camera_still);
        let has_gone = picture.is_some_and(|picture| {
            has_all_gone(scene, &simulation.at(time), &picture.camera(scene, time))
        });
        simulation.still_since().or(has_gone.then_some(time))
    };
    let mut still = still_since(simulation);
    while still.is_none() && simulation.time() < latest {
        interrupt::check()?;
        let strides = rounded(simulation.time().0 / STRIDE.0, 6).floor() + 1.0;
        simulation.advance(Seconds(strides * STRIDE.0).min(latest));
        still = still_since(simulation);
    }
    let after = |still: Seconds| Seconds(rounded((still + TAIL).0, 9));
    let of_glass = still.map_or(latest, |still| after(still).min(latest));
    Ok(of_glass.max(after(camera_still)).min(Seconds(limits::CLOCK_SECONDS)))
}

/// A number of seconds, or of milliseconds with `ms` after it.
fn seconds(value: &Value) -> Result<Seconds> {
    let spelling = value.spelling().to_lowercase();
    let milliseconds =
        spelling.strip_suffix("ms").and_then(|digits| value.retyped(digits).number());
    let value =
        milliseconds.map_or_else(|| value.clone(), |count| value.with_number(count / 1000.0));
    value.within("the time", [0.0, limits::CLOCK_SECONDS]).map(Seconds)
}
