//! The window frame, at the true pane: opaque, and dimmer than the glass.

use glam::DVec3;

use super::cell_view::CellView;
use super::ghost;
use crate::engine::drawing::{Ink, Opacity};
use crate::engine::geometry::{PanePoint, WorldPoint, mix, polygon};
use crate::engine::picture::camera::extent::band_of;
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::{Paint, WorldMark};
use crate::engine::picture::depth::zones::Zone;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::FrameStyle;
use crate::engine::scene::Layer;

/// A face's ink, from one that is turned away from the light to one that is square to it.
const FACE_INK: (f64, f64) = (0.0, 0.1);
/// On paper the light takes ink away, so a face's ink runs the other way.
const PAPER_FACE_INK: (f64, f64) = (0.2, 0.0);
const EDGE_INK: f64 = 0.55;
const BAND_INK: f64 = 0.22;
const JOINT_INK: f64 = 0.32;
const GROOVE_INK: f64 = 0.16;
/// Beside the games' glass the frame is the truth, and its edges have this many times the ink.
const GRID_EMPHASIS: f64 = 1.4;
const EDGE_WEIGHT: f64 = 0.8;
/// The cosine of the least turn that is a corner, and not part of a curve.
const CORNER: f64 = 0.95;

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let pane = &view.scene.simulation.pane;
    let code = view.style.code;
    match view.style.frame {
        FrameStyle::Moulded => moulded(view, sorter),
        FrameStyle::Band => {
            let points = Vec::from_iter(
                ring(&pane.outline, &band_of(pane)).map(|point| view.plane.point(point)),
            );
            sorter.add_in(
                Zone::Pane,
                WorldMark::new(&points, &Paint::Veil(Ink::of(BAND_INK), Opacity::SOLID)),
            );
        }
        // It goes over the glass that is in its plane.
        FrameStyle::Line => {
            let paint = &Paint::Line(code.pen(Meaning::Sound, ghost::WIDTH));
            for (from, to) in polygon::sides(&pane.window.corners()) {
                sorter.add_in(
                    Zone::BeforePane,
                    WorldMark { points: &[from, to], paint, tint: code.tint(Meaning::Sound) },
                );
            }
        }
    }
}

/// Returns a polygon that goes round the outside and back round the inside, which leaves the
/// opening clear.
pub fn ring<'a>(
    inner: &'a [PanePoint],
    outer: &'a [PanePoint],
) -> impl Iterator<Item = PanePoint> + 'a {
    outer.iter().chain(&outer[..1]).chain(&inner[..1]).chain(inner.iter().rev()).copied()
}

fn moulded(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let pane = &view.scene.simulation.pane;
    let plane = view.plane;
    let height = plane.front().dot(view.camera.eye.position - plane.origin);
    let toward_eye = plane.front() * height.signum();
    let mut drawer = FrameDrawer { view, sorter, proud: toward_eye * pane.moulding.half_depth };
    let inner = &pane.outline[..];
    let outer = &pane.moulding.outer[..];
    drawer.sides(inner, Zone::Reveal);
    drawer.sides(outer, Zone::Face);
    if height.abs() > pane.moulding.half_depth {
        drawer.front(inner, outer);
    }
}

struct FrameDrawer<'a, 'b> {
    view: &'a CellView<'a>,
    sorter: &'a mut DepthSorter<'b>,
    /// This leads from the glass to the frame's front.
    proud: DVec3,
}

impl FrameDrawer<'_, '_> {
    /// `depth` is 1 at the front and −1 at the back.
    fn point(&self, point: PanePoint, depth: f64) -> WorldPoint {
        self.view.plane.point(point) + self.proud * depth
    }

    fn face(&mut self, zone: Zone, corners: Vec<WorldPoint>, normal: DVec3) {
        let ink = face_ink(self.view, normal);
        self.sorter.add_in(zone, WorldMark::new(&corners, &Paint::Veil(ink, Opacity::SOLID)));
    }

