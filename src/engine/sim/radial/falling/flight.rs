//! A projectile from the moment that it leaves the glass: it flies, bounces, rolls or slides, and
//! rests.
//!
//! It never moves any glass, so it keeps a clock of its own. One that misses can then start between
//! two of the glass's steps without shifting them.

use glam::{DVec3, Vec3Swizzles};

use super::body::{Body, Manner, Place, Stopped};
use super::contact::Motion;
use super::held_glass;
use super::solid::{Solid, way_out_of};
use crate::engine::geometry::{Pose, WorldPoint, polygon};
use crate::engine::sim::projectile::Projectile;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::STEP;
use crate::engine::sim::scale::{FallTime, Length};
use crate::engine::sim::trail::Trail;
use crate::engine::sim::turn::Turn;
use crate::engine::units::Seconds;

/// It is at rest once no point of it has moved this far for this long.
const STILL_WITHIN: Length = Length(0.002);
const STILL_FOR: FallTime = FallTime(0.15);
/// It is followed no further than this many times its own radius, where it is under a pixel across.
const RANGE: f64 = 3000.0;
/// A trail has a point once in this many steps.
const TRAIL_STEPS: u32 = 12;

/// How a kind of projectile takes what it meets.
#[derive(Debug, Clone, Copy)]
pub struct Material {
    /// It keeps this share of its speed in a bounce.
    pub bounce: f64,
    pub friction: f64,
    /// While it touches anything, this share of gravity slows it, as it does a rolling ball.
    pub braking: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Phase {
    Moving,
    /// Glass may be taken from under it, which the floor, the frame and the sill cannot be.
    Resting {
        is_on_glass: bool,
    },
    OutOfRange,
}

pub struct Flight {
    /// This is the projectile as it left the glass.
    start: Projectile,
    body: Body<Solid>,
    material: Material,
    phase: Phase,
    /// Its steps are counted from this time.
    since: Seconds,
    /// This many steps have been planned.
    steps: u32,
    /// While this is set, it is passing through its hole, and the teeth round that do not stop it.
    is_in_hole: bool,
    /// This is 1 while it is in front of the glass, and −1 behind.
    side: f64,
    /// It has been close to this place since that step.
    anchor: (Place, u32),
    trail: Vec<(Seconds, WorldPoint)>,
}

impl Flight {
    pub fn new(
        start: Projectile,
        spin: DVec3,
        material: Material,
        since: Seconds,
        goes_through: bool,
        state: &State,
    ) -> Self {
        let form = Solid::new(start.kind, start.half_size, material.friction);
        let pose = Pose { rotation: start.rotation, shift: start.position.0 };
        let mut body = Body::new(form, &pose, state.world());
        body.add_motion(Motion { velocity: start.velocity, spin });
        Self {
            start,
            material,
            phase: Phase::Moving,
            since,
            steps: 0,
            is_in_hole: goes_through,
            // Whether it goes through or is sent back, it is bound for the side that it heads to.
            side: (state.plane().rotation.inverse() * start.velocity).z.signum(),
            anchor: (body.place, 0),
            trail: Vec::new(),
            body,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.phase == Phase::Moving
    }

    pub fn trail(&self) -> Trail<'_> {
        Trail { unturned: &self.trail, turn: Turn::default(), is_whole: !self.is_moving() }
    }

    fn time_of_step(&self, step: u32) -> Seconds {
        self.since + Seconds(f64::from(step) * STEP)
    }

    /// Returns the projectile at `time`, which must be the latest that it has flown to, or `None`
    /// once it is out of range.
    pub fn at(&self, time: Seconds) -> Option<Projectile> {
        let ahead = (time - self.time_of_step(self.steps.saturating_sub(1))).0.clamp(0.0, STEP);
        let pose = self.body.pose(ahead);
        (self.phase != Phase::OutOfRange).then_some(Projectile {
            position: WorldPoint(pose.shift),
            rotation: pose.rotation,
            velocity: self.body.motion.velocity,
            ..self.start
        })
    }

    /// The glass has been struck, so one that rests on any must find out whether it still does.
    pub fn wake(&mut self, time: Seconds) {
        if self.phase == (Phase::Resting { is_on_glass: true }) {
            self.phase = Phase::Moving;
            self.since = time;
            self.steps = 0;
            self.anchor = (self.body.place, 0);
        }
    }

    /// Takes each step that starts by `time`. The glass must have come as far.
    pub fn fly_until(&mut self, time: Seconds, state: &State) {
        while self.is_moving() && time.has_reached(self.time_of_step(self.steps)) {
            let now = self.time_of_step(self.steps);
            if self.steps > 0 {
                self.body.advance(STEP);
            }
            self.phase = self.plan_step(now, state);
            if !self.is_moving() {
                self.body.motion = Motion::default();
            }
            if !self.is_moving() || self.steps.is_multiple_of(TRAIL_STEPS) {
                self.trail.push((now, WorldPoint(self.body.centre())));
            }
            self.steps += 1;
        }
    }

