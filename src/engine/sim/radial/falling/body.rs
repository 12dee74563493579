//! A loose shard as a flat rigid body: in the air, against the frame or the floor, and toppling flat.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use super::bars::Bars;
use super::contact::{BOUNCE_SPEED, Contact, Motion};
use crate::engine::geometry::{Pose, polygon};
use crate::engine::scene::{Physics, SimulationSettings};
use crate::engine::sim::face::Face;
use crate::engine::sim::radial::step::STEP;

/// Air resistance: the deceleration at 1 m/s, on the default pane.
const DRAG: f64 = 0.13;
/// This is in radians a second. Any faster, and a corner's path within one step is too curved to
/// foresee.
const FASTEST_SPIN: f64 = 28.0;
/// This many metres are added to the radius of gyration, which keeps needles and crumbs tame.
const INERTIA_PADDING: f64 = 0.012;
/// The same for a needle's length: this share of its moment about the normal is added to each.
const INERTIA_BLEND: f64 = 0.02;
/// This many metres on the default pane are added to a shard's size, so that a crumb does not
/// whirl.
const SPIN_PADDING: f64 = 0.08;
/// A corner this near the floor touches it, in metres.
const TOUCHING: f64 = 2e-4;
/// A shard that leaves the floor more slowly than this has no bounce left, in m/s.
const SPENT_SPEED: f64 = 0.15;
/// A shard tilted less than this lies flat, in radians.
const FLAT: f64 = 1e-3;
/// The least share of gravity that tips a shard, so that one on edge does not linger there.
const LEAST_TIPPING: f64 = 0.35;
/// A shard that has scraped along for this many steps is toppled, however it moves.
const MOST_STEPS_IN_CONTACT: u32 = 90;
/// With no floor, a shard stops this many metres down, and then costs nothing.
const DEEPEST_FALL: f64 = 1000.0;
/// The share of gravity that takes a shard off the frame, so that none balances there.
const SHEDDING: f64 = 0.7;
/// The same for one that topples onto it: the speed that gravity gives in this many seconds.
const SHEDDING_TIME: f64 = 0.05;

#[derive(Debug, Clone)]
pub struct Body {
    face: Arc<Face>,
    centre: DVec3,
    rotation: DQuat,
    pub motion: Motion,
    /// It is for a unit mass, in the shard's own axes.
    inverse_inertia: DMat3,
    /// This is the distance from the centre to the farthest corner.
    radius: f64,
    drag: f64,
    steps_in_contact: u32,
    steps_on_frame: u32,
    /// Its centre is at least this far from the frame, which saves looking at every step.
    clearance: f64,
    /// Set once its bounces are spent. It then leans on the floor and falls flat, with no impulses.
    is_toppling: bool,
    has_floor: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum StepOutcome {
    Free,
    /// It meets the floor in this step, and was moving so before.
    MeetsFloor(Motion),
    AtRest,
}

/// Returns the metres from a shard's axis to its rim, for turning the rim's speed into a spin.
pub fn spin_radius(face: &Face, scale: f64) -> f64 {
    face.area.sqrt() + SPIN_PADDING * scale
}

impl Body {
    pub fn new(
        face: &Arc<Face>,
        pose: &Pose,
        motion: Motion,
        settings: &SimulationSettings,
    ) -> Self {
        let [xx, yy, xy] = polygon::spread(&face.outline, face.centroid);
        let radius =
            face.outline.iter().map(|point| point.distance(face.centroid)).fold(0.0, f64::max);
        let padding = INERTIA_PADDING * INERTIA_PADDING + INERTIA_BLEND * (xx + yy);
        let inertia = DMat3::from_cols(
            DVec3::new(yy + padding, -xy, 0.0),
            DVec3::new(-xy, xx + padding, 0.0),
            DVec3::new(0.0, 0.0, xx + yy + padding),
        );
        Self {
            face: Arc::clone(face),
            centre: pose.apply(face.centroid.extend(0.0)),
            rotation: pose.rotation.normalize(),
            motion: Motion { spin: motion.spin.clamp_length_max(FASTEST_SPIN), ..motion },
            inverse_inertia: inertia.inverse(),
            radius,
            drag: DRAG / settings.pane.scale().max(1.0),
            steps_in_contact: 0,
            steps_on_frame: 0,
            clearance: 0.0,
            is_toppling: false,
            has_floor: settings.physics.floor,
        }
    }

