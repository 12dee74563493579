//! The pattern of a pane that pressure loads all over. It has no star.
//!
//! A plate that is held all round bends most along its middle and on the way out into its corners,
//! and cracks run square to that bending. So the first cracks run out to the corners. Each tile is
//! then split along the crack that its place calls for, again and again, until it is small enough.
//! Real pieces are smallest beside the frame.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use glam::DVec2;

use super::across::{crack_across, length_along};
use super::cutter::{Cutter, PendingCrack};
use crate::engine::geometry::{PanePoint, Tile, mix, polygon, smoothstep};
use crate::engine::sim::fracture::Crack;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::radial::frame::corners::{Corner, corners};
use crate::engine::sim::random::Random;
use crate::engine::sim::scale::{Area, Length, Scale};
use crate::engine::units::ByNumber;

/// The pattern centres on a point this share of the way from the pane's middle to the hit's point.
const TOWARD_HIT: f64 = 0.5;
/// The first cracks start this far from that centre. One more runs along each diagonal, as far to
/// one side.
const OFF_CENTRE: Range<Length> = Length(0.05)..Length(0.25);
/// Those cracks stray from their ways by this deviation in radians.
const DIAGONAL_STRAY: f64 = 0.07;
/// The rest stray from their way by this deviation, and from a tile's middle by up to this share of
/// it.
const STRAY: f64 = 0.22;
const OFF_MIDDLE: f64 = 0.16;
/// A crack bulges by at most this share of its length.
const BOW: f64 = 0.02;
/// A piece may have the first area beside the frame, and the second from this far in.
const PIECE: Range<Area> = Area(0.003)..Area(0.022);
const RIM: Length = Length(0.3);
/// Pieces stay smaller along the line from each corner of the pane. On it they grow by only this
/// share of the usual amount, and this far to one side they grow fully.
const CORNER_SHARE: f64 = 0.35;
const CORNER_BAND: Length = Length(0.25);
/// The logarithm of a piece's area has this deviation.
const AREA_SPREAD: f64 = 0.6;
const LONGEST_PIECE: Length = Length(0.45);
/// A tile breaks across instead once its length squared is about this many times its area. The
/// first deviation is of that number's logarithm, and the second of the break's slant in radians.
const SLENDER: f64 = 7.0;
const SLENDER_SPREAD: f64 = 0.4;
const SLANT: f64 = 0.6;
/// A tile at the frame snaps off once it has less area than this, unless it is no longer than a
/// stub.
const SNAPPING: Area = Area(0.03);
pub const LONGEST_STUB: Length = Length(0.13);
/// It snaps so far from the frame, and slants by this deviation in radians.
const STUB: Range<Length> = Length(0.015)..Length(0.09);
const STUB_SLANT: f64 = 0.5;

/// A crack that is yet to be cut goes through this point, along this way.
type Course = (PanePoint, DVec2);

pub struct BlastPattern {
    outline: Vec<PanePoint>,
    corners: Vec<Corner>,
    /// These are the middle and the half sides of the box round the pane.
    middle: PanePoint,
    half_size: DVec2,
    /// These run from one point to the four corners of that box, counter-clockwise.
    first_cracks: Vec<PendingCrack>,
    diagonals: [Course; 2],
    scale: Scale,
    /// There are this many times as many pieces as in ordinary glass.
    fineness: f64,
}

impl BlastPattern {
    pub fn new(
        outline: &[PanePoint],
        centre: PanePoint,
        blow: &Blow,
        fineness: f64,
        random: &mut Random,
    ) -> Self {
        let (lo, hi) = polygon::bounds(outline.iter().copied());
        let (middle, half_size) = (lo.midpoint(hi), (hi - lo) / 2.0);
        let aimed = polygon::centroid(outline).lerp(centre, TOWARD_HIT);
        let near_aimed = |random: &mut Random| {
            let distance = random.within(blow.scale.range(OFF_CENTRE));
            aimed + random.heading() * distance.min(polygon::depth(outline, aimed) / 2.0)
        };
        let origin = near_aimed(random);
        let to_corner = |corner: PanePoint| {
            let along = turned((corner - origin).normalize(), random.normal(DIAGONAL_STRAY));
            let [_, end] =
                polygon::segment_within(outline, [origin, origin + along * lo.distance(hi)])?;
            let crack = Crack::new(origin, along, origin.distance(end), 0.0, random.noise());
            Some(PendingCrack::from(Crack { bow: random.jitter(BOW), ..crack }))
        };
        let box_corners = [lo, lo.with_x(hi.x), hi, lo.with_y(hi.y)];
        Self {
            first_cracks: box_corners.into_iter().filter_map(to_corner).collect(),
            diagonals: [1.0, -1.0].map(|rise| {
                let along = (half_size * DVec2::new(1.0, rise)).normalize();
                (near_aimed(random), turned(along, random.normal(DIAGONAL_STRAY)))
            }),
            outline: outline.to_vec(),
            corners: corners(outline),
            middle,
            half_size,
            scale: blow.scale,
            fineness: fineness * blow.density,
        }
    }

