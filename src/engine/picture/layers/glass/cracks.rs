//! The real look's lines: each seam as a hairline with ribbons of light beside it.
//!
//! As two shards part, what was unbroken between them comes into sight.

use glam::DVec2;
use smallvec::SmallVec;

use super::crack_light::CrackLight;
use super::seams::{DrawnSeam, SeamSide};
use super::shard_view::ShardView;
use super::slab::{self, THINNEST_LINE};
use crate::engine::drawing::{Ink, Pen};
use crate::engine::geometry::{PanePoint, mix, smoothstep};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::scene::Layer;
use crate::engine::sim::{Cut, Seam};

/// The least ink of a free edge.
const EDGE_INK: f64 = 0.875;
/// Once a shard has strayed this far, its edges have lost their flashes and their ribbons.
const EVEN_FROM: f64 = 0.5;
/// The ink of an edge that is still in the frame.
const SEATED_INK: f64 = 0.45;
/// The weight of a hairline, and of an edge that has parted. The contrast untangles a burst.
const HAIRLINE_WEIGHT: f64 = 0.56;
const PARTED_WEIGHT: f64 = 0.84;
/// Those weights suit this many pixels to a metre of detail size. They thin below it and swell a
/// little above.
const FULL_SIZE: f64 = 380.0;
const SIZE_WEIGHT: (f64, f64) = (0.8, 1.3);
/// A line's ink has this many steps. Each change starts a new line.
const INK_LEVELS: f64 = 16.0;
/// Ahead of tempered glass's front, cracks have this share of their ink.
const UNOPENED_INK: f64 = 0.88;
/// A ribbon's ink, from a dull one to a mirror: while it is a mere swelling, and close up.
const NARROW_RIBBON_INK: (f64, f64) = (0.85, 1.0);
const WIDE_RIBBON_INK: (f64, f64) = (0.16, 1.0);
const FAR_EDGE_INK: f64 = 0.8;
/// How far a ribbon's ribs lean the way that the crack ran, over their length.
const RIB_LEAN: f64 = 0.6;
/// The most of the thickness that a crack's face shows.
const RIBBON_SHARE: f64 = 0.85;
/// The widest ribbon, in metres at a detail size of 1, however thick the glass.
const WIDEST_RIBBON: f64 = 0.014;
/// The finest step is this many metres on the default pane. No finer step is taken, however close
/// the camera.
const FINEST_STEP: f64 = 6e-4;
// These are in pixels.
const INK_STEP: f64 = 14.0;
const RIBBON_STEP: f64 = 2.5;
/// Shorter cracks and narrower ribbons are left out.
const SHORTEST_CRACK: f64 = 1.5;
const NARROWEST_RIBBON: f64 = 0.6;
/// As it widens from the first of these to the second, a ribbon comes to show its far edge and its
/// hackle.
const WIDE_RIBBON: (f64, f64) = (3.5, 9.0);

/// Values at places along one side of a shard. Most sides are short enough to need no allocation.
type AlongSide<T> = SmallVec<[T; 24]>;

/// Draws a shard's edges and cracks. `seams` are those that have been shared out to it.
pub fn draw(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    seams: &[DrawnSeam<'_>],
    marks: &mut WorldMarks,
) {
    if shard.is_lone_debris() {
        marks.tinted(shard.colour, |marks| slab::draw(view, shard, marks));
    }
    for DrawnSeam { seam, parted, sides } in seams {
        let side = || Side::new(view, seam, shard, *parted);
        if !view.style.colouring.is_of_cracks() || seam.other.is_none() {
            side().draw(sides, marks);
            continue;
        }
        for (span, hit) in view.snapshot.hits_along(seam) {
            marks.tinted(view.style.colouring.of_hit(hit), |marks| {
                Side { span, ..side() }.draw(sides, marks)
            });
        }
    }
}

/// One shard's side of a seam.
struct Side<'a> {
    view: &'a CellView<'a>,
    shard: &'a ShardView<'a>,
    cut: &'a Cut,
    /// A seam along the frame is no crack, and so has no light.
    light: Option<CrackLight<'a>>,
    span: [f64; 2],
    /// Whether the seam's edge runs the way of its cut.
    is_forward: bool,
    /// The way round its shard that it runs, counter-clockwise.
    along: DVec2,
    /// From 0 while its shards are together to 1 for a free edge.
    parted: f64,
}

impl<'a> Side<'a> {
    fn new(view: &'a CellView<'a>, seam: &Seam, shard: &'a ShardView<'a>, parted: f64) -> Self {
        let fracture = &view.snapshot.fracture;
        let edge = &seam.edge;
        let light = fracture.crack_on(edge.line).map(|crack| CrackLight {
            crack,
            group: fracture.group_of(crack),
            length: fracture.length_at(crack, view.snapshot.time),
        });
        let cut = fracture.cut(edge.line);
        let is_forward = cut.line.along.dot(edge.to - edge.from) > 0.0;
        let along = seam.seen_from(shard.shard.id).edge.direction();
        Self { view, shard, cut, light, span: cut.span_of(edge), is_forward, along, parted }
    }

