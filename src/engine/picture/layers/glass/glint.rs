//! How a shard's face takes the light: it shifts as it tilts, and flashes where it mirrors it.

use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, DVec3};

use super::shard_view::ShardView;
use crate::engine::drawing::Ink;
use crate::engine::geometry::{Noise, mix, smoothstep};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::picture::style::glass::Shading;
use crate::engine::sim::Shard;

const FLASH: f64 = 0.5;
/// A picture is lightened by such shares of a flash and of its slope, and darkened as it turns
/// away.
const PICTURE_FLASH: f64 = 0.8;
const PICTURE_SLOPE: f64 = 0.3;
const PICTURE_TURN: f64 = 0.3;
/// The ink that a small piece gains when it has settled toward the light, as those past the
/// threshold have.
const FACET: f64 = 0.1;
const FACET_THRESHOLD: f64 = 0.6;
/// A facet is at most this many metres across, on the default pane.
const LARGEST_FACET: f64 = 0.2;
/// The games fade a shard's highlight in over this many seconds.
const GRID_FADE_IN: f64 = 0.5;
/// The cosines between which a shard comes to mirror the light: broadly, and in a sparkle.
const FLASH_ANGLE: (f64, f64) = (0.93, 1.0);
const SPARKLE_ANGLE: (f64, f64) = (0.955, 0.997);
/// A sparkle's longest ray in metres on the default pane, and in line widths.
const SPARKLE_RAY: f64 = 0.06;
const LONGEST_RAY: f64 = 26.0;
/// How near to its middle a sparkle's rays meet, over their length.
const SPARKLE_WAIST: f64 = 0.075;
/// Larger shards flash all over instead: metres across, on the default pane.
const LARGEST_SPARKLING: f64 = 0.1;
/// Where there are many, only about this many shards can sparkle.
const SPARKLING_SHARDS: f64 = 400.0;

pub struct Glint<'a> {
    view: &'a CellView<'a>,
    mirror: DVec3,
    toward_camera: DVec3,
    /// The normal of glass that has not moved.
    home: DVec3,
}

impl<'a> Glint<'a> {
    pub fn new(view: &'a CellView<'a>) -> Self {
        let toward_camera = view.camera.eye.direction(DVec3::NEG_Z);
        let is_broken = view.snapshot.shards.iter().any(|shard| shard.release.is_some());
        let home = match view.rebuilt {
            Some(rebuilt) if is_broken => rebuilt.pane.front(),
            _ => view.plane.front(),
        };
        Self { view, mirror: mirror(view), toward_camera, home }
    }

    /// How much brighter than unmoved glass `shard` is from its slope, and from mirroring the
    /// light.
    fn shine(&self, seen: &ShardView<'_>) -> (f64, f64) {
        let shard = seen.shard;
        let facet = seen.shard.face.appearance.facet;
        // In a dent only a piece with cracks all round it can turn by itself.
        let freedom = if !seen.is_part_of_pane() || self.view.style.glass.is_outlined {
            1.0
        } else if facet == 0.0 {
            0.0
        } else {
            mix(0.5, 1.0, facet)
        };
        let normal = shard.placement.front();
        // Both faces are lit alike. The weight takes the jump out of the moment when it is seen
        // edge-on.
        let lit = |normal: DVec3| {
            normal.dot(self.view.light) * (4.0 * normal.dot(self.toward_camera)).clamp(-1.0, 1.0)
        };
        let has_turned = smoothstep(1.0, 0.985, normal.dot(self.home).abs());
        let faded_in = match shard.release {
            Some(release) if !self.view.style.glass.makes_debris() => {
                ((self.view.snapshot.time - release).0 / GRID_FADE_IN).clamp(0.0, 1.0)
            }
            _ => 1.0,
        };
        let is_aloft = smoothstep(1.0, 0.98, normal.z.abs());
        let flash = smoothstep(FLASH_ANGLE.0, FLASH_ANGLE.1, normal.dot(self.mirror).abs());
        (
            (lit(normal) - lit(self.home)) * freedom,
            FLASH * freedom * flash * flash * has_turned * faded_in * is_aloft,
        )
    }

