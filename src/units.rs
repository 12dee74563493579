//! Quantities that would be easy to mix up as bare numbers.

use std::fmt;
use std::ops::{Add, Sub};

use serde::Serialize;

use crate::error::{Error, Result};
use crate::limits;

/// A moment on the scene's clock, or a length of time.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize)]
pub struct Seconds(pub f64);

impl Seconds {
    /// Frame times are sums of fractions, so a frame meant for a hit can fall just short of it.
    const TOLERANCE: f64 = 1e-9;

    pub(crate) fn has_reached(self, moment: Self) -> bool {
        self.0 >= moment.0 - Self::TOLERANCE
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
}

impl Add for Seconds {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Seconds {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize)]
pub(crate) struct Degrees(pub f64);

impl Degrees {
    pub fn from_radians(radians: f64) -> Self {
        Self(radians.to_degrees())
    }

    pub fn radians(self) -> f64 {
        (self.0 % 360.0).to_radians()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize)]
pub(crate) struct Metres(pub f64);

/// Names a shard, as `inspect` lists it and a hit's `shard` key aims at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ShardId(pub u32);

impl ShardId {
    pub(crate) const WHOLE_PANE: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The size of a picture in pixels, within the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// Rounds to whole pixels, at least one each way. `what` names the picture in the refusal.
    pub fn checked(width: f64, height: f64, what: &str) -> Result<Self> {
        let (width, height) = (width.round().max(1.0), height.round().max(1.0));
        let fits = width.max(height) <= f64::from(limits::PICTURE_SIDE)
            && width * height <= limits::PICTURE_PIXELS as f64;
        if !fits {
            return Err(Error::input(format!(
                "{what} is {width} × {height} pixels; the limit is 16,384 a side and 100 megapixels"
            )));
        }
        Ok(Self { width: width as u32, height: height as u32 })
    }

    pub fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// `value` rounded to `decimals` places, and never negative zero, so that it prints shortest.
pub(crate) fn rounded(value: f64, decimals: u32) -> f64 {
    let unit = 10_u64.pow(decimals) as f64;
    let scaled = value * unit;
    if scaled.abs() < 1e15 { scaled.round() / unit + 0.0 } else { value }
}

/// "1 pane", "2 panes".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
