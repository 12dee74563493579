//! Measuring and clipping convex polygons, given as their corners counter-clockwise.

use std::ops::{Add, Mul, Sub};

use glam::DVec2;

/// Pairs each corner with the one after it.
pub fn sides<P: Copy>(points: &[P]) -> impl Iterator<Item = (P, P)> + '_ {
    points.iter().copied().zip(points.iter().skip(1).chain(points.first()).copied())
}

/// Pairs each point of a line with the next. Only a closed line pairs its last point with its
/// first.
pub fn stretches<P: Copy>(points: &[P], is_closed: bool) -> impl Iterator<Item = (P, P)> + '_ {
    sides(points).take(points.len().saturating_sub(usize::from(!is_closed)))
}

/// The area is negative for a clockwise polygon.
pub fn area(points: &[DVec2]) -> f64 {
    let Some(&first) = points.first() else { return 0.0 };
    sides(points).map(|(a, b)| (a - first).perp_dot(b - first)).sum::<f64>() / 2.0
}

pub fn perimeter(points: &[DVec2]) -> f64 {
    sides(points).map(|(a, b)| a.distance(b)).sum()
}

/// Returns the centre of area, or the first corner where there is no area.
pub fn centroid(points: &[DVec2]) -> DVec2 {
    let first = points.first().copied().unwrap_or_default();
    let moment: DVec2 =
        sides(points).map(|(a, b)| (a + b - 2.0 * first) * (a - first).perp_dot(b - first)).sum();
    let offset = moment / (6.0 * area(points));
    if offset.is_finite() { first + offset } else { first }
}

/// The means of x², y² and xy over the area, measured from `centre`.
pub fn spread(points: &[DVec2], centre: DVec2) -> [f64; 3] {
    let mut squares = DVec2::ZERO;
    let mut product = 0.0;
    let mut weight = 0.0;
    for (a, b) in sides(points).map(|(a, b)| (a - centre, b - centre)) {
        let cross = a.perp_dot(b).abs();
        squares += (a * a + a * b + b * b) * cross / 6.0;
        product += (2.0 * a.x * a.y + a.x * b.y + b.x * a.y + 2.0 * b.x * b.y) * cross / 12.0;
        weight += cross;
    }
    [squares.x, squares.y, product].map(|sum| sum / weight.max(f64::MIN_POSITIVE))
}

/// How far `point` is inside the nearest side; negative outside.
pub fn depth(points: &[DVec2], point: DVec2) -> f64 {
    let inside = |(a, b): (DVec2, DVec2)| Some((b - a).try_normalize()?.perp_dot(point - a));
    sides(points).filter_map(inside).fold(f64::INFINITY, f64::min)
}

/// The point of a segment that is nearest to `point`.
pub fn nearest_on((a, b): (DVec2, DVec2), point: DVec2) -> DVec2 {
    let part = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
    a.lerp(b, part.clamp(0.0, 1.0))
}

/// Returns the distance from `point` to the nearest side, whether it is inside or out.
pub fn distance_to_edge(points: &[DVec2], point: DVec2) -> f64 {
    sides(points).map(|side| nearest_on(side, point).distance(point)).fold(f64::INFINITY, f64::min)
}

/// Whether `point` is inside the polygon, which here may be concave and go either way round.
pub fn contains(points: &[DVec2], point: DVec2) -> bool {
    let passes_to_the_right = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    sides(points).filter(passes_to_the_right).count() % 2 == 1
}

/// The direction in which a polygon spreads most.
pub fn long_axis(points: &[DVec2]) -> DVec2 {
    let [xx, yy, xy] = spread(points, centroid(points));
    DVec2::from_angle(libm::atan2(2.0 * xy, xx - yy) / 2.0)
}

/// The smallest and the largest coordinates.
pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    points
        .into_iter()
        .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(lo, hi), p| (lo.min(p), hi.max(p)))
}

/// The polygon with every side moved out by `margin`. Sharp corners are held back.
pub fn inflated(points: &[DVec2], margin: f64) -> Vec<DVec2> {
    let outward: Vec<DVec2> =
        sides(points).map(|(a, b)| (a - b).perp().normalize_or_zero()).collect();
    let before = outward.iter().cycle().skip(outward.len().saturating_sub(1));
    let corners = points.iter().zip(before.zip(&outward));
    corners.map(|(&p, (&a, &b))| p + (a + b) * margin / (1.0 + a.dot(b)).max(0.15)).collect()
}

