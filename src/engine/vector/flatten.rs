//! Vector formats have no perspective, so a patch is halved until an affine map is good enough for
//! each part.

use glam::{DAffine2, DMat2, DMat3, DVec2, DVec3};

use crate::engine::drawing::{Patch, Pixel, Points};
use crate::engine::geometry::polygon;

/// No point of a part is more pixels than this from where perspective would put it.
const WORST_ERROR: f64 = 0.4;
/// Each part reaches this many pixels under its neighbours, or their smoothed edges would leave a
/// seam.
const OVERLAP: f64 = 0.6;
/// No smaller part is halved, since with its overlaps the half would be as large.
const SMALLEST: f64 = 5.0 * OVERLAP;
const MOST_HALVINGS: u32 = 10;

pub struct FlatPart {
    pub outlines: Vec<Vec<DVec2>>,
    /// It takes fractions of the picture to pixels.
    pub map: DAffine2,
}

impl FlatPart {
    pub fn pixels(&self) -> impl Iterator<Item = Vec<Pixel>> {
        self.outlines.iter().map(|outline| outline.iter().map(|point| point.as_vec2()).collect())
    }
}

pub fn flatten(patch: &Patch) -> Vec<FlatPart> {
    let grown = |outline: &Points| {
        let outline = Vec::from_iter(outline.iter().map(|point| point.as_dvec2()));
        polygon::inflated(&outline, OVERLAP.copysign(polygon::area(&outline)))
    };
    let mut parts = Vec::new();
    divide(patch.to_texture, patch.outlines.iter().map(grown).collect(), MOST_HALVINGS, &mut parts);
    parts
}

fn divide(
    to_texture: DMat3,
    mut outlines: Vec<Vec<DVec2>>,
    halvings: u32,
    parts: &mut Vec<FlatPart>,
) {
    outlines.retain(|outline| outline.len() > 2);
    if outlines.is_empty() {
        return;
    }
    let hull = polygon::hull(&outlines.concat());
    let map = tangent_map(to_texture, polygon::centroid(&hull));
    let is_off = |&point: &DVec2| {
        map.transform_point2(project(to_texture, point)).distance(point) > WORST_ERROR
    };
    let (lo, hi) = polygon::bounds(hull.iter().copied());
    if halvings == 0 || (hi - lo).max_element() < SMALLEST || !hull.iter().any(is_off) {
        return parts.extend(
            (map.is_finite() && map.inverse().is_finite()).then_some(FlatPart { outlines, map }),
        );
    }
    let axis = if (hi - lo).x > (hi - lo).y { DVec2::X } else { DVec2::Y };
    for side in [axis, -axis] {
        let mut half = outlines.clone();
        for outline in &mut half {
            polygon::clip(outline, |point| (point - lo.midpoint(hi)).dot(side) + OVERLAP);
        }
        divide(to_texture, half, halvings - 1, parts);
    }
}

fn project(matrix: DMat3, point: DVec2) -> DVec2 {
    let projected = matrix * point.extend(1.0);
    projected.truncate() / projected.z
}

/// The affine map that agrees with the perspective at the pixel `middle`.
fn tangent_map(to_texture: DMat3, middle: DVec2) -> DAffine2 {
    let to_pixels = to_texture.inverse();
    let anchor = project(to_texture, middle);
    let slope =
        |axis: DVec3| (axis.truncate() - middle * axis.z) / (to_pixels * anchor.extend(1.0)).z;
    let slopes = DMat2::from_cols(slope(to_pixels.x_axis), slope(to_pixels.y_axis));
    DAffine2::from_mat2_translation(slopes, middle - slopes * anchor)
}
