//! The window frame, at the true pane.

use super::shot::Shot;
use crate::drawing::{Ink, Mark};
use crate::geometry::{PanePoint, polygon};
use crate::picture::extent;

pub fn draw(shot: &Shot<'_>, marks: &mut Vec<Mark>) {
    let (inner, outer) = (&shot.scene.pane.outline, extent::moulding(shot.scene));
    let seen = |points: &[PanePoint]| {
        shot.camera.polygon(points.iter().map(|&point| shot.plane.point(point)))
    };
    // Around the outside and back around the inside, which leaves the opening clear.
    let band: Vec<PanePoint> = [&outer[..], &outer[..1], &inner[..1]]
        .concat()
        .into_iter()
        .chain(inner.iter().rev().copied())
        .chain([inner[0]])
        .collect();
    marks.push(Mark::Wash { points: seen(&band), ink: Ink::of(0.2) });
    let mut edge = |points: &[PanePoint], weight| {
        // Side by side, since one outline would have the whole opening to scan.
        marks.extend(polygon::sides(points).map(|(a, b)| Mark::Line {
            points: seen(&[a, b]),
            is_closed: false,
            pen: shot.pen(weight, 1.0),
        }));
    };
    edge(&outer, 1.6);
    if !shot.is_slide() {
        edge(inner, 1.0);
    }
}
