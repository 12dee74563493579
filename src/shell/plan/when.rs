//! Moments on the scene's clock, including those that only the simulation can find.

use std::cell::LazyCell;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value as Json;

use crate::engine::ending::{latest_end, natural_end};
use crate::engine::error::Result;
use crate::engine::picture::Composition;
use crate::engine::scene::Scene;
use crate::engine::scene_file::Value;
use crate::engine::sim::{Simulation, Snapshot};
use crate::engine::units::{Seconds, limits, rounded};
use crate::engine::words::spelling::suggestion;

/// A long simulation goes forward by this much at a time, so that its progress can be shown.
const STRIDE: Seconds = Seconds(0.1);

/// This holds the bits of the time that a simulation last reached.
static SIMULATED_TIME: AtomicU64 = AtomicU64::new(0);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum When {
    /// The instant at which the first hit has cracked the glass.
    Hit,
    /// This is so long after that instant.
    AfterHit(Seconds),
    End,
    At(Seconds),
}

impl When {
    pub fn read(value: &Value) -> Result<Self> {
        let word = value.spelling().to_lowercase();
        if let Some(delay) =
            word.strip_prefix("hit").and_then(|rest| rest.trim_start().strip_prefix('+'))
        {
            return seconds(&value.retyped(delay)).map(Self::AfterHit);
        }
        match word.as_str() {
            "hit" => Ok(Self::Hit),
            "end" => Ok(Self::End),
            _ if word.starts_with(char::is_alphabetic) => {
                let hint = suggestion(&word, &["hit", "end"])
                    + ", or a time such as 0.25, 250ms or hit+0.05";
                Err(value.error(format!("unknown time `{word}`")).hint(hint))
            }
            _ => seconds(value).map(Self::At),
        }
    }

    /// Spells it as `--at` takes it.
    pub fn label(self) -> String {
        match self {
            Self::Hit => "hit".into(),
            Self::AfterHit(delay) => format!("hit+{}", delay.0),
            Self::End => "end".into(),
            Self::At(time) => time.0.to_string(),
        }
    }

    /// Gives it as a scene file takes it.
    pub fn to_json(self) -> Json {
        match self {
            Self::At(time) => time.0.into(),
            _ => self.label().into(),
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

    /// Words it to stand alone, with no other times beside it.
    pub fn phrase(self) -> String {
        match self {
            Self::Hit | Self::End => self.heading(),
            Self::AfterHit(_) => {
                format!("{} after the hit", self.heading().trim_start_matches('+'))
            }
            Self::At(_) => format!("at {}", self.heading()),
        }
    }

    /// How long after the first hit it is, where that takes no simulation.
    pub fn since_hit(self, scene: &Scene) -> Option<Seconds> {
        match self {
            Self::Hit => Some(Seconds(0.0)),
            Self::AfterHit(delay) => Some(delay),
            Self::At(time) => Some(time - scene.simulation.first_cracked()),
            Self::End => None,
        }
    }

    /// Runs `simulation` as far as it takes to know the time.
    fn time(self, scene: &Scene, simulation: &mut Simulation) -> Seconds {
        match self {
            Self::Hit => scene.simulation.first_cracked(),
            Self::AfterHit(delay) => {
                Seconds(rounded((scene.simulation.first_cracked() + delay).0, 9))
            }
            Self::At(time) => time,
            Self::End => scene.cell.end.unwrap_or_else(|| find_end(scene, simulation)),
        }
    }

    pub fn snapshot(self, scene: &Scene, simulation: &mut Simulation) -> Snapshot {
        // Cracks may run on past the end of the clock, which no simulation does.
        let time = self.time(scene, simulation).min(Seconds(limits::CLOCK_SECONDS));
        while simulation.time() + STRIDE < time {
            advance(simulation, simulation.time() + STRIDE);
        }
        simulation.at(time)
    }

    /// Whether one simulation gives both scenes their snapshots at this moment.
    pub fn gives_same_snapshot(self, a: &Scene, b: &Scene) -> bool {
        std::ptr::eq(a, b)
            || (a.simulation == b.simulation && (self != Self::End || end_together(a, b)))
    }
}

/// Whether two scenes with one simulation are sure to end at the same time.
fn end_together(a: &Scene, b: &Scene) -> bool {
    if a.cell.end.is_some() || b.cell.end.is_some() {
        return a.cell.end == b.cell.end;
    }
    // With no floor, the end depends on when the glass leaves each one's picture.
    a.simulation.physics.floor
        && a.cell.camera_moves.still_since() == b.cell.camera_moves.still_since()
}

/// Runs `simulation` until the break's end is known.
fn find_end(scene: &Scene, simulation: &mut Simulation) -> Seconds {
    let composition = LazyCell::new(|| Composition::single(scene));
    loop {
        if let Some(end) = natural_end(scene, simulation, |time| composition.camera(scene, time)) {
            return end;
        }
        let strides = rounded(simulation.time().0 / STRIDE.0, 6).floor() + 1.0;
        advance(simulation, Seconds(strides * STRIDE.0).min(latest_end(scene)));
    }
}

fn advance(simulation: &mut Simulation, time: Seconds) {
    simulation.advance(time);
    SIMULATED_TIME.store(time.0.to_bits(), Ordering::Relaxed);
}

/// How far the latest long simulation has come.
pub fn simulated_time() -> Seconds {
    Seconds(f64::from_bits(SIMULATED_TIME.load(Ordering::Relaxed)))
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