    /// Draws one edge. Each is a mark of its own, since one outline would have the whole opening to
    /// scan.
    fn edge(&mut self, zone: Zone, ends: [WorldPoint; 2], ink: f64) {
        if let Some(ends) = polygon::clip_segment(ends.map(|end| end.0), |point| {
            if self.view.scene.simulation.physics.floor { point.z } else { 1.0 }
        }) {
            let view = self.view;
            let colour =
                view.style.code.tint(Meaning::Sound).filter(|_| view.style.marks_the_window());
            let pen = view.pen(
                EDGE_WEIGHT,
                (ink * if view.shows(Layer::Ghost) { GRID_EMPHASIS } else { 1.0 }).min(1.0),
            );
            self.sorter.add_in(
                zone,
                WorldMark { points: &ends.map(WorldPoint), paint: &Paint::Line(pen), tint: colour },
            );
        }
    }

    /// The faces along `outline` that the camera can see: inward ones for the reveal, or else
    /// outward.
    fn sides(&mut self, outline: &[PanePoint], zone: Zone) {
        let view = self.view;
        let sign = if zone == Zone::Reveal { -1.0 } else { 1.0 };
        let is_seen = |side| sign * view.plane.beyond(side).depth(view.camera.eye.position) > 0.0;
        // A slide runs to the picture's edge: no line may reach into it, and no face show through
        // it.
        let is_clear = zone == Zone::Reveal && view.style.has_bare_edge;
        let back = if is_clear { 0.0 } else { -1.0 };
        for (before, (a, b)) in corners(outline) {
            let is_outline = is_seen(before) != is_seen((a, b)) && zone == Zone::Face;
            let is_joint = is_corner(before, (a, b)) && (is_seen(before) || is_seen((a, b)));
            if is_outline || (is_joint && !is_clear) {
                self.edge(
                    zone,
                    [self.point(a, 1.0), self.point(a, -1.0)],
                    if zone == Zone::Face { EDGE_INK } else { JOINT_INK },
                );
            }
            if !is_seen((a, b)) {
                continue;
            }
            let quad =
                [(a, 1.0), (b, 1.0), (b, back), (a, back)].map(|(at, depth)| self.point(at, depth));
            self.face(zone, quad.to_vec(), view.plane.beyond((a, b)).inward * sign);
            if is_clear {
                continue;
            }
            let groove = (zone == Zone::Reveal).then_some((0.0, GROOVE_INK));
            for (depth, ink) in [(1.0, EDGE_INK), (-1.0, EDGE_INK)].into_iter().chain(groove) {
                self.edge(zone, [self.point(a, depth), self.point(b, depth)], ink);
            }
        }
    }

    fn front(&mut self, inner: &[PanePoint], outer: &[PanePoint]) {
        let ring = ring(inner, outer).map(|point| self.point(point, 1.0)).collect();
        self.face(Zone::Face, ring, self.proud.normalize());
        for (a, b) in polygon::sides(outer).chain(polygon::sides(inner)) {
            self.edge(Zone::Face, [self.point(a, 1.0), self.point(b, 1.0)], EDGE_INK);
        }
        for ((before, side), &tip) in corners(inner).zip(outer) {
            if is_corner(before, side) {
                self.edge(Zone::Face, [self.point(side.0, 1.0), self.point(tip, 1.0)], JOINT_INK);
            }
        }
    }
}

/// The tone of an opaque face with this `normal`.
pub fn face_ink(view: &CellView<'_>, normal: DVec3) -> Ink {
    let (shaded, lit) = if view.is_on_paper() { PAPER_FACE_INK } else { FACE_INK };
    Ink::of(mix(shaded, lit, 0.5 + 0.5 * normal.dot(view.light)))
}

type Stretch = (PanePoint, PanePoint);

/// The sides that arrive at and leave each point.
pub fn corners(outline: &[PanePoint]) -> impl Iterator<Item = (Stretch, Stretch)> + '_ {
    let last = polygon::sides(outline).last();
    last.into_iter().chain(polygon::sides(outline)).zip(polygon::sides(outline))
}

pub fn is_corner(before: Stretch, after: Stretch) -> bool {
    let [before, after] = [before, after].map(|(a, b)| (b - a).normalize_or_zero());
    before.dot(after) < CORNER
}
