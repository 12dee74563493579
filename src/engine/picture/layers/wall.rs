//! The wall round the window: its face, a hint of bricks, its reveal and its sill.

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use super::window_frame::{corners, face_ink, is_corner, ring};
use crate::engine::drawing::{Ink, Opacity};
use crate::engine::geometry::{Noise, PanePoint, WorldPoint, mix, polygon, smoothstep};
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::{Paint, WorldMark};
use crate::engine::picture::depth::zones::Zone;
use crate::engine::scene::{Side, Sill, Wall};

// These are in metres, on the default pane.
const BRICK: DVec2 = DVec2::new(0.225, 0.075);
/// Bricks have thinned out to none this far from the frame.
const BRICK_REACH: f64 = 1.2;
/// Next to the frame, this share of the bricks is drawn.
const BRICK_SHARE: f64 = 0.62;
const BRICK_INK: (f64, f64) = (0.13, 0.28);
const BRICK_WEIGHT: f64 = 0.6;
/// A pane of a freak shape would need more bricks than this, and gets none.
const MOST_BRICKS: f64 = 40_000.0;
const EDGE_INK: f64 = 0.46;
const JOINT_INK: f64 = 0.26;
const EDGE_WEIGHT: f64 = 0.75;
/// In a small cell the sill is a solid bar of this ink.
const SOLID_SILL_INK: f64 = 0.24;
/// The face hides what is behind it for this many pane diagonals round the window.
const FACE_REACH: f64 = 200.0;
/// Seen at a glancing angle, the wall would hide half the scene. So between these sines of the
/// angle it fades away, as in a cutaway drawing.
const GLANCING: (f64, f64) = (0.12, 0.4);

struct WallDrawer<'a, 'b> {
    view: &'a CellView<'a>,
    sorter: &'a mut DepthSorter<'b>,
    wall: &'a Wall,
    /// This is the frame's outer edge.
    opening: &'a [PanePoint],
}

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let pane = &view.scene.simulation.pane;
    let Some(wall) = &pane.wall else { return };
    let mut drawer = WallDrawer { view, sorter, wall, opening: &pane.moulding.outer };
    let side = view.side();
    let solidity = solidity(view, wall);
    // From behind, the reveal and the sill are seen only through the frame.
    let [reveal_zone, sill_zone] =
        if side == Side::Front { [Zone::WallReveal, Zone::Sill] } else { [Zone::Buried; 2] };
    drawer.reveal(reveal_zone);
    if let Some(sill) = &wall.sill {
        drawer.sill(sill, sill_zone);
    }
    if solidity > 0.0 {
        let depth = side.sign() * wall.face(side);
        drawer.face(depth, solidity);
        if !view.is_small() {
            drawer.bricks(depth, solidity);
        }
    }
}

/// Returns how well the wall's face hides what is behind it, from 0 to 1.
pub fn solidity(view: &CellView<'_>, wall: &Wall) -> f64 {
    let eye = view.camera.eye.position - view.scene.simulation.pane.middle();
    let height = eye.dot(view.plane.front()).abs() - wall.face(view.side());
    smoothstep(GLANCING.0, GLANCING.1, height / eye.length())
}

impl WallDrawer<'_, '_> {
    /// Returns the point that is `depth` metres in front of a point of the pane.
    fn point(&self, point: PanePoint, depth: f64) -> WorldPoint {
        self.view.plane.point(point) + self.view.plane.front() * depth
    }

    fn line(&mut self, zone: Zone, ends: [WorldPoint; 2], weight: f64, ink: f64) {
        if let Some(ends) = polygon::clip_segment(ends.map(|end| end.0), |point| point.z) {
            let paint = Paint::Line(self.view.pen(weight, self.view.faint(ink)));
            self.sorter.add_in(zone, WorldMark::new(&ends.map(WorldPoint), &paint));
        }
    }

    fn solid(&mut self, zone: Zone, corners: &[WorldPoint], ink: Ink) {
        self.sorter.add_in(zone, WorldMark::new(corners, &Paint::Veil(ink, Opacity::SOLID)));
    }

