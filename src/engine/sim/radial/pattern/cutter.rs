//! The cuts that every crack pattern is made of. Each is a partition, so tiles always tile.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::engine::geometry::{Line, LineId, Tile, polygon};
use crate::engine::sim::random::Random;

#[derive(Debug)]
pub struct Cutter {
    lines_so_far: u64,
    /// No optional cut leaves a sliver thinner than this.
    sliver: f64,
}

/// A cut across a tile, square to the way out from the impact.
pub struct Ring {
    pub inner: Tile,
    pub outer: Tile,
    /// The ends of the cut: on the left, then on the right, looking outward.
    pub ends: [DVec2; 2],
}

impl Cutter {
    pub fn new(scale: f64) -> Self {
        Self { lines_so_far: 0, sliver: (1e-3 * scale).max(2e-4) }
    }

    /// Sets aside `count` ids, and returns the first.
    pub fn reserve(&mut self, count: u64) -> LineId {
        self.lines_so_far += count;
        LineId(self.lines_so_far - count)
    }

    pub fn line(&mut self, through: DVec2, along: DVec2) -> Line {
        Line { id: self.reserve(1), through, along }
    }

    pub fn split(&mut self, tile: &Tile, through: DVec2, along: DVec2) -> Option<(Tile, Tile)> {
        tile.split(&self.line(through, along), self.sliver)
    }

    pub fn ring(&mut self, tile: &Tile, through: DVec2, outward: DVec2) -> Option<Ring> {
        let line = self.line(through, outward.perp());
        let (inner, outer) = tile.split(&line, self.sliver)?;
        let cut = outer.edges().find(|edge| edge.line == line.id)?;
        Some(Ring { inner, outer, ends: [cut.from, cut.to] })
    }

    /// The part of `tile` between each ray and the next, with the direction that halves it.
    pub fn wedges(
        &mut self,
        tile: &Tile,
        centre: DVec2,
        rays: &[DVec2],
    ) -> Vec<Option<(Tile, DVec2)>> {
        let lines: Vec<Line> = rays.iter().map(|&ray| self.line(centre, ray)).collect();
        let wedge = |(first, second): (Line, Line)| {
            let part = tile.clone().left_of(&first)?.left_of(&second.reversed())?;
            Some((part, (first.along + second.along).normalize_or(first.along.perp())))
        };
        polygon::sides(&lines).map(wedge).collect()
    }

    /// `point`, moved toward the middle of `tile` until cracks from it would leave no slivers.
    pub fn well_inside(&self, tile: &Tile, point: DVec2) -> DVec2 {
        let middle = polygon::centroid(tile.points());
        let (depth, deepest) =
            (polygon::depth(tile.points(), point), polygon::depth(tile.points(), middle));
        let wanted = (3.0 * self.sliver).min(deepest / 2.0);
        if depth >= wanted {
            point
        } else {
            point.lerp(middle, ((wanted - depth) / (deepest - depth)).min(1.0))
        }
    }
}

/// At least three directions, counter-clockwise and uneven, with every gap under 180°.
pub fn rays(count: usize, random: &mut Random) -> Vec<DVec2> {
    let count = count.max(3) as f64;
    let jitter = (0.45 * (count / 2.0 - 1.0)).min(0.38);
    let first = random.between(0.0, TAU);
    (0..count as usize)
        .map(|ray| DVec2::from_angle(first + (ray as f64 + random.jitter(jitter)) * TAU / count))
        .collect()
}
