//! How a crack catches the light along its length.
//!
//! A crack is a surface through the glass, so it swells, fades and flashes. All of that is a
//! function of the crack and the place on it, so both its shards agree and nothing shimmers.

use crate::engine::geometry::smoothstep;
use crate::engine::sim::{Crack, CrackGroup};

/// A hairline's ink: a base, and what is added at the impact.
const BASE_INK: f64 = 0.33;
const NEAR_INK: f64 = 0.62;
/// The logarithm of the ink varies by this much from crack to crack, and by as much again along
/// each.
const INK_SPREAD: f64 = 0.5;
// These are in metres, at a detail size of 1.
/// Where half of the impact's brightness is left.
const NEAR: f64 = 0.22;
const FLASH_LENGTH: f64 = 0.16;
/// A dead end fades over this length, or this share of the crack if that is less.
const TAPER: f64 = 0.3;
const TAPER_SHARE: f64 = 0.7;
/// The fade is no longer than this many times the crack beyond its last junction, so that the
/// junction still shows.
const OPEN_TAPER: f64 = 1.8;
/// A ribbon opens over this length from the start of its crack.
const RIBBON_ONSET: f64 = 0.012;
/// The crack's twist out of square with the pane, which is what shows its face.
const TWIST: [Octave; 4] = [
    Octave { length: 0.17, weight: 0.66 },
    Octave { length: 0.05, weight: 0.3 },
    Octave { length: 0.012, weight: 0.05 },
    Octave { length: 0.004, weight: 0.015 },
];
/// The light on that face: long flashes, crossed by the fine ridges called hackle.
const SHEEN: [Octave; 3] = [
    Octave { length: 0.045, weight: 0.7 },
    Octave { length: 0.009, weight: 0.25 },
    Octave { length: 0.0016, weight: 0.22 },
];
const TWIST_KEY: u64 = 1 << 40;
const SHEEN_KEY: u64 = 2 << 40;
const INK_KEY: u64 = 3 << 40;
/// A smaller twist shows no ribbon: far from the impact, and at it.
const FAR_THRESHOLD: f64 = 0.5;
const NEAR_THRESHOLD: f64 = 0.2;
/// The twist past the threshold at which a ribbon is as wide as the glass is thick.
const FULL_TWIST: f64 = 0.6;

#[derive(Clone, Copy)]
struct Octave {
    length: f64,
    weight: f64,
}

pub struct CrackLight<'a> {
    pub crack: &'a Crack,
    pub group: &'a CrackGroup,
    /// How far it has run so far.
    pub length: f64,
}

impl CrackLight<'_> {
    /// Returns 1 at the impact, and less further out.
    fn nearness(&self, place: f64) -> f64 {
        1.0 / (1.0
            + self.crack.at(place).distance_squared(self.group.centre).sqrt()
                / (NEAR * self.group.detail_size))
    }

    /// Returns 1 where the crack is fully open, and less toward a tip. It is 0 beyond the ends.
    pub fn opening(&self, place: f64) -> f64 {
        let is_running = self.length < self.crack.length;
        if !(0.0..=self.length).contains(&place) {
            return 0.0;
        }
        // A tip that is about to meet another crack is already as blunt as it will be.
        let to_go = self.crack.length - self.length;
        let left = if self.crack.is_dead_end {
            to_go + OPEN_TAPER * (self.crack.length - self.crack.open_to)
        } else {
            to_go
        };
        let taper =
            (TAPER * self.group.detail_size).min(TAPER_SHARE * self.length).min(left.max(1e-9));
        if self.crack.is_dead_end || is_running {
            ((self.length - place) / taper).min(1.0)
        } else {
            1.0
        }
    }

    /// Returns the hairline's ink from 0 to 1, before any taper.
    pub fn ink(&self, place: f64) -> f64 {
        let own = self.crack.noise.keyed(INK_KEY).value();
        let flash = self.crack.noise.along(place / (FLASH_LENGTH * self.group.detail_size));
        let ink =
            (BASE_INK + NEAR_INK * self.nearness(place)) * libm::exp(INK_SPREAD * (own + flash));
        ink.min(1.0) * self.crack.prominence
    }

    /// How much of the crack's face shows to its left at a place, in thicknesses; negative to its
    /// right.
    pub fn ribbon(&self) -> impl Fn(f64) -> f64 {
        let [long, middling, short, shortest] = self.octaves(TWIST_KEY, &TWIST);
        move |place| {
            let threshold = FAR_THRESHOLD + (NEAR_THRESHOLD - FAR_THRESHOLD) * self.nearness(place);
            let coarse = long(place) + middling(place);
            if coarse.abs() + TWIST[2].weight + TWIST[3].weight <= threshold {
                return 0.0;
            }
            let twist = coarse + short(place) + shortest(place);
            let excess = (twist.abs() - threshold).max(0.0) / FULL_TWIST;
            let onset = smoothstep(0.0, RIBBON_ONSET * self.group.detail_size, place);
            let opening = self.opening(place);
            (excess.min(1.0) * onset * opening * opening * self.crack.prominence).copysign(twist)
        }
    }

    /// Returns 0 at the tip, rising to 1 where twice `thickness` of the crack is still ahead.
    pub fn room_ahead(&self, place: f64, thickness: f64) -> f64 {
        ((self.length - place) / (2.0 * thickness)).min(1.0)
    }

    /// How the crack's face is lit at a place: 0 where it is dull, and 1 where it mirrors the
    /// light.
    pub fn sheen(&self) -> impl Fn(f64) -> f64 {
        let [flashes, ridges, hackle] = self.octaves(SHEEN_KEY, &SHEEN);
        move |place| smoothstep(-0.6, 0.55, flashes(place) + ridges(place) + hackle(place))
    }

    /// Makes each octave a function of the place along the crack.
    fn octaves<const N: usize>(
        &self,
        key: u64,
        octaves: &[Octave; N],
    ) -> [impl Fn(f64) -> f64 + use<N>; N] {
        let keyed = self.crack.noise.keyed(key);
        std::array::from_fn(|index| {
            let noise = keyed.keyed(index as u64);
            let Octave { length, weight } = octaves[index];
            let length = length * self.group.detail_size;
            move |place| weight * noise.along(place / length + noise.value())
        })
    }
}
