//! The glass on the floor, as a grid of heights.
//!
//! Contacts between thousands of thin plates would be slow, and would never quite stop jittering.
//! So a plate that has come down is given its resting place at once, on top of the grid, and then
//! raises the grid to its own upper face. The grid holds only the heights of real glass, so
//! whatever rests on it touches something. Plates may pass through each other where the grid leaves
//! them out.

use foldhash::HashMap;
use glam::{DVec2, DVec3};

use crate::engine::geometry::polygon;
use crate::engine::scene::{Glass, SimulationSettings, Variant};
use crate::engine::sim::scale::{Length, Scale};
use crate::engine::units::Seconds;

const CELL: Length = Length(0.015);
/// Glass that lies higher than this carries nothing, or rigid plates would build a house of cards.
const HIGHEST_OF_PLATES: Length = Length(0.03);
const HIGHEST_OF_DICE: Length = Length(0.04);
/// A tile of the grid has this many cells a side. Only those that glass has reached exist.
const TILE: i32 = 16;

#[derive(Debug, Clone, Copy, Default)]
struct Column {
    height: f64,
    /// The glass at its top has come to rest by this time.
    ready: Seconds,
}

pub struct Pile {
    cell: f64,
    thickness: f64,
    highest: f64,
    /// No column is higher than this.
    top: f64,
    tiles: HashMap<[i32; 2], Vec<Column>>,
}

/// How a plate stands to the pile under it.
#[derive(Debug, Clone, Copy)]
pub struct Footing {
    /// It would just touch if it were raised by this many metres, which is negative where it is
    /// clear.
    pub lift: f64,
    /// All the glass under it has come to rest by this time.
    pub ready: Seconds,
}

impl Pile {
    pub fn new(settings: &SimulationSettings) -> Self {
        let scale = Scale::new(settings);
        let is_diced = settings.variant == Variant::Radial(Glass::Tempered);
        Self {
            cell: scale.of(CELL),
            thickness: settings.pane.thickness.0,
            highest: scale.of(if is_diced { HIGHEST_OF_DICE } else { HIGHEST_OF_PLATES }),
            top: 0.0,
            tiles: HashMap::default(),
        }
    }

    pub fn clear(&mut self) {
        self.tiles.clear();
        self.top = 0.0;
    }

    pub fn top(&self) -> f64 {
        self.top
    }

    pub fn cell(&self) -> f64 {
        self.cell
    }

    pub fn height_at(&self, point: DVec2) -> f64 {
        self.column(self.in_cells(point).floor()).height
    }

    fn in_cells(&self, point: DVec2) -> DVec2 {
        point / self.cell
    }

    fn address(cell: DVec2) -> ([i32; 2], usize) {
        let [x, y] = [cell.x as i32, cell.y as i32];
        (
            [x.div_euclid(TILE), y.div_euclid(TILE)],
            (y.rem_euclid(TILE) * TILE + x.rem_euclid(TILE)) as usize,
        )
    }

    fn column(&self, cell: DVec2) -> Column {
        let (tile, index) = Self::address(cell);
        self.tiles.get(&tile).map_or(Column::default(), |columns| columns[index])
    }

    /// Returns points of a flat convex shard: the one over the middle of each cell that it covers.
    fn over_cells(&self, corners: &[DVec3]) -> Vec<DVec3> {
        let in_cells =
            Vec::from_iter(corners.iter().map(|corner| self.in_cells(corner.truncate())));
        let (lo, hi) = polygon::bounds(in_cells.iter().copied());
        let mut points = Vec::new();
        for row in (lo.y - 0.5).ceil() as i32..=(hi.y - 0.5).floor() as i32 {
            let y = f64::from(row) + 0.5;
            // The row's middle crosses the outline twice, and the shard runs straight between.
            let mut crossings = Vec::with_capacity(2);
            for (from, to) in polygon::sides(&Vec::from_iter(0..corners.len())) {
                let (a, b) = (in_cells[from], in_cells[to]);
                if (a.y <= y) != (b.y <= y) {
                    let part = (y - a.y) / (b.y - a.y);
                    crossings.push((a.lerp(b, part).x, corners[from].lerp(corners[to], part)));
                }
            }
            let [(a, at_a), .., (b, at_b)] = crossings[..] else { continue };
            for column in (a.min(b) - 0.5).ceil() as i32..=(a.max(b) - 0.5).floor() as i32 {
                let part = (f64::from(column) + 0.5 - a) / (b - a);
                points.push(at_a.lerp(at_b, if part.is_finite() { part } else { 0.0 }));
            }
        }
        points
    }

    /// Returns the points of some shards that are held against the grid. Each shard is its corners.
    pub fn probes(&self, shards: &[Vec<DVec3>]) -> Vec<DVec3> {
        let mut probes = shards.concat();
        if self.top > 0.0 {
            probes.extend(shards.iter().flat_map(|corners| self.over_cells(corners)));
        }
        probes
    }

    pub fn footing(&self, shards: &[Vec<DVec3>]) -> Footing {
        let mut footing = Footing { lift: f64::NEG_INFINITY, ready: Seconds(0.0) };
        for probe in self.probes(shards) {
            let column = self.column(self.in_cells(probe.truncate()).floor());
            if column.height - probe.z > footing.lift {
                footing = Footing { lift: column.height - probe.z, ready: column.ready };
            }
        }
        footing
    }

    /// Raises the grid to a shard of `area` that will lie with these `corners` from `ready` on.
    pub fn add(&mut self, corners: &[DVec3], area: f64, ready: Seconds) {
        let mut points = self.over_cells(corners);
        // A crumb fills only its share of a cell.
        let thickness = self.thickness * (area / (self.cell * self.cell)).min(1.0);
        if points.is_empty() {
            points.push(corners.iter().sum::<DVec3>() / corners.len() as f64);
        }
        for point in points {
            let height = point.z + thickness;
            if height > self.highest {
                continue;
            }
            let (tile, index) = Self::address(self.in_cells(point.truncate()).floor());
            let columns = self
                .tiles
                .entry(tile)
                .or_insert_with(|| vec![Column::default(); (TILE * TILE) as usize]);
            if height > columns[index].height {
                columns[index] = Column { height, ready };
                self.top = self.top.max(height);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::scene::Scene;

    fn square(height: f64) -> Vec<DVec3> {
        [(0.0, 0.0), (0.1, 0.0), (0.1, 0.1), (0.0, 0.1)]
            .map(|(x, y)| DVec3::new(x, y, height))
            .into()
    }

    #[test]
    fn glass_carries_what_is_laid_on_it_once_it_is_still_unless_it_lies_too_high() {
        let mut pile = Pile::new(&Scene::from_toml("").unwrap().simulation);
        assert_eq!(pile.footing(&[square(0.5)]).lift, -0.5);
        pile.add(&square(0.0), 0.01, Seconds(2.0));
        pile.add(&square(0.3), 0.01, Seconds(3.0));
        let Footing { lift, ready } = pile.footing(&[square(0.0)]);
        assert!((lift - 0.008).abs() < 1e-9 && ready == Seconds(2.0), "{lift}");
        assert_eq!(pile.height_at(DVec2::splat(0.2)), 0.0);
    }
}