    pub fn centre(&self) -> DVec3 {
        self.centre
    }

    /// Returns the way from the centre to each corner.
    fn arms(&self, rotation: DQuat) -> impl Iterator<Item = DVec3> + '_ {
        let right = rotation * DVec3::X;
        let up = rotation * DVec3::Y;
        self.face
            .outline
            .iter()
            .map(|&point| point - self.face.centroid)
            .map(move |arm| right * arm.x + up * arm.y)
    }

    /// The height of the centre when the lowest corner touches the floor.
    fn standing_height(&self, rotation: DQuat) -> f64 {
        self.arms(rotation).map(|arm| -arm.z).fold(0.0, f64::max)
    }

    fn moved(&self, ahead: f64) -> (DVec3, DQuat) {
        let rotation =
            (DQuat::from_scaled_axis(self.motion.spin * ahead) * self.rotation).normalize();
        let mut centre = self.centre + self.motion.velocity * ahead;
        if self.is_toppling {
            centre.z = self.standing_height(rotation);
        } else if self.has_floor && centre.z < self.radius {
            centre.z = centre.z.max(self.standing_height(rotation));
        }
        (centre, rotation)
    }

    /// Where it is `ahead` seconds into the coming step.
    pub fn pose(&self, ahead: f64) -> Pose {
        let (centre, rotation) = self.moved(ahead);
        Pose::taking(self.face.centroid.extend(0.0), centre, rotation)
    }

    pub fn advance(&mut self, seconds: f64) {
        let before = self.centre;
        (self.centre, self.rotation) = self.moved(seconds);
        self.clearance -= self.centre.distance(before);
    }

    /// Sets the motion for the coming step.
    pub fn plan_step(&mut self, physics: &Physics, bars: &Bars) -> StepOutcome {
        if self.is_toppling {
            return self.topple(physics, bars);
        }
        if self.centre.z < -DEEPEST_FALL {
            self.motion = Motion::default();
            return StepOutcome::AtRest;
        }
        let velocity = &mut self.motion.velocity;
        velocity.z -= physics.gravity * STEP;
        *velocity /= 1.0 + self.drag * velocity.length() * STEP;
        let before = self.motion;
        if !self.collide(physics, bars) {
            return StepOutcome::Free;
        }
        self.steps_in_contact += 1;
        let is_touching = self.centre.z - self.standing_height(self.rotation) < TOUCHING;
        // A shard that lands on its edge would balance there for ever, so a slow one is tipped over.
        let is_spent =
            self.motion.velocity.z.abs() < SPENT_SPEED && before.velocity.z > -BOUNCE_SPEED;
        if is_touching
            && physics.gravity > 0.0
            && (is_spent || self.steps_in_contact > MOST_STEPS_IN_CONTACT)
        {
            self.is_toppling = true;
            self.topple(physics, bars);
        }
        StepOutcome::MeetsFloor(before)
    }

    /// Whether the frame can stop it, and is within `reach` of its centre.
    fn is_near(&mut self, bars: &Bars, reach: f64) -> bool {
        if self.clearance < reach {
            self.clearance = bars.distance(self.centre);
        }
        self.clearance < reach && self.steps_on_frame < bars.longest_held
    }