    fn face(&mut self, depth: f64, solidity: f64) {
        let size = self.view.scene.simulation.pane.size();
        let reach = FACE_REACH * size.length();
        let far = [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)]
            .map(|way| way * reach);
        let ring = Vec::from_iter(ring(self.opening, &far).map(|point| self.point(point, depth)));
        self.sorter.add_in(
            Zone::WallFace,
            WorldMark::new(&ring, &Paint::Veil(Ink(0), Opacity::of(solidity))),
        );
        for (a, b) in polygon::sides(self.opening) {
            let is_under_sill =
                depth > 0.0 && self.wall.sill.as_ref().is_some_and(|sill| sill.ends == [a, b]);
            if !is_under_sill {
                self.line(
                    Zone::WallFace,
                    [self.point(a, depth), self.point(b, depth)],
                    EDGE_WEIGHT,
                    EDGE_INK,
                );
            }
        }
    }

    /// Each brick is an L: one end and its bed. They are level even where the pane is rolled.
    fn bricks(&mut self, depth: f64, solidity: f64) {
        let view = self.view;
        let along = DVec3::Z.cross(view.plane.front());
        let on_wall = |&point: &PanePoint| {
            DVec2::new(view.plane.direction(point).dot(along), view.plane.point(point).0.z)
        };
        let opening = Vec::from_iter(self.opening.iter().map(on_wall));
        let origin = self.point(DVec2::ZERO, depth).on_floor();
        let size = BRICK * view.pane_scale;
        let reach = BRICK_REACH * view.pane_scale;
        let (lo, hi) = polygon::bounds(opening.iter().copied());
        let [first, last] = [lo - reach, hi + reach].map(|corner| (corner / size).floor());
        if (last - first).element_product() > MOST_BRICKS {
            return;
        }
        for course in (first.y as i64).max(0)..=last.y as i64 {
            for column in first.x as i64..=last.x as i64 {
                let noise = Noise(0).keyed(course as u64).keyed(column as u64);
                let [luck, wear, length] =
                    [0, 1, 2].map(|key| 0.5 + 0.5 * noise.keyed(key).value());
                let corner =
                    DVec2::new(column as f64 + 0.5 * (course % 2) as f64, course as f64) * size;
                let stroke = [
                    corner + DVec2::Y * size.y,
                    corner,
                    corner + DVec2::X * size.x * mix(0.55, 1.0, length),
                ];
                let nearness =
                    smoothstep(reach, 0.0, -polygon::depth(&opening, corner + size / 2.0));
                let is_clear =
                    |ends: (DVec2, DVec2)| polygon::segment_within(&opening, ends.into()).is_none();
                if luck < BRICK_SHARE * nearness && polygon::stretches(&stroke, false).all(is_clear)
                {
                    let ink =
                        mix(BRICK_INK.0, BRICK_INK.1, wear) * solidity * nearness.sqrt().sqrt();
                    let stroke = stroke.map(|point| origin + along * point.x + DVec3::Z * point.y);
                    let paint = Paint::Line(view.pen(BRICK_WEIGHT, view.faint(ink)));
                    self.sorter.add_in(Zone::WallFace, WorldMark::new(&stroke, &paint));
                }
            }
        }
    }

    fn reveal(&mut self, zone: Zone) {
        let view = self.view;
        let back = view.scene.simulation.pane.moulding.half_depth;
        let front = self.wall.front;
        for (before, (a, b)) in corners(self.opening) {
            let beyond = view.plane.beyond((a, b));
            if is_corner(before, (a, b)) {
                self.line(
                    zone,
                    [self.point(a, back), self.point(a, front)],
                    EDGE_WEIGHT,
                    JOINT_INK,
                );
            }
            if beyond.depth(view.camera.eye.position) < 0.0 {
                let quad = [
                    self.point(a, back),
                    self.point(b, back),
                    self.point(b, front),
                    self.point(a, front),
                ];
                self.solid(zone, &quad, face_ink(view, -beyond.inward));
                self.line(zone, [quad[0], quad[1]], EDGE_WEIGHT, JOINT_INK);
            }
        }
    }

    /// Draws the part of the sill that stands out from the wall. The reveal has the rest of its
    /// top.
    fn sill(&mut self, sill: &Sill, zone: Zone) {
        let view = self.view;
        let [back_left, back_right] = sill.top_edge(&view.plane, self.wall.front);
        let [left, right] = sill.top_edge(&view.plane, sill.nose);
        let under = |point: WorldPoint| point + DVec3::NEG_Z * sill.thickness;
        let along = (right - left).normalize_or_zero();
        let faces = [
            (DVec3::Z, [back_left, left, right, back_right]),
            (DVec3::NEG_Z, [back_left, left, right, back_right].map(under)),
            (view.plane.front(), [left, under(left), under(right), right]),
            (-along, [back_left, under(back_left), under(left), left]),
            (along, [back_right, under(back_right), under(right), right]),
        ];
        for (normal, quad) in faces {
            if normal.dot(view.camera.eye.position - quad[0]) <= 0.0 {
                continue;
            }
            self.solid(
                zone,
                &quad,
                if view.is_small() { Ink::of(SOLID_SILL_INK) } else { face_ink(view, normal) },
            );
            for ends in polygon::sides(&quad) {
                if ends != (back_right, back_left) {
                    self.line(zone, ends.into(), EDGE_WEIGHT, EDGE_INK);
                }
            }
        }
        // The top's back edge shows only where the horns meet the wall.
        for (horn, end) in [back_left, back_right].into_iter().zip(sill.ends) {
            self.line(zone, [horn, self.point(end, self.wall.front)], EDGE_WEIGHT, EDGE_INK);
        }
    }
}
