//! How much each point of a path matters to its shape, by Douglas and Peucker's method.

/// The first and the last point of a part of a path, by index.
type Ends = [usize; 2];

/// For each of `count` points, how far leaving it out could move the path. That is infinite at the ends of
/// `stretches`, and 0 where it is no more than `least`. `error` is a point's distance from a chord.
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
        match errors.filter(|&(error, _)| error > least).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, at)) => {
                detail[at] = error.min(most);
                stretches.extend([([first, at], detail[at]), ([at, last], detail[at])]);
            }
            None => (first + 1..last).for_each(|at| detail[at] = 0.0),
        }
    }
    detail
}

/// The points to keep, which include both ends. `error` is over 1 where a point is too far from a chord.
pub fn thinned<T: Copy>(points: &[T], error: impl Fn([&T; 2], &T) -> f64) -> Vec<T> {
    let whole = [0, points.len().saturating_sub(1)];
    let error = |ends: Ends, at: usize| error(ends.map(|end| &points[end]), &points[at]);
    let ranked = points.iter().zip(detail(points.len(), [whole], 1.0, error));
    ranked.filter(|&(_, detail)| detail > 0.0).map(|(&point, _)| point).collect()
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
}
