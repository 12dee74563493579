//! A flat rigid body: swinging out of the pane, in the air, bouncing, and easing into its rest.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use super::bars::Bars;
use super::contact::{BOUNCE_SPEED, Contact, Motion};
use super::pile::Pile;
use crate::engine::geometry::{Pose, mix, polygon, smoothstep};
use crate::engine::scene::{Physics, SimulationSettings};
use crate::engine::sim::face::Face;
use crate::engine::sim::radial::step::STEP;

/// The air slows a body by this many m/s² at 1 m/s, on the default pane.
const DRAG: f64 = 0.13;
/// It also takes this share of a body's speed each second, over the metres across it, up to a limit.
const SMALL_DRAG: f64 = 0.03;
const MOST_SMALL_DRAG: f64 = 2.0;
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
/// A corner this near the ground touches it, in metres.
const TOUCHING: f64 = 1e-3;
/// A body that leaves the ground more slowly than this has no bounce left, in m/s.
const SPENT_SPEED: f64 = 0.3;
/// The pile gives back this share of what the floor does.
const PILE_BOUNCE: f64 = 0.5;
/// A body that has scraped along for this many steps is laid down, however it moves.
const MOST_STEPS_IN_CONTACT: u32 = 24;
/// With no floor, a body stops this many metres down, and then costs nothing.
const DEEPEST_FALL: f64 = 1000.0;
/// The share of gravity that takes a body off the frame, so that none balances there.
const SHEDDING: f64 = 0.7;
/// A body may stay on the sill if it is slower than this many m/s, and reaches no more metres than
/// this from its middle, on the default pane.
const SILL_SPEED: f64 = 0.7;
const SILL_RADIUS: f64 = 0.11;

#[derive(Debug, Clone)]
pub struct Body {
    shape: Arc<Face>,
    centre: DVec3,
    rotation: DQuat,
    pub motion: Motion,
    phase: Phase,
    /// It has been in its phase for this many seconds.
    age: f64,
    /// It is for a unit mass, in the body's own axes.
    inverse_inertia: DMat3,
    /// This is the distance from the centre to the farthest corner.
    radius: f64,
    /// The pane's size relative to the default one.
    scale: f64,
    steps_in_contact: u32,
    steps_on_frame: u32,
    /// Its centre is at least this far from the frame, which saves looking at every step.
    clearance: f64,
    may_stay_on_sill: bool,
    has_floor: bool,
}

#[derive(Debug, Clone)]
enum Phase {
    /// It turns evenly about a line for so many seconds, and then flies with some motion added.
    Swinging {
        pivot: DVec3,
        spin: DVec3,
        seconds: f64,
        parting: Motion,
    },
    Flying,
    /// It goes from where its bounces ended to where it will lie, with no impulses.
    Easing(Box<Easing>),
}

#[derive(Debug, Clone)]
struct Easing {
    centre: DVec3,
    rotation: DQuat,
    rest: Rest,
}

/// Where a body will lie.
#[derive(Debug, Clone, Copy)]
pub struct Rest {
    pub centre: DVec3,
    pub rotation: DQuat,
    /// It takes this long to get there.
    pub seconds: f64,
    pub support: Support,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Support {
    /// It lies on the pile, or on the floor where there is no pile.
    Pile,
    /// It stands on those, and leans on the wall.
    Wall,
    Sill,
}

#[derive(Debug, Clone, Copy)]
pub enum StepOutcome {
    Free,
    /// It meets the floor or the pile in this step, and was moving as `before`. If its bounces are
    /// spent, it needs a place to rest.
    MeetsGround {
        before: Motion,
        is_spent: bool,
    },
    /// It has come down gently on the sill, and may find a place there.
    OnSill,
    AtRest,
}

/// What a body can meet.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub physics: &'a Physics,
    pub bars: &'a Bars,
    pub pile: &'a Pile,
}

