//! The faint fill that tells glass from a hole, shifts as a shard tilts, and flashes in the light.

use glam::{DVec2, DVec3};

use super::shard_view::ShardView;
use crate::engine::drawing::{Ink, Mark};
use crate::engine::geometry::{mix, polygon, smoothstep};
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::scene::{Glass, Variant};

/// The light is over the viewer's left shoulder: (right, down, ahead).
const LIGHT: DVec3 = DVec3::new(-0.62, -0.62, -0.48);
const FILL: f64 = 0.06;
/// Grid shards need more, so that their gaps and overlaps show.
const GRID_FILL: f64 = 0.17;
const FLASH: f64 = 0.5;
/// The share of a flash that shows over a picture.
const OVER_IMAGE: f64 = 0.7;
/// The ink that a small piece gains when it has settled toward the light, as those past the threshold have.
const FACET: f64 = 0.1;
const FACET_THRESHOLD: f64 = 0.6;
/// Metres across, on the default pane.
const LARGEST_FACET: f64 = 0.2;
/// The games fade a shard's highlight in over this many seconds.
const GRID_FADE_IN: f64 = 0.5;
/// The streaks of reflection that cross a pane, as stretches of its diagonal.
const STREAKS: [(f64, f64); 3] = [(0.13, 0.27), (0.295, 0.32), (0.76, 0.81)];
const STREAK_FILL: f64 = 0.025;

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
    fn shine(&self, seen: &ShardView<'_>) -> (f64, f64) {
        let (shard, facet) = (seen.shard, seen.shard.face.finish.facet);
        // In a dent only a piece with cracks all round it can turn by itself.
        let freedom = match seen.is_part_of_pane() && !self.view.is_plain() {
            true if facet == 0.0 => 0.0,
            true => mix(0.5, 1.0, facet),
            false => 1.0,
        };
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
        (
            (lit(normal) - lit(self.home)) * freedom,
            FLASH * freedom * flash * flash * has_turned * faded_in * is_aloft,
        )
    }

    pub fn draw(&self, shard: &ShardView<'_>, marks: &mut Vec<Mark>) {
        let points = shard.polygon(shard.outline());
        if points.is_empty() {
            return;
        }
        // A shard that carries a picture needs no fill to be seen.
        let ink = match self.view.scene.pane.image {
            Some(_) => OVER_IMAGE * self.shine(shard).1,
            None => self.fill(shard, marks),
        };
        let ink = Ink::of(ink * shard.presence);
        marks.extend((ink.0 > 0).then_some(Mark::Wash { points, ink }));
    }

    /// Draws the streaks on a shard, and returns the ink of all of it.
    fn fill(&self, seen: &ShardView<'_>, marks: &mut Vec<Mark>) -> f64 {
        let (shard, strayed) = (seen.shard, seen.strayed);
        let (finish, (slope, flash)) = (&shard.face.finish, self.shine(seen));
        let has_settled =
            !self.view.is_plain() && self.view.snapshot.time.has_reached(finish.settles);
        let facet = if has_settled { finish.facet } else { 0.0 };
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
        let size = shard.area().sqrt() / self.view.pane_scale;
        fill += FACET
            * smoothstep(FACET_THRESHOLD, 1.0, facet)
            * smoothstep(LARGEST_FACET, 0.0, size)
            * (1.0 - strayed);
        let streak = if is_grid_shard { 0.0 } else { STREAK_FILL * (1.0 - strayed) };
        if streak > 0.004 {
            fill += self.streaks(seen, streak, marks);
        }
        // A shard that hangs at the angle of the light would otherwise glare for good.
        let flash =
            if self.view.rebuilt.is_some() { flash } else { flash * (0.2 + 0.8 * strayed.sqrt()) };
        fill + flash
    }

    /// Draws the streaks that cross `shard`, and returns the ink of one that covers it.
    fn streaks(&self, shard: &ShardView<'_>, ink: f64, marks: &mut Vec<Mark>) -> f64 {
        let size = self.view.scene.pane.size();
        let across = |point: DVec2| (point.x + 0.7 * (size.y - point.y)) / (size.x + 0.7 * size.y);
        let outline = shard.outline();
        for (from, to) in STREAKS {
            if outline.iter().all(|&point| (from..=to).contains(&across(point))) {
                return ink;
            }
            if outline.iter().any(|&point| across(point) > from)
                && outline.iter().any(|&point| across(point) < to)
            {
                let mut part = outline.to_vec();
                polygon::clip(&mut part, |point| across(point) - from);
                polygon::clip(&mut part, |point| to - across(point));
                let points = shard.polygon(&part);
                marks.push(Mark::Wash { points, ink: Ink::of(ink) });
            }
        }
        0.0
    }
}
