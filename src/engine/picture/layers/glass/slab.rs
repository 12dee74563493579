//! A shard as a slab: edges that are lit by how they face the light, and sides one thickness deep.

use glam::{DVec2, DVec3};

use super::outline::fineness;
use super::shard_view::ShardView;
use crate::engine::drawing::{Ink, Pen};
use crate::engine::geometry::{PanePoint, mix, smoothstep};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;

/// An edge's ink, from one that runs toward the light to one that faces it.
const EDGE_INK: (f64, f64) = (0.62, 1.0);
/// Ink on debris has this many steps, so that sides that are lit nearly alike can be one line.
const INK_LEVELS: f64 = 12.0;
const EDGE_WEIGHT: f64 = 0.84;
/// In the pile, a needle has this share of its ink, and a shard has all of it from this width in
/// metres on the default pane. Otherwise the pile is a bed of twigs.
const NEEDLE_INK: f64 = 0.5;
const NEEDLE_WIDTH: (f64, f64) = (0.015, 0.04);
/// In the pile, an edge that faces away from the camera has this share of its ink.
const FAR_SIDE_INK: f64 = 0.68;
/// A side's ink over its edge's: while it is narrow, and close up. Any more, and a shard that is
/// seen edge-on is a white stick.
const NARROW_SIDE_INK: f64 = 0.38;
const WIDE_SIDE_INK: f64 = 0.4;
/// Close up, the far face's edges show through the glass with this share of their ink.
const FAR_EDGE_INK: f64 = 0.4;
// These are in pixels.
/// A thinner line would look ropy, so it is drawn this wide with less ink.
pub const THINNEST_LINE: f32 = 0.75;
/// As it thickens from the first of these to the second, a side comes to be a face with edges of
/// its own.
const WIDE_SIDE: (f64, f64) = (3.0, 9.0);
const NARROWEST_SIDE: f64 = 0.6;

/// Draws the edges and sides of a shard that has strayed fully.
pub fn draw(view: &CellView<'_>, shard: &ShardView<'_>, marks: &mut WorldMarks) {
    let weight = edge_weight(view, shard);
    let pen = |ink| pen(view, shard, weight, ink);
    if shard.is_crumb {
        return shard.surround(pen(edge_ink(view, shard, DVec2::X)), marks);
    }
    let mut edge = Vec::with_capacity(shard.outline().len() + 1);
    let mut edge_level = 0.0;
    for (along, points) in shard.shard.face.sides(shard.tolerance) {
        let level = stepped(edge_ink(view, shard, along));
        if level != edge_level && !edge.is_empty() {
            shard.line(edge.drain(..), pen(edge_level), marks);
        }
        // A side starts where the one before it ended.
        edge.pop();
        let first = edge.len();
        edge.extend(points);
        side(view, shard, along, &edge[first..], 1.0, marks);
        edge_level = level;
    }
    shard.line(edge.into_iter(), pen(edge_level), marks);
}

fn stepped(ink: f64) -> f64 {
    (ink * INK_LEVELS).round() / INK_LEVELS
}

pub fn edge_weight(view: &CellView<'_>, shard: &ShardView<'_>) -> f64 {
    if shard.shard.plate.is_some() {
        EDGE_WEIGHT
    } else {
        EDGE_WEIGHT * fineness(view, shard.shard.area().sqrt())
    }
}

/// Returns the ink of the edge that runs `along`. Light that enters one edge leaves by the one
/// opposite, so the two are alike.
pub fn edge_ink(view: &CellView<'_>, shard: &ShardView<'_>, along: DVec2) -> f64 {
    let facing = if shard.is_crumb { DVec2::X } else { along.perp() };
    let lit = smoothstep(0.1, 0.8, shard.placement.direction(facing).dot(view.light).abs());
    let ink = mix(EDGE_INK.0, EDGE_INK.1, lit);
    if shard.grounded == 0.0 {
        return ink;
    }
    let outward = -shard.placement.direction(along.perp());
    let nearness = smoothstep(-0.5, 0.3, outward.dot(view.camera.eye.direction(DVec3::NEG_Z)));
    let mut share = if shard.is_crumb { 1.0 } else { mix(FAR_SIDE_INK, 1.0, nearness) };
    if shard.shard.plate.is_none() && view.style.glass.dims_needles {
        let width = shard.shard.face.width() / view.pane_scale;
        share *= mix(NEEDLE_INK, 1.0, smoothstep(NEEDLE_WIDTH.0, NEEDLE_WIDTH.1, width));
    }
    ink * mix(1.0, share, shard.grounded)
}

pub fn pen(view: &CellView<'_>, shard: &ShardView<'_>, weight: f64, ink: f64) -> Pen {
    let width = view.pen(weight, ink).width;
    let ink = ink * shard.share_of_ink();
    Pen {
        width: width.max(THINNEST_LINE),
        ink: Ink::of(ink * f64::from(width / THINNEST_LINE).min(1.0)),
    }
}

/// The broken side under `points`, which run `along` with the shard on their left. `share` is how
/// much of it has come into sight.
pub fn side(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    along: DVec2,
    points: &[PanePoint],
    share: f64,
    marks: &mut WorldMarks,
) {
    let [near, far] = shard.faces;
    let thickness = near.distance(far) * view.pixels_per_metre;
    let toward_eye = (view.camera.eye.position - shard.point(points[0])).normalize_or_zero();
    let facing = -shard.placement.direction(along.perp()).dot(toward_eye);
    let closeness =
        smoothstep(WIDE_SIDE.0, WIDE_SIDE.1, thickness / view.scene.figure.canvas.scale);
    let is_seen = facing * thickness > NARROWEST_SIDE;
    if !(is_seen || closeness > 0.0) || shard.is_crumb {
        return;
    }
    // A side is brightest where the eye looks straight into the glass.
    let ink =
        share * stepped(mix(edge_ink(view, shard, along), 1.0, 0.5 * facing.max(0.0) * facing));
    shard.on_glass(points, |points| {
        let edge = |face| points.iter().map(move |&point| shard.point(point) + face);
        if is_seen {
            let ink = ink * mix(NARROW_SIDE_INK, WIDE_SIDE_INK, closeness) * shard.share_of_ink();
            marks.add(edge(near).chain(edge(far).rev()), Paint::Ribbon(Ink::of(ink)));
        }
        if closeness > 0.0 {
            let ink = ink * closeness * mix(FAR_EDGE_INK, 1.0, smoothstep(0.0, 0.1, facing));
            let corner = |end: usize| [shard.point(points[end]) + near];
            let rest = edge(far).chain(corner(points.len() - 1));
            let pen = pen(view, shard, edge_weight(view, shard), ink);
            marks.add(corner(0).into_iter().chain(rest), Paint::Line(pen));
        }
    });
}