    /// Returns the pen for a line that would have `ink` in the pane. As the shard strays, the pen
    /// becomes that of a slab's edge.
    fn pen(&self, ink: f64, detail_size: f64) -> Pen {
        let Self { view, shard, .. } = self;
        let size = view.pixels_per_metre / view.scene.figure.canvas.scale
            * (2.0 * detail_size).min(view.pane_scale)
            / FULL_SIZE;
        let weight = mix(HAIRLINE_WEIGHT, PARTED_WEIGHT, self.parted)
            * size.sqrt().sqrt().clamp(SIZE_WEIGHT.0, SIZE_WEIGHT.1);
        if shard.strayed == 0.0 {
            return slab::pen(view, shard, weight, ink);
        }
        // A crack within a plate stays a hairline, and unbroken glass must not come to show its
        // cuts.
        let is_alone =
            if shard.shard.plate.is_some() { 0.0 } else { smoothstep(0.8, 1.0, shard.strayed) };
        let change = shard.strayed * self.parted.max(is_alone);
        let weight = mix(weight, slab::edge_weight(view, shard), change);
        slab::pen(view, shard, weight, mix(ink, slab::edge_ink(view, shard, self.along), change))
    }

    fn draw(&self, ribbons: &[SeamSide], marks: &mut WorldMarks) {
        let exposed = if self.light.is_some() { self.parted } else { self.shard.strayed };
        if exposed > 0.0 {
            let points = AlongSide::from_iter(self.curve(self.span));
            slab::side(self.view, self.shard, self.along, &points, exposed, marks);
        }
        let Some(light) = &self.light else {
            let ink = if self.view.shows(Layer::Frame) { SEATED_INK } else { EDGE_INK };
            return self.line(self.span, self.pen(ink, self.view.pane_scale), marks);
        };
        let cracked = [self.span[0].max(0.0), self.span[1].min(light.length)];
        if self.parted > 0.0 {
            self.hairline(light, self.span, marks);
        } else if cracked[0] < cracked[1] {
            self.hairline(light, cracked, marks);
        }
        if cracked[0] < cracked[1] && !ribbons.is_empty() {
            self.ribbons(light, cracked, ribbons, marks);
        }
    }

    /// Returns the ends of `span`, and between them the multiples of a step of about `pixels`.
    /// Those are the same places whichever shard asks, and whenever.
    fn places(&self, [from, to]: [f64; 2], pixels: f64) -> impl Iterator<Item = f64> {
        let step = (pixels / self.view.pixels_per_metre)
            .max(FINEST_STEP * self.view.pane_scale)
            .max((to - from) / 4096.0);
        let between = ((from / step).floor() as i64 + 1..(to / step).ceil() as i64)
            .map(move |index| index as f64 * step);
        [from].into_iter().chain(between).chain([to])
    }

    /// Returns enough of the cut's points to follow it as closely as the picture shows.
    fn curve(&self, span: [f64; 2]) -> impl Iterator<Item = PanePoint> {
        // A dent bends even a straight line, so there every point counts.
        let is_dented = self.view.snapshot.sag.is_some();
        self.cut.coarse_curve(span, if is_dented { 0.0 } else { self.shard.tolerance })
    }

    fn line(&self, span: [f64; 2], pen: Pen, marks: &mut WorldMarks) {
        if pen.ink.0 > 0 {
            self.shard.line(self.curve(span), pen, marks);
        }
    }

    fn hairline(&self, light: &CrackLight<'_>, span: [f64; 2], marks: &mut WorldMarks) {
        // A free edge that is well out of its place has one ink all along.
        if self.parted == 1.0 && self.shard.strayed >= EVEN_FROM {
            return self.line(span, self.pen(EDGE_INK, light.group.detail_size), marks);
        }
        let opened = mix(UNOPENED_INK, 1.0, self.shard.shard.openness);
        let lift = self.view.style.glass.hairline_lift;
        let is_long = light.length * self.view.pixels_per_metre > SHORTEST_CRACK;
        let level = |place: f64| {
            let ink = self.view.faint(mix(light.ink(place), 1.0, lift)) * opened;
            // Far from its place a shard's edge is nearly even, and needs fewer steps.
            let edge =
                mix(ink.max(EDGE_INK), EDGE_INK, smoothstep(0.0, EVEN_FROM, self.shard.strayed));
            let in_pane = if is_long { ink * light.opening(place) } else { 0.0 };
            (mix(in_pane, edge, self.parted) * INK_LEVELS).round()
        };
        let mut draw = |span, level: f64| {
            self.line(span, self.pen(level / INK_LEVELS, light.group.detail_size), marks)
        };
        let mut start = span[0];
        let mut from = span[0];
        let mut current = None;
        for to in self.places(span, INK_STEP).skip(1) {
            let next = level(from.midpoint(to));
            if let Some(ended) = current.replace(next).filter(|&level| level != next) {
                draw([start, from], ended);
                start = from;
            }
            from = to;
        }
        if let Some(level) = current {
            draw([start, from], level);
        }
    }