/// The convex hull, counter-clockwise and without corners that lie on a side.
pub fn hull(points: &[DVec2]) -> Vec<DVec2> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _lower_then_upper in 0..2 {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in &sorted {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - b) <= 1e-14) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        hull.append(&mut chain);
        sorted.reverse();
    }
    hull
}

/// A point in any number of dimensions.
pub trait Vector: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self> {}
impl<V: Copy + Add<Output = V> + Sub<Output = V> + Mul<f64, Output = V>> Vector for V {}

/// Keeps the part of a polygon where `distance` is not negative.
pub fn clip<V: Vector>(points: &mut Vec<V>, distance: impl Fn(V) -> f64) {
    if points.iter().all(|&point| distance(point) >= 0.0) {
        return;
    }
    let mut kept = Vec::with_capacity(points.len() + 1);
    for (a, b) in sides(points) {
        let da = distance(a);
        let db = distance(b);
        if da >= 0.0 {
            kept.push(a);
        }
        if da * db < 0.0 {
            kept.push(a + (b - a) * (da / (da - db)));
        }
    }
    *points = kept;
}

/// The part of a segment where `distance` is not negative.
pub fn clip_segment<V: Vector>([a, b]: [V; 2], distance: impl Fn(V) -> f64) -> Option<[V; 2]> {
    let da = distance(a);
    let db = distance(b);
    let crossing = || a + (b - a) * (da / (da - db));
    match (da >= 0.0, db >= 0.0) {
        (true, true) => Some([a, b]),
        (true, false) => Some([a, crossing()]),
        (false, true) => Some([crossing(), b]),
        (false, false) => None,
    }
}

/// The part of `points`, a polygon, that is inside `window`.
pub fn within(window: &[DVec2], mut points: Vec<DVec2>) -> Vec<DVec2> {
    sides(window).for_each(|(a, b)| clip(&mut points, |p| (b - a).perp_dot(p - a)));
    points
}

/// The part of a segment inside a polygon.
pub fn segment_within(points: &[DVec2], segment: [DVec2; 2]) -> Option<[DVec2; 2]> {
    sides(points).try_fold(segment, |rest, (a, b)| clip_segment(rest, |p| (b - a).perp_dot(p - a)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];

    fn clipped(distance: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
        let mut points = SQUARE.to_vec();
        clip(&mut points, distance);
        points
    }

    #[test]
    fn clipping_cuts_off_a_corner_or_keeps_all_or_nothing() {
        let pentagon = clipped(|p| 1.5 - p.x - p.y);
        assert_eq!((pentagon.len(), area(&pentagon)), (5, 0.875));
        assert_eq!(clipped(|p| p.x), SQUARE);
        assert_eq!(clipped(|p| p.x - 2.0), []);
    }

    #[test]
    fn a_clipped_segment_keeps_its_direction() {
        let level = |from: f64, to: f64, y: f64| [DVec2::new(from, y), DVec2::new(to, y)];
        assert_eq!(segment_within(&SQUARE, level(2.0, -2.0, 0.5)), Some(level(1.0, 0.0, 0.5)));
        assert_eq!(segment_within(&SQUARE, level(2.0, -2.0, 1.5)), None);
    }

    #[test]
    fn a_square_has_the_measures_of_the_textbook() {
        assert_eq!((area(&SQUARE), perimeter(&SQUARE)), (1.0, 4.0));
        assert_eq!(centroid(&SQUARE), DVec2::splat(0.5));
        let [xx, yy, xy] = spread(&SQUARE, DVec2::splat(0.5));
        assert!((xx - 1.0 / 12.0).abs() + (yy - xx).abs() + xy.abs() < 1e-15);
        assert_eq!([0.25, -2.0].map(|x| depth(&SQUARE, DVec2::new(x, 0.5))), [0.25, -2.0]);
    }

    #[test]
    fn a_hull_drops_what_is_inside_or_on_a_side() {
        let others = [DVec2::splat(0.5), DVec2::new(0.5, 0.0), DVec2::ONE];
        assert_eq!(hull(&[&others[..], &SQUARE].concat()), SQUARE);
    }
}
