//! The shape of a burst: which of the glass that a blow frees stays together, and how it is thrown.
//!
//! The glass under a projectile flies after it singly, in a narrow *cone*. Further out the blow is
//! far gentler, and parts the glass only along some of its rays and rings. What lies between those
//! is a *petal*, which turns about its far edge like a door before it lets go. None of this decides
//! what leaves the frame; the bonds do.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec2, DVec3};

use super::blow::Blow;
use super::falling::contact::Motion;
use super::falling::plate::{Plate, spin_radius};
use super::state::State;
use crate::engine::geometry::PanePoint;
use crate::engine::scene::Glass;
use crate::engine::sim::face::Face;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::random::{Purpose, Random};
use crate::engine::sim::scale::{Area, Length, Rate, Speed};
use crate::engine::units::{ShardId, extremes};

/// Shards within this radius fly singly, unless the blow is too light to reach so far.
const CONE_RADIUS: Length = Length(0.19);
/// At this radius, a shard's heading is half way from the projectile's to square on.
const HALF_TURNED: Length = Length(0.25);
/// A sector's inner petal ends at such a radius.
const INNER_PETAL: Range<Length> = Length(0.45)..Length(0.8);
/// A smaller plate is flung as the cone is, wherever it lies.
const SMALLEST_PETAL: Area = Area(0.0015);
/// The cone is no wider than this share of the radius within which bonds fail.
const CONE_SHARE: f64 = 0.24;
/// A sector is so many radians wide.
const SECTOR: Range<f64> = 0.3..0.6;
/// Beyond this many times the radius within which bonds fail, a blow parts no glass that is bonded.
const PARTING_REACH: f64 = 1.5;

/// A shard in the cone gets such a multiple of the blow's speed at this share of its distance out.
/// Most are then a little slower than the projectile, which leads them.
const CONE_SPEED: Range<f64> = 0.55..1.43;
const CONE_DEPTH: f64 = 0.6;
/// It leans outward by such a tangent, and by this much more for each metre from the impact.
const CONE_LEAN: Range<f64> = 0.04..0.16;
const CONE_FLARE: f64 = 1.3;
/// With no projectile, glass gets such multiples of the blow's speed: onward, and outward.
const SHOVE_SPEED: Range<f64> = 0.55..1.15;
const SHOVE_LEAN: Range<f64> = 0.05..0.4;
/// This much goes in any direction within the pane, so that neighbours do not fly in formation.
const SCATTER: f64 = 0.08;
/// A flung plate's rim turns at such a share of its speed, about an axis that strays this far from
/// the ring that it was cut on.
const TURNING: Range<f64> = 0.25..0.8;
const WOBBLE: f64 = 0.9;

/// A petal's tip starts at this many times the blow's speed there.
const PETAL_GAIN: f64 = 1.25;
/// It turns at so many radians a second, and lets go at such an angle.
const PETAL_RATE: Range<Rate> = Rate(2.2)..Rate(10.0);
const PETAL_ANGLE: Range<f64> = 28_f64.to_radians()..48_f64.to_radians();
/// It turns about a line this share of the way from its tip to its farthest corner.
const PETAL_PIVOT: f64 = 0.9;
/// As it lets go it twists by up to this share of its rate, and is shoved clear at such a speed.
const PETAL_TWIST: f64 = 0.5;
const PETAL_SHOVE: Range<Speed> = Speed(0.1)..Speed(0.4);

pub struct Burst {
    centre: PanePoint,
    blow: Blow,
    /// The sectors run counter-clockwise from the pane's right.
    sectors: Vec<Sector>,
}

struct Sector {
    /// It ends at this many radians.
    end: f64,
    inner_petal: f64,
}

impl Burst {
    pub fn new(centre: PanePoint, blow: &Blow, random: &mut Random) -> Self {
        let mut sectors = Vec::new();
        let mut end = 0.0;
        while end < TAU {
            end += random.within(SECTOR);
            sectors.push(Sector { end, inner_petal: random.within(blow.scale.range(INNER_PETAL)) });
        }
        Self { centre, blow: *blow, sectors }
    }

    pub fn centre(&self) -> PanePoint {
        self.centre
    }

    pub fn blow(&self) -> &Blow {
        &self.blow
    }

    pub fn sector_of(&self, point: PanePoint) -> usize {
        let angle = (point - self.centre).to_angle().rem_euclid(TAU);
        self.sectors.partition_point(|sector| sector.end < angle).min(self.sectors.len() - 1)
    }

