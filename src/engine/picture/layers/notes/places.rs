//! Finding each note a place where neither it nor its leader meets another.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use crate::engine::drawing::{Mark, Pixel, Rect};
use crate::engine::geometry::polygon;

/// A note is tried in this many directions from its point, at each of these distances in ems.
const DIRECTIONS: u8 = 24;
const DISTANCES: [f32; 9] = [3.0, 4.5, 6.0, 8.0, 11.0, 14.0, 18.0, 24.0, 32.0];
/// No more places are tried along one line, however small the text.
const MOST_STEPS: f32 = 500.0;
// Each aim below is worth so many ems of extra leader.
/// To keep a note off the glass.
const OFF_THE_GLASS: f32 = 11.0;
/// To keep it off an em of line.
const OFF_A_LINE: f32 = 1.3;
/// A leader should lead away from the other notes' points, and slant as a draughtsman's does.
const OUTWARD: f32 = 1.5;
const SLANTED: f32 = 1.5;
// This many ems are kept clear.
const BETWEEN_NOTES: f32 = 0.35;
const AROUND_A_POINT: f32 = 1.1;

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub lo: Pixel,
    pub hi: Pixel,
}

impl Area {
    pub fn nearest(self, point: Pixel) -> Pixel {
        point.max(self.lo).min(self.hi)
    }

    fn grown(self, margin: f32) -> Self {
        Self { lo: self.lo - margin, hi: self.hi + margin }
    }

    /// Returns the overlap in square pixels.
    fn shared_with(self, other: Self) -> f32 {
        (self.hi.min(other.hi) - self.lo.max(other.lo)).max(Pixel::ZERO).element_product()
    }

    fn is_crossed_by(self, line: [Pixel; 2]) -> bool {
        let corners = [self.lo, self.lo.with_x(self.hi.x), self.hi, self.lo.with_y(self.hi.y)];
        polygon::segment_within(&corners.map(Pixel::as_dvec2), line.map(Pixel::as_dvec2)).is_some()
    }
}

/// A note's text, and the point that it is about.
pub struct NoteBox {
    pub anchor: Pixel,
    pub size: Pixel,
}

pub struct NotePlacer {
    room: Area,
    glass: Area,
    /// Every note's point.
    anchors: Vec<Pixel>,
    em: f32,
    taken: Vec<Area>,
    leaders: Vec<[Pixel; 2]>,
    /// The ems of line in each square em of the picture that has any.
    clutter: BTreeMap<[i32; 2], f32>,
}

impl NotePlacer {
    pub fn new(room: Rect, taken: &[Rect], glass: Area, em: f32) -> Self {
        let area = |rect: &Rect| Area { lo: rect.lo(), hi: rect.hi() };
        let room = area(&room).grown(-BETWEEN_NOTES * em);
        let glass = glass.grown(BETWEEN_NOTES * em);
        Self {
            room,
            glass,
            anchors: Vec::new(),
            em,
            taken: taken.iter().map(area).collect(),
            leaders: Vec::new(),
            clutter: BTreeMap::new(),
        }
    }

