//! Moments on the scene's clock, including those that only the simulation can find.

use super::{clock, ending};
use crate::engine::error::Result;
use crate::engine::scene::Scene;
use crate::engine::scene_file::Value;
use crate::engine::sim::{Simulation, Snapshot};
use crate::engine::units::limits;
use crate::engine::units::{Seconds, rounded};
use crate::engine::words::spelling::suggestion;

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
    fn time(self, scene: &Scene, simulation: &mut Simulation) -> Seconds {
        match self {
            Self::Hit => scene.cracked_time(),
            Self::AfterHit(delay) => Seconds(rounded((scene.cracked_time() + delay).0, 9)),
            Self::At(time) => time,
            Self::End => ending::time(scene, simulation),
        }
    }

    pub fn snapshot(self, scene: &Scene, simulation: &mut Simulation) -> Snapshot {
        // Cracks may run on past the end of the clock, which no simulation does.
        let time = self.time(scene, simulation).min(Seconds(limits::CLOCK_SECONDS));
        while simulation.time() + clock::STRIDE < time {
            clock::advance(simulation, simulation.time() + clock::STRIDE);
        }
        simulation.at(time)
    }

    /// Whether one simulation gives both scenes their snapshots at this moment.
    pub fn is_alike(self, a: &Scene, b: &Scene) -> bool {
        if self == Self::End { ending::is_alike(a, b) } else { a.breaks_as(b) }
    }

    /// `snapshot` is of this moment.
    pub fn warning(self, scene: &Scene, snapshot: &Snapshot) -> Option<String> {
        if self != Self::End {
            return None;
        }
        ending::warning(scene, snapshot).or_else(|| ending::late_hits(scene, snapshot.time))
    }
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