/// Returns the metres from a shard's axis to its rim, for turning the rim's speed into a spin.
pub fn spin_radius(face: &Face, scale: f64) -> f64 {
    face.area.sqrt() + SPIN_PADDING * scale
}

impl Body {
    pub fn new(
        shape: &Arc<Face>,
        pose: &Pose,
        motion: Motion,
        settings: &SimulationSettings,
    ) -> Self {
        let [xx, yy, xy] = polygon::spread(&shape.outline, shape.centroid);
        let radius =
            shape.outline.iter().map(|point| point.distance(shape.centroid)).fold(0.0, f64::max);
        let padding = INERTIA_PADDING * INERTIA_PADDING + INERTIA_BLEND * (xx + yy);
        let inertia = DMat3::from_cols(
            DVec3::new(yy + padding, -xy, 0.0),
            DVec3::new(-xy, xx + padding, 0.0),
            DVec3::new(0.0, 0.0, xx + yy + padding),
        );
        Self {
            shape: Arc::clone(shape),
            centre: pose.apply(shape.centroid.extend(0.0)),
            rotation: pose.rotation.normalize(),
            motion: Motion { spin: motion.spin.clamp_length_max(FASTEST_SPIN), ..motion },
            phase: Phase::Flying,
            age: 0.0,
            inverse_inertia: inertia.inverse(),
            radius,
            scale: settings.pane.scale(),
            steps_in_contact: 0,
            steps_on_frame: 0,
            clearance: 0.0,
            may_stay_on_sill: true,
            has_floor: settings.physics.floor,
        }
    }

    pub fn shape(&self) -> &Arc<Face> {
        &self.shape
    }

    pub fn centre(&self) -> DVec3 {
        self.centre
    }

