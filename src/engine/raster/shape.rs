//! Lines and polygons as paths for tiny-skia to fill, which is several times faster than its stroker.

use tiny_skia::PathBuilder;

use crate::engine::drawing::Pixel;
use crate::engine::geometry::polygon::sides;

/// A wider line than this, in pixels, shows the shape of its joins.
const ROUND_JOIN_WIDTH: f32 = 2.6;
/// A thin line runs this many half-widths past each end, which is as good as a round join.
const OVERRUN: f32 = 0.6;
/// The most corners of an outline that is drawn as a ring.
const RING_CORNERS: usize = 12;

pub fn polygon(path: &mut PathBuilder, points: impl IntoIterator<Item = Pixel>) {
    let mut points = points.into_iter();
    let Some(first) = points.next() else { return };
    path.move_to(first.x, first.y);
    for point in points {
        path.line_to(point.x, point.y);
    }
    path.close();
}

pub fn line(path: &mut PathBuilder, points: &[Pixel], is_closed: bool, width: f32, origin: Pixel) {
    let is_wide = width > ROUND_JOIN_WIDTH;
    if is_closed && !is_wide && ring(path, points, width / 2.0, origin).is_some() {
        return;
    }
    // One quad for each side, all wound alike, so that filling them gives their union.
    let overrun = if is_wide { 0.0 } else { OVERRUN };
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

/// A convex outline as one contour outside it and one inside: half the edges that quads would have.
/// Adds nothing where the shape is concave, or too thin to have a hole.
fn ring(path: &mut PathBuilder, points: &[Pixel], half_width: f32, origin: Pixel) -> Option<()> {
    let count = Some(points.len()).filter(|count| (3..=RING_CORNERS).contains(count))?;
    let (mut along, mut inner) = ([Pixel::ZERO; RING_CORNERS], [Pixel::ZERO; RING_CORNERS]);
    for (along, (a, b)) in along.iter_mut().zip(sides(points)) {
        *along = (b - a).try_normalize()?;
    }
    let inward = half_width.copysign(along[0].perp_dot(along[1]));
    let turns = || {
        (0..count).map(|corner| {
            (points[corner] - origin, along[(corner + count - 1) % count], along[corner])
        })
    };
    let mitre =
        |before: Pixel, after: Pixel| (before + after).perp() * inward / (1.0 + before.dot(after));
    for (inner, (corner, before, after)) in inner.iter_mut().zip(turns()) {
        *inner = corner + mitre(before, after);
    }
    let has_hole = sides(&inner[..count]).zip(turns()).all(|((a, b), (_, before, after))| {
        (b - a).dot(after) > 0.0 && before.perp_dot(after) * inward > 0.0
    });
    has_hole.then(|| {
        let outer = turns().flat_map(|(corner, before, after)| {
            let blunted =
                |side: Pixel, past: f32| corner + side * past * half_width - side.perp() * inward;
            let is_sharp = before.dot(after) < -0.2;
            let first =
                if is_sharp { blunted(before, OVERRUN) } else { corner - mitre(before, after) };
            std::iter::once(first).chain(is_sharp.then(|| blunted(after, -OVERRUN)))
        });
        polygon(path, outer);
        polygon(path, inner[..count].iter().rev().copied());
    })
}
