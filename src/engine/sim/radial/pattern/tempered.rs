//! The crack pattern of tempered glass: the Voronoi tiles of a jittered grid.

use glam::DVec2;
use rayon::prelude::*;

use super::cutter::Cutter;
use crate::engine::geometry::{Line, LineId, Tile, polygon};
use crate::engine::sim::random::Random;
use crate::engine::units::Metres;

/// In grid steps. A jittered grid keeps the count of tiles even, where random points would clump.
const JITTER: f64 = 0.42;
/// No seed further than this many grid steps away can bound a tile.
const NEIGHBOURHOOD: usize = 3;

struct Seeds {
    points: Vec<DVec2>,
    columns: usize,
    step: DVec2,
    /// Each pair of seeds has one line between them, numbered from here.
    first_line: LineId,
}

pub fn cut(pane: &Tile, size: Metres, cutter: &mut Cutter, random: &mut Random) -> Vec<Tile> {
    let seeds = Seeds::sow(pane, size, cutter, random);
    let sides: Vec<Line> = pane
        .edges()
        .map(|edge| Line { id: edge.line, through: edge.from, along: edge.direction() })
        .collect();
    let placeholder = cutter.reserve(1);
    let tile = |index: usize| {
        let (seed, room) = (seeds.points[index], seeds.step * NEIGHBOURHOOD as f64);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|corner| seed + room * DVec2::from(corner));
        let around = Tile::new(corners.to_vec(), || placeholder);
        sides
            .iter()
            .copied()
            .chain(seeds.bisectors(index))
            .try_fold(around, |tile, line| tile.left_of(&line))
    };
    (0..seeds.points.len()).into_par_iter().with_min_len(256).filter_map(tile).collect()
}

impl Seeds {
    fn sow(pane: &Tile, Metres(size): Metres, cutter: &mut Cutter, random: &mut Random) -> Self {
        let (lo, hi) = polygon::bounds(pane.points().iter().copied());
        let extent = hi - lo;
        let few = (extent.min_element() / size).round().max(1.0);
        let many = (extent.element_product() / (size * size) / few).floor().max(1.0);
        let counts =
            if extent.x < extent.y { DVec2::new(few, many) } else { DVec2::new(many, few) };
        let (columns, step) = (counts.x as usize, extent / counts);
        let mut points = Vec::new();
        for row in 0..counts.y as usize {
            // Shifting each row hides the grid's columns.
            let shift = random.jitter(0.4);
            for column in 0..columns {
                let jitter = DVec2::new(shift + random.jitter(JITTER), random.jitter(JITTER));
                points.push(lo + (DVec2::new(column as f64, row as f64) + 0.5 + jitter) * step);
            }
        }
        let first_line = cutter.reserve((points.len() as u64).pow(2));
        Self { points, columns, step, first_line }
    }

    /// The lines halfway to each nearby seed, nearest first, with this seed on their left.
    fn bisectors(&self, index: usize) -> impl Iterator<Item = Line> {
        let near = |at: usize, count: usize| {
            at.saturating_sub(NEIGHBOURHOOD)..count.min(at + NEIGHBOURHOOD + 1)
        };
        let (columns, count, seed) = (self.columns, self.points.len(), self.points[index]);
        let rows = near(index / columns, count / columns);
        let others = rows.flat_map(|row| {
            near(index % columns, columns).map(move |column| row * columns + column)
        });
        let mut others: Vec<(f64, usize)> = others
            .filter(|&other| other != index)
            .map(|other| (self.points[other].distance_squared(seed), other))
            .collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        others.into_iter().map(move |(_, other)| Line {
            id: LineId(
                self.first_line.0
                    + index.min(other) as u64 * count as u64
                    + index.max(other) as u64,
            ),
            through: seed.midpoint(self.points[other]),
            along: (self.points[other] - seed).normalize_or(DVec2::X).perp(),
        })
    }
}