    fn ribbons(
        &self,
        light: &CrackLight<'_>,
        span: [f64; 2],
        sides: &[SeamSide],
        marks: &mut WorldMarks,
    ) {
        let face = &self.shard.shard.face;
        let per_metre = self.view.pixels_per_metre;
        let thickness = self
            .view
            .scene
            .simulation
            .pane
            .thickness
            .0
            .min(WIDEST_RIBBON * light.group.detail_size)
            * RIBBON_SHARE;
        // Once it has parted, a needle has no room for a ribbon wider than itself.
        let room = mix(thickness, (face.width() / 2.0).min(thickness), self.parted);
        let widest = room * (1.0 - smoothstep(0.0, EVEN_FROM, self.shard.strayed));
        if widest * per_metre < NARROWEST_RIBBON {
            return;
        }
        // It overlaps the next seam's by half a pixel, or a dark line would cross it there.
        let span =
            [(span[0] - 0.5 / per_metre).max(0.0), (span[1] + 0.5 / per_metre).min(light.length)];
        let is_bare = |place| {
            self.view.is_cut_out() && !self.view.has_glass_at(self.cut.knot_at(place).drawn)
        };
        let shown = light.ribbon();
        let width = |place| if is_bare(place) { 0.0 } else { widest * shown(place) };
        let widths =
            AlongSide::from_iter(self.places(span, RIBBON_STEP).map(|place| (place, width(place))));
        for &hand in sides {
            let sign = if (hand == SeamSide::Left) == self.is_forward { 1.0 } else { -1.0 };
            let is_open = |&(_, width): &(f64, f64)| width * sign > 0.0;
            let mut end = 0;
            for run in widths.chunk_by(|a, b| is_open(a) == is_open(b)) {
                let with_tips =
                    usize::saturating_sub(end, 1)..widths.len().min(end + run.len() + 1);
                end += run.len();
                if !is_open(&run[0]) {
                    continue;
                }
                let ribs = widths[with_tips].iter().map(|&(place, width)| {
                    let root = self.cut.knot_at(place).drawn;
                    let lean = RIB_LEAN * light.room_ahead(place, thickness);
                    let rib = light.crack.along.perp() * sign + light.crack.along * lean;
                    (place, [root, root + rib * (width * sign).max(0.0)])
                });
                self.ribbon(light, &AlongSide::from_iter(ribs), thickness, marks);
            }
        }
    }

    /// Draws one ribbon. Each of its `ribs` is a place, with the points there on the crack and on
    /// the ribbon's far edge.
    fn ribbon(
        &self,
        light: &CrackLight<'_>,
        ribs: &[(f64, [PanePoint; 2])],
        thickness: f64,
        marks: &mut WorldMarks,
    ) {
        let per_metre = self.view.pixels_per_metre;
        let closeness = smoothstep(WIDE_RIBBON.0, WIDE_RIBBON.1, thickness * per_metre);
        let share = light.crack.prominence * self.shard.share_of_ink();
        let sheen = light.sheen();
        let lit = |(dull, mirror), place| mix(dull, mirror, sheen(place));
        let narrow = lit(NARROW_RIBBON_INK, 0.0);
        let level = |index: usize| {
            let place = ribs[index].0;
            let wide = if closeness > 0.0 {
                lit(WIDE_RIBBON_INK, place) * light.opening(place).sqrt()
            } else {
                0.0
            };
            (mix(narrow, wide, closeness) * INK_LEVELS).round()
        };
        let levels = AlongSide::from_iter((0..ribs.len() - 1).map(|index| (index, level(index))));
        for run in levels.chunk_by(|(_, a), (_, b)| a == b) {
            // It takes one rib more than it needs, to lie under the next run.
            let ribs = &ribs[run[0].0..ribs.len().min(run[0].0 + run.len() + 2)];
            let edge = |side: usize| ribs.iter().map(move |(_, ends)| self.shard.point(ends[side]));
            let ink = Ink::of(run[0].1 / INK_LEVELS * share);
            marks.add(edge(0).chain(edge(1).rev()), Paint::Ribbon(ink));
        }
        if closeness > 0.0 {
            // This line is where the crack comes out on the far face.
            let wide = ribs.iter().filter(|(_, [root, tip])| root.distance(*tip) * per_metre > 1.0);
            let ink =
                Ink::of(FAR_EDGE_INK * closeness * share * light.opening(ribs[ribs.len() / 2].0));
            let pen = Pen { width: THINNEST_LINE, ink };
            marks.add(wide.map(|(_, [_, tip])| self.shard.point(*tip)), Paint::Line(pen));
        }
    }
}
