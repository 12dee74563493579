//! What strikes the glass: a seamed ball, a brick or a bullet, each opaque and ringed by a halo.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use super::streaks;
use crate::engine::drawing::{Ink, Mark, Opacity, Pixel, Points};
use crate::engine::geometry::{Noise, WorldPoint, mix, polygon};
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::Pass;
use crate::engine::picture::depth::zones::Zone;
use crate::engine::picture::strokes::circle;
use crate::engine::scene::ProjectileKind;
use crate::engine::sim::Projectile;
use crate::engine::units::sort_by_number;

/// A ball's radius is at least this many pixels, before `output.scale`.
const SMALLEST_RADIUS: f64 = 2.8;
/// A halo of this many pixels parts a projectile from the white grit round it.
const HALO: f64 = 1.6;
/// A ball's seam is this share of its radius wide.
const SEAM_WIDTH: f32 = 0.09;
/// A ball's seam swings this many radians to each side of its equator, and is drawn in `SEAM_STEPS`
/// steps.
const SEAM_SWING: f64 = 0.85;
const SEAM_STEPS: u32 = 40;
/// A ball's ink in the shade, and the size of its lit part.
const SHADED_INK: f64 = 0.62;
const LIT_SHARE: f32 = 0.84;
/// A brick's hole and a bullet's girth are drawn with this many sides.
const ROUND_STEPS: u8 = 12;
const OUTLINE_WEIGHT: f64 = 1.36;
const EDGE_WEIGHT: f64 = 0.7;
/// A brick's face has this ink when it is turned from the light, and when it is square to it.
const BRICK_INK: (f64, f64) = (0.05, 0.34);
/// A brick's three holes are this share of its half length apart, with this share of that for a
/// radius.
const HOLE_SPACING: f64 = 0.54;
const HOLE_RADIUS: f64 = 0.15;
/// For this many seconds after contact, spikes stand round it out to such multiples of its radius.
const CONTACT: f64 = 0.012;
const SPIKES: u32 = 22;
const SPIKE_LENGTH: (f64, f64) = (2.0, 4.6);

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let distance =
        |projectile: &Projectile| (projectile.position - view.camera.eye.position).length();
    let mut projectiles = view.snapshot.projectiles.clone();
    sort_by_number(&mut projectiles, |projectile| -distance(projectile));
    for projectile in &projectiles {
        let age = view
            .snapshot
            .impact_of(projectile.hit)
            .map(|impact| (view.snapshot.time - impact.time).0);
        let mut marks = Vec::new();
        match projectile.kind {
            // At the very moment of the hit it would hide the hole that it has made.
            ProjectileKind::Bullet if age.is_some_and(|age| age < 1e-9) => {}
            ProjectileKind::Bullet => bullet(view, projectile, &mut marks),
            ProjectileKind::Ball => ball(view, projectile, &mut marks),
            ProjectileKind::Brick => brick(view, projectile, &mut marks),
        }
        let mut zone = sorter.zone_of(projectile.position);
        // Clear glass veils what is behind it, to untangle a burst. An unbroken pane need not.
        if view.snapshot.shards.len() == 1 && view.scene.cell.image.is_none() {
            zone = zone.max(Zone::Pane);
        }
        // It leads the burst, and would be lost among the glass that it throws toward the camera.
        let comes_nearer = projectile.velocity.dot(view.plane.front()) * view.side().sign() > 0.0;
        if age.is_some() && (zone > Zone::Pane || (comes_nearer && is_in_opening(view, projectile)))
        {
            zone = Zone::Near;
        }
        if let Some(age) = age
            && age < CONTACT
            && projectile.kind != ProjectileKind::Bullet
        {
            zone = zone.max(Zone::BeforePane);
            marks.splice(0..0, spikes(view, projectile, age / CONTACT));
        }
        for mark in marks {
            let pass = if matches!(mark, Mark::Veil { .. }) { Pass::Body } else { Pass::Line };
            sorter.add_projected(zone, pass, mark);
        }
    }
}

