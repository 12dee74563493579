//! The size of tempered glass's fragments, within the limit on shards.

use super::names::{Glass, Variant};
use super::pane::Pane;
use super::settings::TemperedSettings;
use crate::engine::error::{Error, Result};
use crate::engine::units::{Metres, limits, rounded};
use crate::engine::words::numbers::grouped;

/// Few enough tempered cells to tell apart in a 720p picture.
const DEFAULT_CELLS: f64 = 2000.0;

pub fn size(settings: &TemperedSettings, pane: &Pane, variant: Variant) -> Result<Metres> {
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

/// In metres, rounded up to three digits.
fn smallest_fragment(pane: &Pane) -> f64 {
    let size = (pane.area() / limits::SHARDS as f64).sqrt();
    let digit = libm::exp10(libm::log10(size).floor() - 2.0);
    rounded((size / digit).ceil() * digit, 12)
}
