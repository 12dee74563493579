//! The window frame, at the true pane.

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Mark};
use crate::engine::geometry::{PanePoint, polygon};
use crate::engine::picture::extent;

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let (inner, outer) = (&view.scene.pane.outline, extent::moulding(view.scene));
    let seen = |points: &[PanePoint]| {
        view.camera.polygon(points.iter().map(|&point| view.plane.point(point)))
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
            pen: view.pen(weight, 1.0),
        }));
    };
    edge(&outer, 1.6);
    if !view.is_slide() {
        edge(inner, 1.0);
    }
}
