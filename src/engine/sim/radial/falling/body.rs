//! A rigid body of any form: how it moves, and how the world stops it.

use glam::{DMat3, DQuat, DVec3};

use super::bar::Bar;
use super::bars::Bars;
use super::contact::{Contact, Motion};
use super::world::World;
use crate::engine::geometry::Pose;
use crate::engine::sim::radial::step::STEP;
use crate::engine::units::ByNumber;

/// No body spins at more radians a second than this. Any faster, and a corner's path within one
/// step is too curved to foresee.
const FASTEST_SPIN: f64 = 28.0;
/// The pile gives back this share of what the floor does.
const PILE_BOUNCE: f64 = 0.5;

/// The shape of a body. Its `centre` and `rotation` say where that is in the world.
pub trait Form {
    /// Returns its centre of mass, in its own coordinates.
    fn middle(&self) -> DVec3;
    /// Returns its moments of inertia for a unit mass, in its own axes.
    fn inertia(&self) -> DMat3;
    /// Returns the distance from its centre to its farthest point.
    fn radius(&self) -> f64;
    /// Returns the way from its centre to each point that may be its lowest.
    fn feet(&self, rotation: DQuat) -> impl Iterator<Item = DVec3>;
    /// Adds the places where it is within `reach` of any of `bars`.
    fn meet<'a>(
        &self,
        bars: impl Iterator<Item = &'a Bar>,
        place: Place,
        reach: f64,
        contacts: &mut Vec<Contact>,
    );
    /// Returns a short move that takes it out of whatever it must never be in.
    fn way_out(&self, bars: &Bars, place: Place) -> DVec3;
}

#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub centre: DVec3,
    pub rotation: DQuat,
}

/// How a body takes what it meets in one step.
#[derive(Debug, Clone, Copy)]
pub struct Manner {
    /// It keeps this share of its speed in a bounce.
    pub bounce: f64,
    /// This is its coefficient of friction on the ground.
    pub friction: f64,
    pub stopped_by_frame: Stopped,
    /// This share of gravity takes it off a bar that it meets.
    pub shedding: f64,
}

/// How much of a body the frame stops. The wall always stops all of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stopped {
    Wholly,
    AtItsCentre,
    NotAtAll,
}

/// What has stopped a body in one step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Meetings {
    /// If it meets the floor or the pile, it is this many metres from that now.
    pub ground_gap: Option<f64>,
    pub has_met_pile: bool,
    /// Whether it meets anything that is not the ground.
    pub has_met_bar: bool,
}

#[derive(Debug, Clone)]
pub struct Body<F> {
    pub form: F,
    pub place: Place,
    pub motion: Motion,
    /// The inertia is for a unit mass, in the body's own axes.
    inverse_inertia: DMat3,
    radius: f64,
    /// Its centre is at least this far from every bar, which saves looking at every step.
    clearance: f64,
    has_floor: bool,
}

impl<F: Form> Body<F> {
    /// Makes a body that is still. `pose` takes the form's own coordinates to the world.
    pub fn new(form: F, pose: &Pose, world: &World) -> Self {
        Self {
            place: Place { centre: pose.apply(form.middle()), rotation: pose.rotation.normalize() },
            motion: Motion::default(),
            inverse_inertia: form.inertia().inverse(),
            radius: form.radius(),
            clearance: 0.0,
            has_floor: world.physics.floor,
            form,
        }
    }

    pub fn centre(&self) -> DVec3 {
        self.place.centre
    }

    pub fn rotation(&self) -> DQuat {
        self.place.rotation
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.motion.velocity + self.motion.spin.cross(point - self.centre())
    }

    pub fn add_motion(&mut self, Motion { velocity, spin }: Motion) {
        self.motion.velocity += velocity;
        self.motion.spin = (self.motion.spin + spin).clamp_length_max(FASTEST_SPIN);
    }

    /// Returns the height of its centre when its lowest point touches the floor.
    pub fn standing_height(&self, rotation: DQuat) -> f64 {
        self.form.feet(rotation).map(|foot| -foot.z).fold(0.0, f64::max)
    }

    pub fn lowest_point(&self) -> DVec3 {
        let lowest = self.form.feet(self.rotation()).min_by_number(|foot| foot.z);
        self.centre() + lowest.unwrap_or_default()
    }

    fn moved(&self, ahead: f64) -> Place {
        let turn = DQuat::from_scaled_axis(self.motion.spin * ahead);
        let rotation = (turn * self.rotation()).normalize();
        let mut centre = self.centre() + self.motion.velocity * ahead;
        if self.has_floor && centre.z < self.radius {
            centre.z = centre.z.max(self.standing_height(rotation));
        }
        Place { centre, rotation }
    }

