//! The hits, checked and put in order of time.

use std::fmt;

use glam::DVec2;

use super::draft::{Draft, Table, override_hit};
use super::keys::{self, Kind};
use super::names::{Blow, Named};
use super::value::Value;
use crate::engine::error::{Error, Result};
use crate::engine::units::limits;
use crate::engine::units::{Seconds, ShardId, rounded};

const FIRST_TIME: Seconds = Seconds(0.2);
const INTERVAL: Seconds = Seconds(1.0);
pub const STRENGTHS: Kind = Kind::Number(1.0, 10_000.0);

#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub time: Seconds,
    pub aim: Aim,
    pub strength: Strength,
    /// Metres a second away from the front. Each family of glass has its own default.
    pub push: Option<f64>,
}

#[derive(Debug, Clone, Copy)]
pub enum Aim {
    /// Fractions of the pane's width and height.
    At(DVec2),
    Shard(ShardId),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Strength {
    Bullet,
    Impact(f64),
    Explosion,
}

impl Strength {
    fn named(blow: Blow) -> Self {
        match blow {
            Blow::Bullet => Self::Bullet,
            Blow::Tap => Self::Impact(60.0),
            Blow::Hit => Self::Impact(200.0),
            Blow::Smash => Self::Impact(600.0),
            Blow::Explosion => Self::Explosion,
        }
    }

    fn read(value: &Value) -> Result<Self> {
        if value.spelling().starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
            let number = value.within(keys::HIT_STRENGTH.path, STRENGTHS);
            return number.map(Self::Impact).map_err(|error| error.hint(keys::HIT_STRENGTH.about));
        }
        value.word().map(Self::named)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = Blow::NAMES
            .iter()
            .find(|(blow, _)| Self::named(*blow) == *self)
            .map(|(blow, _)| blow.name());
        match (name, self) {
            (None, Self::Impact(number)) => write!(f, "{number}"),
            (name, _) => f.write_str(name.unwrap_or_default()),
        }
    }
}

pub(super) fn resolve(draft: &Draft) -> Result<Vec<Hit>> {
    if draft.hits.len() > limits::HITS {
        return Err(Error::input(format!(
            "the scene has {} hits; the limit is 1,000",
            draft.hits.len()
        )));
    }
    let mut hits = read_all(&draft.hits)?;
    if draft.earliest_hit.iter().next().is_some() {
        let earliest = hits
            .iter()
            .enumerate()
            .min_by(|a, b| a.1.time.0.total_cmp(&b.1.time.0))
            .map_or(0, |(index, _)| index);
        let mut tables = draft.hits.clone();
        tables.resize_with(tables.len().max(1), Table::default);
        for (key, value) in draft.earliest_hit.iter() {
            override_hit(&mut tables[earliest], key, value.clone());
        }
        hits = read_all(&tables)?;
    }
    hits.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
    Ok(hits)
}

fn read_all(tables: &[Table]) -> Result<Vec<Hit>> {
    let mut hits: Vec<Hit> = Vec::new();
    for table in tables {
        let next =
            hits.last().map_or(FIRST_TIME, |above| Seconds(rounded((above.time + INTERVAL).0, 9)));
        let time = table.optional(&keys::HIT_TIME, Value::number)?.map_or(next, Seconds);
        if time.0 > limits::CLOCK_SECONDS {
            let message =
                format!("hit {} would come at {} s; the clock ends at 3,600 s", hits.len(), time.0);
            return Err(Error::input(message)
                .hint("a hit with no time comes one second after the hit above"));
        }
        let at = table.or_default(&keys::HIT_AT).fractions(&keys::HIT_AT)?;
        let shard = table.optional(&keys::HIT_SHARD, Value::whole)?;
        hits.push(Hit {
            time,
            aim: shard.map_or(Aim::At(at), |id| Aim::Shard(ShardId(id as u32))),
            strength: Strength::read(&table.or_default(&keys::HIT_STRENGTH))?,
            push: table.optional(&keys::HIT_PUSH, Value::number)?,
        });
    }
    Ok(hits)
}
