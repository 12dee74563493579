//! The crack pattern of ordinary glass: rays, each wedge's own rings, forks and daggers.

use std::f64::consts::TAU;

use glam::DVec2;

use super::cutter::{Cutter, Ring, rays};
use crate::engine::geometry::{PanePoint, Tile, smoothstep};
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::random::Random;

// Lengths are in metres on the default pane.
const FIRST_RING: f64 = 0.025;
const RING_SKIP_CHANCE: f64 = 0.2;
/// Radians off square.
const RING_TILT: f64 = 0.25;
/// Far out, rings slant more, and leave points where they would leave blunt ends.
const FAR_RING_TILT: f64 = 0.6;
/// A wedge wider than this forks. Past the rings, where the cracks have slowed, it grows wider first.
const FORK_WIDTH: f64 = 0.2;
const FAR_FORK_WIDTH: f64 = 0.42;
const DAGGER_CHANCE: f64 = 0.85;
const SPLINTER_LENGTH: f64 = 0.22;
const SPLINTER_CHANCE: f64 = 0.35;

struct Star<'a> {
    centre: PanePoint,
    blow: &'a Blow,
    cutter: &'a mut Cutter,
    random: &'a mut Random,
    tiles: Vec<Tile>,
}

/// What is left of a wedge beyond its last ring.
struct Remainder {
    tile: Tile,
    outward: DVec2,
    /// Where its next ring would go.
    radius: f64,
    /// The ends of its last ring.
    ring: Option<[DVec2; 2]>,
}

pub fn cut(
    tile: &Tile,
    centre: PanePoint,
    blow: &Blow,
    cutter: &mut Cutter,
    random: &mut Random,
) -> Vec<Tile> {
    let wedges = cutter.wedges(tile, centre, &rays(blow.rays, random));
    let mut star = Star { centre, blow, cutter, random, tiles: Vec::new() };
    for (tile, outward) in wedges.into_iter().flatten() {
        let radius =
            (FIRST_RING * blow.scale * star.random.between(0.7, 1.35)).max(0.8 * blow.punch_radius);
        let mut pending = vec![Remainder { tile, outward, radius, ring: None }];
        while let Some(rest) = pending.pop() {
            star.walk_outward(rest, &mut pending);
        }
    }
    star.tiles
}

