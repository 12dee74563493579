//! From cracks to convex tiles.
//!
//! A crack may end in the middle of the glass, but the physics needs every shard to be convex. So
//! the cutter extends each crack to a cut that goes right across the tile that it runs in, and then
//! treats each half in the same way. Two convex halves always cover their parent exactly, so no gap
//! or overlap can arise, as one could if outlines were traced round a network of cracks. The part
//! of a cut beyond its crack is recorded as unbroken glass, and is not drawn.
//!
//! Each cut also gets the curve that it is drawn as, once. The ends of that curve are put on the
//! curves of the earlier cuts that it meets, so the drawn shards fit together as the straight ones
//! do.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use crate::engine::geometry::{Line, LineId, PanePoint, Tile, detail, polygon};
use crate::engine::sim::bend::Bend;
use crate::engine::sim::face::Appearance;
use crate::engine::sim::fracture::{Crack, CrackGroup, CrackGroupId, CrackId, Cut, Fracture, Knot};
use crate::engine::sim::scale::{Length, Scale};

/// No cut leaves a thinner sliver.
const SLIVER: Length = Length(5e-5);
/// Beside a cut that does not show, a sliver may be this thin. Refusing it there would leave a
/// visible gap in the crack.
const UNSEEN_SLIVER: Length = Length(1e-6);
/// Cracks start at least this far inside a tile, so that they leave no slivers.
const CLEARANCE: Length = Length(3e-4);
/// No point is moved further than this from where it was aimed, as one would be in the tip of a
/// needle.
const FARTHEST_NUDGE: Length = Length(4e-3);
/// How far a cut's straight pieces may stray from its curve: an eighth of a pixel at a zoom of 6.
const FLATNESS: Length = Length(5e-5);
/// A bow takes up no more than this share of the glass on its side.
const MOST_BOW: f64 = 0.3;

/// A point within this many metres of an edge is on it, whatever the pane's size.
const ON_EDGE: f64 = 1e-8;

#[derive(Debug)]
pub struct Cutter {
    /// It is shared with snapshots until it changes.
    fracture: Arc<Fracture>,
    scale: Scale,
}

#[derive(Debug, Clone, Copy)]
pub struct CutterMark {
    cracks: usize,
    cuts: usize,
}

/// A crack that is to be cut, and its id once it has been.
pub struct PendingCrack {
    crack: Crack,
    id: Option<CrackId>,
}

impl From<Crack> for PendingCrack {
    fn from(crack: Crack) -> Self {
        Self { crack, id: None }
    }
}

impl Cutter {
    /// Returns a cutter that has cut nothing, and the whole pane as one tile.
    pub fn new(outline: &[PanePoint], scale: Scale) -> (Self, Tile) {
        let mut ids = (0..).map(LineId);
        let tile = Tile::new(outline.to_vec(), || ids.next().unwrap_or(LineId(0)));
        let cuts = tile.edges().map(|edge| {
            let knot =
                |place, drawn| Knot { place, drawn, bowing: DVec2::ZERO, detail: f64::INFINITY };
            Cut {
                line: Line { id: edge.line, through: edge.from, along: edge.direction() },
                crack: None,
                knots: [knot(0.0, edge.from), knot(edge.length(), edge.to)].into(),
            }
        });
        let fracture = Arc::new(Fracture { cuts: cuts.collect(), ..Fracture::default() });
        (Self { fracture, scale }, tile)
    }

    pub fn fracture(&self) -> &Arc<Fracture> {
        &self.fracture
    }

    pub fn fracture_mut(&mut self) -> &mut Fracture {
        Arc::make_mut(&mut self.fracture)
    }

    /// Sets the pane's bend. It does nothing once a crack has been cut, since cuts keep their
    /// curves.
    pub fn set_bend(&mut self, bend: Bend) {
        if self.fracture.cracks.is_empty() {
            self.fracture_mut().bend = Arc::new(bend);
        }
    }

    /// The cracks that are cut from now on belong to `group`.
    pub fn begin(&mut self, group: CrackGroup) {
        self.fracture_mut().groups.push(group);
    }

    pub fn mark(&self) -> CutterMark {
        CutterMark { cracks: self.fracture.cracks.len(), cuts: self.fracture.cuts.len() }
    }

