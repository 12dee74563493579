//! Convex polygons whose edges remember the line that cut them.
//!
//! Two cells touch only where they have edges with one [`LineId`], so neighbours are found with no
//! tolerance for collinearity.

use glam::DVec2;

use super::polygon;

/// A corner this near a cutting line is on it, in metres.
const ON_LINE: f64 = 1e-9;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId(pub u64);

#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub id: LineId,
    pub through: DVec2,
    /// Of unit length.
    pub along: DVec2,
}

impl Line {
    fn distance_to_left(&self, point: DVec2) -> f64 {
        let distance = self.along.perp_dot(point - self.through);
        if distance.abs() < ON_LINE { 0.0 } else { distance }
    }

    pub fn reversed(self) -> Self {
        Self { along: -self.along, ..self }
    }
}

/// A stretch of a line, with its cell on the left.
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

    pub fn reversed(self) -> Self {
        Self { line: self.line, from: self.to, to: self.from }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Cell {
    points: Vec<DVec2>,
    /// The line of the edge that leaves each point.
    lines: Vec<LineId>,
}

impl Cell {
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

    /// How far the cell reaches to the left and to the right of `line`.
    fn reach(&self, line: &Line) -> (f64, f64) {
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

    /// The parts left and right of `line`, unless one would reach no further than `thinnest` from it.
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
            let (from, to) = (line.distance_to_left(edge.from), line.distance_to_left(edge.to));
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
