//! What a running crack may meet, sorted into squares so that it looks only at what is near.

use glam::DVec2;
use smallvec::SmallVec;

use crate::engine::geometry::{PanePoint, polygon};
use crate::engine::sim::fracture::Crack;
use crate::engine::units::ByNumber;

/// Squares along each side of the glass's bounds.
const SQUARES: u32 = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Barrier {
    /// This is the edge of the glass.
    Edge,
    /// A crack of an earlier hit, or the rim of a hole.
    OldCrack,
    NewCrack,
}

#[derive(Debug, Clone, Copy)]
pub struct Obstacle {
    pub ends: [PanePoint; 2],
    pub barrier: Barrier,
}

#[derive(Debug, Clone, Copy)]
pub struct Meeting {
    pub distance: f64,
    pub obstacle: Obstacle,
}

#[derive(Debug, Clone)]
pub struct Obstacles {
    all: Vec<Obstacle>,
    /// Indices into `all`, row by row. Most squares have only a few, which then need no allocation.
    squares: Vec<SmallVec<[u32; 8]>>,
    dead_ends: Vec<[PanePoint; 2]>,
    origin: PanePoint,
    square: DVec2,
}

impl Obstacles {
    /// Starts with just the edge of a convex piece of glass.
    pub fn within(outline: &[PanePoint]) -> Self {
        let (origin, far) = polygon::bounds(outline.iter().copied());
        let squares = vec![SmallVec::new(); (SQUARES * SQUARES) as usize];
        let square = (far - origin) / f64::from(SQUARES);
        let mut obstacles =
            Self { all: Vec::new(), squares, dead_ends: Vec::new(), origin, square };
        polygon::sides(outline).for_each(|side| obstacles.add(side.into(), Barrier::Edge));
        obstacles
    }

    pub fn add(&mut self, [from, to]: [PanePoint; 2], barrier: Barrier) {
        let index = self.all.len() as u32;
        self.all.push(Obstacle { ends: [from, to], barrier });
        for square in self.strides(from, to).flat_map(|(_, squares)| squares) {
            if self.squares[square].last() != Some(&index) {
                self.squares[square].push(index);
            }
        }
    }

    pub fn add_old(&mut self, crack: &Crack) {
        self.add(crack.ends(), Barrier::OldCrack);
        self.dead_ends
            .extend((crack.is_dead_end && crack.open_to < crack.length).then(|| crack.ends()));
    }

    /// Old cracks that end in mid-glass, each from its start to its tip.
    pub fn dead_ends(&self) -> &[[PanePoint; 2]] {
        &self.dead_ends
    }

    /// Returns whether the crack with these ends was a dead end, which it then is no longer.
    pub fn take_dead_end(&mut self, ends: [PanePoint; 2]) -> bool {
        let place = self.dead_ends.iter().position(|&other| other == ends);
        place.map(|place| self.dead_ends.remove(place)).is_some()
    }

    /// The first thing within `farthest` that is met going `along` from `start`. What `start`
    /// itself lies on is not met.
    pub fn first_met(&self, start: PanePoint, along: DVec2, farthest: f64) -> Option<Meeting> {
        /// A point within this many metres of a line is on it.
        const TOLERANCE: f64 = 1e-9;
        let farthest = farthest.min((self.square * f64::from(SQUARES + 1)).length());
        let meeting = |&index: &u32| {
            let obstacle = self.all[index as usize];
            let [a, b] = obstacle.ends.map(|end| end - start);
            let left_a = along.perp_dot(a);
            let left_b = along.perp_dot(b);
            let straddles = left_a.min(left_b) < TOLERANCE && left_a.max(left_b) > -TOLERANCE;
            let distance = along.dot(a.lerp(b, (left_a / (left_a - left_b)).clamp(0.0, 1.0)));
            (straddles && distance > TOLERANCE && distance <= farthest)
                .then_some(Meeting { distance, obstacle })
        };
        let mut nearest: Option<Meeting> = None;
        for (part, squares) in self.strides(start, start + along * farthest) {
            let met = squares.flat_map(|square| &self.squares[square]).filter_map(meeting);
            nearest = met.chain(nearest).min_by_number(|meeting| meeting.distance);
            if nearest.is_some_and(|nearest| nearest.distance <= part * farthest) {
                break;
            }
        }
        nearest
    }

    /// Walks a segment in strides no longer than a square. For each, it returns the share of the
    /// segment at which the stride ends, and the squares that it touches.
    fn strides(
        &self,
        from: PanePoint,
        to: PanePoint,
    ) -> impl Iterator<Item = (f64, impl Iterator<Item = usize> + use<>)> + use<> {
        /// This share of a square is added all round, so that what lies on a boundary is in both
        /// squares.
        const MARGIN: f64 = 1e-3;
        let [from, to] = [from, to].map(|point| (point - self.origin) / self.square);
        let count = (to - from).abs().max_element().ceil().clamp(1.0, f64::from(64 * SQUARES));
        (0..count as u32).map(move |stride| {
            let parts = [stride, stride + 1].map(|stride| f64::from(stride) / count);
            let (lo, hi) = polygon::bounds(parts.map(|part| from.lerp(to, part)));
            let [lo, hi] = [lo - MARGIN, hi + MARGIN]
                .map(|corner| corner.to_array().map(|at| (at as u32).min(SQUARES - 1)));
            let row = move |y| (lo[0]..=hi[0]).map(move |x| (y * SQUARES + x) as usize);
            (parts[1], (lo[1]..=hi[1]).flat_map(row))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crack_meets_the_nearest_thing_ahead_but_not_what_it_starts_on() {
        let mut obstacles = Obstacles::within(&[DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]);
        for x in [0.75, 0.25, 0.5] {
            obstacles.add([DVec2::new(x, 0.2), DVec2::new(x, 0.8)], Barrier::OldCrack);
        }
        let met = |y: f64, farthest| {
            let meeting = obstacles.first_met(DVec2::new(0.25, y), DVec2::X, farthest)?;
            Some((meeting.distance, meeting.obstacle.barrier))
        };
        assert_eq!(met(0.5, 9.0), Some((0.25, Barrier::OldCrack)));
        assert_eq!(met(0.9, 9.0), Some((0.75, Barrier::Edge)));
        assert_eq!(met(0.5, 0.2), None);
    }
}