    /// Returns the sector and whether it is the inner petal there, or `None` in the cone.
    fn petal_of(&self, point: PanePoint) -> Option<(usize, bool)> {
        let distance = point.distance(self.centre);
        let cone = self.blow.scale.of(CONE_RADIUS).min(CONE_SHARE * self.blow.effect.damage);
        let sector = self.sector_of(point);
        (distance > cone).then(|| (sector, distance < self.sectors[sector].inner_petal))
    }

    /// Whether two shards that both leave stay one plate along `bond`, which the blow may have
    /// broken.
    pub fn keeps_joined(&self, state: &State, bond: &Bond, is_broken: bool) -> bool {
        if bond.is_unbroken {
            return true;
        }
        let petal = |id: ShardId| self.petal_of(state.shard(id).face.centroid);
        let (Some(one), Some(other)) = (petal(bond.shard), bond.other.and_then(petal)) else {
            return false;
        };
        if one == other {
            // The edges of a crack interlock, so they stay together where the blow moves both
            // alike.
            return self.blow.is_thrown() || !is_broken;
        }
        let is_out_of_reach =
            bond.edge.middle().distance(self.centre) > PARTING_REACH * self.blow.effect.damage;
        is_out_of_reach && !is_broken && state.settings().pane.is_framed
    }

    /// Sets a plate going.
    pub fn launch(&self, state: &State, plate: &mut Plate) {
        let mut random = state.random(plate.id(), Purpose::Launch);
        let shape = plate.shape();
        let is_petal = self.blow.is_thrown()
            && state.glass() == Glass::Annealed
            && state.settings().pane.is_framed
            && shape.area > self.blow.scale.of(SMALLEST_PETAL)
            && self.petal_of(shape.centroid).is_some();
        if is_petal {
            self.swing(plate, &mut random);
        } else {
            let motion = self.flung(shape, &mut random);
            plate.body.add_motion(motion.turned(state.plane().rotation));
        }
    }

    /// Returns the motion of a plate that flies off at once, in the pane's axes.
    fn flung(&self, shape: &Face, random: &mut Random) -> Motion {
        let Self { blow, centre, .. } = self;
        let (outward, distance) = (shape.centroid - *centre).normalize_and_length();
        let square_on = DVec3::Z * blow.heading.z.signum();
        let (heading, speed, lean) = if blow.is_thrown() {
            let turned = distance / (distance + blow.scale.of(HALF_TURNED));
            let flare = (CONE_FLARE * blow.scale.default_length(distance)).min(SHOVE_LEAN.end);
            (
                blow.heading.lerp(square_on, turned).normalize(),
                blow.speed_at(CONE_DEPTH * distance) * random.within(CONE_SPEED),
                random.within(CONE_LEAN) + flare,
            )
        } else {
            let speed = blow.speed_at(distance) * random.within(SHOVE_SPEED);
            (blow.heading, speed, random.within(SHOVE_LEAN))
        };
        let spread = outward * lean + random.heading() * SCATTER;
        // The inner end is pushed harder, so a plate starts to turn about the ring that it was cut
        // on.
        let axis = (outward.perp().extend(0.0) * square_on.z + random.direction() * WOBBLE)
            .normalize_or(DVec3::X);
        let turning = random.within(TURNING) * speed / spin_radius(shape, blow.scale);
        Motion { velocity: (heading + spread.extend(0.0)) * speed, spin: axis * turning }
    }

    fn swing(&self, plate: &mut Plate, random: &mut Random) {
        let shape = plate.shape();
        let pose = plate.body.pose(0.0);
        let Self { blow, centre, .. } = self;
        let outward = (shape.centroid - *centre).normalize_or(DVec2::X);
        let [tip, base] =
            extremes(shape.outline.iter().map(|&corner| (corner - *centre).dot(outward)));
        let length = PETAL_PIVOT * (base.max(0.0) - tip);
        let rate = (PETAL_GAIN * blow.speed_at(tip.max(0.0)) / length)
            .clamp(blow.scale.of(PETAL_RATE.start), blow.scale.of(PETAL_RATE.end));
        let onward = blow.heading.z.signum();
        let pivot = pose.apply((*centre + outward * (tip + length)).extend(0.0));
        let spin = pose.rotation * outward.perp().extend(0.0) * onward * rate;
        let parting = Motion {
            velocity: pose.rotation
                * DVec3::Z
                * onward
                * random.within(blow.scale.range(PETAL_SHOVE)),
            spin: pose.rotation * outward.extend(0.0) * random.jitter(PETAL_TWIST) * rate,
        };
        plate.swing(pivot, spin, random.within(PETAL_ANGLE) / rate, parting);
    }
}