    /// Returns how far a picture on `shard` is darkened or lightened, from −1 to 1.
    pub fn shading(&self, shard: &ShardView<'_>) -> f64 {
        let (slope, flash) = self.shine(shard);
        let turn = 1.0 - shard.placement.front().dot(self.home).abs();
        PICTURE_FLASH * flash + PICTURE_SLOPE * slope
            - PICTURE_TURN * turn.max(0.0).sqrt() * shard.strayed
    }

    /// The light that clear glass of this `tone` gains, in ink; negative in shade.
    pub fn gleam(&self, seen: &ShardView<'_>, tone: f64) -> f64 {
        let shard = seen.shard;
        let strayed = seen.strayed;
        let appearance = &shard.face.appearance;
        let (slope, flash) = self.shine(seen);
        let tilt = match self.view.style.glass.shading {
            Shading::Gentle => return 0.6 * tone * slope + flash,
            Shading::Dented => libm::tanh(3.0 * slope) * if slope > 0.0 { 0.42 } else { tone },
            Shading::Faceted => {
                (1.0 - 0.7 * strayed)
                    * libm::tanh(4.0 * slope.abs())
                    * if slope > 0.0 { 0.2 } else { 0.1 }
            }
        };
        let has_settled = !self.view.style.glass.is_outlined
            && self.view.snapshot.time.has_reached(appearance.settles_at);
        let size = shard.area().sqrt() / self.view.pane_scale;
        let facet =
            smoothstep(FACET_THRESHOLD, 1.0, if has_settled { appearance.facet } else { 0.0 })
                * smoothstep(LARGEST_FACET, 0.0, size);
        // A shard that hangs at the angle of the light would otherwise glare for good.
        tilt + FACET * facet * (1.0 - strayed) + flash * (0.2 + 0.8 * strayed.sqrt())
    }

    /// A four-pointed star on a small shard that mirrors the light. Ink on paper cannot shine.
    pub fn sparkle(&self, seen: &ShardView<'_>, marks: &mut WorldMarks) {
        let view = self.view;
        let face = &seen.shard.face;
        let mirroring = smoothstep(
            SPARKLE_ANGLE.0,
            SPARKLE_ANGLE.1,
            seen.placement.front().dot(self.mirror).abs(),
        );
        let is_small = smoothstep(
            LARGEST_SPARKLING,
            0.5 * LARGEST_SPARKLING,
            face.area.sqrt() / view.pane_scale,
        );
        let strength = mirroring * is_small * smoothstep(0.0, 0.6, seen.strayed);
        let luck = 0.5 + 0.5 * Noise(0).keyed(seen.shard.id.0.into()).value();
        let is_chosen = luck * view.snapshot.shards.len() as f64 <= SPARKLING_SHARDS;
        let centre = seen.point(face.centroid + face.appearance.shift);
        if strength == 0.0
            || seen.shard.plate.is_some()
            || seen.shard.landing.is_some()
            || !is_chosen
            || view.style.glass.is_outlined
            || view.is_on_paper()
            || !view.has_glass_at(face.centroid)
        {
            return;
        }
        let longest =
            f64::from(view.pen(LONGEST_RAY, 1.0).width) / view.camera.pixels_per_metre(centre);
        let ray = strength * (SPARKLE_RAY * view.pane_scale).min(longest);
        let corner = |step: u8| {
            let way = DVec2::from_angle(f64::from(step) * FRAC_PI_4).extend(0.0);
            centre
                + view.camera.eye.direction(way)
                    * ray
                    * if step.is_multiple_of(2) { 1.0 } else { SPARKLE_WAIST }
        };
        marks.add((0..8).map(corner), Paint::Ribbon(Ink::of(seen.share_of_ink())));
    }
}

/// The metres that `shard`'s sparkle may reach from its middle.
pub fn longest_ray(view: &CellView<'_>, shard: &Shard) -> f64 {
    let may_sparkle = shard.drawn.front().dot(mirror(view)).abs() > SPARKLE_ANGLE.0
        && shard.area().sqrt() < LARGEST_SPARKLING * view.pane_scale
        && shard.placement != view.plane;
    if may_sparkle { SPARKLE_RAY * view.pane_scale } else { 0.0 }
}

/// The normal that mirrors the light into the camera.
fn mirror(view: &CellView<'_>) -> DVec3 {
    (view.light + view.camera.eye.direction(DVec3::NEG_Z)).normalize()
}
