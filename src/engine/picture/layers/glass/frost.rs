//! The crushed glass that a shard carries from an impact.

use super::shard_view::ShardView;
use crate::engine::drawing::Ink;
use crate::engine::geometry::{mix, polygon, smoothstep};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::scene::Side;
use crate::engine::sim::Frost;

const STREAK_WEIGHT: f64 = 0.6;
/// From the one size to the other, in pixels, a flake goes from a white smear to a chip of glass:
/// mostly clear, with a bright edge.
const CHIP_SIZE: (f64, f64) = (8.0, 40.0);
/// A chip's fill and edge, over the smear's ink.
const CHIP_FILL: f64 = 0.42;
const CHIP_EDGE: f64 = 1.7;
/// On debris, marks with less than this many pixels round them blur into one tone over their shard.
const BLURRED: f64 = 7.0;
/// A mark on the far face shows through the glass with this share of its ink.
const FAR_FACE: f64 = 0.13;

pub fn flakes(view: &CellView<'_>, shard: &ShardView<'_>, marks: &mut WorldMarks) {
    let mut blur = 0.0;
    for (frost, ink, sharpness) in coarse(view, shard) {
        let ink = match frost.points[..] {
            [a, b] => {
                let width = f64::from(view.pen(STREAK_WEIGHT, ink).width) / view.pixels_per_metre;
                blur += ink * (1.0 - sharpness) * a.distance(b) * width;
                continue;
            }
            _ => ink * mix(1.0, CHIP_FILL, closeness(view, frost)),
        };
        blur += ink * (1.0 - sharpness) * polygon::area(&frost.points).abs();
        if sharpness > 0.0 {
            shard.area(&frost.points, Paint::Wash(Ink::of(ink * sharpness)), marks);
        }
    }
    // Marks overlap, so their tone nears white and never passes it.
    let ink = Ink::of(blur / (blur + shard.shard.area()));
    if ink.0 > 1 {
        shard.area(shard.outline(), Paint::Wash(ink), marks);
    }
}

/// Draws the streaks, and the edges of flakes that are seen close up.
pub fn streaks(view: &CellView<'_>, shard: &ShardView<'_>, marks: &mut WorldMarks) {
    for (frost, ink, sharpness) in coarse(view, shard) {
        let ink = sharpness
            * if frost.points.len() == 2 { ink } else { CHIP_EDGE * ink * closeness(view, frost) };
        let pen = view.pen(STREAK_WEIGHT, ink.min(1.0));
        if ink > 0.0 {
            shard.area(&frost.points, Paint::Line(pen), marks);
        }
    }
}

fn closeness(view: &CellView<'_>, frost: &Frost) -> f64 {
    smoothstep(
        CHIP_SIZE.0,
        CHIP_SIZE.1,
        frost.fineness * view.pixels_per_metre / view.scene.figure.canvas.scale,
    )
}

/// The marks that are large enough to see, each with its ink and the share of that which is not
/// blurred.
fn coarse<'a>(
    view: &CellView<'_>,
    shard: &ShardView<'a>,
) -> impl Iterator<Item = (&'a Frost, f64, f64)> {
    let frost =
        if view.style.glass.is_outlined { &[][..] } else { &shard.shard.face.appearance.frost };
    let share = shard.share_of_ink();
    let strayed = shard.strayed;
    let toward_eye = view.camera.eye.position - shard.placement.origin;
    let facing =
        if shard.placement.front().dot(toward_eye) < 0.0 { Side::Behind } else { Side::Front };
    let coarse = frost.iter().filter(|frost| {
        frost.fineness * view.pixels_per_metre >= 1.0
            && frost.points.iter().all(|&point| view.has_glass_at(point))
    });
    coarse.map(move |frost| {
        let is_blurred =
            strayed > 0.0 && polygon::perimeter(&frost.points) * view.pixels_per_metre < BLURRED;
        let share =
            if frost.side.is_some_and(|side| side != facing) { FAR_FACE * share } else { share };
        (frost, frost.whiteness * share, if is_blurred { 1.0 - strayed } else { 1.0 })
    })
}