impl Star<'_> {
    /// Takes one step out along a wedge, and leaves what remains of it in `pending`.
    fn walk_outward(&mut self, mut rest: Remainder, pending: &mut Vec<Remainder>) {
        let radius = rest.radius;
        if rest.tile.points().iter().all(|point| point.distance(self.centre) < radius) {
            return self.finish(rest);
        }
        rest.radius *= libm::pow(self.blow.ring_growth, self.random.between(0.55, 1.45));
        let tilt = RING_TILT
            + (FAR_RING_TILT - RING_TILT) * smoothstep(0.2, 0.7, radius / self.blow.scale);
        let tilted = DVec2::from_angle(self.random.jitter(tilt)).rotate(rest.outward);
        let Some(Ring { inner, outer, ends }) =
            self.cutter.ring(&rest.tile, self.centre + rest.outward * radius, tilted)
        else {
            return pending.push(rest);
        };
        let is_within_reach = radius < self.blow.ring_reach * self.random.between(0.7, 1.15);
        let rims_the_hole = self.blow.is_bullet && rest.ring.is_none();
        if rims_the_hole || (is_within_reach && !self.random.chance(RING_SKIP_CHANCE)) {
            self.keep(inner, rest.ring, ends);
            rest.tile = outer;
            rest.ring = Some(ends);
        }
        let widest = if is_within_reach { FORK_WIDTH } else { FAR_FORK_WIDTH } * self.blow.scale;
        let is_wide = !self.blow.is_bullet
            && ends[0].distance(ends[1]) > widest * self.random.between(0.8, 1.5);
        match is_wide.then(|| self.fork(&rest, ends)).flatten() {
            Some(branches) => pending.extend(branches),
            None => pending.push(rest),
        }
    }

    /// Keeps the tile between two rings. Under a hard blow a long one cracks from corner to corner as well.
    fn keep(&mut self, tile: Tile, inner_ring: Option<[DVec2; 2]>, outer_ring: [DVec2; 2]) {
        let side = usize::from(self.random.chance(0.5));
        let halves = inner_ring.and_then(|inner_ring| {
            let (along, length) = (outer_ring[1 - side] - inner_ring[side]).normalize_and_length();
            let splinters = length > SPLINTER_LENGTH * self.blow.scale
                && self
                    .random
                    .chance(SPLINTER_CHANCE * smoothstep(150.0, 600.0, self.blow.strength));
            splinters.then(|| self.cutter.split(&tile, inner_ring[side], along))?
        });
        self.keep_either(halves, tile);
    }

    fn keep_either(&mut self, halves: Option<(Tile, Tile)>, whole: Tile) {
        match halves {
            Some(halves) => self.tiles.extend(<[Tile; 2]>::from(halves)),
            None => self.tiles.push(whole),
        }
    }

    /// Sends a new crack into the wedge from one of `ends`, at a shallow angle to the old one.
    fn fork(&mut self, rest: &Remainder, ends: [DVec2; 2]) -> Option<[Remainder; 2]> {
        let [left, right] = ends.map(|end| (end - self.centre).normalize_or(rest.outward));
        let angle = (right.angle_to(left).abs() * self.random.between(0.5, 0.95)).clamp(0.16, 0.42);
        let (start, ray, turn) =
            if self.random.chance(0.5) { (ends[0], left, -angle) } else { (ends[1], right, angle) };
        let along = DVec2::from_angle(turn).rotate(ray);
        let (on_left, on_right) = self.cutter.split(&rest.tile, start, along)?;
        let branch = |tile, side: DVec2| Remainder {
            tile,
            outward: (side + (left + right) / 2.0).normalize_or(rest.outward),
            radius: rest.radius,
            ring: rest.ring,
        };
        Some([branch(on_left, left), branch(on_right, right)])
    }

    /// Cuts an outermost tile from an inner corner, which turns a blunt plank into daggers.
    fn finish(&mut self, rest: Remainder) {
        let ring =
            rest.ring.filter(|_| self.blow.makes_daggers() && self.random.chance(DAGGER_CHANCE));
        let halves = ring.and_then(|[left, right]| {
            let angle = self.random.between(18.0, 38.0).to_radians();
            let (corner, turn) =
                if self.random.chance(0.5) { (left, -angle) } else { (right, angle) };
            let along = DVec2::from_angle(turn).rotate((corner - self.centre).try_normalize()?);
            self.cutter.split(&rest.tile, corner, along)
        });
        self.keep_either(halves, rest.tile);
    }
}

/// The cracks around an impact that stop in mid-glass: a dense star for a bullet, a few for a blow.
pub fn scratches(centre: PanePoint, blow: &Blow, random: &mut Random) -> Vec<[PanePoint; 2]> {
    let (count, shortest, longest) =
        if blow.is_bullet { (52, 0.09, 0.42) } else { (9, 0.05, 0.22) };
    if blow.makes_daggers() {
        return Vec::new();
    }
    let size = blow.scale * (blow.strength / 33.0).sqrt().min(1.2);
    let mut marks = Vec::new();
    for ray in rays(count, random) {
        let rarity = random.between(0.0, 1.0);
        let length = (shortest + (longest - shortest) * rarity * rarity * rarity) * size;
        let bend = centre + ray * length * random.between(0.45, 0.7);
        let tip = centre + DVec2::from_angle(random.jitter(0.05)).rotate(ray) * length;
        marks.extend([[centre + ray * random.between(0.03, 0.07) * size, bend], [bend, tip]]);
        if blow.is_bullet && random.chance(0.6) {
            let radius = random.between(0.06, 0.15) * size;
            let next = DVec2::from_angle(random.between(1.0, 2.5) * TAU / count as f64).rotate(ray);
            marks
                .push([centre + ray * radius, centre + next * radius * random.between(0.92, 1.08)]);
        }
    }
    marks
}
