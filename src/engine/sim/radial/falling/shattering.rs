//! A plate of ordinary glass that comes down edge first on a tooth or the sill breaks there.
//!
//! Its pieces are short at the strike and longer away from it. A plate that shattered evenly would
//! look like tempered glass, and square breaks would give blunt chips.

use std::ops::Range;

use super::contact::Motion;
use super::parting::{parted, scattered};
use super::plate::{Cluster, Plate};
use crate::engine::geometry::{PanePoint, Tile, WorldPoint, polygon};
use crate::engine::sim::radial::blow::falloff;
use crate::engine::sim::radial::cracking::across::{length_along, snap_slantwise};
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::scale::{Area, Length, Speed};
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{Seconds, ShardId};

/// The sizes below are for a strike at this speed. At twice the speed, pieces are half as long.
const USUAL_SPEED: Speed = Speed(3.0);
/// The plate parts along its joints into pieces of at most this area.
const LARGEST_PART: Area = Area(0.015);
/// A shard snaps until it is this long, plus this share of its distance from the strike.
const SHORTEST: Length = Length(0.08);
const LENGTH_GAIN: f64 = 0.7;
/// The logarithm of that length has this deviation.
const LENGTH_SPREAD: f64 = 0.3;
/// It snaps up to this share of its length from its middle, and so many radians off square.
const OFF_MIDDLE: f64 = 0.2;
const SLANT: Range<f64> = 29_f64.to_radians()..66_f64.to_radians();
const SMALLEST_TO_SNAP: Area = Area(8e-4);
/// The pieces part at this share of the speed.
const SCATTER: f64 = 0.2;
/// Glass breaks before it can stop, so what is far from the strike regains this share of what it
/// lost.
const REGAINED: f64 = 0.8;
/// What is within about this distance bursts aside at such a share of the speed, and rises by up to
/// this tangent.
const NEAR: Length = Length(0.15);
const BURST: Range<f64> = 0.17..0.55;
const BURST_RISE: f64 = 0.6;
/// Each piece turns as a wheel of this radius would, rolling at the speed of the strike.
const SPIN_RADIUS: Length = Length(0.25);

/// Returns the pieces of `plate`, if it breaks. It was moving as `before`, and has been stopped
/// `at` a point.
pub fn shatter(state: &mut State, plate: &Plate, before: Motion, at: WorldPoint) -> Vec<Plate> {
    let scale = state.scale();
    let speed = -before.velocity.z;
    let gentleness = scale.of(USUAL_SPEED) / speed;
    let place = plate.body.pose(0.0).unapply(at.0).truncate();
    let longest_at =
        |point: PanePoint| (scale.of(SHORTEST) + LENGTH_GAIN * point.distance(place)) * gentleness;
    let mut parts = Vec::new();
    for part in parted(state, plate, scale.of(LARGEST_PART) * gentleness * gentleness) {
        let children =
            if let [id] = part.shards[..] { snap(state, id, longest_at) } else { Vec::new() };
        if children.is_empty() {
            parts.push(part);
        }
        parts.extend(children.into_iter().map(Cluster::single));
    }
    if parts.len() == 1 {
        return Vec::new();
    }
    let whole = Plate { splits: plate.splits + 1, has_struck: true, ..plate.clone() };
    let mut pieces = scattered(state, &whole, parts, SCATTER * speed);
    for piece in &mut pieces {
        let mut random = state.random(piece.id(), Purpose::Strike);
        let centre = piece.body.centre();
        let nearness = falloff(centre.distance(at.0), scale.of(NEAR));
        let regained = (before.velocity - plate.body.velocity_at(centre)) * REGAINED;
        let way = random.heading().extend(random.between(0.0, BURST_RISE));
        piece.body.add_motion(Motion {
            velocity: regained.lerp(way * speed * random.within(BURST), nearness),
            spin: random.direction() * speed / scale.of(SPIN_RADIUS),
        });
    }
    pieces
}

/// Breaks a shard across until each piece is about as short as it may be where it lies. Returns
/// those.
fn snap(state: &mut State, id: ShardId, longest_at: impl Fn(PanePoint) -> f64) -> Vec<ShardId> {
    let shard = state.shard(id);
    let length_of = |tile: &Tile| length_along(tile, polygon::long_axis(tile.points()));
    if shard.face.area < state.scale().of(SMALLEST_TO_SNAP)
        || length_of(&shard.tile) < longest_at(shard.face.centroid)
    {
        return Vec::new();
    }
    let mut random = state.random(id, Purpose::Landing);
    state.begin_cracks(shard.face.centroid, state.scale().size(), Seconds(0.0));
    let children = state.cut(&[id], |tile, cutter| {
        let (mut uncut, mut tiles) = (vec![tile.clone()], Vec::new());
        while let Some(tile) = uncut.pop() {
            let (middle, length) = (polygon::centroid(tile.points()), length_of(&tile));
            let is_too_long = length > longest_at(middle) * random.log_normal(LENGTH_SPREAD);
            let through =
                middle + polygon::long_axis(tile.points()) * length * random.jitter(OFF_MIDDLE);
            let halves =
                is_too_long.then(|| snap_slantwise(&tile, through, SLANT, cutter, &mut random));
            match halves.flatten() {
                Some(halves) => uncut.extend(halves),
                None => tiles.push(tile),
            }
        }
        tiles
    });
    if !children.is_empty() {
        state.record(EventKind::Split, id);
    }
    children
}
