//! The form of a plate: a convex polygon with no thickness.

use std::cell::LazyCell;
use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use super::bar::Bar;
use super::bars::Bars;
use super::body::{Form, Place};
use super::contact::Contact;
use crate::engine::geometry::polygon;
use crate::engine::sim::face::Face;

/// This many metres are added to the radius of gyration, which keeps needles and crumbs tame.
const INERTIA_PADDING: f64 = 0.012;
/// This share of the moment about the normal is added to each axis's, so that a needle does not
/// whirl about its length.
const INERTIA_BLEND: f64 = 0.02;

#[derive(Debug, Clone)]
pub struct Flat(pub Arc<Face>);

impl Flat {
    pub fn corners(&self, Place { centre, rotation }: Place) -> Vec<DVec3> {
        self.feet(rotation).map(|arm| centre + arm).collect()
    }
}

impl Form for Flat {
    fn middle(&self) -> DVec3 {
        self.0.centroid.extend(0.0)
    }

    fn inertia(&self) -> DMat3 {
        let [xx, yy, xy] = polygon::spread(&self.0.outline, self.0.centroid);
        let padding = INERTIA_PADDING * INERTIA_PADDING + INERTIA_BLEND * (xx + yy);
        DMat3::from_cols(
            DVec3::new(yy + padding, -xy, 0.0),
            DVec3::new(-xy, xx + padding, 0.0),
            DVec3::new(0.0, 0.0, xx + yy + padding),
        )
    }

    fn radius(&self) -> f64 {
        self.0.outline.iter().map(|point| point.distance(self.0.centroid)).fold(0.0, f64::max)
    }

    fn feet(&self, rotation: DQuat) -> impl Iterator<Item = DVec3> {
        let right = rotation * DVec3::X;
        let up = rotation * DVec3::Y;
        let from_centre = self.0.outline.iter().map(|&point| point - self.0.centroid);
        from_centre.map(move |arm| right * arm.x + up * arm.y)
    }

    fn meet<'a>(
        &self,
        bars: impl Iterator<Item = &'a Bar>,
        place: Place,
        reach: f64,
        contacts: &mut Vec<Contact>,
    ) {
        let corners = LazyCell::new(|| self.corners(place));
        bars.for_each(|bar| bar.contacts(place.centre, &corners, reach, contacts));
    }

    fn way_out(&self, bars: &Bars, place: Place) -> DVec3 {
        bars.way_out_of_wall(&self.corners(place))
    }
}
