//! What `style.colour_by` makes each colour mean.

use super::palette::{self, Hues, KINDS, STEPS};
use super::symbol::{LegendEntry, Symbol};
use crate::engine::drawing::colour::Rgb;
use crate::engine::scene::{ColourBy, Glass, Scene, Variant};
use crate::engine::sim::{self, Shard, ShardState, Snapshot};
use crate::engine::units::{Seconds, round_above, rounded};

const ORDINALS: [&str; KINDS] = ["first", "second", "third", "fourth", "fifth"];
/// A shard goes by its centre, and the farthest centre has about this share of a corner's delay.
const CENTRES: f64 = 0.85;
/// Coloured glass is filled with this share of its colour.
pub const FILL: f64 = 0.55;
/// The states are in the order that a shard goes through them. Each has its name, and the index of
/// its hue.
const STATES: [(ShardState, &str, usize); KINDS] = [
    (ShardState::Held, "held", 0),
    (ShardState::Hinged, "hinged", 3),
    (ShardState::Waiting, "about to go", 4),
    (ShardState::Falling, "falling", 1),
    (ShardState::Resting, "at rest", 2),
];

/// The steps that a figure counts delays in, for both colours and rings.
#[derive(Debug, Clone, Copy)]
pub struct Delays {
    /// A step is this many milliseconds.
    pub step: f64,
    pub count: usize,
}

impl Delays {
    pub fn new(scenes: &[&Scene]) -> Self {
        let longest = scenes
            .iter()
            .map(|scene| 1000.0 * sim::longest_delay(&scene.simulation).0)
            .fold(0.0, f64::max);
        let step = round_above((longest / STEPS as f64).max(1.0));
        Self { step, count: ((CENTRES * longest / step).ceil() as usize).clamp(1, STEPS) }
    }

    /// Returns when a band starts, in milliseconds.
    pub fn start(self, band: usize) -> f64 {
        rounded(self.step * band as f64, 1)
    }

    fn band(self, Seconds(delay): Seconds) -> usize {
        ((rounded(1000.0 * delay, 6) / self.step) as usize).min(self.count - 1)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Colouring<'a> {
    scene: &'a Scene,
    by: ColourBy,
    hues: &'static Hues,
    pub delays: Delays,
}

impl<'a> Colouring<'a> {
    pub fn new(scene: &'a Scene, delays: Delays) -> Self {
        // Faults are drawn in the line code, which needs no more than its accents.
        let by = match scene.cell.style.colour_by {
            ColourBy::Fault => ColourBy::None,
            by => by,
        };
        Self { scene, by, hues: palette::hues(scene.figure.ramp()), delays }
    }

    pub fn is_on(&self) -> bool {
        self.by != ColourBy::None
    }

    /// Whether the colour is on the cracks alone, and not the glass between them.
    pub fn is_of_cracks(&self) -> bool {
        self.by == ColourBy::Hit && !self.scene.simulation.is_grid()
    }

    pub fn of_hit(&self, hit: usize) -> Option<Rgb> {
        (self.by == ColourBy::Hit).then(|| self.hues.kinds[hit.min(KINDS - 1)])
    }

    pub fn of_shard(&self, snapshot: &Snapshot, shard: &Shard) -> Option<Rgb> {
        let cause = || snapshot.cause_of_release(shard);
        match self.by {
            ColourBy::None | ColourBy::Fault => None,
            ColourBy::Hit => self.of_hit(cause()?.hit),
            ColourBy::State => STATES
                .iter()
                .find(|(state, ..)| *state == shard.state)
                .map(|&(.., hue)| self.hues.kinds[hue]),
            ColourBy::Release => {
                let delay = shard.release? - cause()?.time - self.scene.simulation.crack_time();
                Some(self.hues.steps[self.delays.band(delay)])
            }
        }
    }

    /// Returns an entry for every colour that the scene can show.
    pub fn legend(&self) -> Vec<LegendEntry> {
        let swatch = |text: &str, tint| LegendEntry::coloured(Symbol::Tile(FILL), tint, text);
        match self.by {
            ColourBy::None | ColourBy::Fault => Vec::new(),
            ColourBy::Hit => self.hit_legend(),
            ColourBy::State => {
                let possible = STATES.iter().filter(|(state, ..)| self.can_be(*state));
                possible.map(|&(_, name, hue)| swatch(name, Some(self.hues.kinds[hue]))).collect()
            }
            ColourBy::Release => {
                let Delays { count, .. } = self.delays;
                let band = |band: usize| match (self.delays.start(band), band + 1 == count) {
                    (start, true) if count > 1 => {
                        swatch(&format!("{start}+"), Some(self.hues.steps[band]))
                    }
                    (start, true) => swatch(&format!("{start}"), Some(self.hues.steps[band])),
                    (start, false) => swatch(
                        &format!("{start}–{}", self.delays.start(band + 1)),
                        Some(self.hues.steps[band]),
                    ),
                };
                let lead = LegendEntry::remark("leaves after (ms)");
                [lead].into_iter().chain((0..count).map(band)).collect()
            }
        }
    }

    fn hit_legend(&self) -> Vec<LegendEntry> {
        let count = self.scene.simulation.hits.len();
        let entry = |(hit, ordinal): (usize, &&str)| {
            let later = if hit + 1 == KINDS && count > KINDS { " and later" } else { "" };
            LegendEntry::coloured(
                Symbol::Line(2.0),
                self.of_hit(hit),
                format!("{ordinal} hit{later}"),
            )
        };
        ORDINALS.iter().enumerate().take(count).map(entry).collect()
    }

    fn can_be(&self, state: ShardState) -> bool {
        match self.scene.simulation.variant {
            Variant::Radial(Glass::Annealed) => true,
            Variant::Radial(Glass::Tempered) => state != ShardState::Hinged,
            Variant::Radial(Glass::Laminated) => {
                !matches!(state, ShardState::Hinged | ShardState::Waiting)
            }
            Variant::Grid(_) => !matches!(state, ShardState::Hinged | ShardState::Resting),
        }
    }
}
