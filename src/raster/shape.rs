//! Lines and polygons as paths for tiny-skia to fill.

use tiny_skia::PathBuilder;

use crate::drawing::Pixel;
use crate::geometry::polygon::sides;

/// A wider line than this, in pixels, shows the shape of its joins.
const ROUND_JOIN_WIDTH: f32 = 2.6;

pub fn polygon(path: &mut PathBuilder, points: impl IntoIterator<Item = Pixel>) {
    let mut points = points.into_iter();
    let Some(first) = points.next() else { return };
    path.move_to(first.x, first.y);
    for point in points {
        path.line_to(point.x, point.y);
    }
    path.close();
}

/// One quad for each side, all wound alike, so that filling them gives their union. This is
/// several times faster than the stroker.
pub fn line(path: &mut PathBuilder, points: &[Pixel], is_closed: bool, width: f32, origin: Pixel) {
    let is_wide = width > ROUND_JOIN_WIDTH;
    // On a thin line, running a little past each end is as good as a round join.
    let overrun = if is_wide { 0.0 } else { 0.6 };
    let count = points.len().saturating_sub(usize::from(!is_closed));
    for (a, b) in sides(points).take(count) {
        let along = (b - a).normalize_or(Pixel::X) * (width / 2.0);
        let (a, b, across) =
            (a - origin - along * overrun, b - origin + along * overrun, along.perp());
        polygon(path, [a - across, b - across, b + across, a + across]);
    }
    for point in points.iter().filter(|_| is_wide) {
        path.push_circle(point.x - origin.x, point.y - origin.y, width / 2.0);
    }
}