    /// Sets its motion for the step from `now`, and returns the phase that it is then in.
    fn plan_step(&mut self, now: Seconds, state: &State) -> Phase {
        let world = state.world();
        if self.body.centre().distance(self.start.position.0) > RANGE * self.body.radius() {
            return Phase::OutOfRange;
        }
        self.body.motion.velocity.z -= world.physics.gravity * STEP;
        self.follow_side(state);
        let mut glass = Vec::new();
        if !self.is_in_hole {
            glass = held_glass::contacts(state, &self.body, self.side, now);
            // Glass that swings into it carries it along.
            let way_out = way_out_of(&glass);
            self.body.shift(way_out);
            for contact in &mut glass {
                contact.gap = (contact.gap + way_out.dot(contact.normal)).max(0.0);
            }
        }
        let is_by_glass = !glass.is_empty();
        let Material { bounce, friction, braking } = self.material;
        let manner = Manner { bounce, friction, stopped_by_frame: Stopped::Wholly, shedding: 0.0 };
        let meetings = self.body.collide(world, manner, glass);
        let is_touching = meetings.ground_gap.is_some() || meetings.has_met_bar;
        if is_touching {
            let slowing = braking * world.physics.gravity * STEP;
            let radius = self.body.radius();
            let Motion { velocity, spin } = &mut self.body.motion;
            *velocity = velocity.move_towards(DVec3::ZERO, slowing);
            *spin = spin.move_towards(DVec3::ZERO, slowing / radius);
        }

        let is_on_glass = is_by_glass || meetings.has_met_pile;
        let may_rest =
            (is_touching || world.physics.gravity == 0.0) && !(is_on_glass && state.is_moving());
        if self.has_kept_still(state) && may_rest {
            Phase::Resting { is_on_glass }
        } else {
            Phase::Moving
        }
    }

    /// Notes when it has come clear of its hole, and when it has gone round the frame to the other
    /// side.
    fn follow_side(&mut self, state: &State) {
        let in_pane = state.plane().unapply(self.body.centre());
        let is_beside = !polygon::contains(&state.settings().pane.outline, in_pane.xy());
        if in_pane.z * self.side > self.body.radius() || is_beside {
            self.is_in_hole = false;
        }
        if is_beside {
            self.side = in_pane.z.signum();
        }
    }

    fn has_kept_still(&mut self, state: &State) -> bool {
        let (Place { centre, rotation }, since) = self.anchor;
        let moved = centre.distance(self.body.centre())
            + rotation.angle_between(self.body.rotation()) * self.body.radius();
        if moved > state.scale().of(STILL_WITHIN) {
            self.anchor = (self.body.place, self.steps);
            return false;
        }
        f64::from(self.steps - since) * STEP > state.scale().of(STILL_FOR)
    }
}

#[cfg(test)]
mod tests {
    use glam::DQuat;

    use super::*;
    use crate::engine::scene::{Glass, ProjectileKind, Scene};
    use crate::engine::sim::radial::falling::world::tests::SILL_TOP;

    const BRICK: (ProjectileKind, DVec3) = (ProjectileKind::Brick, DVec3::new(0.1, 0.05, 0.03));
    const BALL: (ProjectileKind, DVec3) = (ProjectileKind::Ball, DVec3::splat(0.02));

    /// Throws something at a pane that nothing has broken, and returns it at each step until it
    /// rests.
    fn path(
        scene: &str,
        (kind, half_size): (ProjectileKind, DVec3),
        start: [f64; 3],
        velocity: [f64; 3],
    ) -> Vec<Projectile> {
        let state = State::new(&Scene::from_toml(scene).unwrap().simulation, Glass::Annealed);
        let start = Projectile {
            hit: 0,
            kind,
            half_size,
            position: WorldPoint(start.into()),
            rotation: DQuat::from_scaled_axis(DVec3::new(0.4, 0.3, 0.2)),
            velocity: velocity.into(),
        };
        let material = Material { bounce: 0.2, friction: 0.6, braking: 0.2 };
        let mut flight = Flight::new(start, DVec3::ZERO, material, Seconds(0.0), false, &state);
        flight.side = state.plane().unapply(start.position.0).z.signum();
        let mut path = Vec::new();
        while flight.is_moving() {
            let time = Seconds(path.len() as f64 * STEP);
            flight.fly_until(time, &state);
            path.extend(flight.at(time));
            assert!(time < Seconds(20.0), "it never rests");
        }
        path
    }

    fn underside(projectile: &Projectile) -> f64 {
        projectile.position.0.z - projectile.reach(DVec3::Z)
    }

    #[test]
    fn a_brick_tumbles_to_rest_on_a_face_and_never_goes_under_the_floor() {
        let path = path("", BRICK, [0.0, -1.0, 1.0], [3.0, -2.0, 0.0]);
        assert!(path.iter().all(|seen| underside(seen) > -1e-9));
        let end = path.last().unwrap();
        let up = end.rotation.inverse() * DVec3::Z;
        assert!(up.abs().max_element() > 0.999 && underside(end) < 1e-3, "{end:?}");
    }

    #[test]
    fn it_rests_on_the_sill_and_on_glass() {
        let on_sill = path("", BALL, [0.0, -0.1, 0.4], [0.0; 3]);
        assert!((underside(on_sill.last().unwrap()) - SILL_TOP).abs() < 2e-3);
        let on_glass = path("pane = { pitch = -90, sill = 1 }", BRICK, [0.0, 0.0, 1.5], [0.0; 3]);
        assert!((underside(on_glass.last().unwrap()) - 1.0).abs() < 5e-3);
    }

    #[test]
    fn the_wall_stops_it_however_fast_it_is() {
        for (form, speed) in [(BALL, 5.0), (BALL, 350.0), (BRICK, 10.0), (BRICK, 60.0)] {
            let path = path("", form, [2.0, -0.5, 1.0], [0.0, speed, 0.0]);
            let reach = |seen: &Projectile| seen.position.0.y + seen.reach(DVec3::Y);
            let deepest = path.iter().map(reach).fold(f64::MIN, f64::max);
            assert!((-0.5..-0.09).contains(&deepest), "{deepest} at {speed} m/s");
        }
    }
}
