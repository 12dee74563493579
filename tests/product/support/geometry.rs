//! Plane geometry, written apart from the program's so that it can check it.

use glam::DVec2;

pub type Segment = (DVec2, DVec2);
/// The lowest and the highest corner of a box.
pub type Bounds = (DVec2, DVec2);

pub fn sides(points: &[DVec2]) -> impl Iterator<Item = Segment> {
    (0..points.len()).map(|index| (points[index], points[(index + 1) % points.len()]))
}

pub fn mean_point(points: &[DVec2]) -> DVec2 {
    points.iter().sum::<DVec2>() / points.len() as f64
}

pub fn distance_from((a, b): Segment, point: DVec2) -> f64 {
    let part = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
    a.lerp(b, part).distance(point)
}

/// Touching is not crossing.
pub fn segments_cross(first: Segment, second: Segment) -> bool {
    let parts =
        |(a, b): Segment, (c, d): Segment| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    parts(first, second) && parts(second, first)
}

pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> Bounds {
    points.into_iter().fold((DVec2::MAX, DVec2::MIN), |(lo, hi), p| (lo.min(p), hi.max(p)))
}

pub fn overlap(a: Bounds, b: Bounds) -> bool {
    a.0.cmplt(b.1).all() && b.0.cmplt(a.1).all()
}
