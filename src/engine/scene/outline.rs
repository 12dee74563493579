//! The edge of a shaped pane.

use std::f64::consts::TAU;

use glam::DVec2;

use super::names::NamedShape;
use super::values::Shape;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::polygon;
use crate::engine::units::limits::SHAPE_POINTS;

/// Returns a convex, counter-clockwise outline in fractions of the pane's size, or `None` for the
/// quad's own.
pub fn of(shape: &Shape) -> Result<Option<Vec<DVec2>>> {
    let points: Vec<DVec2> = match shape {
        Shape::Named(name) => return Ok((*name == NamedShape::Ellipse).then(ellipse)),
        Shape::Outline(points) => points.iter().map(|point| point.vector()).collect(),
    };
    let refusal = |message: &str, hint: &str| Error::in_key("pane.shape", message).hint(hint);
    if !(3..=SHAPE_POINTS).contains(&points.len()) {
        let message =
            format!("an outline needs from 3 to {SHAPE_POINTS} points, not {}", points.len());
        return Err(refusal(&message, "a triangle is [[0, 0], [1, 0], [0.5, 1]]"));
    }
    let hull = polygon::hull(&points);
    if polygon::area(&hull) < 1e-6 {
        return Err(refusal("this outline encloses no area", "its points lie on one line"));
    }
    if crosses_itself(&points) {
        let hint = "list its points in order around the edge";
        return Err(refusal("this outline crosses itself", hint));
    }
    if let Some(dent) = points.iter().position(|&point| polygon::depth(&hull, point) > 1e-9) {
        let hint = "a shape must be convex: move the point out, or drop it";
        return Err(refusal("this outline is concave here", hint).in_item(dent));
    }
    Ok(Some(hull))
}

fn crosses_itself(points: &[DVec2]) -> bool {
    let straddles = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < -1e-18
    };
    polygon::sides(points).any(|first| {
        polygon::sides(points).any(|second| straddles(first, second) && straddles(second, first))
    })
}

/// A polygon with the ellipse's own area. Its sides, not its corners, face the axes, which keeps
/// it inside the pane's rectangle.
fn ellipse() -> Vec<DVec2> {
    const SIDES: u32 = 96;
    let step = TAU / f64::from(SIDES);
    let radius = 0.5 * (step / libm::sin(step)).sqrt();
    (0..SIDES)
        .map(|side| DVec2::from_angle((f64::from(side) + 0.5) * step) * radius + 0.5)
        .collect()
}
