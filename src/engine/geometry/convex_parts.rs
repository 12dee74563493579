//! Cutting a shape with curves and holes into convex parts, each of which is easy to clip by.
//!
//! A level line is drawn through every corner and every crossing of two sides. Between two such
//! lines the shape is a row of trapezoids, which are found by counting windings from the left. So
//! contours may go either way round, and may overlap, as those of a variable font do. A trapezoid
//! then joins the part under it for as long as that stays convex.

use glam::DVec2;

use super::polygon;
use crate::engine::units::sort_by_number;

/// A side that is not level.
struct Side {
    low: DVec2,
    high: DVec2,
    /// It is 1 for a side that runs up, and −1 for one that runs down.
    winding: i32,
}

impl Side {
    fn point_at(&self, y: f64) -> DVec2 {
        if y == self.high.y {
            return self.high;
        }
        self.low.lerp(self.high, (y - self.low.y) / (self.high.y - self.low.y)).with_y(y)
    }

    /// The height at which it crosses `other`, if it does.
    fn crossing(&self, other: &Self) -> Option<f64> {
        let bottom = self.low.y.max(other.low.y);
        let top = self.high.y.min(other.high.y);
        let [below, above] = [bottom, top].map(|y| self.point_at(y).x - other.point_at(y).x);
        (bottom < top && below * above < 0.0)
            .then(|| bottom + (top - bottom) * below / (below - above))
    }
}

/// A convex part, as its left and its right edge from the bottom up.
struct Part {
    left: Vec<DVec2>,
    right: Vec<DVec2>,
}

impl Part {
    /// Takes in a trapezoid that stands squarely on it, if the two together are convex.
    fn extend_by(&mut self, above: &Self) -> bool {
        /// An edge that turns by less than this is straight, but for rounding.
        const STRAIGHT: f64 = 1e-12;
        let turn = |edge: &[DVec2], next: &[DVec2]| match *edge {
            [.., before, last] if last == next[0] => Some((last - before).perp_dot(next[1] - last)),
            _ => None,
        };
        let (Some(left), Some(right)) =
            (turn(&self.left, &above.left), turn(&self.right, &above.right))
        else {
            return false;
        };
        if left > STRAIGHT || right < -STRAIGHT {
            return false;
        }
        for (edge, turn, next) in
            [(&mut self.left, left, &above.left), (&mut self.right, right, &above.right)]
        {
            if turn.abs() <= STRAIGHT {
                edge.pop();
            }
            edge.push(next[1]);
        }
        true
    }

    fn into_polygon(self) -> Vec<DVec2> {
        let mut corners = self.right;
        corners.extend(self.left.into_iter().rev());
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        corners
    }
}

/// Returns counter-clockwise polygons that cover just what `contours` wind round, and do not
/// overlap.
pub fn convex_parts(contours: &[Vec<DVec2>]) -> Vec<Vec<DVec2>> {
    let mut sides = Vec::new();
    for (from, to) in contours.iter().flat_map(|contour| polygon::sides(contour)) {
        if from.y < to.y {
            sides.push(Side { low: from, high: to, winding: 1 });
        } else if from.y > to.y {
            sides.push(Side { low: to, high: from, winding: -1 });
        }
    }
    let mut levels = Vec::from_iter(sides.iter().flat_map(|side| [side.low.y, side.high.y]));
    for (index, side) in sides.iter().enumerate() {
        levels.extend(sides[..index].iter().filter_map(|other| side.crossing(other)));
    }
    sort_by_number(&mut levels, |&level| level);
    levels.dedup();

    let mut finished = Vec::new();
    let mut growing: Vec<Part> = Vec::new();
    for &[bottom, top] in levels.array_windows() {
        let mut row = trapezoids(&sides, bottom, top);
        for mut part in growing {
            match row.iter().position(|above| above.left.len() == 2 && part.extend_by(above)) {
                Some(index) => row[index] = part,
                None => finished.push(part),
            }
        }
        growing = row;
    }
    let polygons = finished.into_iter().chain(growing).map(Part::into_polygon);
    polygons.filter(|corners| polygon::area(corners) > 0.0).collect()
}

fn trapezoids(sides: &[Side], bottom: f64, top: f64) -> Vec<Part> {
    let mut crossing =
        Vec::from_iter(sides.iter().filter(|side| side.low.y <= bottom && side.high.y >= top));
    let middle = bottom.midpoint(top);
    sort_by_number(&mut crossing, |side| side.point_at(middle).x);
    let mut row = Vec::new();
    let mut left = Vec::new();
    let mut winding = 0;
    for side in crossing {
        let edge = vec![side.point_at(bottom), side.point_at(top)];
        let was_outside = winding == 0;
        winding += side.winding;
        if was_outside {
            left = edge;
        } else if winding == 0 {
            row.push(Part { left: std::mem::take(&mut left), right: edge });
        }
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diamond(centre: f64, radius: f64) -> Vec<DVec2> {
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
            .map(|way| DVec2::X * centre + way * radius)
            .into()
    }

    fn covered(contours: &[Vec<DVec2>]) -> f64 {
        let parts = convex_parts(contours);
        for part in &parts {
            assert!(
                (polygon::area(&polygon::hull(part)) - polygon::area(part)).abs() < 1e-9,
                "{part:?}"
            );
        }
        parts.iter().map(|part| polygon::area(part)).sum()
    }

    #[test]
    fn a_convex_shape_stays_whole_a_hole_is_left_out_and_an_overlap_counts_once() {
        assert_eq!(convex_parts(&[diamond(0.0, 2.0)]).len(), 1);
        let hole = Vec::from_iter(diamond(0.0, 1.0).into_iter().rev());
        assert!((covered(&[diamond(0.0, 2.0), hole]) - 6.0).abs() < 1e-9);
        assert!((covered(&[diamond(0.0, 2.0), diamond(2.0, 2.0)]) - 14.0).abs() < 1e-9);
    }
}
