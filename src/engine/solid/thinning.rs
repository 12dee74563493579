//! Leaving out the points of a path that lie near enough to the line between their neighbours.

/// The points to keep, which include both ends (Douglas–Peucker). `error` takes the ends of a stretch
/// and a point within it, and is over 1 where that point is too far from the line between them.
pub fn thinned<T: Copy>(points: &[T], error: impl Fn([&T; 2], &T) -> f64) -> Vec<T> {
    let (mut kept, mut from) = (Vec::from_iter(points.first().copied()), 0);
    let mut ends = Vec::from_iter(points.len().checked_sub(1).filter(|&last| last > 0));
    while let Some(&to) = ends.last() {
        let errors = (from + 1..to)
            .map(|index| (error([&points[from], &points[to]], &points[index]), index));
        match errors.filter(|&(error, _)| error > 1.0).max_by(|(a, _), (b, _)| a.total_cmp(b)) {
            Some((_, worst)) => ends.push(worst),
            None => {
                kept.push(points[to]);
                from = to;
                ends.pop();
            }
        }
    }
    kept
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