    pub fn rotation(&self) -> DQuat {
        self.rotation
    }

    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.motion.velocity + self.motion.spin.cross(point - self.centre)
    }

    pub fn add_motion(&mut self, Motion { velocity, spin }: Motion) {
        self.motion.velocity += velocity;
        self.motion.spin = (self.motion.spin + spin).clamp_length_max(FASTEST_SPIN);
    }

    /// Adds `motion`, and ends whatever swing it was in.
    pub fn knock(&mut self, motion: Motion) {
        self.add_motion(motion);
        self.enter(Phase::Flying);
    }

    /// Has it turn about `pivot` for some `seconds`, and then let go with `parting` added.
    pub fn swing(&mut self, pivot: DVec3, spin: DVec3, seconds: f64, parting: Motion) {
        self.enter(Phase::Swinging { pivot, spin, seconds, parting });
    }

    pub fn ease_into(&mut self, rest: Rest, bars: &Bars) {
        let easing = Easing { centre: self.centre, rotation: self.rotation, rest };
        self.enter(Phase::Easing(Box::new(easing.clone())));
        self.plan_easing(&easing, bars);
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.age = 0.0;
    }

    /// Returns the way from the centre to each corner.
    fn arms(&self, rotation: DQuat) -> impl Iterator<Item = DVec3> + '_ {
        let right = rotation * DVec3::X;
        let up = rotation * DVec3::Y;
        let from_centre = self.shape.outline.iter().map(|&point| point - self.shape.centroid);
        from_centre.map(move |arm| right * arm.x + up * arm.y)
    }

    fn corners(&self, centre: DVec3, rotation: DQuat) -> Vec<DVec3> {
        self.arms(rotation).map(|arm| centre + arm).collect()
    }

    /// The height of the centre when the lowest corner touches the floor.
    fn standing_height(&self, rotation: DQuat) -> f64 {
        self.arms(rotation).map(|arm| -arm.z).fold(0.0, f64::max)
    }

    fn moved(&self, ahead: f64) -> (DVec3, DQuat) {
        let rotation =
            (DQuat::from_scaled_axis(self.motion.spin * ahead) * self.rotation).normalize();
        let mut centre = self.centre + self.motion.velocity * ahead;
        if self.has_floor && centre.z < self.radius {
            centre.z = centre.z.max(self.standing_height(rotation));
        }
        (centre, rotation)
    }

    /// Where it is `ahead` seconds into the coming step.
    pub fn pose(&self, ahead: f64) -> Pose {
        let (centre, rotation) = self.moved(ahead);
        Pose::taking(self.shape.centroid.extend(0.0), centre, rotation)
    }

    pub fn advance(&mut self, seconds: f64) {
        let before = self.centre;
        (self.centre, self.rotation) = self.moved(seconds);
        self.clearance -= self.centre.distance(before);
        self.age += seconds;
    }

    /// Sets the motion for the coming step.
    pub fn plan_step(&mut self, surroundings: Surroundings<'_>) -> StepOutcome {
        match self.phase {
            Phase::Easing(ref easing) => {
                let easing = Easing::clone(easing);
                return self.plan_easing(&easing, surroundings.bars);
            }
            Phase::Swinging { pivot, spin, seconds, parting } => {
                let turn = DQuat::from_scaled_axis(spin * STEP);
                let arm = self.centre - pivot;
                self.motion = Motion { velocity: (turn * arm - arm) / STEP, spin };
                let next = self.corners(pivot + turn * arm, turn * self.rotation);
                let is_blocked = (self.has_floor && next.iter().any(|corner| corner.z < 0.0))
                    || surroundings.bars.way_out_of_wall(&next) != DVec3::ZERO;
                if self.age < seconds && !is_blocked {
                    return StepOutcome::Free;
                }
                self.add_motion(parting);
                self.enter(Phase::Flying);
            }
            Phase::Flying => {}
        }
        self.plan_flight(surroundings)
    }

    fn plan_flight(&mut self, surroundings: Surroundings<'_>) -> StepOutcome {
        if self.centre.z < -DEEPEST_FALL {
            self.motion = Motion::default();
            return StepOutcome::AtRest;
        }
        let gravity = surroundings.physics.gravity;
        let pace = self.scale.sqrt();
        let small_drag =
            (SMALL_DRAG * self.scale / self.shape.area.sqrt()).min(MOST_SMALL_DRAG) / pace;
        let velocity = &mut self.motion.velocity;
        velocity.z -= gravity * STEP;
        *velocity /= 1.0 + (DRAG / self.scale.max(1.0) * velocity.length() + small_drag) * STEP;
        let before = self.motion;
        let steps_on_frame = self.steps_on_frame;
        let Some(gap) = self.collide(surroundings) else {
            let is_on_sill = self.may_stay_on_sill
                && self.steps_on_frame > steps_on_frame
                && self.radius < SILL_RADIUS * self.scale
                && before.velocity.length() < SILL_SPEED * pace
                && gravity > 0.0
                && surroundings.bars.is_on_sill(self.centre, self.standing_height(self.rotation));
            self.may_stay_on_sill &= !is_on_sill;
            return if is_on_sill { StepOutcome::OnSill } else { StepOutcome::Free };
        };
        self.steps_in_contact += 1;
        // A body that lands on its edge would balance there for ever, so a slow one is laid down.
        let is_slow =
            self.motion.velocity.z.abs() < SPENT_SPEED && before.velocity.z > -2.0 * BOUNCE_SPEED;
        let is_spent = gap < TOUCHING
            && gravity > 0.0
            && (is_slow || self.steps_in_contact > MOST_STEPS_IN_CONTACT);
        StepOutcome::MeetsGround { before, is_spent }
    }

    /// Stops it at the ground, the frame and the wall. If it met the ground, returns its gap to that.
    fn collide(&mut self, Surroundings { physics, bars, pile }: Surroundings<'_>) -> Option<f64> {
        let Motion { velocity, spin } = self.motion;
        // This is twice as far as any point goes, since a bounce at one end speeds up the other.
        let travel = 2.0 * (velocity.length() + spin.length() * self.radius) * STEP;
        let reach = self.radius + travel;
        if self.clearance < reach {
            self.clearance = bars.distance(self.centre);
        }
        let mut near = Vec::new();
        if self.clearance < reach {
            near.extend(
                bars.within(reach, self.centre)
                    .filter(|bar| bar.is_wall || self.steps_on_frame < bars.longest_held),
            );
        }
        if near.iter().any(|bar| bar.is_wall) {
            // Impulses foresee a step only roughly, and the wall must never let glass through.
            let way_out = bars.way_out_of_wall(&self.corners(self.centre, self.rotation));
            self.centre += way_out;
            self.clearance -= way_out.length();
        }
        let mut ground = Vec::new();
        let mut bounce = physics.bounce;
        if self.has_floor && self.centre.z < reach + pile.top() {
            for arm in self.arms(self.rotation).chain([DVec3::ZERO]) {
                let point = self.centre + arm;
                let height = pile.height_at(point.truncate());
                if point.z - height < travel {
                    ground.push(Contact {
                        arm,
                        normal: DVec3::Z,
                        gap: (point.z - height).max(0.0),
                        friction: physics.friction,
                    });
                    if height > 0.0 {
                        bounce = PILE_BOUNCE * physics.bounce;
                    }
                }
            }
        }
        if ground.is_empty() && near.is_empty() {
            return None;
        }
        let mut edges = Vec::new();
        for bar in
            near.iter().filter(|bar| bar.is_wall || self.steps_on_frame < bars.longest_wedged)
        {
            bar.contacts(self.centre, self.arms(self.rotation), travel, &mut edges);
        }
        let turn = DMat3::from_quat(self.rotation);
        let inverse_inertia = turn * self.inverse_inertia * turn.transpose();
        let mut has_met_frame = self.motion.stop_at(&edges, inverse_inertia, physics.bounce);
        let has_landed = self.motion.stop_at(&ground, inverse_inertia, bounce);
        // Centres come last, so that whatever else gives way, none passes through a bar.
        let centres =
            Vec::from_iter(near.iter().filter_map(|bar| bar.contact_with_centre(self.centre)));
        has_met_frame |= self.motion.stop_at(&centres, inverse_inertia, physics.bounce);
        if has_met_frame {
            self.steps_on_frame += 1;
            self.motion.velocity +=
                bars.way_off(&near, self.centre, velocity) * SHEDDING * physics.gravity * STEP;
            self.motion.stop_at(&centres, inverse_inertia, 0.0);
        }
        self.motion.spin = self.motion.spin.clamp_length_max(FASTEST_SPIN);
        has_landed.then(|| ground.iter().map(|contact| contact.gap).fold(f64::INFINITY, f64::min))
    }

    /// It slides less and less, and turns more and more, as a plank falls about its foot.
    fn plan_easing(
        &mut self,
        Easing { centre, rotation, rest }: &Easing,
        bars: &Bars,
    ) -> StepOutcome {
        if self.age >= rest.seconds {
            self.centre = rest.centre;
            self.rotation = rest.rotation;
            self.motion = Motion::default();
            return StepOutcome::AtRest;
        }
        let part = ((self.age + STEP) / rest.seconds).min(1.0);
        let next_rotation = rotation.slerp(rest.rotation, part * mix(0.35, 1.0, part));
        let mut next = centre.lerp(rest.centre, part * (2.0 - part));
        let foot = mix(
            centre.z - self.standing_height(*rotation),
            rest.centre.z - self.standing_height(rest.rotation),
            smoothstep(0.0, 1.0, part),
        );
        next.z = foot + self.standing_height(next_rotation);
        if rest.support != Support::Sill
            && self.clearance < self.radius + next.distance(self.centre)
        {
            self.clearance = bars.distance(self.centre);
            next += bars.shift_clear(*centre, &self.corners(next, next_rotation));
        }
        let turn = next_rotation * self.rotation.inverse();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        self.motion =
            Motion { velocity: (next - self.centre) / STEP, spin: turn.to_scaled_axis() / STEP };
        StepOutcome::Free
    }
}
