//! The shards: their outlines, their short cracks, and their parts of the pane's picture.

use std::sync::Arc;

use glam::DVec2;

use super::cell_view::CellView;
use super::glint::Glint;
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Mark, Patch, Pen, Pixel};
use crate::engine::geometry::{PanePoint, Placement, polygon, smoothstep};
use crate::engine::scene::{Glass, Layer, Variant};
use crate::engine::sim::Shard;

/// Glass dims this much as it strays from its place, so that debris does not compete with the pane.
const STRAY_DIMMING: f64 = 0.3;
/// A stray shard with fewer line widths than this across is drawn more finely, lest it be a blot.
const FINE_SIZE: f64 = 14.0;
/// Pixels.
const PATCH_OVERLAP: f64 = 0.05;

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let glint = view.shows(Layer::Glint).then(|| Glint::new(view));
    let mut shards: Vec<&Shard> = view.snapshot.shards.iter().collect();
    let image = view.scene.pane.image.as_ref();
    if image.is_some() {
        sort_far_to_near(view, &mut shards);
    }
    // Without a picture nothing hides anything, and every line goes over every wash.
    let mut lines = Vec::with_capacity(shards.len());
    for shard in shards {
        let seen = view.camera.polygon(shard.corners());
        if seen.is_empty() {
            continue;
        }
        let strayed = strayed(view, shard);
        match (image, &glint) {
            (Some(image), _) => {
                marks.extend(patch(view, shard, image, &seen));
                marks.extend(glint.as_ref().and_then(|glint| glint.over_image(shard, &seen)));
            }
            (None, Some(glint)) => glint.fill(shard, &seen, strayed, marks),
            (None, None) => {}
        }
        outline(
            view,
            shard,
            seen,
            pen(view, shard, strayed),
            if image.is_some() { marks } else { &mut lines },
        );
    }
    marks.append(&mut lines);

    for speck in &view.snapshot.specks {
        let streak = view.camera.segment([speck.at, speck.at + speck.velocity * 0.012]);
        marks.extend(streak.map(|ends| Mark::segment(ends, view.pen(1.3, speck.life.sqrt()))));
    }
}

/// From 0 in its place to 1 far from it. It depends on the pose alone, so starting or stopping changes nothing.
fn strayed(view: &CellView<'_>, shard: &Shard) -> f64 {
    if view.rebuilt.is_some() {
        return 0.0;
    }
    smoothstep(
        0.1,
        0.8,
        (shard.centre() - view.plane.point(shard.face.centroid)).length() / view.pane_scale,
    )
}

fn pen(view: &CellView<'_>, shard: &Shard, strayed: f64) -> Pen {
    let line_widths_per_metre =
        view.camera.pixels_per_metre(view.plane.origin) / f64::from(view.pen(1.0, 1.0).width);
    let fineness = |side: f64| (side * line_widths_per_metre / FINE_SIZE).sqrt().clamp(0.45, 1.0);
    let in_place = match view.scene.variant {
        Variant::Radial(Glass::Tempered) if shard.release.is_some() => {
            fineness(view.scene.fragment_size.0)
        }
        Variant::Radial(Glass::Laminated) => fineness(0.045 * view.pane_scale),
        _ => 1.0,
    };
    let weight = in_place + (fineness(shard.area().sqrt()).min(in_place) - in_place) * strayed;
    let behind_bonds = if view.shows(Layer::Bonds) && view.rebuilt.is_none() { 0.42 } else { 1.0 };
    view.pen(weight, (1.0 - STRAY_DIMMING * strayed) * (0.4 + 0.6 * shard.openness) * behind_bonds)
}

fn outline(view: &CellView<'_>, shard: &Shard, seen: Vec<Pixel>, pen: Pen, marks: &mut Vec<Mark>) {
    let line = |ends: [PanePoint; 2], pen| {
        Some(Mark::segment(view.camera.segment(ends.map(|end| shard.placement.point(end)))?, pen))
    };
    if view.is_slide() && is_in_place(view, shard) {
        let is_crack = |&(a, b): &(PanePoint, PanePoint)| {
            polygon::depth(&view.scene.pane.outline, a.midpoint(b)) > 1e-7
        };
        marks.extend(
            polygon::sides(&shard.face.outline)
                .filter(is_crack)
                .filter_map(|side| line(side.into(), pen)),
        );
    } else {
        marks.push(Mark::outline(seen, pen));
    }
    marks.extend(
        shard
            .face
            .scratches
            .iter()
            .filter_map(|&ends| line(ends, Pen { width: 0.7 * pen.width, ..pen })),
    );
}

fn is_in_place(view: &CellView<'_>, shard: &Shard) -> bool {
    shard
        .face
        .outline
        .iter()
        .all(|&point| (shard.placement.point(point) - view.plane.point(point)).length() < 1e-9)
}

/// By side of the pane first, since the centre of a large shard says little about a small one beside it.
fn sort_far_to_near(view: &CellView<'_>, shards: &mut [&Shard]) {
    let front = view.plane.front();
    let toward_camera = front * front.dot(view.camera.eye.position - view.plane.origin).signum();
    shards.sort_by_cached_key(|shard| {
        let centre = shard.centre();
        let side = if shard.state.has_left() {
            ((centre - view.plane.origin).dot(toward_camera) * 1e6) as i64
        } else {
            0
        };
        (side.signum(), (-view.camera.depth(centre) * 1e6) as i64)
    });
}

fn patch(view: &CellView<'_>, shard: &Shard, image: &Arc<Texture>, seen: &[Pixel]) -> Option<Mark> {
    let (size, at) = (view.scene.pane.size(), &shard.placement);
    let picture = Placement {
        origin: at.point(DVec2::Y * size.y),
        right: at.right * size.x,
        up: -at.up * size.y,
    };
    let to_pixels = view.camera.homography(&picture);
    let to_texture = to_pixels.try_inverse().filter(|matrix| matrix.is_finite())?;
    // Where an edge meets two shorter ones, rounding would leave the odd pixel to neither side.
    let seen: Vec<DVec2> = seen.iter().map(|point| point.as_dvec2()).collect();
    let points = polygon::inflated(&seen, PATCH_OVERLAP.copysign(polygon::area(&seen)))
        .iter()
        .map(|point| point.as_vec2())
        .collect();
    Some(Mark::Patch(Box::new(Patch { points, texture: Arc::clone(image), to_texture })))
}
