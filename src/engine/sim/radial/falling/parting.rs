//! A plate that lands parts along its joints, and a single shard may split.

use std::ops::Range;

use glam::DVec3;

use super::contact::Motion;
use super::plate::{Cluster, Plate, clusters};
use crate::engine::scene::Glass;
use crate::engine::sim::radial::cracking::across::halve;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::scale::{Area, Length};
use crate::engine::sim::snapshot::EventKind;
use crate::engine::units::{Seconds, sort_by_number};

/// A plate that lands parts into smaller ones of at most such an area.
const LANDED_PLATE: Range<Area> = Area(0.008)..Area(0.04);
/// They part at this share of the landing speed.
const PARTING_SCATTER: f64 = 0.1;
/// A shard of fewer square metres does not split.
const SMALLEST_TO_SPLIT: f64 = 8e-4;
/// The landing that splits a shard of `SPLIT_AREA` m², in m/s. A larger one splits more easily.
const SPLIT_SPEED: f64 = 4.6;
const SPLIT_AREA: f64 = 0.01;
/// A shard also splits more easily if its perimeter is more than this many times the root of its
/// area, as a needle's is.
const STOUT: f64 = 5.0;
/// A shard and its forebears split at most this often, so that a pile does not grind itself to
/// dust.
const MOST_SPLITS: u8 = 2;
/// The fewest and the most times that it breaks across.
const SPLIT_BREAKS: (i32, i32) = (1, 4);
/// Shares of the landing speed: what the pieces keep, and how fast they part.
const SPEED_KEPT_IN_SPLIT: f64 = 0.5;
const SPLIT_SCATTER: f64 = 0.22;

/// How the parts of a moving plate go their ways, in multiples of a given speed.
struct Scatter {
    speed: Range<f64>,
    /// A part goes this much away from the plate's centre, next to 1 in a random level direction.
    outward: f64,
    /// The speed of a part's rim as it turns.
    turning: f64,
    /// This is added to a part's size, so that a crumb does not whirl.
    padding: Length,
}

const SCATTER: Scatter =
    Scatter { speed: 0.4..1.0, outward: 0.6, turning: 0.4, padding: Length(0.05) };

/// Returns the clusters of at most `most_area` that a plate parts into. The longest joints hold
/// best, so needles that lie side by side stay together as broader plates.
pub fn parted(state: &State, plate: &Plate, most_area: f64) -> Vec<Cluster> {
    let mut joints = plate.joints.clone();
    sort_by_number(&mut joints, |joint| -joint.strength);
    clusters(&plate.shards, &joints, |id| state.shard(id).face.area, most_area)
}

pub fn part_on_landing(state: &State, plate: &Plate, before: Motion) -> Vec<Plate> {
    let most_area = match state.glass() {
        _ if plate.shards.len() == 1 => return Vec::new(),
        Glass::Laminated => return Vec::new(),
        Glass::Tempered => 0.0,
        Glass::Annealed => {
            state.random(plate.id(), Purpose::Landing).within(state.scale().range(LANDED_PLATE))
        }
    };
    let parts = parted(state, plate, most_area);
    if parts.len() == 1 {
        return Vec::new();
    }
    let mut whole = Plate { crumbles_from: None, ..plate.clone() };
    whole.body.motion = Motion {
        velocity: before.velocity * SPEED_KEPT_IN_SPLIT,
        spin: before.spin * SPEED_KEPT_IN_SPLIT,
    };
    scattered(state, &whole, parts, PARTING_SCATTER * before.velocity.z.abs())
}

pub fn split_on_landing(state: &mut State, plate: &Plate, before: Motion) -> Vec<Plate> {
    // A larger pane is thicker glass.
    let thickness = state.scale().size().max(1.0);
    let id = plate.id();
    let shard = state.shard(id);
    let area = shard.face.area / (thickness * thickness);
    let speed = -before.velocity.z;
    let may_split =
        state.glass() == Glass::Annealed && plate.splits < MOST_SPLITS && area > SMALLEST_TO_SPLIT;
    let slenderness = shard.face.perimeter / shard.face.area.sqrt();
    let toughness =
        (STOUT / slenderness).min(1.0) * (thickness * (SPLIT_AREA / area).sqrt()).sqrt();
    if !may_split || speed < SPLIT_SPEED * toughness {
        return Vec::new();
    }
    let mut random = state.random(id, Purpose::Landing);
    state.begin_cracks(shard.face.centroid, state.scale().size(), Seconds(0.0));
    let children = state.cut(&[id], |tile, cutter| {
        let mut tiles = vec![tile.clone()];
        for _ in 0..random.whole(SPLIT_BREAKS.0, SPLIT_BREAKS.1) {
            let tile = tiles.swap_remove(random.whole(0, tiles.len() as i32 - 1) as usize);
            tiles.extend(halve(&tile, 1.0, cutter, &mut random).map_or(vec![tile], Vec::from));
        }
        tiles
    });
    if !children.is_empty() {
        state.record(EventKind::Split, id);
    }
    let mut parent = Plate { has_landed: false, splits: plate.splits + 1, ..plate.clone() };
    parent.body.motion = Motion { velocity: before.velocity * SPEED_KEPT_IN_SPLIT, ..before };
    scattered(
        state,
        &parent,
        children.into_iter().map(Cluster::single).collect(),
        SPLIT_SCATTER * speed,
    )
}

/// The `parts` of a moving plate. Each has the plate's pose, spin and velocity at its own centre,
/// plus a scatter of about `speed` that adds up to no momentum.
pub fn scattered(state: &State, whole: &Plate, parts: Vec<Cluster>, speed: f64) -> Vec<Plate> {
    let Some(first) = parts.first() else { return Vec::new() };
    let pose = whole.body.pose(0.0);
    let mut random = state.random(first.shards[0], Purpose::Debris);
    let mut plates = Vec::from_iter(parts.into_iter().map(|part| state.plate_of(part, &pose)));
    let mut scatters = Vec::new();
    let mut momentum = DVec3::ZERO;
    let mut area = 0.0;
    for plate in &plates {
        let outward = (plate.body.centre() - whole.body.centre()).normalize_or_zero();
        let way = outward * SCATTER.outward + random.heading().extend(0.0);
        let scatter = way * speed * random.within(SCATTER.speed);
        scatters.push(scatter);
        momentum += scatter * plate.shape().area;
        area += plate.shape().area;
    }
    let drift = momentum / area.max(whole.shape().area);

    for (plate, scatter) in plates.iter_mut().zip(scatters) {
        let twist = random.direction() * SCATTER.turning * speed
            / (plate.shape().area.sqrt() + state.scale().of(SCATTER.padding));
        plate.body.add_motion(Motion {
            velocity: whole.body.velocity_at(plate.body.centre()) + scatter - drift,
            spin: whole.body.motion.spin + twist,
        });
        plate.has_landed = whole.has_landed;
        plate.has_struck = whole.has_struck;
        plate.splits = whole.splits;
    }
    plates
}
