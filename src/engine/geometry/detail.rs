//! How much each point of a path matters to its shape, by Douglas and Peucker's method.

use glam::DVec2;

use super::polygon;
use crate::engine::units::ByNumber;

/// The first and the last point of a part of a path, by index.
type Ends = [usize; 2];

/// For each of `count` points, how far leaving it out could move the path. That is infinite at the
/// ends of `stretches`, and 0 where it is no more than `least`. `error` is a point's distance from
/// a chord.
pub fn detail(
    count: usize,
    stretches: impl IntoIterator<Item = Ends>,
    least: f64,
    error: impl Fn(Ends, usize) -> f64,
) -> Vec<f64> {
    let mut detail = vec![f64::INFINITY; count];
    let mut stretches = Vec::from_iter(stretches.into_iter().map(|ends| (ends, f64::INFINITY)));
    while let Some(([first, last], most)) = stretches.pop() {
        let errors = (first + 1..last).map(|at| (error([first, last], at), at));
        match errors.filter(|&(error, _)| error > least).max_by_number(|&(error, _)| error) {
            Some((error, at)) => {
                detail[at] = error.min(most);
                stretches.extend([([first, at], detail[at]), ([at, last], detail[at])]);
            }
            None => (first + 1..last).for_each(|at| detail[at] = 0.0),
        }
    }
    detail
}

/// Returns the points that a path needs, which include both ends. `error` measures a point's
/// distance from a chord, in units of the distance that is allowed.
pub fn thinned<T: Copy>(points: &[T], error: impl Fn([&T; 2], &T) -> f64) -> Vec<T> {
    let whole = [0, points.len().saturating_sub(1)];
    let error = |ends: Ends, at: usize| error(ends.map(|end| &points[end]), &points[at]);
    let ranked = points.iter().zip(detail(points.len(), [whole], 1.0, error));
    ranked.filter(|&(_, detail)| detail > 0.0).map(|(&point, _)| point).collect()
}

/// Returns a polygon without the corners that change it by less than `tolerance`.
pub fn coarsened(corners: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let closed = [corners, &corners[..1]].concat();
    let mut kept = thinned(&closed, |[&a, &b], &point| {
        point.distance(polygon::nearest_on((a, b), point)) / tolerance
    });
    kept.pop();
    // A sliver that is thinner than the tolerance would become a line.
    if kept.len() < 3 { corners.to_vec() } else { kept }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_stays_and_a_ripple_goes() {
        let path = [(0.0, 0.0), (1.0, 0.1), (2.0, 0.0), (3.0, 5.0), (4.0, 10.0)];
        let error = |[a, b]: [&(f64, f64); 2], p: &(f64, f64)| {
            (a.1 + (b.1 - a.1) * (p.0 - a.0) / (b.0 - a.0) - p.1).abs()
        };
        assert_eq!(thinned(&path, error), [path[0], path[2], path[4]]);
        assert_eq!(thinned(&path[..1], error), [path[0]]);
    }

    #[test]
    fn a_coarse_circle_has_few_corners_and_stays_within_the_tolerance() {
        let turn = std::f64::consts::TAU;
        let circle = Vec::from_iter((0..800).map(|at| DVec2::from_angle(turn * at as f64 / 800.0)));
        let coarse = coarsened(&circle, 2e-3);
        assert_eq!(coarse.len(), 64);
        assert!(circle.iter().all(|&point| polygon::distance_to_edge(&coarse, point) <= 2e-3));
        let square = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        assert_eq!(coarsened(&square, 2e-3), square);
    }
}
