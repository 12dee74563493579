//! Tapers that trail fast things, as if the shutter had been open for a moment.

use glam::DVec3;

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Mark, Pixel};
use crate::engine::geometry::{WorldPoint, smoothstep};
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::Pass;
use crate::engine::scene::{Layer, ProjectileKind};
use crate::engine::sim::{Projectile, Shard};
use crate::engine::units::{ByNumber, Seconds};

/// A streak shows this many seconds as they are played, so slow motion keeps it short.
const EXPOSURE: f64 = 0.012;
const PROJECTILE_EXPOSURE: f64 = 0.06;
// These are in pixels, before `output.scale`.
/// A shard's streak comes into sight between these lengths.
const SHORTEST: (f64, f64) = (5.0, 10.0);
const LONGEST: f64 = 60.0;
const LONGEST_OF_PROJECTILE: f64 = 190.0;
const WIDTH: f64 = 1.0;
const INK: f64 = 0.45;
/// A streak with less ink could not be seen, and is left out.
const FAINTEST_INK: f64 = 0.05;
const PROJECTILE_INK: f64 = 0.75;
/// A die of tempered glass that falls is one of thousands, which would look like rain. So only
/// glass that flies this many m/s across the floor, on the default pane, has all its streak.
const FLYING: (f64, f64) = (0.8, 2.0);
/// A projectile's tapers start at these shares of its radius across its path, and have these shares
/// of the whole length.
const PROJECTILE_TAPERS: [(f32, f32); 6] =
    [(-0.8, 0.5), (-0.48, 0.8), (-0.16, 1.0), (0.16, 0.7), (0.48, 0.92), (0.8, 0.55)];

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    for shard in &view.snapshot.shards {
        // Of a plate's many shards, only the first has streaks.
        let leads = shard.plate.is_none_or(|plate| plate.id == shard.id);
        if leads && shard.velocity != DVec3::ZERO && view.has_glass_at(shard.face.centroid) {
            sorter.add_moving(|sorter| behind_shard(view, shard, sorter));
        }
    }
    if view.shows(Layer::Projectile) {
        for projectile in &view.snapshot.projectiles {
            behind_projectile(view, projectile, sorter);
        }
    }
}

/// Returns the way in pixels from something `at` a place to the tip of its streak. It has been
/// moving at `velocity` for `age`.
pub fn trail(view: &CellView<'_>, at: WorldPoint, velocity: DVec3, age: Seconds) -> Pixel {
    exposed(view, at, velocity * seconds(view, EXPOSURE).min(age.0), LONGEST)
}

pub fn shard_trail(view: &CellView<'_>, shard: &Shard) -> Pixel {
    let age = view.snapshot.time - shard.release.unwrap_or_default();
    trail(view, shard.centre(), shard.velocity, age)
}

pub fn projectile_trail(view: &CellView<'_>, projectile: &Projectile) -> Pixel {
    let mut seconds = seconds(view, PROJECTILE_EXPOSURE);
    // It changes course in the glass, so its streak reaches no further back than that.
    if let Some(impact) = view.snapshot.impact_of(projectile.hit) {
        seconds = seconds.min((view.snapshot.time - impact.time).0);
    }
    exposed(view, projectile.position, projectile.velocity * seconds, LONGEST_OF_PROJECTILE)
}

fn seconds(view: &CellView<'_>, exposure: f64) -> f64 {
    if view.shows(Layer::Streaks) {
        exposure * view.scene.figure.playback.speed_at(view.snapshot.time)
    } else {
        0.0
    }
}

fn exposed(view: &CellView<'_>, at: WorldPoint, travel: DVec3, longest: f64) -> Pixel {
    if travel == DVec3::ZERO {
        return Pixel::ZERO;
    }
    let longest = longest * view.scene.figure.canvas.scale;
    // A bullet's whole travel might pass behind the camera, where it has no place in the picture.
    let travel = travel.clamp_length_max(4.0 * longest / view.camera.pixels_per_metre(at));
    (view.camera.pixel(at + -travel) - view.camera.pixel(at)).clamp_length_max(longest).as_vec2()
}

/// A wedge that is `width` pixels wide at `from`, and comes to a point after `trail`.
pub fn taper(from: Pixel, trail: Pixel, width: f32, ink: Ink) -> Mark {
    let across = trail.perp().normalize_or_zero() * width / 2.0;
    Mark::Ribbon { points: [from + across, from - across, from + trail].into_iter().collect(), ink }
}

fn behind_shard(view: &CellView<'_>, shard: &Shard, sorter: &mut DepthSorter<'_>) {
    let scale = view.scene.figure.canvas.scale;
    let trail = shard_trail(view, shard);
    let flying =
        smoothstep(FLYING.0, FLYING.1, shard.velocity.truncate().length() / view.pane_scale.sqrt());
    let ink = INK * smoothstep(SHORTEST.0, SHORTEST.1, f64::from(trail.length()) / scale) * flying;
    if ink < FAINTEST_INK {
        return;
    }
    let corners = Vec::from_iter(
        view.outline_of(shard)
            .iter()
            .filter_map(|&point| view.camera.point(view.point_on(shard, point))),
    );
    let aside = |corner: &&Pixel| f64::from(trail.perp_dot(**corner));
    let outermost = [corners.iter().min_by_number(aside), corners.iter().max_by_number(aside)];
    let zone = sorter.zone_of(shard.centre());
    let ink = Ink::of(ink * view.share_of_ink(true));
    for &corner in outermost.into_iter().flatten() {
        sorter.add_projected(zone, Pass::Line, taper(corner, trail, (WIDTH * scale) as f32, ink));
    }
}

fn behind_projectile(view: &CellView<'_>, projectile: &Projectile, sorter: &mut DepthSorter<'_>) {
    let Some(centre) = view.camera.point(projectile.position) else { return };
    let scale = view.scene.figure.canvas.scale;
    let trail = projectile_trail(view, projectile);
    let across = trail.perp().normalize_or_zero();
    let reach = projectile.reach(view.camera.eye.direction(across.as_dvec2().extend(0.0)));
    let radius = (reach * view.camera.pixels_per_metre(projectile.position)) as f32;
    // A streak that is hardly longer than its projectile would be a smudge.
    let showing = smoothstep(1.5, 4.0, f64::from(trail.length() / radius.max(1.0)));
    if showing == 0.0 {
        return;
    }
    let width = if projectile.kind == ProjectileKind::Brick {
        (1.6 * WIDTH * scale) as f32
    } else {
        0.3 * radius
    };
    let ink = Ink::of(PROJECTILE_INK * showing * view.share_of_ink(true));
    let zone = sorter.zone_of(projectile.position);
    for (offset, length) in PROJECTILE_TAPERS {
        let start = across * radius * offset;
        sorter.add_projected(
            zone,
            Pass::Line,
            taper(centre + start, trail * length - start * 0.5, width, ink),
        );
    }
}