/// Returns its place and its streak's tip in the picture, and the pixels that its ink may reach
/// from those.
pub fn footprint(view: &CellView<'_>, projectile: &Projectile) -> ([Pixel; 2], f32) {
    let at = view.camera.pixel(projectile.position).as_vec2();
    let reach =
        1.3 * projectile.half_size.length() * view.camera.pixels_per_metre(projectile.position)
            + (SMALLEST_RADIUS + 2.0 * HALO) * view.scene.figure.canvas.scale;
    (
        [at, at + streaks::projectile_trail(view, projectile)],
        reach as f32 + view.pen(OUTLINE_WEIGHT, 1.0).width,
    )
}

fn is_in_opening(view: &CellView<'_>, projectile: &Projectile) -> bool {
    let pane = &view.scene.simulation.pane;
    let place = pane.window.plane().unapply(projectile.position.0);
    place.z.abs() <= projectile.half_size.length()
        && polygon::depth(&pane.outline, place.truncate()) > 0.0
}

fn solid(points: Points, ink: f64) -> Mark {
    Mark::Veil { points, ink: Ink::of(ink), opacity: Opacity::SOLID }
}

/// Returns the hull of `points` in the picture.
fn silhouette(view: &CellView<'_>, points: impl Iterator<Item = WorldPoint>) -> Vec<DVec2> {
    polygon::hull(&Vec::from_iter(points.map(|point| view.camera.pixel(point))))
}

fn round_step(step: u8) -> DVec2 {
    DVec2::from_angle(TAU * f64::from(step) / f64::from(ROUND_STEPS))
}

fn pixels(points: &[DVec2]) -> Points {
    points.iter().map(|point| point.as_vec2()).collect()
}

fn halo(view: &CellView<'_>, silhouette: &[DVec2]) -> Mark {
    solid(pixels(&polygon::inflated(silhouette, HALO * view.scene.figure.canvas.scale)), 0.0)
}

/// Whether any of it may be in the picture, and it is not so near the camera as to fill that.
fn is_in_view(view: &CellView<'_>, projectile: &Projectile) -> bool {
    let radius = projectile.half_size.length();
    let corner = |x: f64, y: f64| {
        projectile.position + view.camera.eye.direction(DVec3::new(x, y, 0.0)) * radius
    };
    let square = [corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)];
    let ahead =
        (projectile.position - view.camera.eye.position).dot(view.camera.eye.direction(DVec3::Z));
    ahead > 2.0 * radius && !view.camera.polygon(square.into_iter()).is_empty()
}

fn ball(view: &CellView<'_>, ball: &Projectile, marks: &mut Vec<Mark>) {
    if !is_in_view(view, ball) {
        return;
    }
    let scale = view.scene.figure.canvas.scale;
    let centre = view.camera.pixel(ball.position).as_vec2();
    let radius = (ball.half_size.x * view.camera.pixels_per_metre(ball.position))
        .max(SMALLEST_RADIUS * scale) as f32;
    let share = view.share_of_ink(true);
    let toward_light = (view.camera.eye.turn * view.light).truncate().normalize_or_zero().as_vec2();
    let [shaded, lit] = if view.is_on_paper() { [1.0, SHADED_INK] } else { [SHADED_INK, 1.0] };
    marks.push(solid(circle(centre, radius + (HALO * scale) as f32), 0.0));
    marks.push(solid(circle(centre, radius), shaded * share));
    marks.push(solid(
        circle(centre + toward_light * radius * (1.0 - LIT_SHARE), radius * LIT_SHARE),
        lit * share,
    ));
    if f64::from(radius) < 2.0 * SMALLEST_RADIUS * scale {
        return;
    }
    // A line can only add ink, so the seam is a chain of narrow fills that take it away.
    let seam = Vec::from_iter((0..SEAM_STEPS).map(|step| {
        let turn = TAU * f64::from(step) / f64::from(SEAM_STEPS);
        let latitude = SEAM_SWING * libm::sin(2.0 * turn);
        let on_ball = (DVec2::from_angle(turn) * libm::cos(latitude)).extend(libm::sin(latitude));
        view.camera.eye.turn * (ball.rotation * on_ball)
    }));
    for (from, to) in polygon::sides(&seam).filter(|(from, to)| from.z < 0.0 && to.z < 0.0) {
        let [from, to] = [from, to].map(|point| centre + point.truncate().as_vec2() * radius);
        let along = (to - from).normalize_or_zero() * SEAM_WIDTH * radius;
        let across = along.perp() * 0.6;
        marks.push(solid(
            Points::from_slice(&[
                from - across,
                to - across,
                to + along * 0.5,
                to + across,
                from + across,
            ]),
            0.1,
        ));
    }
}