    pub fn avoid<'a>(&mut self, marks: impl Iterator<Item = &'a Mark>) {
        for mark in marks {
            let Mark::Line { points, is_closed, .. } = mark.untinted().1 else { continue };
            for (from, to) in polygon::stretches(points, *is_closed) {
                let length = from.distance(to) / self.em;
                let steps = (from.distance(to) / self.em).ceil().min(MOST_STEPS);
                for step in 0..steps as u32 {
                    let square = self.square(from.lerp(to, (step as f32 + 0.5) / steps));
                    *self.clutter.entry(square).or_default() += length / steps;
                }
            }
        }
    }

    fn square(&self, point: Pixel) -> [i32; 2] {
        (point / self.em).to_array().map(|ems| ems.floor() as i32)
    }

    fn clutter_in(&self, area: Area) -> f32 {
        let [left, top] = self.square(area.lo);
        let [right, bottom] = self.square(area.hi);
        (left..=right)
            .flat_map(|x| self.clutter.range([x, top]..=[x, bottom]))
            .map(|(_, ems)| ems)
            .sum()
    }

    /// Returns a place for each of `boxes` that there is room for. It forgets any that it placed before.
    pub fn place_all(&mut self, boxes: &[NoteBox]) -> Vec<Option<Area>> {
        self.anchors = boxes.iter().map(|each| each.anchor).collect();
        // Each note that was placed before has one leader, and one of the last areas.
        self.taken.truncate(self.taken.len() - self.leaders.len());
        self.leaders.clear();
        boxes.iter().map(|each| self.place(each.anchor, each.size)).collect()
    }

    /// The best of the places that are left for a note of `size`, which is then taken.
    fn place(&mut self, anchor: Pixel, size: Pixel) -> Option<Area> {
        let last_corner =
            Some(self.room.hi - size).filter(|corner| corner.cmpge(self.room.lo).all())?;
        let ways = (0..DIRECTIONS)
            .map(|step| Pixel::from_angle(TAU * f32::from(step) / f32::from(DIRECTIONS)));
        let candidates = ways.flat_map(|way| DISTANCES.map(|ems| (way, ems))).map(|(way, ems)| {
            let middle = anchor + way * ems * self.em + way / way.abs().max_element() * size / 2.0;
            let lo = (middle - size / 2.0).clamp(self.room.lo, last_corner).round();
            Area { lo, hi: lo + size }
        });
        let mut candidates = Vec::from_iter(candidates.map(|area| (self.cost(anchor, area), area)));
        candidates.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let (_, best) = candidates.into_iter().find(|&(_, area)| self.is_free(anchor, area))?;
        self.taken.push(best);
        self.leaders.push([best.nearest(anchor), anchor]);
        Some(best)
    }

    /// Returns how bad a place is, as the ems of leader that would be as bad.
    fn cost(&self, anchor: Pixel, area: Area) -> f32 {
        let (way, length) = (area.nearest(anchor) - anchor).normalize_and_length();
        let crowd = self.anchors.iter().sum::<Pixel>() / self.anchors.len() as f32;
        let outward =
            (anchor - crowd.lerp(self.glass.lo.midpoint(self.glass.hi), 0.2)).normalize_or_zero();
        let on_glass = area.shared_with(self.glass) / area.shared_with(area);
        length / self.em + OFF_A_LINE * self.clutter_in(area) + OFF_THE_GLASS * on_glass.sqrt()
            - OUTWARD * way.dot(outward)
            - SLANTED * 2.0 * (way.x * way.y).abs()
    }

    fn is_free(&self, anchor: Pixel, area: Area) -> bool {
        let leader = [area.nearest(anchor), anchor];
        let clear = area.grown(BETWEEN_NOTES * self.em);
        let passes = |other: &Pixel| {
            polygon::nearest_on((leader[0].as_dvec2(), anchor.as_dvec2()), other.as_dvec2())
                .as_vec2()
                .distance(*other)
        };
        let is_clear_of = |other: &Pixel| {
            let around = AROUND_A_POINT * self.em;
            area.nearest(*other).distance(*other) > around
                && passes(other) >= around.min(anchor.distance(*other)) / 2.0
        };
        self.anchors.iter().all(is_clear_of)
            && self
                .taken
                .iter()
                .all(|other| other.shared_with(clear) == 0.0 && !other.is_crossed_by(leader))
            && self
                .leaders
                .iter()
                .all(|&other| !clear.is_crossed_by(other) && !cross(leader, other))
    }
}

/// Two that only start from one point do not.
fn cross(first: [Pixel; 2], second: [Pixel; 2]) -> bool {
    let parts = |[a, b]: [Pixel; 2], [c, d]: [Pixel; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    parts(first, second) && parts(second, first)
}
