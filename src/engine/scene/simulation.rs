//! The settings that the simulation reads.

use super::approach::{self, Approach};
use super::hit::{self, Hit};
use super::names::{Glass, Variant};
use super::pane::Pane;
use super::settings::{
    GridSettings, LaminatedSettings, PaneSettings, Physics, RadialSettings, Settings,
    TemperedSettings, check_count,
};
use crate::engine::error::{Error, Result};
use crate::engine::units::{Degrees, Metres, Seconds, Size, limits, rounded};
use crate::engine::words::text::grouped;

/// This many tempered fragments are few enough to tell apart in a 720p picture.
const DEFAULT_CELLS: f64 = 2000.0;

/// The simulation is given nothing else, so scenes in which these are equal can share one.
#[derive(Debug, Clone, PartialEq)]
pub struct SimulationSettings {
    pub seed: u64,
    pub variant: Variant,
    pub pane: Pane,
    /// Real glass breaks alike at every yaw, so it is simulated as this pane, which has none, and
    /// is turned afterwards.
    pub unturned: Option<Pane>,
    /// The hits are in order of time.
    pub hits: Vec<Hit>,
    pub physics: Physics,
    pub radial: RadialSettings,
    pub fragment_size: Metres,
    pub laminated: LaminatedSettings,
    pub grid: GridSettings,
}

impl SimulationSettings {
    /// A side of the pane that is left out follows the proportions of `image`, the picture on it.
    pub(super) fn new(settings: &Settings, image: Option<Size>) -> Result<Self> {
        let pane = Pane::new(&settings.pane, settings.variant, settings.physics.floor, image)?;
        if settings.variant.grid().is_none() {
            for (index, hit) in settings.hit.iter().enumerate() {
                approach::check(index, hit)?;
            }
        }
        let is_turned = settings.variant.grid().is_none() && settings.pane.yaw != Degrees(0.0);
        let unturned = is_turned.then(|| {
            let keys = PaneSettings { yaw: Degrees(0.0), ..settings.pane.clone() };
            Pane::new(&keys, settings.variant, settings.physics.floor, image)
        });
        Ok(Self {
            unturned: unturned.transpose()?,
            seed: settings.seed,
            variant: settings.variant,
            hits: hit::in_order(settings)?,
            physics: settings.physics,
            radial: settings.radial.clone(),
            fragment_size: fragment_size(&settings.tempered, &pane, settings.variant)?,
            laminated: settings.laminated.clone(),
            grid: settings.grid.clone(),
            pane,
        })
    }

    /// Adds a hit, which goes after any other at its time.
    pub fn add_hit(&mut self, hit: Hit) -> Result<()> {
        check_count(self.hits.len() + 1, "hits", limits::HITS)?;
        self.hits.insert(self.hits.partition_point(|other| other.time <= hit.time), hit);
        Ok(())
    }

    /// Returns the pane that is simulated.
    pub fn simulated_pane(&self) -> &Pane {
        self.unturned.as_ref().unwrap_or(&self.pane)
    }

    /// Whether one simulation serves both, since they differ in nothing but the yaw of real glass.
    pub fn is_same_break(&self, other: &Self) -> bool {
        // Every field is named, so that a new one cannot be left out of the comparison.
        let Self {
            seed,
            variant,
            pane: _,
            unturned: _,
            hits,
            physics,
            radial,
            fragment_size,
            laminated,
            grid,
        } = self;
        (*seed, *variant, *physics, *fragment_size)
            == (other.seed, other.variant, other.physics, other.fragment_size)
            && self.simulated_pane() == other.simulated_pane()
            && (hits, radial, laminated, grid)
                == (&other.hits, &other.radial, &other.laminated, &other.grid)
    }

    pub fn approach(&self, hit: &Hit) -> Approach {
        Approach::new(hit, &self.pane, self.variant)
    }

    /// Whether it is broken by the games' code.
    pub fn is_grid(&self) -> bool {
        self.variant.grid().is_some()
    }

    /// How long a hit's cracks take to run out.
    pub fn crack_time(&self) -> Seconds {
        if self.is_grid() { Seconds(0.0) } else { self.radial.crack_time }
    }

    /// When the first hit's cracks have run out, or the start of the clock if there is no hit.
    pub fn first_cracked(&self) -> Seconds {
        self.hits.first().map_or(Seconds(0.0), |hit| hit.time + self.crack_time())
    }

    /// When the last hit's cracks have run out, or the start of the clock if there is no hit.
    pub fn last_cracked(&self) -> Seconds {
        self.hits.last().map_or(Seconds(0.0), |hit| hit.time + self.crack_time())
    }
}

/// The size of tempered glass's fragments, within the limit on shards.
fn fragment_size(settings: &TemperedSettings, pane: &Pane, variant: Variant) -> Result<Metres> {
    let smallest = smallest_fragment(pane);
    let default = Metres((pane.area() / DEFAULT_CELLS).sqrt().max(smallest));
    let size = settings.fragment_size.unwrap_or(default);
    if variant == Variant::Radial(Glass::Tempered) && size.0 < smallest {
        let limit = grouped(limits::SHARDS);
        let message = format!("fragments this small would pass the limit of {limit} shards");
        let hint = format!("the smallest fragment_size that fits this pane is {smallest}");
        return Err(Error::in_key("tempered.fragment_size", message).hint(hint));
    }
    Ok(size)
}

/// Returns the smallest size of fragment that keeps within that limit, in metres rounded up to
/// three digits.
fn smallest_fragment(pane: &Pane) -> f64 {
    let size = (pane.area() / limits::SHARDS as f64).sqrt();
    let digit = libm::exp10(libm::log10(size).floor() - 2.0);
    rounded((size / digit).ceil() * digit, 12)
}