fn brick(view: &CellView<'_>, brick: &Projectile, marks: &mut Vec<Mark>) {
    if !is_in_view(view, brick) {
        return;
    }
    let share = view.share_of_ink(true);
    let point = |local: DVec3| brick.position + brick.rotation * local;
    let seen = |local: DVec3| view.camera.pixel(point(local));
    let outline = silhouette(view, brick.box_corners());
    marks.push(halo(view, &outline));
    for [normal, right, up] in [
        [DVec3::X, DVec3::Y, DVec3::Z],
        [DVec3::Y, DVec3::Z, DVec3::X],
        [DVec3::Z, DVec3::X, DVec3::Y],
    ] {
        let toward_eye = brick.rotation.inverse() * (view.camera.eye.position - brick.position);
        let normal = normal * toward_eye.dot(normal).signum();
        let middle = normal * brick.half_size;
        if (toward_eye - middle).dot(normal) <= 0.0 {
            continue;
        }
        let face = pixels(
            &[right + up, up - right, -right - up, right - up]
                .map(|corner| seen(middle + corner * brick.half_size)),
        );
        let lit = 0.5 + 0.5 * (brick.rotation * normal).dot(view.light);
        marks.push(solid(
            face.clone(),
            share * mix(BRICK_INK.0, BRICK_INK.1, if view.is_on_paper() { 1.0 - lit } else { lit }),
        ));
        marks.push(Mark::outline(face, view.pen(EDGE_WEIGHT, 0.8 * share)));
        if normal.z != 0.0 && !view.is_small() {
            for place in [-HOLE_SPACING, 0.0, HOLE_SPACING] {
                let rim = |step: u8| {
                    (round_step(step) * HOLE_RADIUS + DVec2::X * place) * brick.half_size.x
                };
                let hole = pixels(&Vec::from_iter(
                    (0..ROUND_STEPS).map(|step| seen(middle + rim(step).extend(0.0))),
                ));
                marks.push(solid(hole.clone(), if view.is_on_paper() { share } else { 0.0 }));
                marks.push(Mark::outline(hole, view.pen(EDGE_WEIGHT, 0.8 * share)));
            }
        }
    }
    marks.push(Mark::outline(pixels(&outline), view.pen(OUTLINE_WEIGHT, share)));
}

fn bullet(view: &CellView<'_>, bullet: &Projectile, marks: &mut Vec<Mark>) {
    if !is_in_view(view, bullet) {
        return;
    }
    let mut points = Vec::new();
    for (along, radius) in Projectile::BULLET_PROFILE {
        for step in 0..ROUND_STEPS {
            let across = round_step(step) * radius;
            points.push(
                bullet.position
                    + bullet.rotation * (DVec3::new(along, across.x, across.y) * bullet.half_size),
            );
        }
    }
    let outline = silhouette(view, points.into_iter());
    marks.extend([halo(view, &outline), solid(pixels(&outline), view.share_of_ink(true))]);
}

/// Returns the spikes round the point of contact, which shrink to nothing as `part` goes from 0 to 1.
fn spikes(view: &CellView<'_>, projectile: &Projectile, part: f64) -> Vec<Mark> {
    let Some(impact) = view.snapshot.impact_of(projectile.hit) else { return Vec::new() };
    let radius = projectile.half_size.y;
    let spike = |index: u32| {
        let noise = Noise(view.scene.simulation.seed).keyed(index.into());
        let way =
            DVec2::from_angle(TAU * (f64::from(index) + 0.4 * noise.value()) / f64::from(SPIKES));
        let length =
            mix(SPIKE_LENGTH.0, SPIKE_LENGTH.1, 0.5 + 0.5 * noise.keyed(0).value()) * (1.0 - part);
        let corners = [way.perp() * 0.16, way * length, -way.perp() * 0.16];
        solid(
            view.camera.polygon(
                corners.into_iter().map(|corner| impact.at + view.plane.direction(corner * radius)),
            ),
            view.share_of_ink(false),
        )
    };
    (0..SPIKES).map(spike).collect()
}
