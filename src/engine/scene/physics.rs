//! The keys that tune how glass breaks and falls.

use super::draft::Table;
use super::keys;
use super::names::{Glass, Variant};
use super::pane::Pane;
use super::value::Value;
use crate::engine::error::Result;
use crate::engine::geometry::polygon;
use crate::engine::units::limits;
use crate::engine::units::{Metres, rounded};

/// Few enough tempered cells to tell apart in a 720p picture.
const DEFAULT_CELLS: f64 = 2000.0;
/// Cells are sown over the pane's whole rectangle, however little of it a shape covers.
const MOST_CELLS_SOWN: f64 = 2e6;

#[derive(Debug, Clone, Copy)]
pub struct Physics {
    pub gravity: f64,
    pub bounce: f64,
    pub friction: f64,
    pub crack_density: f64,
    pub bond_strength: f64,
    pub fragment_size: Metres,
    pub dent: f64,
    pub game_frame_rate: f64,
}

impl Physics {
    pub(super) fn resolve(table: &Table, pane: &Pane, variant: Variant) -> Result<Self> {
        let smallest = smallest_fragment(pane);
        let asked = table.optional(&keys::FRAGMENT_SIZE, Value::number)?;
        if variant == Variant::Radial(Glass::Tempered) && asked.is_some_and(|size| size < smallest)
        {
            let error = table
                .or_default(&keys::FRAGMENT_SIZE)
                .error("fragments this small would pass the limit of 200,000 shards");
            return Err(
                error.hint(format!("the smallest fragment_size that fits this pane is {smallest}"))
            );
        }
        Ok(Self {
            gravity: table.number(&keys::GRAVITY)?,
            bounce: table.number(&keys::BOUNCE)?,
            friction: table.number(&keys::FRICTION)?,
            crack_density: table.number(&keys::CRACK_DENSITY)?,
            bond_strength: table.number(&keys::BOND_STRENGTH)?,
            fragment_size: Metres(
                asked.unwrap_or((pane.area() / DEFAULT_CELLS).sqrt().max(smallest)),
            ),
            dent: table.number(&keys::DENT)?,
            game_frame_rate: table.number(&keys::FRAME_RATE)?,
        })
    }
}

/// In metres, rounded up to three digits.
fn smallest_fragment(pane: &Pane) -> f64 {
    let (area, rectangle, most) =
        (pane.area(), pane.size().element_product(), limits::SHARDS as f64);
    // A shape's edge cuts through cells, which then count as well: solve area + edge × size = most × size².
    let edge =
        if area < rectangle * (1.0 - 1e-9) { polygon::perimeter(&pane.outline) } else { 0.0 };
    let size = ((edge + (edge * edge + 4.0 * most * area).sqrt()) / (2.0 * most))
        .max((rectangle / MOST_CELLS_SOWN).sqrt());
    let digit = libm::exp10(libm::log10(size).floor() - 2.0);
    rounded((size / digit).ceil() * digit, 12)
}