    /// Where it is `ahead` seconds into the coming step.
    pub fn pose(&self, ahead: f64) -> Pose {
        let Place { centre, rotation } = self.moved(ahead);
        Pose::taking(self.form.middle(), centre, rotation)
    }

    pub fn advance(&mut self, seconds: f64) {
        self.move_to(self.moved(seconds));
    }

    pub fn move_to(&mut self, place: Place) {
        self.clearance -= place.centre.distance(self.centre());
        self.place = place;
    }

    pub fn shift(&mut self, way: DVec3) {
        self.move_to(Place { centre: self.centre() + way, ..self.place });
    }

    /// Whether there is a bar within `reach` of its centre.
    pub fn is_near_bars(&mut self, reach: f64, bars: &Bars) -> bool {
        if self.clearance < reach {
            self.clearance = bars.distance(self.centre());
        }
        self.clearance < reach
    }

    /// Returns the metres within which a surface may be met in the coming step. That is twice as
    /// far as any point goes, since a bounce at one end speeds up the other.
    pub fn travel(&self) -> f64 {
        2.0 * (self.motion.velocity.length() + self.motion.spin.length() * self.radius) * STEP
    }

    /// Changes its motion so that none of `contacts` is passed. Says whether one would have been.
    pub fn stop_at(&mut self, contacts: &[Contact], bounce: f64) -> bool {
        if contacts.is_empty() {
            return false;
        }
        let turn = DMat3::from_quat(self.rotation());
        self.motion.stop_at(contacts, turn * self.inverse_inertia * turn.transpose(), bounce)
    }

    /// Changes its motion so that in the coming step it passes neither the world nor `contacts`.
    pub fn collide(
        &mut self,
        world: &World,
        manner: Manner,
        mut contacts: Vec<Contact>,
    ) -> Meetings {
        let World { physics, bars, .. } = world;
        let velocity = self.motion.velocity;
        let travel = self.travel();
        let mut near = Vec::new();
        if self.is_near_bars(self.radius + travel, bars) {
            let stops = |bar: &&Bar| bar.is_wall || manner.stopped_by_frame != Stopped::NotAtAll;
            near.extend(bars.within(self.radius + travel, self.centre()).filter(stops));
            // Impulses foresee a step only roughly, and the wall must never let anything through.
            self.shift(self.form.way_out(bars, self.place));
            // A piece of a plate that lay across a bar's corner may start with its centre inside.
            for bar in &near {
                self.shift(bar.way_out_for_point(self.centre()));
            }
        }
        let (ground, is_over_pile) = self.ground_contacts(world, manner.friction, travel);
        if ground.is_empty() && near.is_empty() && contacts.is_empty() {
            return Meetings::default();
        }
        let stops_whole = |bar: &&Bar| bar.is_wall || manner.stopped_by_frame == Stopped::Wholly;
        self.form.meet(near.iter().copied().filter(stops_whole), self.place, travel, &mut contacts);
        let mut has_met_bar = self.stop_at(&contacts, manner.bounce);
        let give = if is_over_pile { PILE_BOUNCE } else { 1.0 };
        let has_landed = self.stop_at(&ground, give * manner.bounce);
        // Centres come last, so that whatever else gives way, none passes through a bar.
        let centres =
            Vec::from_iter(near.iter().filter_map(|bar| bar.contact_with_centre(self.centre())));
        has_met_bar |= self.stop_at(&centres, manner.bounce);
        if has_met_bar {
            let way_off = bars.way_off(&near, self.centre(), velocity);
            self.motion.velocity += way_off * manner.shedding * physics.gravity * STEP;
            self.stop_at(&centres, 0.0);
        }
        self.motion.spin = self.motion.spin.clamp_length_max(FASTEST_SPIN);
        let gaps = ground.iter().map(|contact| contact.gap);
        Meetings {
            ground_gap: gaps.reduce(f64::min).filter(|_| has_landed),
            has_met_pile: has_landed && is_over_pile,
            has_met_bar,
        }
    }

    /// Returns the contacts with the ground that are within `travel`, and whether any is with the
    /// pile.
    fn ground_contacts(&self, world: &World, friction: f64, travel: f64) -> (Vec<Contact>, bool) {
        let mut contacts = Vec::new();
        let mut is_over_pile = false;
        if !self.has_floor || self.centre().z >= self.radius + travel + world.pile.top() {
            return (contacts, is_over_pile);
        }
        for arm in self.form.feet(self.rotation()).chain([DVec3::ZERO]) {
            let point = self.centre() + arm;
            let height = world.pile.height_at(point.truncate());
            if point.z - height < travel {
                let gap = (point.z - height).max(0.0);
                contacts.push(Contact { arm, normal: DVec3::Z, gap, friction });
                is_over_pile |= height > 0.0;
            }
        }
        (contacts, is_over_pile)
    }
}
