//! Finding each note a place where neither it nor its leader meets another.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use crate::engine::drawing::{Mark, Pixel, Rect};
use crate::engine::geometry::polygon;
use crate::engine::picture::area::Area;
use crate::engine::picture::line_code::bowed;
use crate::engine::units::sort_by_number;

/// A note is first tried above and below the pane, this many ems from it and to the side of its
/// point.
const BAND_GAP: f32 = 0.2;
const BAND_OFFSETS: [f32; 6] = [4.0, 5.6, 7.3, 10.0, 14.0, 19.0];
/// Failing that, it is tried in this many directions from its point, at each of these distances in
/// ems.
const DIRECTIONS: u8 = 24;
const DISTANCES: [f32; 10] = [1.6, 2.4, 3.4, 4.6, 6.0, 8.0, 11.0, 15.0, 22.0, 32.0];
/// Crowded notes are tried again with no bands, leaving out this many of the nearest distances each
/// time.
const FURTHER_OUT: [usize; 5] = [0, 2, 4, 5, 6];
/// No more places are tried along one line, however small the text.
const MOST_STEPS: f32 = 500.0;
// Each aim below has a worth, which is the ems of extra leader that a note would accept to meet it.
/// This is the worth of keeping a note off the glass.
const OFF_THE_GLASS: f32 = 3.0;
/// These are the worth of keeping it off an em of line, and off all the lines that it would cover.
const OFF_A_LINE: f32 = 0.6;
const OFF_ALL_LINES: f32 = 3.5;
/// This is the worth of keeping it and its leader off an impact, which is what the picture is
/// about.
const OFF_AN_IMPACT: f32 = 100.0;
/// A leader should lead away from the other notes' points, and slant as a draughtsman's does.
const OUTWARD: f32 = 1.5;
const SLANTED: f32 = 1.5;
// This many ems are kept clear.
const BETWEEN_NOTES: f32 = 0.35;
/// Two notes on one line would otherwise read as one.
const BESIDE_A_NOTE: f32 = 1.5;
const AROUND_A_POINT: f32 = 1.1;

/// Where the leader from a note in `area` starts: from its middle where it can, so that it is plain
/// whose it is.
pub fn leader_start(area: Area, target: Pixel) -> Pixel {
    let nearest = area.nearest(target);
    let offset = (target - nearest).abs();
    if offset.y > offset.x.max(area.hi.y - area.lo.y) {
        nearest.with_x(area.middle().x)
    } else {
        nearest
    }
}

/// A leader as a few straight stretches, from its note to its target.
type Leader = [[Pixel; 2]; 6];

fn leader(area: Area, target: Pixel) -> Leader {
    let from = leader_start(area, target);
    std::array::from_fn(|stretch| {
        [stretch, stretch + 1].map(|step| bowed(from, target, step as f32 / 6.0))
    })
}

#[derive(Debug, Clone, Copy)]
pub struct Disc {
    pub centre: Pixel,
    pub radius: f32,
}

impl Disc {
    fn distance_from(self, leader: &Leader) -> f32 {
        let nearest = |[from, to]: &[Pixel; 2]| {
            polygon::nearest_on((from.as_dvec2(), to.as_dvec2()), self.centre.as_dvec2())
        };
        leader
            .iter()
            .map(|stretch| nearest(stretch).as_vec2().distance(self.centre))
            .fold(f32::MAX, f32::min)
    }
}

/// A note that wants a place.
#[derive(Clone, Copy)]
pub struct NoteBox {
    /// What it points at, with the ring round that.
    pub point: Disc,
    pub size: Pixel,
    /// This is where its author has put it. It must have been reserved.
    pub given: Option<Area>,
    /// Whether it may appear in the middle of an animation, so that those before it cannot allow
    /// for it.
    pub comes_late: bool,
}

pub struct NotePlacer {
    room: Area,
    glass: Area,
    impacts: Vec<Disc>,
    em: f32,
    reserved: Vec<Area>,
    /// The ems of line in each square em of the picture that has any.
    clutter: BTreeMap<[i32; 2], f32>,
}

/// What the notes so far have taken.
struct Taken {
    points: Vec<Disc>,
    areas: Vec<Area>,
    leaders: Vec<Leader>,
}

impl NotePlacer {
    pub fn new(room: Rect, taken: &[Rect], glass: Area, impacts: &[Disc], em: f32) -> Self {
        Self {
            room: Area::from(room).grown(-BETWEEN_NOTES * em),
            glass: glass.grown(BETWEEN_NOTES * em),
            impacts: impacts.to_vec(),
            em,
            reserved: taken.iter().copied().map(Area::from).collect(),
            clutter: BTreeMap::new(),
        }
    }

    /// The area of `size` whose middle is at these fractions from the bottom left, or as near as
    /// fits.
    pub fn area_at(&self, [x, y]: [f64; 2], size: Pixel) -> Area {
        let whole = self.room.grown(BETWEEN_NOTES * self.em);
        self.room
            .holding(whole.lo + (whole.hi - whole.lo) * Pixel::new(x as f32, 1.0 - y as f32), size)
    }