    /// Cuts one shard, which may be the whole pane.
    pub fn cut(&mut self, shard: &Tile, cutter: &mut Cutter, random: &mut Random) -> Vec<Tile> {
        let mut uncut = vec![shard.clone()];
        // A small shard gives way along its edges instead.
        if polygon::area(shard.points()) > self.scale.of(PIECE.start) {
            uncut = cutter.partition(shard, &mut self.first_cracks);
            for diagonal in self.diagonals {
                let halves =
                    |tile| split(&tile, diagonal, cutter, random).map_or(vec![tile], Vec::from);
                uncut = uncut.into_iter().flat_map(halves).collect();
            }
        }
        let mut tiles = Vec::new();
        while let Some(tile) = uncut.pop() {
            let course =
                self.snap(&tile, cutter, random).or_else(|| self.next_crack(&tile, random));
            match course.and_then(|course| split(&tile, course, cutter, random)) {
                Some(halves) => uncut.extend(halves),
                None => tiles.push(tile),
            }
        }
        tiles
    }

    /// Returns the crack that parts a tile at the frame from its stub, if it is time for that.
    fn snap(&self, tile: &Tile, cutter: &Cutter, random: &mut Random) -> Option<Course> {
        let on_frame = tile.edges().filter(|edge| cutter.fracture().crack_on(edge.line).is_none());
        let foot = on_frame.max_by_number(|point| point.length())?;
        let is_deep =
            |&point: &PanePoint| polygon::depth(&self.outline, point) > self.scale.of(LONGEST_STUB);
        if polygon::area(tile.points()) > self.scale.of(SNAPPING)
            || !tile.points().iter().any(is_deep)
        {
            return None;
        }
        let stub = random.within(self.scale.range(STUB));
        let through = foot.middle().move_towards(polygon::centroid(tile.points()), stub);
        Some((through, turned(foot.direction(), random.normal(STUB_SLANT))))
    }

    /// Returns the crack that splits `tile` next, or `None` if it is small enough.
    fn next_crack(&self, tile: &Tile, random: &mut Random) -> Option<Course> {
        let centre = polygon::centroid(tile.points());
        let area = polygon::area(tile.points());
        let axis = polygon::long_axis(tile.points());
        let length = length_along(tile, axis);
        let is_small = area < self.piece_at(centre) * random.log_normal(AREA_SPREAD);
        if is_small && length < self.scale.of(LONGEST_PIECE) {
            return None;
        }
        let along = if length * length / area > SLENDER * random.log_normal(SLENDER_SPREAD) {
            turned(axis.perp(), random.normal(SLANT))
        } else {
            turned(self.way_at(centre), random.normal(STRAY))
        };
        let aside = along.perp() * length_along(tile, along.perp()) * random.jitter(OFF_MIDDLE);
        Some((centre + aside, along))
    }

    /// Returns the median area of the pieces at `point`.
    fn piece_at(&self, point: PanePoint) -> f64 {
        let distance = |corner: &&Corner| corner.point.distance(point);
        let nearest = self.corners.iter().min_by_number(distance);
        let off_bisector = nearest
            .map_or(f64::INFINITY, |corner| corner.bisector.perp_dot(point - corner.point).abs());
        let gain = smoothstep(0.0, self.scale.of(RIM), polygon::depth(&self.outline, point))
            * mix(CORNER_SHARE, 1.0, smoothstep(0.0, self.scale.of(CORNER_BAND), off_bisector));
        let areas = self.scale.range(PIECE);
        mix(areas.start, areas.end, gain) / self.fineness
    }

    /// Returns the way that cracks run at `point`.
    ///
    /// A plate with half sides a and b sags as cos X cos Y, where X = πx ÷ 2a and Y = πy ÷ 2b. Its
    /// second derivatives give the way in which it bends least, which is the way that it cracks
    /// along. The twist counts double, which brings the cracks well into the corners.
    fn way_at(&self, point: PanePoint) -> DVec2 {
        let DVec2 { x: a, y: b } = self.half_size;
        let phase = (point - self.middle) / self.half_size * FRAC_PI_2;
        let twist = libm::sin(phase.x) * libm::sin(phase.y) / (a * b);
        let excess = libm::cos(phase.x) * libm::cos(phase.y) * (1.0 / (b * b) - 1.0 / (a * a));
        DVec2::from_angle(libm::atan2(4.0 * twist, excess) / 2.0)
    }
}

fn split(
    tile: &Tile,
    (through, along): Course,
    cutter: &mut Cutter,
    random: &mut Random,
) -> Option<[Tile; 2]> {
    // Across a corner of the frame, a crack has no other to start from. It then goes the other way.
    let crack = crack_across(tile, through, along, cutter, random)
        .or_else(|| crack_across(tile, through, along.perp(), cutter, random))?;
    cutter.split(tile, &mut Crack { bow: random.jitter(BOW), ..crack }.into())
}

fn turned(way: DVec2, radians: f64) -> DVec2 {
    DVec2::from_angle(radians).rotate(way)
}
