//! Quantities that would be easy to mix up as bare numbers.

pub mod limits;
mod order;
mod size;

use std::ops::{Add, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use order::{ByNumber, extremes, sort_by_number};
pub(crate) use size::Size;

/// A moment on the scene's clock, or a length of time.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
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

#[derive(
    Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema,
)]
#[schemars(extend("x-unit" = "°"))]
pub(crate) struct Degrees(#[schemars(range(min = -1e6, max = 1e6))] pub f64);

impl Degrees {
    pub fn from_radians(radians: f64) -> Self {
        Self(radians.to_degrees())
    }

    /// Writes it for a picture, to a tenth of a degree.
    pub fn label(self) -> String {
        format!("{}°", rounded(self.0, 1)).replace('-', "−")
    }

    /// Writes it for a picture in whole degrees, or to a tenth of one under 10°.
    pub fn rough_label(self) -> String {
        Self(rounded(self.0, u32::from(self.0 < 10.0))).label()
    }

    pub fn radians(self) -> f64 {
        (self.0 % 360.0).to_radians()
    }
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema,
)]
#[schemars(extend("x-unit" = " m"))]
pub(crate) struct Metres(pub f64);

/// Names a shard, as `inspect` lists it and a hit's `shard` key aims at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShardId(pub u32);

impl ShardId {
    pub(crate) const WHOLE_PANE: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// `value` rounded to `decimals` places, and never negative zero, so that it prints shortest.
pub(crate) fn rounded(value: f64, decimals: u32) -> f64 {
    let unit = 10_u64.pow(decimals) as f64;
    let scaled = value * unit;
    if scaled.abs() < 1e15 { scaled.round() / unit + 0.0 } else { value }
}

/// The least 1, 2, 2.5 or 5 times a power of ten that is no less than `number`.
pub(crate) fn round_above(number: f64) -> f64 {
    let power = libm::exp10(libm::log10(number).floor());
    power * [1.0, 2.0, 2.5, 5.0].into_iter().find(|round| round * power >= number).unwrap_or(10.0)
}
