//! A game's window, its box and its rebuilt pane, flattened onto one plane.
//!
//! A box does not say along which of its diagonals the window stood, which is the mirror bug. This
//! one routine shows that in the plan, in the inset and on the lid of the box.

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use super::labels::Label;
use crate::engine::drawing::{Ink, Mark, Pixel, Points};
use crate::engine::geometry::{Placement, WorldPoint, polygon};
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::strokes::dot;
use crate::engine::sim::Rebuilt;
use crate::engine::units::{ByNumber, Degrees};

pub const BOX_FILL: f64 = 0.08;
pub const WEDGE_FILL: f64 = 0.45;
/// The wedge's radius is this share of the pane's length.
const WEDGE_RADIUS: f64 = 0.2;
const WEDGE_STEPS: u8 = 16;
/// A smaller angle than this, in radians, has no wedge.
const LEAST_ANGLE: f64 = 0.005;
/// A shape is as good as a line where the root of its area is under this share of its perimeter.
const EDGE_ON: f64 = 0.03;
/// A box that has collapsed is drawn this many of the line code's pixels wide.
const COLLAPSED_WIDTH: f32 = 9.0;

pub struct FlatView<'a> {
    pub view: &'a CellView<'a>,
    /// Its axes are of unit length.
    pub plane: Placement,
    /// This takes a point of that plane to the picture.
    pub pixel: Box<dyn Fn(WorldPoint) -> Pixel + 'a>,
    /// This is the width of the two diagonals.
    pub line_width: f32,
}

/// The angle between the window and the rebuilt pane.
struct Wedge {
    crossing: DVec2,
    /// This leads from there to one end of its arc.
    start: DVec2,
    sweep: f64,
}

impl Wedge {
    fn point(&self, part: f64) -> DVec2 {
        self.crossing + DVec2::from_angle(self.sweep * part).rotate(self.start)
    }
}

