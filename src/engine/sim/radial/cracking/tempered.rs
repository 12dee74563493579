//! The pattern of tempered glass: rays that fork into lanes, which then break across into dice.
//!
//! Lengths are multiples of the fragment size.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::DVec2;

use super::across::{crack_across, halve, length_along};
use super::cutter::{Cutter, PendingCrack, chord};
use super::obstacles::Obstacles;
use super::star::Star;
use crate::engine::geometry::{Line, LineId, PanePoint, Tile, mix, polygon, smoothstep};
use crate::engine::sim::random::Random;
use crate::engine::units::{ByNumber, Metres, extremes};

const RAYS: usize = 26;
/// A lane forks when it is wider than this: at the origin, and from `OPEN_FROM` outward.
const NEAR_LANE: f64 = 0.8;
const FAR_LANE: f64 = 1.6;
const OPEN_FROM: f64 = 18.0;
const LANE_SPREAD: f64 = 0.25;
/// A lane may fork once in each such stride.
const STRIDE: Range<f64> = 0.8..2.4;
/// A fork leaves its side at an angle in this range, in radians.
const FORK_ANGLE: Range<f64> = 0.12..0.34;
/// A fork that strays further than this many radians from the way out gives way to one from the
/// other side.
const FARTHEST_STRAY: f64 = 0.3;
/// Next to other pieces, one at the origin breaks as if it were this much larger and shorter.
const ORIGIN_CROWDING: f64 = 1.9;
const ORIGIN_SLENDERNESS: f64 = 2.2;
/// A piece of this length is as ready to break as one with the area of a fragment.
const LENGTH_AS_AREA: f64 = 1.9;
/// The deviation of the logarithm of that readiness, which sets the spread of areas.
const READINESS_SPREAD: f64 = 0.5;
/// The breaks across a lane show less than its sides, so that the eye follows the rays.
const ACROSS_PROMINENCE: f64 = 0.84;

/// Dices the pane into as many tiles as make their mean area the square of `size`. Returns none if
/// that would be fewer than three.
pub fn cut(
    pane: &Tile,
    origin: PanePoint,
    Metres(size): Metres,
    cutter: &mut Cutter,
    random: &mut Random,
) -> Vec<Tile> {
    let count = (polygon::area(pane.points()) / (size * size)) as usize;
    if count < 3 {
        return Vec::new();
    }
    let mut dicing = Dicing { origin, size, cutter, random };
    let mut lanes = dicing.wedges(pane, (count / 8).clamp(3, RAYS));
    let mut pieces = BinaryHeap::new();
    while let Some(lane) = lanes.pop() {
        let may_fork = 2 * (lanes.len() + pieces.len() + 1) < count;
        match may_fork.then(|| dicing.fork(&lane)).flatten() {
            Some(branches) => lanes.extend(branches),
            None => pieces.push(dicing.piece(lane.tile)),
        }
    }
    let mut tiles = Vec::new();
    while tiles.len() + pieces.len() < count
        && let Some(Fragment { tile, .. }) = pieces.pop()
    {
        match halve(&tile, ACROSS_PROMINENCE, dicing.cutter, dicing.random) {
            Some(halves) => pieces.extend(halves.map(|half| dicing.piece(half))),
            None => tiles.push(tile),
        }
    }
    tiles.extend(pieces.into_iter().map(|piece| piece.tile));
    tiles
}

struct Dicing<'a> {
    origin: PanePoint,
    size: f64,
    cutter: &'a mut Cutter,
    random: &'a mut Random,
}

struct Lane {
    tile: Tile,
    /// Within this many metres of the origin it has had its chance to fork.
    walked: f64,
}

impl Dicing<'_> {
    /// Returns 0 at the origin, and 1 where the pattern has opened out.
    fn openness(&self, distance: f64) -> f64 {
        smoothstep(0.0, OPEN_FROM * self.size, distance)
    }

    fn wedges(&mut self, pane: &Tile, rays: usize) -> Vec<Lane> {
        let cracks =
            Star::bare(rays).grow(self.origin, Obstacles::within(pane.points()), self.random);
        let tiles = self
            .cutter
            .partition(pane, &mut Vec::from_iter(cracks.into_iter().map(PendingCrack::from)));
        tiles.into_iter().map(|tile| Lane { tile, walked: 0.0 }).collect()
    }

    /// Walks out along `lane` until it is wide enough to fork.
    fn fork(&mut self, lane: &Lane) -> Option<[Lane; 2]> {
        let outward = (polygon::centroid(lane.tile.points()) - self.origin).try_normalize()?;
        let [near, far] =
            extremes(lane.tile.points().iter().map(|&point| outward.dot(point - self.origin)));
        let mut walked = lane.walked.max(near);
        loop {
            walked += self.size * self.random.within(STRIDE);
            if walked > far {
                return None;
            }
            let across = Line {
                id: LineId(0),
                through: self.origin + outward * walked,
                along: outward.perp(),
            };
            let span = chord(&lane.tile, &across);
            let widest = self.size * mix(NEAR_LANE, FAR_LANE, self.openness(walked));
            if span[1] - span[0] > widest * self.random.log_normal(LANE_SPREAD)
                && let Some(halves) = self.branch(&lane.tile, span.map(|place| across.at(place)))
            {
                return Some(halves.map(|tile| Lane { tile, walked }));
            }
        }
    }

    /// Splits `tile` by a fork from the right or the left of `sides`, whichever keeps nearer to the
    /// way out.
    fn branch(&mut self, tile: &Tile, sides: [PanePoint; 2]) -> Option<[Tile; 2]> {
        let angle = self.random.within(FORK_ANGLE);
        let fork = |(start, turn): (PanePoint, f64)| {
            let edge = tile.edges().min_by_number(|edge| edge.distance_to(start))?;
            self.cutter.fracture().crack_on(edge.line)?;
            let along = DVec2::from_angle(turn * angle).rotate(edge.direction() * turn);
            Some((start, along, (start - self.origin).angle_to(along).abs()))
        };
        let mut forks = Vec::from_iter(sides.into_iter().zip([1.0, -1.0]).filter_map(fork));
        forks
            .iter_mut()
            .for_each(|(.., stray)| *stray = stray.max(self.random.between(0.0, FARTHEST_STRAY)));
        let (start, along, _) = forks.into_iter().min_by_number(|&(.., stray)| stray)?;
        let crack = crack_across(tile, start, along, self.cutter, self.random)?;
        self.cutter.split(tile, &mut crack.into())
    }

    fn piece(&mut self, tile: Tile) -> Fragment {
        let openness = self.openness(polygon::centroid(tile.points()).distance(self.origin));
        let area = polygon::area(tile.points()) / (self.size * self.size)
            * mix(ORIGIN_CROWDING, 1.0, openness);
        let length = length_along(&tile, polygon::long_axis(tile.points()))
            / (self.size * LENGTH_AS_AREA * mix(ORIGIN_SLENDERNESS, 1.0, openness));
        Fragment { readiness: (area * self.random.log_normal(READINESS_SPREAD)).max(length), tile }
    }
}

/// Ordered by how ready it is to break again.
struct Fragment {
    tile: Tile,
    readiness: f64,
}

impl Ord for Fragment {
    fn cmp(&self, other: &Self) -> Ordering {
        self.readiness.total_cmp(&other.readiness)
    }
}

impl PartialOrd for Fragment {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fragment {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fragment {}