    /// Forgets all that was cut since `mark`.
    pub fn undo(&mut self, mark: CutterMark) {
        let fracture = self.fracture_mut();
        fracture.cracks.truncate(mark.cracks);
        fracture.cuts.truncate(mark.cuts);
    }

    /// Cuts `tile` along each of `cracks` that runs in it, in order.
    pub fn partition(&mut self, tile: &Tile, cracks: &mut [PendingCrack]) -> Vec<Tile> {
        let sliver = self.scale.of(SLIVER);
        let running_in = |tile: &Tile, cracks: &[PendingCrack], among: &[usize]| -> Vec<usize> {
            let runs_in = |&index: &usize| {
                let part = polygon::segment_within(tile.points(), cracks[index].crack.ends());
                part.is_some_and(|[from, to]| from.distance(to) > sliver)
            };
            among.iter().copied().filter(runs_in).collect()
        };
        let (lo, hi) = polygon::bounds(tile.points().iter().copied());
        let is_near = |&index: &usize| {
            let [a, b] = cracks[index].crack.ends();
            (a.min(b).cmple(hi) & a.max(b).cmpge(lo)).all()
        };
        let mut crossing =
            running_in(tile, cracks, &Vec::from_iter((0..cracks.len()).filter(is_near)));
        // Rays would each leave a needless cut behind the impact, so they are cut together.
        let start = crossing.first().map(|&first| cracks[first].crack.start);
        let rays = crossing.iter().take_while(|&&index| Some(cracks[index].crack.start) == start);
        let rays = Vec::from_iter(rays.copied());
        let parts = match self.fan(tile, cracks, &rays) {
            Some(wedges) => {
                crossing.drain(..rays.len());
                wedges
            }
            None => vec![tile.clone()],
        };
        let with_cracks = |tile: Tile, cracks: &[PendingCrack], among: &[usize]| {
            let among = running_in(&tile, cracks, among);
            (tile, among)
        };
        let mut uncut =
            Vec::from_iter(parts.into_iter().map(|part| with_cracks(part, cracks, &crossing)));
        let mut tiles = Vec::new();
        while let Some((tile, among)) = uncut.pop() {
            let mut splits = among.iter().enumerate();
            match splits
                .find_map(|(place, &index)| Some((place, self.split(&tile, &mut cracks[index])?)))
            {
                Some((place, halves)) => {
                    uncut.extend(halves.map(|half| with_cracks(half, cracks, &among[place + 1..])));
                }
                None => tiles.push(tile),
            }
        }
        tiles
    }

    /// The wedges between `rays`, if they go once round a point inside `tile`.
    fn fan(
        &mut self,
        tile: &Tile,
        cracks: &mut [PendingCrack],
        rays: &[usize],
    ) -> Option<Vec<Tile>> {
        let first = self.fracture.cuts.len() as u32;
        let lines =
            Vec::from_iter((first..).zip(rays).map(|(id, &ray)| line_of(&cracks[ray].crack, id)));
        // The rays of two plies go round twice, and their wedges would overlap.
        let turn: f64 = polygon::sides(&lines).map(|(a, b)| a.along.angle_to(b.along)).sum();
        let goes_round = lines.len() >= 3
            && turn < 1.5 * TAU
            && polygon::sides(&lines).all(|(a, b)| a.along.perp_dot(b.along) > 0.0)
            && polygon::depth(tile.points(), lines[0].through) > self.scale.of(SLIVER);
        let wedge = |(a, b): (Line, Line)| tile.clone().left_of(&a)?.left_of(&b.reversed());
        let wedges =
            goes_round.then(|| polygon::sides(&lines).map(wedge))?.collect::<Option<_>>()?;
        for (&ray, line) in rays.iter().zip(lines) {
            self.record(tile, line, [0.0, chord(tile, &line)[1]], &mut cracks[ray]);
        }
        Some(wedges)
    }

    /// The parts to the left and to the right of a crack's line, unless one would be a sliver.
    pub fn split(&mut self, tile: &Tile, crack: &mut PendingCrack) -> Option<[Tile; 2]> {
        let line = line_of(&crack.crack, self.fracture.cuts.len() as u32);
        let halves = tile.split(&line, self.scale.of(SLIVER)).or_else(|| {
            let is_beside = |end: PanePoint| {
                line.along.perp_dot(end - line.through).abs() <= self.scale.of(SLIVER)
            };
            let mut beside = tile.edges().filter(|edge| is_beside(edge.from) || is_beside(edge.to));
            let would_gap = beside.any(|edge| self.fracture.unbroken_length(&edge) > 0.0);
            would_gap.then(|| tile.split(&line, self.scale.of(UNSEEN_SLIVER)))?
        })?;
        self.record(tile, line, chord(tile, &line), crack);
        Some(halves.into())
    }