    pub fn reserve(&mut self, area: Option<Area>) {
        self.reserved.extend(area);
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

    /// Returns a place for each of `notes` that there is room for.
    ///
    /// A note that stands close to its point may wall in the next one's. Then all are tried again
    /// further out.
    pub fn place_all(&self, notes: &[NoteBox]) -> Vec<Option<Area>> {
        let has_room = |places: &Vec<Option<Area>>| {
            notes.iter().zip(places).all(|(note, place)| note.comes_late || place.is_some())
        };
        let usual = self.place_at(notes, &BAND_OFFSETS, &DISTANCES);
        if has_room(&usual) {
            return usual;
        }
        let mut others =
            FURTHER_OUT.into_iter().map(|first| self.place_at(notes, &[], &DISTANCES[first..]));
        others.find(has_room).unwrap_or(usual)
    }

    fn place_at(&self, notes: &[NoteBox], offsets: &[f32], distances: &[f32]) -> Vec<Option<Area>> {
        let points = notes.iter().filter(|note| !note.comes_late).map(|note| note.point).collect();
        let mut taken = Taken { points, areas: self.reserved.clone(), leaders: Vec::new() };
        let mut places = Vec::new();
        for note in notes {
            taken.points.extend(note.comes_late.then_some(note.point));
            let fits = note.size.cmple(self.room.hi - self.room.lo).all();
            let place = if fits {
                note.given.or_else(|| self.best_place(note, offsets, distances, &taken))
            } else {
                None
            };
            if let Some(area) = place {
                taken.areas.push(area);
                taken.leaders.push(leader(area, note.point.centre));
            }
            places.push(place);
        }
        places
    }

    fn best_place(
        &self,
        &NoteBox { point, size, .. }: &NoteBox,
        offsets: &[f32],
        distances: &[f32],
        taken: &Taken,
    ) -> Option<Area> {
        let crowd = taken.points.iter().map(|point| point.centre).sum::<Pixel>()
            / taken.points.len() as f32;
        let outward = (point.centre - crowd.lerp(self.glass.lo.midpoint(self.glass.hi), 0.2))
            .normalize_or_zero();
        let mut in_bands = Vec::new();
        for (edge, way) in [(self.glass.lo.y, Pixel::NEG_Y), (self.glass.hi.y, Pixel::Y)] {
            for ems in offsets.iter().flat_map(|&ems| [ems, -ems]) {
                let foot =
                    Pixel::new(point.centre.x + ems * self.em, edge) + way * BAND_GAP * self.em;
                in_bands.push(self.room.holding_beyond(foot, way, size));
            }
        }
        in_bands.retain(|area| area.shared_with(self.glass) == 0.0);
        let mut nearby = Vec::new();
        for step in 0..DIRECTIONS {
            let way = Pixel::from_angle(TAU * f32::from(step) / f32::from(DIRECTIONS));
            for ems in distances {
                nearby.push(self.room.holding_beyond(
                    point.centre + way * (point.radius + ems * self.em),
                    way,
                    size,
                ));
            }
        }
        let best = |areas: Vec<Area>, outward: Pixel, most: f32| {
            let mut costed = Vec::from_iter(
                areas.into_iter().map(|area| (self.cost(point.centre, area, outward), area)),
            );
            sort_by_number(&mut costed, |&(cost, _)| cost.into());
            let bearable = costed.into_iter().take_while(|&(cost, _)| cost < most);
            bearable.map(|(_, area)| area).find(|&area| self.is_free(point.centre, area, taken))
        };
        // In a band, a note has most room toward the middle.
        best(in_bands, -outward.with_y(0.0), OFF_AN_IMPACT)
            .or_else(|| best(nearby, outward, f32::INFINITY))
    }

    /// Returns how bad a place is, as the ems of leader that would be as bad.
    fn cost(&self, anchor: Pixel, area: Area, outward: Pixel) -> f32 {
        let leader = &leader(area, anchor);
        let (way, length) = (leader[0][0] - anchor).normalize_and_length();
        let on_glass = area.shared_with(self.glass) / area.shared_with(area);
        let is_crossed = |impact: &&Disc| {
            let clearance = impact.radius + AROUND_A_POINT * self.em;
            area.nearest(impact.centre).distance(impact.centre) < clearance
                || impact.distance_from(leader)
                    < clearance.min(0.9 * anchor.distance(impact.centre))
        };
        length / self.em
            + (OFF_A_LINE * self.clutter_in(area)).min(OFF_ALL_LINES)
            + OFF_THE_GLASS * on_glass.sqrt()
            + OFF_AN_IMPACT * self.impacts.iter().filter(is_crossed).count() as f32
            - OUTWARD * way.dot(outward)
            - SLANTED * 2.0 * (way.x * way.y).abs()
    }

    fn is_free(&self, anchor: Pixel, area: Area, taken: &Taken) -> bool {
        let leader = &leader(area, anchor);
        let clear = area.grown(BETWEEN_NOTES * self.em);
        let aside = Pixel::X * BESIDE_A_NOTE * self.em;
        let apart = Area { lo: clear.lo - aside, hi: clear.hi + aside };
        let is_clear_of = |other: &Disc| {
            let around = (AROUND_A_POINT * self.em).max(other.radius + BETWEEN_NOTES * self.em);
            area.nearest(other.centre).distance(other.centre) > around
                && other.distance_from(leader) >= around.min(anchor.distance(other.centre)) / 2.0
        };
        taken.points.iter().all(is_clear_of)
            && taken.areas.iter().all(|other| {
                other.shared_with(apart) == 0.0
                    && !leader.iter().any(|&own| other.is_crossed_by(own))
            })
            && taken.leaders.iter().flatten().all(|&other| {
                !clear.is_crossed_by(other) && !leader.iter().any(|&own| cross(own, other))
            })
    }
}

/// Whether two segments cross. Two that only start from one point do not.
fn cross(first: [Pixel; 2], second: [Pixel; 2]) -> bool {
    let parts = |[a, b]: [Pixel; 2], [c, d]: [Pixel; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    parts(first, second) && parts(second, first)
}
