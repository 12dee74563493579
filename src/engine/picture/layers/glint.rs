//! The faint fill that tells glass from a hole, shifts as a shard tilts, and flashes in the light.

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Mark, Pixel};
use crate::engine::geometry::{polygon, smoothstep};
use crate::engine::scene::{Glass, Variant};
use crate::engine::sim::Shard;

/// The light is over the viewer's left shoulder: (right, down, ahead).
const LIGHT: DVec3 = DVec3::new(-0.62, -0.62, -0.48);
const FILL: f64 = 0.085;
/// Grid shards need more, so that their gaps and overlaps show.
const GRID_FILL: f64 = 0.17;
const FLASH: f64 = 0.5;
/// The games fade a shard's highlight in over this many seconds.
const GRID_FADE_IN: f64 = 0.5;
/// The streaks of reflection that cross a pane, as stretches of its diagonal.
const STREAKS: [(f64, f64); 3] = [(0.13, 0.27), (0.295, 0.32), (0.76, 0.81)];
const STREAK_FILL: f64 = 0.035;

pub struct Glint<'a> {
    view: &'a CellView<'a>,
    light: DVec3,
    /// The normal that mirrors the light into the camera.
    mirror: DVec3,
    toward_camera: DVec3,
    /// The normal of glass that has not moved.
    home: DVec3,
}

impl<'a> Glint<'a> {
    pub fn new(view: &'a CellView<'a>) -> Self {
        let eye = &view.camera.eye;
        let (light, toward_camera) = (eye.direction(LIGHT), eye.direction(DVec3::NEG_Z));
        let is_broken = view.snapshot.shards.iter().any(|shard| shard.release.is_some());
        let home =
            view.rebuilt.filter(|_| is_broken).map_or(view.plane, |rebuilt| rebuilt.pane).front();
        Self { view, light, mirror: (light + toward_camera).normalize(), toward_camera, home }
    }

    /// How much brighter than unmoved glass `shard` is from its slope, and from mirroring the light.
    fn shine(&self, shard: &Shard) -> (f64, f64) {
        let normal = shard.placement.front();
        // Both faces are lit alike. The weight takes the jump out of the moment when it is seen edge-on.
        let lit = |normal: DVec3| {
            normal.dot(self.light) * (4.0 * normal.dot(self.toward_camera)).clamp(-1.0, 1.0)
        };
        let has_turned = smoothstep(1.0, 0.985, normal.dot(self.home).abs());
        let faded_in = match shard.release.filter(|_| self.view.rebuilt.is_some()) {
            Some(release) => ((self.view.snapshot.time - release).0 / GRID_FADE_IN).clamp(0.0, 1.0),
            None => 1.0,
        };
        let is_aloft = smoothstep(1.0, 0.98, normal.z.abs());
        let flash = smoothstep(0.93, 1.0, normal.dot(self.mirror).abs());
        (lit(normal) - lit(self.home), FLASH * flash * flash * has_turned * faded_in * is_aloft)
    }

    /// For a shard that carries a picture, which needs no fill to be seen.
    pub fn over_image(&self, shard: &Shard, seen: &[Pixel]) -> Option<Mark> {
        let ink = Ink::of(0.7 * self.shine(shard).1);
        (ink.0 > 0).then(|| Mark::Wash { points: seen.to_vec(), ink })
    }

    /// `strayed` is from 0 for a shard in its place to 1 for one far from it.
    pub fn fill(&self, shard: &Shard, seen: &[Pixel], strayed: f64, marks: &mut Vec<Mark>) {
        let (slope, flash) = self.shine(shard);
        let is_grid_shard = self.view.rebuilt.is_some() && shard.release.is_some();
        let mut fill = match self.view.scene.variant {
            _ if is_grid_shard => GRID_FILL * (1.0 + 0.6 * slope),
            // A dent is read from light on one side and shade on the other.
            Variant::Radial(Glass::Laminated) => {
                FILL + libm::tanh(3.0 * slope) * if slope > 0.0 { 0.42 } else { FILL }
            }
            // Either way that a shard tilts it must stand out from its neighbours.
            _ => {
                FILL + (1.0 - 0.8 * strayed)
                    * libm::tanh(4.0 * slope.abs())
                    * if slope > 0.0 { 0.2 } else { 0.1 }
            }
        };
        let streak = if is_grid_shard { 0.0 } else { STREAK_FILL * (1.0 - strayed) };
        if streak > 0.004 {
            fill += self.streaks(shard, streak, marks);
        }
        // A shard that hangs at the angle of the light would otherwise glare for good.
        let flash =
            if self.view.rebuilt.is_some() { flash } else { flash * (0.2 + 0.8 * strayed.sqrt()) };
        marks.push(Mark::Wash { points: seen.to_vec(), ink: Ink::of(fill + flash) });
    }

    /// Draws the streaks that cross `shard`, and returns the ink of one that covers it.
    fn streaks(&self, shard: &Shard, ink: f64, marks: &mut Vec<Mark>) -> f64 {
        let size = self.view.scene.pane.size();
        let across = |point: DVec2| (point.x + 0.7 * (size.y - point.y)) / (size.x + 0.7 * size.y);
        let outline = &shard.face.outline;
        for (from, to) in STREAKS {
            if outline.iter().all(|&point| (from..=to).contains(&across(point))) {
                return ink;
            }
            if outline.iter().any(|&point| across(point) > from)
                && outline.iter().any(|&point| across(point) < to)
            {
                let mut part = outline.clone();
                polygon::clip(&mut part, |point| across(point) - from);
                polygon::clip(&mut part, |point| to - across(point));
                let points = self
                    .view
                    .camera
                    .polygon(part.into_iter().map(|point| shard.placement.point(point)));
                marks.push(Mark::Wash { points, ink: Ink::of(ink) });
            }
        }
        0.0
    }
}