    fn record(&mut self, tile: &Tile, line: Line, span: [f64; 2], pending: &mut PendingCrack) {
        let crack = pending.crack;
        let knots = self.knots(tile, &line, span, &crack).into();
        let fracture = self.fracture_mut();
        for end in crack.ends() {
            let met = tile.edges().find(|edge| edge.distance_to(end) < ON_EDGE);
            if let Some(CrackId(met)) = met.and_then(|edge| fracture.cut(edge.line).crack) {
                let met = &mut fracture.cracks[met as usize];
                let hit = fracture.groups.last().map_or(0, |group| group.hit);
                met.meet(met.start.distance(end), hit, &fracture.groups[met.group.0 as usize]);
            }
        }
        let id = *pending.id.get_or_insert_with(|| {
            let group = CrackGroupId(fracture.groups.len().saturating_sub(1) as u32);
            fracture.cracks.push(Crack { group, first_line: line.id, ..crack });
            CrackId(fracture.cracks.len() as u32 - 1)
        });
        if let Some(group) = fracture.groups.last_mut() {
            group.farthest = group.farthest.max(crack.lead + crack.length);
        }
        fracture.cuts.push(Cut { line, crack: Some(id), knots });
    }

    /// The curve of a new cut across `tile`, in pieces as long as its flatness allows.
    fn knots(&self, tile: &Tile, line: &Line, [from, to]: [f64; 2], crack: &Crack) -> Vec<Knot> {
        const DEEPEST: u32 = 4;
        let length = to - from;
        let (left, right) = tile.reach(line);
        let shown = (to.min(crack.length) - from.max(0.0)) / length.max(crack.length);
        let bow = (crack.bow * length * shown * shown).clamp(-MOST_BOW * right, MOST_BOW * left);
        let knot = |place: f64| {
            let point = line.at(place);
            let part = (place - from) / length;
            let bowing =
                self.bowing(tile, point) + line.along.perp() * bow * 4.0 * part * (1.0 - part);
            Knot { place, drawn: self.fracture.bend.apply(point) + bowing, bowing, detail: 0.0 }
        };
        let end = |place: f64| {
            let point = line.at(place);
            let met = tile
                .edges()
                .find(|edge| edge.distance_to(point) < ON_EDGE)
                .map(|edge| self.fracture.cut(edge.line));
            met.map_or_else(
                || knot(place),
                |cut| Knot { place, ..cut.knot_at(cut.line.place_of(point)) },
            )
        };
        let steps = (length / self.fracture.bend.longest_step()).ceil().clamp(1.0, 1000.0);
        let inner = (1..steps as u32).map(|step| knot(from + length * f64::from(step) / steps));
        let mut ahead = Vec::from_iter(inner.chain([end(to)]).rev().map(|knot| (knot, 0)));
        let mut knots = vec![end(from)];
        while let (Some(last), Some((next, depth))) = (knots.last(), ahead.pop()) {
            let middle = knot(last.place.midpoint(next.place));
            let strays =
                (middle.drawn - last.drawn.midpoint(next.drawn)).perp_dot(line.along).abs();
            if depth < DEEPEST && strays > self.scale.of(FLATNESS) {
                ahead.extend([(next, depth + 1), (middle, depth + 1)]);
            } else {
                knots.push(next);
            }
        }
        let squares = detail(knots.len(), [[0, knots.len() - 1]], 0.0, |ends, at| {
            let (chord, point) = (ends.map(|end| knots[end].drawn), knots[at].drawn);
            polygon::nearest_on(chord.into(), point).distance_squared(point)
        });
        knots.iter_mut().zip(squares).for_each(|(knot, square)| knot.detail = square.sqrt());
        knots
    }

