//! One crack right across a tile, which starts on a crack that is already there.

use std::ops::Range;

use glam::DVec2;

use super::cutter::{Cutter, PendingCrack, chord};
use crate::engine::geometry::{Edge, Line, LineId, PanePoint, Tile, polygon};
use crate::engine::sim::fracture::Crack;
use crate::engine::sim::random::Random;
use crate::engine::units::{ByNumber, extremes};

/// How far from a tile's middle it breaks, as a share of its length.
const OFF_MIDDLE: f64 = 0.17;
/// The deviation from square, in radians.
const TILT: f64 = 0.26;
/// A crack bulges by at most this share of its length.
const BOW: f64 = 0.07;

/// Breaks `tile` across its length.
pub fn halve(
    tile: &Tile,
    prominence: f64,
    cutter: &mut Cutter,
    random: &mut Random,
) -> Option<[Tile; 2]> {
    let axis = polygon::long_axis(tile.points());
    let middle = polygon::centroid(tile.points());
    let through = middle + axis * length_along(tile, axis) * random.jitter(OFF_MIDDLE);
    let along = DVec2::from_angle(random.normal(TILT)).rotate(axis.perp());
    let mut crack = crack_across(tile, through, along, cutter, random).or_else(|| {
        // In a corner of the frame there may be a crack on one side alone.
        let cracked = tile.edges().filter(|edge| cutter.fracture().crack_on(edge.line).is_some());
        let longest = cracked.max_by_number(|way| way.length())?;
        crack_across(tile, middle, (middle - longest.middle()).try_normalize()?, cutter, random)
    })?;
    crack.bow = random.jitter(BOW);
    crack.prominence = prominence;
    cutter.split(tile, &mut PendingCrack::from(crack))
}

pub fn length_along(tile: &Tile, axis: DVec2) -> f64 {
    let [least, greatest] = extremes(tile.points().iter().map(|point| point.dot(axis)));
    greatest - least
}

/// Returns where a line enters `tile` and where it leaves, if it meets it.
fn chord_across(tile: &Tile, through: PanePoint, along: DVec2) -> Option<[PanePoint; 2]> {
    let line = Line { id: LineId(0), through, along };
    let span = chord(tile, &line);
    span.iter().all(|end| end.is_finite()).then(|| span.map(|place| line.at(place)))
}

/// Returns a crack right across `tile`. It starts at whichever end an earlier crack reached first,
/// so there is none if both ends are on the frame.
pub fn crack_across(
    tile: &Tile,
    through: PanePoint,
    along: DVec2,
    cutter: &Cutter,
    random: &mut Random,
) -> Option<Crack> {
    let ends = chord_across(tile, through, along)?;
    let fracture = cutter.fracture();
    let leads = ends.map(|point| {
        let distance = |edge: &Edge| edge.distance_to(point);
        let edge = tile.edges().min_by_number(distance);
        let crack = edge.and_then(|edge| fracture.crack_on(edge.line));
        crack.map_or(f64::INFINITY, |crack| crack.lead + crack.start.distance(point))
    });
    let first = usize::from(leads[1] < leads[0]);
    let along = if first == 0 { along } else { -along };
    let crack =
        Crack::new(ends[first], along, ends[0].distance(ends[1]), leads[first], random.noise());
    crack.lead.is_finite().then_some(crack)
}

/// Breaks `tile` across its length at `through`. The break is off square, to either side, by
/// radians in the range `slant`.
pub fn snap_slantwise(
    tile: &Tile,
    through: PanePoint,
    slant: Range<f64>,
    cutter: &mut Cutter,
    random: &mut Random,
) -> Option<[Tile; 2]> {
    let square = polygon::long_axis(tile.points()).perp();
    let along = DVec2::from_angle(random.sign() * random.within(slant)).rotate(square);
    let crack = crack_across(tile, through, along, cutter, random)?;
    cutter.split(tile, &mut crack.into())
}
