//! A plate's way from the pane to its rest: swinging out, flying, bouncing, and easing into its
//! place.

use glam::{DQuat, DVec3};

use super::body::{Body, Manner, Meetings, Place, Stopped};
use super::contact::{BOUNCE_SPEED, Motion};
use super::flat::Flat;
use super::world::World;
use crate::engine::geometry::{mix, smoothstep};
use crate::engine::sim::radial::step::STEP;
use crate::engine::sim::scale::{FallTime, Length, Rate, Speed};

/// The air slows a plate by this many m/s² at 1 m/s. A larger pane is thicker glass, and is slowed
/// less.
const DRAG: f64 = 0.13;
/// It also takes a share of a plate's speed each second: this over the width of the plate, up to a
/// limit.
const SMALL_DRAG: Speed = Speed(0.03);
const MOST_SMALL_DRAG: Rate = Rate(2.0);
/// With no gravity, a plate is at rest once none of it moves at more than half this speed.
const BECALMED: Speed = Speed(0.001);
/// A corner this near the ground touches it, in metres.
const TOUCHING: f64 = 1e-3;
/// A plate that leaves the ground more slowly than this has no bounce left, in m/s.
const SPENT_SPEED: f64 = 0.3;
/// A plate that has scraped along for this many steps is laid down, however it moves.
const MOST_STEPS_IN_CONTACT: u32 = 24;
/// With no floor, a plate stops this many metres down, and then costs nothing.
const DEEPEST_FALL: f64 = 1000.0;
/// The share of gravity that takes a plate off the frame, so that none balances there.
const SHEDDING: f64 = 0.7;
/// The frame stops a plate's edges for this long in all. A plate that is wedged for longer slips
/// through, and only its centre is stopped.
const LONGEST_WEDGED: FallTime = FallTime(0.45);
/// After this long the frame lets a plate's centre through too.
const LONGEST_HELD: FallTime = FallTime(4.0);
/// On a small pane, neither of those times is under this many steps.
const FEWEST_STEPS_HELD: u32 = 24;
/// A plate comes down hard on the frame or the sill if it falls this fast, and loses this much of
/// that.
const HARD_FALL: Speed = Speed(1.2);
const HARD_STOP: Speed = Speed(0.3);
/// A plate may stay on the sill if it is slower than this, and reaches no further from its middle.
const SILL_SPEED: Speed = Speed(0.7);
const SILL_RADIUS: Length = Length(0.11);

#[derive(Debug, Clone, Default)]
pub struct Course {
    phase: Phase,
    /// It has been in its phase for this many seconds.
    age: f64,
    steps_in_contact: u32,
    steps_on_frame: u32,
    has_tried_sill: bool,
}

#[derive(Debug, Clone, Default)]
pub enum Phase {
    /// It turns evenly about a line for so many seconds, and then flies with some motion added.
    Swinging { pivot: DVec3, spin: DVec3, seconds: f64, parting: Motion },
    #[default]
    Flying,
    /// It goes from where its bounces ended to where it will lie, with no impulses.
    Easing(Box<(Place, Rest)>),
}

/// Where a plate will lie.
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
    /// It stands on the pile or the floor, and leans on the wall.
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
    /// It comes down hard on the frame or the sill in this step, and was moving as `before`.
    MeetsLedge {
        before: Motion,
    },
    /// It has come down gently on the sill, and may find a place there.
    OnSill,
    AtRest,
}