    /// How the bows of a tile's edges carry a point inside it. The nearest edge counts most, so a
    /// cut that runs close to a bowed one follows it and does not cross it.
    fn bowing(&self, tile: &Tile, point: PanePoint) -> DVec2 {
        let mut sum = DVec2::ZERO;
        let mut weights = 0.0;
        for edge in tile.edges() {
            let cut = self.fracture.cut(edge.line);
            let nearest = edge.nearest_to(point);
            let weight = 1.0 / (nearest.distance_squared(point) + 1e-30);
            // The frame's sides, of which there may be hundreds, do not bow.
            if cut.crack.is_some() {
                sum += cut.knot_at(cut.line.place_of(nearest)).bowing * weight;
            }
            weights += weight;
        }
        sum / weights
    }

    /// Where a point of `tile` is drawn.
    pub fn drawn(&self, tile: &Tile, point: PanePoint) -> PanePoint {
        self.fracture.bend.apply(point) + self.bowing(tile, point)
    }

    /// The point in or near `tile` that is drawn at `drawn`.
    pub fn undrawn(&self, tile: &Tile, drawn: PanePoint) -> PanePoint {
        const ROUNDS: usize = 24;
        (0..ROUNDS).fold(drawn, |point, _| point + drawn - self.drawn(tile, point))
    }

    /// How `tile` is drawn, before any frost.
    pub fn appearance(&self, tile: &Tile) -> Appearance {
        let mut rim = Vec::new();
        let mut corners = Vec::new();
        let mut shift = DVec2::ZERO;
        for edge in tile.edges() {
            let cut = self.fracture.cut(edge.line);
            let first = rim.len();
            rim.extend(cut.curve(cut.span_of(&edge)));
            if cut.line.along.dot(edge.to - edge.from) < 0.0 {
                rim[first..].reverse();
            }
            rim.pop();
            corners.push(first);
            shift += rim[first] - edge.from;
        }
        rim.shrink_to_fit();
        Appearance {
            rim,
            corners,
            shift: shift / tile.points().len() as f64,
            ..Appearance::default()
        }
    }

    /// `point`, moved toward the middle of `tile` until cracks from it would leave no slivers.
    pub fn well_inside(&self, tile: &Tile, point: DVec2) -> DVec2 {
        let middle = polygon::centroid(tile.points());
        let (depth, deepest) =
            (polygon::depth(tile.points(), point), polygon::depth(tile.points(), middle));
        let wanted = (self.scale.of(CLEARANCE)).min(deepest / 2.0);
        if depth >= wanted {
            point
        } else {
            let inside = point.lerp(middle, ((wanted - depth) / (deepest - depth)).min(1.0));
            point.move_towards(inside, self.scale.of(FARTHEST_NUDGE))
        }
    }
}

fn line_of(crack: &Crack, id: u32) -> Line {
    Line { id: LineId(id), through: crack.start, along: crack.along }
}

/// The places at which `line` enters and leaves `tile`.
pub fn chord(tile: &Tile, line: &Line) -> [f64; 2] {
    let mut span = [f64::NEG_INFINITY, f64::INFINITY];
    for edge in tile.edges() {
        let [a, b] = [edge.from, edge.to].map(|end| line.along.perp_dot(end - line.through));
        if a != b && a * b <= 0.0 {
            span[usize::from(b > a)] = line.place_of(edge.from.lerp(edge.to, a / (a - b)));
        }
    }
    span
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::geometry::Noise;
    use crate::engine::units::Seconds;

    #[test]
    fn rays_cover_a_tile_exactly_however_often_they_go_round() {
        for count in [5, 10] {
            let square = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
            let (mut cutter, tile) = Cutter::new(&square, Scale::default());
            let [since, until] = [Seconds(0.0); 2];
            let centre = DVec2::splat(0.5);
            cutter.begin(CrackGroup {
                hit: 0,
                centre,
                since,
                until,
                farthest: 0.0,
                detail_size: 1.0,
            });
            let ray = |index: u8| {
                let along = DVec2::from_angle(1.24 * f64::from(index));
                PendingCrack::from(Crack::new(centre, along, 0.4, 0.0, Noise(0)))
            };
            let tiles = cutter.partition(&tile, &mut Vec::from_iter((0..count).map(ray)));
            let area: f64 = tiles.iter().map(|tile| polygon::area(tile.points())).sum();
            assert!(tiles.len() >= count.into() && (area - 1.0).abs() < 1e-12, "{area}");
        }
    }
}
