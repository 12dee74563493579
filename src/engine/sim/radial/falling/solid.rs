//! The form of a projectile: a box with rounded edges. A ball is one that is all rounding.
//!
//! Contacts are worked out for its *core*, the box without the rounding, and then moved out to its
//! surface. The core seldom enters anything, so there is nearly always a clear way out.

use glam::{DMat3, DQuat, DVec3};

use super::bar::Bar;
use super::bars::Bars;
use super::body::{Form, Place};
use super::contact::{Clearance, Contact};
use crate::engine::geometry::box_corners;
use crate::engine::scene::ProjectileKind;
use crate::engine::units::ByNumber;

/// A box's edges are rounded by this share of its least half extent.
const ROUNDING: f64 = 0.15;
/// The search for the core's nearest point to a surface goes to and fro this many times.
const SEARCHES: usize = 3;

#[derive(Debug, Clone, Copy)]
pub struct Solid {
    half_size: DVec3,
    core: DVec3,
    rounding: f64,
    /// This is its coefficient of friction, on anything.
    pub friction: f64,
}

impl Solid {
    pub fn new(kind: ProjectileKind, half_size: DVec3, friction: f64) -> Self {
        let share = if kind == ProjectileKind::Ball { 1.0 } else { ROUNDING };
        let rounding = share * half_size.min_element();
        Self { half_size, core: half_size - rounding, rounding, friction }
    }

    fn is_ball(&self) -> bool {
        self.core == DVec3::ZERO
    }

    /// Adds the places where it is within `reach` of one convex thing. `clearance_of` tells how any
    /// point stands to that, where it can.
    ///
    /// Its corners find a face that they stand on. An edge of the thing may come between those, so
    /// the nearest point of the core is added, which is found by going to and fro between the two.
    pub fn touch(
        &self,
        Place { centre, rotation }: Place,
        clearance_of: impl Fn(DVec3) -> Option<Clearance>,
        reach: f64,
        contacts: &mut Vec<Contact>,
    ) {
        let mut add = |arm: DVec3| {
            let Some(Clearance { normal, distance }) = clearance_of(centre + arm) else { return };
            let gap = distance - self.rounding;
            if gap < reach {
                let arm = arm - normal * self.rounding;
                contacts.push(Contact { arm, normal, gap, friction: self.friction });
            }
        };
        if self.is_ball() {
            return add(DVec3::ZERO);
        }
        box_corners(self.core, rotation).for_each(&mut add);
        let mut nearest = DVec3::ZERO;
        for _ in 0..SEARCHES {
            let Some(Clearance { normal, distance }) = clearance_of(centre + nearest) else {
                return;
            };
            let local = rotation.inverse() * (nearest - normal * distance);
            nearest = rotation * local.clamp(-self.core, self.core);
        }
        add(nearest);
    }

    /// Returns where it is inside any of the `bars`.
    pub fn overlaps(&self, bars: &Bars, place: Place) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for bar in bars.within(self.radius(), place.centre) {
            self.touch(place, |point| Some(bar.clearance_of(point)), 0.0, &mut contacts);
        }
        contacts
    }
}

/// Returns the move that undoes the deepest overlap among `contacts`, if there is one.
pub fn way_out_of(contacts: &[Contact]) -> DVec3 {
    let deepest = contacts.iter().min_by_number(|contact| contact.gap);
    deepest.map_or(DVec3::ZERO, |contact| contact.normal * (-contact.gap).max(0.0))
}

impl Form for Solid {
    fn middle(&self) -> DVec3 {
        DVec3::ZERO
    }

    fn inertia(&self) -> DMat3 {
        let squares = self.half_size * self.half_size;
        let divisor = if self.is_ball() { 5.0 } else { 3.0 };
        DMat3::from_diagonal((squares.element_sum() - squares) / divisor)
    }

    fn radius(&self) -> f64 {
        if self.is_ball() { self.rounding } else { self.half_size.length() }
    }

    fn feet(&self, rotation: DQuat) -> impl Iterator<Item = DVec3> {
        let of_ball = self.is_ball().then_some(DVec3::NEG_Z * self.rounding);
        let of_box = (!self.is_ball()).then(|| box_corners(self.half_size, rotation));
        of_ball.into_iter().chain(of_box.into_iter().flatten())
    }

    fn meet<'a>(
        &self,
        bars: impl Iterator<Item = &'a Bar>,
        place: Place,
        reach: f64,
        contacts: &mut Vec<Contact>,
    ) {
        let first = contacts.len();
        for bar in bars {
            self.touch(place, |point| Some(bar.clearance_of(point)), reach, contacts);
        }
        // An overlap is undone by moving it. As a speed, that would fling it away.
        contacts[first..].iter_mut().for_each(|contact| contact.gap = contact.gap.max(0.0));
    }

    fn way_out(&self, bars: &Bars, place: Place) -> DVec3 {
        way_out_of(&self.overlaps(bars, place))
    }
}
