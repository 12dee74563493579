//! The hits, checked and put in order of time.

use std::fmt;

use serde::Serialize;

use super::names::{NamedStrength, ProjectileSetting, Side};
use super::settings::{HitSettings, Settings, check_count};
use super::values::{Direction, StrengthSetting};
use crate::engine::error::{Error, Result};
use crate::engine::units::{ByNumber, Metres, Seconds, ShardId, limits, rounded, sort_by_number};
use crate::engine::words::text::grouped;

const FIRST_TIME: Seconds = Seconds(0.2);
/// Words on the glass stand this long before the first hit, so that they can be read.
pub const READING_TIME: Seconds = Seconds(1.2);
const INTERVAL: Seconds = Seconds(1.0);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub time: Seconds,
    pub aim: Aim,
    pub strength: Strength,
    /// This is in metres a second, away from the front. Each family of glass has its own default.
    pub push: Option<f64>,
    pub calibre: Option<Metres>,
    pub projectile: Option<ProjectileSetting>,
    pub from: Option<Side>,
    pub direction: Option<Direction>,
}

impl Hit {
    /// Refuses what a scene's keys would refuse.
    pub fn checked(time: Seconds, aim: Aim, strength: Strength) -> Result<Self> {
        let check = |name: &str, number: f64, least: f64, most: f64| {
            let message = || format!("a hit's {name} must be from {least} to {most}, not {number}");
            (least..=most).contains(&number).then_some(()).ok_or_else(|| Error::input(message()))
        };
        check("time", time.0, 0.0, limits::CLOCK_SECONDS)?;
        if let Aim::At(fractions) = aim {
            fractions.into_iter().try_for_each(|fraction| check("place", fraction, 0.0, 1.0))?;
        }
        if let Strength::Impact(number) = strength {
            check("strength", number, limits::STRENGTH_MIN, limits::STRENGTH_MAX)?;
        }
        Ok(Self {
            time,
            aim,
            strength,
            push: None,
            calibre: None,
            projectile: None,
            from: None,
            direction: None,
        })
    }
}

/// What a hit is aimed at.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// The glass in the frame at these fractions of the pane's width and height, from its bottom
    /// left.
    At([f64; 2]),
    /// The middle of a shard, wherever that is.
    Shard(ShardId),
}

impl Aim {
    /// Whether it is sure to find an unbroken pane that has no shape of its own.
    pub(crate) fn finds_whole_pane(self) -> bool {
        matches!(self, Self::At(_) | Self::Shard(ShardId::WHOLE_PANE))
    }
}

/// How hard a hit is.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Strength {
    /// A bullet is small and fast.
    Bullet,
    /// The number runs from 1 to 10,000: 60 is a tap, 200 a hit and 600 a smash.
    Impact(f64),
    /// Enough to empty the frame.
    Explosion,
}

impl From<StrengthSetting> for Strength {
    fn from(setting: StrengthSetting) -> Self {
        match setting {
            StrengthSetting::Named(NamedStrength::Bullet) => Self::Bullet,
            StrengthSetting::Named(NamedStrength::Tap) => Self::Impact(60.0),
            StrengthSetting::Named(NamedStrength::Hit) => Self::Impact(200.0),
            StrengthSetting::Named(NamedStrength::Smash) => Self::Impact(600.0),
            StrengthSetting::Named(NamedStrength::Explosion) => Self::Explosion,
            StrengthSetting::Number(number) => Self::Impact(number),
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use NamedStrength::{Bullet, Explosion, Hit, Smash, Tap};
        let mut names =
            [Bullet, Tap, Hit, Smash, Explosion].map(StrengthSetting::Named).into_iter();
        match (names.find(|&name| Self::from(name) == *self), self) {
            (None, Self::Impact(number)) => write!(f, "{number}"),
            (name, _) => name.map_or(Ok(()), |name| name.serialize(f)),
        }
    }
}

/// Returns each hit's time, in the order written. A hit with no time comes a while after the one
/// above it.
pub fn times(settings: &Settings) -> impl Iterator<Item = Seconds> {
    let first = if settings.pane.has_text() { READING_TIME } else { FIRST_TIME };
    settings.hit.iter().scan(first, |next, hit| {
        let time = hit.time.unwrap_or(*next);
        *next = Seconds(rounded((time + INTERVAL).0, 9));
        Some(time)
    })
}

/// Returns the index of the hit that comes first, or 0 where there is none.
pub fn earliest_hit(settings: &Settings) -> usize {
    let places = times(settings).map(|Seconds(time)| time).zip(0..);
    places.min_by_number(|&(time, _)| time).map_or(0, |(_, place)| place)
}

pub(super) fn in_order(settings: &Settings) -> Result<Vec<Hit>> {
    let written = &settings.hit;
    check_count(written.len(), "hits", limits::HITS)?;
    let hit = |(hit, time): (&HitSettings, Seconds)| Hit {
        time,
        aim: hit.shard.map_or(Aim::At(hit.at.0), Aim::Shard),
        strength: hit.strength.into(),
        push: hit.push,
        calibre: hit.calibre,
        projectile: hit.projectile,
        from: hit.from,
        direction: hit.direction,
    };
    let mut hits: Vec<Hit> = written.iter().zip(times(settings)).map(hit).collect();
    if let Some(late) = hits.iter().position(|hit| hit.time.0 > limits::CLOCK_SECONDS) {
        let time = hits[late].time.0;
        let end = grouped(limits::CLOCK_SECONDS as usize);
        let message = format!("hit {late} would come at {time} s; the clock ends at {end} s");
        let hint = "a hit with no time comes one second after the hit above";
        return Err(Error::input(message).hint(hint));
    }
    sort_by_number(&mut hits, |hit| hit.time.0);
    Ok(hits)
}