impl Course {
    pub fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.age = 0.0;
    }

    pub fn advance(&mut self, seconds: f64) {
        self.age += seconds;
    }

    /// Sets the body's motion for the coming step.
    pub fn plan_step(&mut self, body: &mut Body<Flat>, world: &World) -> StepOutcome {
        match self.phase {
            Phase::Easing(ref easing) => return self.plan_easing(body, easing, world),
            Phase::Swinging { pivot, spin, seconds, parting } => {
                let turn = DQuat::from_scaled_axis(spin * STEP);
                let arm = body.centre() - pivot;
                body.motion = Motion { velocity: (turn * arm - arm) / STEP, spin };
                let next = Place { centre: pivot + turn * arm, rotation: turn * body.rotation() };
                let next = body.form.corners(next);
                let is_blocked = (world.physics.floor && next.iter().any(|corner| corner.z < 0.0))
                    || world.bars.way_out_of_wall(&next) != DVec3::ZERO;
                if self.age < seconds && !is_blocked {
                    return StepOutcome::Free;
                }
                body.add_motion(parting);
                self.enter(Phase::Flying);
            }
            Phase::Flying => {}
        }
        self.plan_flight(body, world)
    }

    fn plan_flight(&mut self, body: &mut Body<Flat>, world: &World) -> StepOutcome {
        if body.centre().z < -DEEPEST_FALL {
            body.motion = Motion::default();
            return StepOutcome::AtRest;
        }
        let World { physics, scale, bars, .. } = world;
        let small_drag =
            (scale.of(SMALL_DRAG) / body.form.0.area.sqrt()).min(scale.of(MOST_SMALL_DRAG));
        let velocity = &mut body.motion.velocity;
        velocity.z -= physics.gravity * STEP;
        *velocity /= 1.0 + (DRAG / scale.size().max(1.0) * velocity.length() + small_drag) * STEP;
        if physics.gravity == 0.0 {
            // With nothing to pull it down, it would be stepped for ever. So the air slows its spin
            // too.
            body.motion.spin /= 1.0 + small_drag * STEP;
            if body.travel() < scale.of(BECALMED) * STEP {
                body.motion = Motion::default();
                return StepOutcome::AtRest;
            }
        }
        let before = body.motion;
        let meetings = self.collide(body, world);
        let Some(gap) = meetings.ground_gap else {
            if -before.velocity.z > scale.of(HARD_FALL)
                && body.motion.velocity.z - before.velocity.z > scale.of(HARD_STOP)
            {
                return StepOutcome::MeetsLedge { before };
            }
            let is_on_sill = meetings.has_met_bar
                && !self.has_tried_sill
                && body.radius() < scale.of(SILL_RADIUS)
                && before.velocity.length() < scale.of(SILL_SPEED)
                && physics.gravity > 0.0
                && bars.is_on_sill(body.centre(), body.standing_height(body.rotation()));
            self.has_tried_sill |= is_on_sill;
            return if is_on_sill { StepOutcome::OnSill } else { StepOutcome::Free };
        };
        self.steps_in_contact += 1;
        // A plate that lands on its edge would balance there for ever, so a slow one is laid down.
        let is_slow =
            body.motion.velocity.z.abs() < SPENT_SPEED && before.velocity.z > -2.0 * BOUNCE_SPEED;
        let is_spent = gap < TOUCHING
            && physics.gravity > 0.0
            && (is_slow || self.steps_in_contact > MOST_STEPS_IN_CONTACT);
        StepOutcome::MeetsGround { before, is_spent }
    }

    /// Keeps the body from passing anything in the coming step.
    pub fn collide(&mut self, body: &mut Body<Flat>, world: &World) -> Meetings {
        let is_within = |limit: FallTime| {
            self.steps_on_frame < ((world.scale.of(limit) / STEP) as u32).max(FEWEST_STEPS_HELD)
        };
        let stopped_by_frame = if is_within(LONGEST_WEDGED) {
            Stopped::Wholly
        } else if is_within(LONGEST_HELD) {
            Stopped::AtItsCentre
        } else {
            Stopped::NotAtAll
        };
        let manner = Manner {
            bounce: world.physics.bounce,
            friction: world.physics.friction,
            stopped_by_frame,
            shedding: SHEDDING,
        };
        let meetings = body.collide(world, manner, Vec::new());
        self.steps_on_frame += u32::from(meetings.has_met_bar);
        meetings
    }

    /// It slides less and less, and turns more and more, as a plank falls about its foot.
    fn plan_easing(
        &self,
        body: &mut Body<Flat>,
        (start, rest): &(Place, Rest),
        world: &World,
    ) -> StepOutcome {
        if self.age >= rest.seconds {
            body.move_to(Place { centre: rest.centre, rotation: rest.rotation });
            body.motion = Motion::default();
            return StepOutcome::AtRest;
        }
        let part = ((self.age + STEP) / rest.seconds).min(1.0);
        let rotation = start.rotation.slerp(rest.rotation, part * mix(0.35, 1.0, part));
        let mut centre = start.centre.lerp(rest.centre, part * (2.0 - part));
        let foot = mix(
            start.centre.z - body.standing_height(start.rotation),
            rest.centre.z - body.standing_height(rest.rotation),
            smoothstep(0.0, 1.0, part),
        );
        centre.z = foot + body.standing_height(rotation);
        let reach = body.radius() + centre.distance(body.centre());
        if rest.support != Support::Sill && body.is_near_bars(reach, &world.bars) {
            let corners = body.form.corners(Place { centre, rotation });
            centre += world.bars.shift_clear(start.centre, &corners);
        }
        let turn = rotation * body.rotation().inverse();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        body.motion = Motion {
            velocity: (centre - body.centre()) / STEP,
            spin: turn.to_scaled_axis() / STEP,
        };
        StepOutcome::Free
    }
}