impl FlatView<'_> {
    fn flat(&self, point: WorldPoint) -> DVec2 {
        self.plane.measure(point).truncate()
    }

    fn seen(&self, point: DVec2) -> Pixel {
        (self.pixel)(self.plane.point(point))
    }

    pub fn pixel_of(&self, point: WorldPoint) -> Pixel {
        self.seen(self.flat(point))
    }

    /// Returns the outline of `points` in this view, which is just two points for a shape that is
    /// seen edge-on.
    pub fn silhouette(&self, points: &[WorldPoint]) -> Points {
        let flat = Vec::from_iter(points.iter().map(|&point| self.flat(point)));
        let mut hull = polygon::hull(&flat);
        if polygon::area(&hull).abs().sqrt() <= EDGE_ON * polygon::perimeter(&hull) {
            let farthest =
                |from: DVec2| flat.iter().copied().max_by_number(|point| point.distance(from));
            hull = std::iter::successors(farthest(flat[0]), |&end| farthest(end)).take(2).collect();
        }
        hull.into_iter().map(|point| self.seen(point)).collect()
    }

    pub fn window(&self) -> Points {
        self.silhouette(&self.view.scene.simulation.pane.window.corners())
    }

    pub fn misplaced(&self) -> Option<Rebuilt> {
        self.view.rebuilt.filter(|rebuilt| rebuilt.errors().is_misplaced())
    }

    pub fn box_outline(&self) -> Option<Points> {
        let outline = self.silhouette(&self.view.rebuilt?.measured_box()?);
        let [from, to] = outline[..] else { return Some(outline) };
        let across = (to - from).normalize_or(Pixel::X).perp() * COLLAPSED_WIDTH / 2.0
            * self.view.style.code.pixel;
        Some(Points::from_slice(&[from - across, to - across, to + across, from + across]))
    }

    fn wedge(&self) -> Option<Wedge> {
        let rebuilt = self.misplaced()?;
        let pane = &self.view.scene.simulation.pane;
        let flat = |way: DVec3| DVec2::new(way.dot(self.plane.right), way.dot(self.plane.up));
        // Of their two sides, the one that this view shows is compared.
        let window = self.view.plane;
        let pairs = [
            [window.right * pane.size().x, rebuilt.pane.right],
            [window.up * pane.size().y, rebuilt.pane.up],
        ];
        let shown = |[a, b]: &[DVec2; 2]| a.length() * b.length();
        let [true_side, wrong_side] =
            pairs.map(|pair| pair.map(flat)).into_iter().max_by_number(shown)?;
        let (a, b) = (true_side.try_normalize()?, wrong_side.try_normalize()?);
        let sweep = a.angle_to(if a.dot(b) < -1e-9 { -b } else { b });
        let [middle, other] =
            [pane.middle(), rebuilt.pane.point(DVec2::splat(0.5))].map(|point| self.flat(point));
        let to_crossing = (other - middle).perp_dot(b) / a.perp_dot(b);
        let length = true_side.length();
        // It opens toward the middle, where both lines are, or else to the right or upward.
        let bisector = DVec2::from_angle(sweep / 2.0).rotate(a);
        let opening = if to_crossing.abs() > 0.01 * length {
            -to_crossing
        } else {
            bisector.x + 0.5 * bisector.y
        };
        let start = a * opening.signum() * WEDGE_RADIUS * length;
        (sweep.abs() > LEAST_ANGLE && to_crossing.abs() < 0.6 * length).then_some(Wedge {
            crossing: middle + a * to_crossing,
            start,
            sweep,
        })
    }

    pub fn marks(&self) -> Vec<Mark> {
        let code = self.view.style.code;
        let mut marks = Vec::new();
        if let Some(outline) = self.box_outline() {
            marks.push(code.fill(Meaning::Construction, outline.clone(), BOX_FILL));
            marks.extend(code.construction(&outline));
        }
        if let Some(wedge) = self.wedge() {
            let arc =
                (0..=WEDGE_STEPS).map(|step| wedge.point(f64::from(step) / f64::from(WEDGE_STEPS)));
            let points = arc.chain([wedge.crossing]).map(|point| self.seen(point));
            marks.push(code.fill(Meaning::Wrong, points.collect(), WEDGE_FILL));
        }
        marks.extend(code.outline(Meaning::Sound, &self.window(), self.line_width));
        if let Some(rebuilt) = self.misplaced() {
            marks.extend(code.outline(
                Meaning::Wrong,
                &self.silhouette(&rebuilt.pane.corners()),
                self.line_width,
            ));
        }
        marks
    }

    /// The wedge's number, beside it.
    pub fn angle(&self) -> Option<Label> {
        let wedge = self.wedge()?;

        let [crossing, at] = [wedge.crossing, wedge.point(0.5)].map(|point| self.seen(point));
        let text = Degrees::from_radians(wedge.sweep.abs()).rough_label();
        Some(Label::beside(text, Meaning::Wrong, at, at - crossing))
    }
}

/// The least and the greatest corner of a game's box, which are all that it keeps of its window.
pub struct Extremes {
    pub min: Pixel,
    pub max: Pixel,
}

impl Extremes {
    pub fn of(view: &CellView<'_>, pixel: impl Fn(WorldPoint) -> Pixel) -> Option<Self> {
        let [min, .., max, _] = view.rebuilt?.measured_box()?.map(pixel);
        Some(Self { min, max })
    }

    pub fn dots(&self, radius: f32) -> [Mark; 2] {
        [self.min, self.max].map(|corner| dot(corner, radius, Ink::of(1.0)))
    }

    /// Names the two corners. The higher one's label goes above it, and the lower one's below.
    pub fn labels(&self, meaning: Meaning) -> [Label; 2] {
        let up = if self.max.y <= self.min.y + 0.5 { Pixel::NEG_Y } else { Pixel::Y };
        [Label::beside("min", meaning, self.min, -up), Label::beside("max", meaning, self.max, up)]
    }
}