    /// Stops it at the floor and the frame. Says whether it met the floor.
    fn collide(&mut self, physics: &Physics, bars: &Bars) -> bool {
        let Motion { velocity, spin } = self.motion;
        // This is twice as far as any point goes, since a bounce at one end speeds up the other.
        let travel = 2.0 * (velocity.length() + spin.length() * self.radius) * STEP;
        let reach = self.radius + travel;
        let near = if self.is_near(bars, reach) {
            bars.within(reach, self.centre).collect()
        } else {
            Vec::new()
        };
        let mut contacts = Vec::new();
        if self.has_floor && self.centre.z < reach {
            let on_floor = |arm: DVec3| Contact {
                arm,
                normal: DVec3::Z,
                gap: (self.centre.z + arm.z).max(0.0),
                friction: physics.friction,
            };
            contacts.extend(self.arms(self.rotation).map(on_floor));
        }
        let floor_contacts = contacts.len();
        if self.steps_on_frame < bars.longest_wedged {
            for bar in &near {
                bar.contacts(self.centre, self.arms(self.rotation), travel, &mut contacts);
            }
        }
        if contacts.is_empty() && near.is_empty() {
            return false;
        }
        let turn = DMat3::from_quat(self.rotation);
        let inverse_inertia = turn * self.inverse_inertia * turn.transpose();
        let (floor, frame) = contacts.split_at(floor_contacts);
        let mut has_met_frame = self.motion.stop_at(frame, inverse_inertia, physics.bounce);
        let has_landed = self.motion.stop_at(floor, inverse_inertia, physics.bounce);
        // Centres come last, so that whatever else gives way, none passes through a bar.
        let centres =
            Vec::from_iter(near.iter().filter_map(|bar| bar.contact_with_centre(self.centre)));
        has_met_frame |= self.motion.stop_at(&centres, inverse_inertia, physics.bounce);
        if has_met_frame {
            self.steps_on_frame += 1;
            let way: DVec3 = near.iter().map(|bar| bar.way_off(self.centre)).sum();
            self.motion.velocity += way.normalize_or_zero() * SHEDDING * physics.gravity * STEP;
            self.motion.stop_at(&centres, inverse_inertia, 0.0);
        }
        self.motion.spin = self.motion.spin.clamp_length_max(FASTEST_SPIN);
        has_landed
    }

    /// Keeps a toppling shard's centre out of the frame: it stops sliding, or waits and slides clear.
    fn give_way(&mut self, physics: &Physics, bars: &Bars) {
        let next = self.moved(STEP).0;
        if !self.is_near(bars, next.distance(self.centre) + TOUCHING) || bars.distance(next) > 0.0 {
            return;
        }
        if self.clearance <= 0.0 {
            return;
        }
        let Some(bar) = bars.within(TOUCHING, next).next() else { return };
        self.steps_on_frame += 1;
        self.motion.velocity = DVec3::ZERO;
        if bars.distance(self.moved(STEP).0) == 0.0 {
            let velocity = bar.way_off(self.centre) * physics.gravity * SHEDDING_TIME;
            self.motion = Motion { velocity, spin: DVec3::ZERO };
        }
    }

    fn topple(&mut self, physics: &Physics, bars: &Bars) -> StepOutcome {
        let normal = self.rotation * DVec3::Z;
        let upper_side = normal * normal.z.signum();
        let (axis, sine) = upper_side.cross(DVec3::Z).normalize_and_length();
        let tilt = libm::atan2(sine, upper_side.z);
        let Motion { velocity, spin } = self.motion;
        let slide = velocity
            .with_z(0.0)
            .move_towards(DVec3::ZERO, physics.friction * physics.gravity * STEP);
        let braking = physics.friction * physics.gravity * STEP / self.radius.max(INERTIA_PADDING);
        let twirl = (spin.z.abs() - 2.0 * braking).max(0.0).copysign(spin.z);
        if tilt < FLAT && slide == DVec3::ZERO && twirl == 0.0 {
            self.rotation = (DQuat::from_axis_angle(axis, tilt) * self.rotation).normalize();
            self.motion = Motion::default();
            return StepOutcome::AtRest;
        }
        // It falls as a plank does about its foot, at 3g ÷ 2L.
        let length =
            (2.0 * self.standing_height(self.rotation) / sine.max(1e-9)).max(INERTIA_PADDING);
        let pull = 1.5 * physics.gravity / length * upper_side.z.max(LEAST_TIPPING);
        let rate = (spin.dot(axis).max(0.0) + pull * STEP).min(tilt / STEP).min(FASTEST_SPIN);
        self.motion = Motion { velocity: slide, spin: axis * rate + DVec3::Z * twirl };
        self.give_way(physics, bars);
        StepOutcome::Free
    }
}
