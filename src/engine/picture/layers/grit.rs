//! Crushed glass: streaks while it flies, and dust where it lies.

use glam::DVec3;

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Pen, Pixel};
use crate::engine::geometry::mix;
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::{Paint, WorldMark};
use crate::engine::sim::Speck;

/// A speck's streak shows this many seconds of its flight.
const EXPOSURE: f64 = 0.003;
// These are in pixels, before `output.scale`.
/// A speck is never drawn smaller than this, but more faintly.
const FINEST: f64 = 1.0;
const COARSEST: f64 = 2.4;
const LONGEST_STREAK: f64 = 9.0;
/// A fainter speck is left out.
const LEAST_INK: f64 = 0.1;
/// A speck's width has so many steps to a pixel, and its ink so many in all.
const WIDTH_STEPS: f64 = 3.0;
const INK_STEPS: f64 = 16.0;
/// Dust has this share of the ink that it had in the air.
const DUST_INK: f64 = 0.85;

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let scale = view.scene.figure.canvas.scale;
    let per_metre = view.pixels_per_metre / scale;
    for grain in view.snapshot.grit.iter().filter(|grain| view.has_glass_at(grain.source)) {
        let Some(speck) = grain.speck(view.snapshot.time) else { continue };
        if view.focus.is_some_and(|focus| {
            let (at, reach) = footprint(view, &speck);
            !focus.touches(&[at], reach)
        }) {
            continue;
        }
        let size = grain.size * per_metre;
        let streak = streak(view, &speck);
        let stillness = 1.0 / (1.0 + streak.length_squared().sqrt() * per_metre);
        let ink = speck.presence * (size / FINEST).sqrt().min(1.0) * mix(1.0, DUST_INK, stillness);
        if ink > LEAST_INK {
            // Both go in a few steps, so that a vector format can draw many specks with one pen.
            let width = (size.clamp(FINEST, COARSEST) * WIDTH_STEPS).round() / WIDTH_STEPS;
            let ink = (ink * INK_STEPS).round() / INK_STEPS;
            // A line needs some length to be a dot.
            let tail = streak + view.camera.eye.direction(DVec3::X) * (0.4 * width / per_metre);
            let pen =
                Pen { width: (width * scale) as f32, ink: Ink::of(ink * view.share_of_ink(true)) };
            sorter.add_speck(
                speck.at,
                WorldMark::new(&[speck.at + -tail, speck.at], &Paint::Line(pen)),
            );
        }
    }
}

/// Returns a speck's place in the picture, and the pixels that its ink may reach from there.
pub fn footprint(view: &CellView<'_>, speck: &Speck) -> (Pixel, f32) {
    let at = view.camera.pixel(speck.at);
    let tail = view.camera.pixel(speck.at + -streak(view, speck));
    let reach = (at - tail).abs().max_element() + 1.5 * COARSEST * view.scene.figure.canvas.scale;
    (at.as_vec2(), reach as f32)
}

fn streak(view: &CellView<'_>, speck: &Speck) -> DVec3 {
    (speck.velocity * EXPOSURE)
        .clamp_length_max(LONGEST_STREAK / (view.pixels_per_metre / view.scene.figure.canvas.scale))
}
