//! Moments on the scene's clock, by number or by name.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::engine::units::{Seconds, limits, rounded};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "Json", try_from = "Json")]
pub enum When {
    /// The instant at which the first hit has cracked the glass.
    Hit,
    /// A time after that instant.
    AfterHit(Seconds),
    End,
    At(Seconds),
}

/// The times that the names stand for.
#[derive(Debug, Clone, Copy)]
pub struct NamedTimes {
    pub hit: Seconds,
    /// Unless a duration gives it, only a simulation can tell.
    pub end: Option<Seconds>,
}

impl When {
    pub fn time(self, names: NamedTimes) -> Option<Seconds> {
        let time = match self {
            Self::Hit => names.hit,
            Self::AfterHit(delay) => Seconds(rounded((names.hit + delay).0, 9)),
            Self::End => names.end?,
            Self::At(time) => time,
        };
        // Cracks may run on past the end of the clock, which no simulation does.
        Some(time.min(Seconds(limits::CLOCK_SECONDS)))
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
}

impl From<When> for Json {
    fn from(when: When) -> Self {
        if let When::At(time) = when { time.0.into() } else { when.label().into() }
    }
}

/// This takes only the one spelling that [`When::label`] gives. `scene_file` reads all the others.
impl TryFrom<Json> for When {
    type Error = String;

    fn try_from(json: Json) -> Result<Self, String> {
        let delay = || json.as_str()?.strip_prefix("hit+")?.parse().ok();
        match (json.as_f64(), json.as_str()) {
            (Some(time), _) => Ok(Self::At(Seconds(time))),
            (_, Some("hit")) => Ok(Self::Hit),
            (_, Some("end")) => Ok(Self::End),
            _ => delay()
                .map(|delay| Self::AfterHit(Seconds(delay)))
                .ok_or(format!("{json} is no time")),
        }
    }
}

impl JsonSchema for When {
    fn schema_name() -> Cow<'static, str> {
        "When".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number"], "minimum": 0, "maximum": limits::CLOCK_SECONDS, "x-time": true })
    }
}
