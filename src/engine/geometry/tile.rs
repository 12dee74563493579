//! Convex polygons whose edges remember the line that cut them.
//!
//! Two tiles touch only where they have edges with one [`LineId`], so neighbours are found with no
//! tolerance for collinearity.

use glam::DVec2;

use super::polygon;

/// A corner this near a cutting line is on it, in metres.
const ON_LINE: f64 = 1e-9;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId(pub u32);

impl LineId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub id: LineId,
    pub through: DVec2,
    /// It is of unit length.
    pub along: DVec2,
}

impl Line {
    fn distance_to_left(&self, point: DVec2) -> f64 {
        let distance = self.along.perp_dot(point - self.through);
        if distance.abs() < ON_LINE { 0.0 } else { distance }
    }

    /// How far along the line `point` is.
    pub fn place_of(&self, point: DVec2) -> f64 {
        self.along.dot(point - self.through)
    }

    pub fn at(&self, place: f64) -> DVec2 {
        self.through + self.along * place
    }

    pub fn reversed(self) -> Self {
        Self { along: -self.along, ..self }
    }
}

/// A stretch of a line, with its tile on the left.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub line: LineId,
    pub from: DVec2,
    pub to: DVec2,
}

impl Edge {
    pub fn length(&self) -> f64 {
        self.from.distance(self.to)
    }

    pub fn direction(&self) -> DVec2 {
        (self.to - self.from).normalize_or(DVec2::X)
    }

    pub fn middle(&self) -> DVec2 {
        self.from.midpoint(self.to)
    }

    pub fn nearest_to(&self, point: DVec2) -> DVec2 {
        polygon::nearest_on((self.from, self.to), point)
    }

    pub fn distance_to(&self, point: DVec2) -> f64 {
        self.nearest_to(point).distance(point)
    }

    pub fn reversed(self) -> Self {
        Self { line: self.line, from: self.to, to: self.from }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Tile {
    points: Vec<DVec2>,
    /// The line of the edge that leaves each point.
    lines: Vec<LineId>,
}

impl Tile {
    /// `points` go counter-clockwise; `next_line` names each edge in turn.
    pub fn new(points: Vec<DVec2>, mut next_line: impl FnMut() -> LineId) -> Self {
        Self { lines: points.iter().map(|_| next_line()).collect(), points }
    }

    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        polygon::sides(&self.points).zip(&self.lines).map(|((from, to), &line)| Edge {
            line,
            from,
            to,
        })
    }

    /// How far the tile reaches to the left and to the right of `line`.
    pub fn reach(&self, line: &Line) -> (f64, f64) {
        let distances = self.points.iter().map(|&point| line.distance_to_left(point));
        distances.fold((0.0, 0.0), |(left, right), d| (d.max(left), (-d).max(right)))
    }

    /// The part to the left of `line`, if any.
    pub fn left_of(self, line: &Line) -> Option<Self> {
        match self.reach(line) {
            (0.0, _) => None,
            (_, 0.0) => Some(self),
            _ => Some(self.clipped(line)),
        }
    }

    /// The parts left and right of `line`, unless one would reach no further than `thinnest` from
    /// it.
    pub fn split(&self, line: &Line, thinnest: f64) -> Option<(Self, Self)> {
        let (left, right) = self.reach(line);
        (left.min(right) > thinnest).then(|| (self.clipped(line), self.clipped(&line.reversed())))
    }

    /// Sutherland–Hodgman, for a line with corners strictly on both sides.
    fn clipped(&self, line: &Line) -> Self {
        let room = self.points.len() + 1;
        let mut kept = Self { points: Vec::with_capacity(room), lines: Vec::with_capacity(room) };
        let mut push = |point, id| {
            kept.points.push(point);
            kept.lines.push(id);
        };
        for edge in self.edges() {
            let from = line.distance_to_left(edge.from);
            let to = line.distance_to_left(edge.to);
            if from >= 0.0 {
                push(edge.from, if from == 0.0 && to < 0.0 { line.id } else { edge.line });
            }
            if from * to < 0.0 {
                let crossing = edge.from + (edge.to - edge.from) * (from / (from - to));
                push(crossing, if from > 0.0 { line.id } else { edge.line });
            }
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CUT: LineId = LineId(9);

    fn unit_square() -> Tile {
        let mut ids = (0..).map(LineId);
        Tile::new(vec![DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y], || ids.next().unwrap())
    }

    fn upward_at(x: f64) -> Line {
        Line { id: CUT, through: DVec2::X * x, along: DVec2::Y }
    }

    fn line_ids(tile: &Tile) -> Vec<u32> {
        tile.edges().map(|edge| edge.line.0).collect()
    }

    #[test]
    fn both_halves_of_a_split_name_the_cut_and_keep_their_old_lines() {
        let (left, right) = unit_square().split(&upward_at(0.25), 0.0).unwrap();
        assert_eq!([left.points(), right.points()].map(polygon::area), [0.25, 0.75]);
        assert_eq!([line_ids(&left), line_ids(&right)], [[0, 9, 2, 3], [0, 1, 2, 9]]);
    }

    #[test]
    fn a_cut_through_two_corners_adds_none() {
        let diagonal = Line { id: CUT, through: DVec2::ZERO, along: DVec2::ONE.normalize() };
        let (left, right) = unit_square().split(&diagonal, 0.0).unwrap();
        assert_eq!([line_ids(&left), line_ids(&right)], [[9, 2, 3], [0, 1, 9]]);
    }

    #[test]
    fn a_cut_that_would_leave_a_sliver_is_refused() {
        assert!(unit_square().split(&upward_at(0.01), 0.02).is_none());
        assert!(unit_square().split(&upward_at(0.99), 0.02).is_none());
        assert!(unit_square().split(&upward_at(0.03), 0.02).is_some());
    }

    #[test]
    fn a_line_along_a_side_keeps_all_or_nothing() {
        assert_eq!(line_ids(&unit_square().left_of(&upward_at(1.0)).unwrap()), [0, 1, 2, 3]);
        assert!(unit_square().left_of(&upward_at(1e-12)).is_none());
    }
}
