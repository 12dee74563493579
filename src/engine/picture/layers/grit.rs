//! Crushed glass: streaks and chips while it flies, and dust where it lies.

use std::hash::Hash;

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use super::streaks;
use crate::engine::drawing::{Ink, Mark, Pen, Pixel};
use crate::engine::geometry::{Noise, mix};
use crate::engine::picture::depth::kept::Inputs;
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::{Paint, Pass, WorldMark};
use crate::engine::sim::{Grain, Speck};

/// A speck is smeared over this many seconds of its flight, even with no streaks.
const EXPOSURE: f64 = 0.003;
// These are in pixels, before `output.scale`.
/// A speck is never drawn smaller than this, but more faintly.
const FINEST: f64 = 1.0;
const COARSEST: f64 = 2.4;
const LONGEST_SMEAR: f64 = 9.0;
const SHORTEST_STREAK: f64 = 4.0;
/// A fainter speck is left out.
const LEAST_INK: f64 = 0.1;
/// A speck's width has this many steps to a pixel.
const WIDTH_STEPS: f64 = 3.0;
/// Its ink has this many steps in all.
const INK_STEPS: f64 = 16.0;
/// Dust has this share of the ink that it had in the air.
const DUST_INK: f64 = 0.85;
/// A grain has a streak from this many m/s across the floor, on the default pane.
const SLOWEST_STREAKED: f64 = 1.0;
/// A streak has this share of its speck's ink.
const STREAK_INK: f64 = 0.75;
/// A grain of more pixels than this is a chip, with an outline. It turns this many radians a
/// second.
const SMALLEST_CHIP: f64 = 2.0;
const CHIP_SPIN: f64 = 25.0;
/// A small cell has one grain in this many.
const THINNING: usize = 5;
/// The marks of this many grains are kept together, once all of those have landed.
const KEPT_TOGETHER: usize = 32;

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let stride = if view.style.glass.makes_debris() && view.is_small() { THINNING } else { 1 };
    for some in view.snapshot.grit.chunks(KEPT_TOGETHER * stride) {
        let grains = some.iter().step_by(stride);
        let draw = |sorter: &mut DepthSorter<'_>| specks(view, grains.clone(), sorter);
        if grains.clone().all(|grain| grain.has_ended(view.snapshot.time)) {
            // A grain's size and its flight are random, so they tell it from any other.
            let inputs = |hasher: &mut Inputs| {
                grains
                    .clone()
                    .for_each(|grain| [grain.size, grain.flight].map(f64::to_bits).hash(hasher))
            };
            sorter.add_still(inputs, draw);
        } else {
            sorter.add_moving(draw);
        }
    }
}

fn specks<'a>(
    view: &CellView<'_>,
    grains: impl Iterator<Item = &'a Grain>,
    sorter: &mut DepthSorter<'_>,
) {
    let scale = view.scene.figure.canvas.scale;
    let per_metre = view.pixels_per_metre / scale;
    let is_debris = view.style.glass.makes_debris();
    for grain in grains.filter(|grain| view.has_glass_at(grain.source)) {
        let Some(speck) = view.snapshot.speck(grain) else { continue };
        if view.focus.is_some_and(|focus| {
            let (ends, reach) = footprint(view, grain, &speck);
            !focus.touches(&ends, reach)
        }) {
            continue;
        }
        let size = grain.size * per_metre;
        let smear = smear(view, &speck);
        let stillness = 1.0 / (1.0 + smear.length_squared().sqrt() * per_metre);
        let ink = speck.presence * (size / FINEST).sqrt().min(1.0) * mix(1.0, DUST_INK, stillness);
        if ink <= LEAST_INK {
            continue;
        }
        // Both go in a few steps, so that a vector format can draw many specks with one pen.
        let width = (size.clamp(FINEST, COARSEST) * WIDTH_STEPS).round() / WIDTH_STEPS;
        let ink = (ink * INK_STEPS).round() / INK_STEPS * view.share_of_ink(true);
        let trail = trail(view, grain, &speck);
        let is_streaked = f64::from(trail.length()) > SHORTEST_STREAK * scale;
        let is_chip = is_debris && size > SMALLEST_CHIP;
        if is_streaked && let Some(at) = view.camera.point(speck.at) {
            let taper = streaks::taper(
                at,
                trail,
                (width.min(1.4) * scale) as f32,
                Ink::of(STREAK_INK * ink),
            );
            sorter.add_projected(sorter.zone_of(speck.at), Pass::Line, taper);
        }
        if is_chip {
            if let Some(chip) = chip(view, grain, &speck, ink) {
                sorter.add_projected(sorter.zone_of(speck.at), Pass::Line, chip);
            }
        } else if !is_streaked {
            // A line needs some length to be a dot.
            let tail = smear + view.camera.eye.direction(DVec3::X) * (0.4 * width / per_metre);
            let pen = Pen { width: (width * scale) as f32, ink: Ink::of(ink) };
            sorter.add_speck(
                speck.at,
                WorldMark::new(&[speck.at + -tail, speck.at], &Paint::Line(pen)),
            );
        }
    }
}

/// A chip is a triangle that tumbles in the air, and lies flat when it has landed.
fn chip(view: &CellView<'_>, grain: &Grain, speck: &Speck, ink: f64) -> Option<Mark> {
    let noise = Noise(grain.size.to_bits());
    let to_go = (grain.until() - view.snapshot.time).0.max(0.0);
    let tumble = DVec2::from_angle(CHIP_SPIN * noise.value() * to_go);
    let corner = |index: u8| {
        let angle = 2.1 * f64::from(index)
            + 3.0 * noise.keyed(0).value()
            + 0.5 * noise.keyed(index.into()).value();
        let flat = DVec2::from_angle(angle) * grain.size * if index == 1 { 1.3 } else { 0.7 };
        speck.at + DVec3::new(flat.x, flat.y * tumble.x, flat.y * tumble.y)
    };
    let points = view.camera.polygon((1..=3).map(corner));
    (points.len() > 2).then(|| Mark::outline(points, view.pen(0.6, 0.85 * ink)))
}

/// Returns a speck's place and its streak's tip in the picture, and the pixels that its ink may
/// reach from those.
pub fn footprint(view: &CellView<'_>, grain: &Grain, speck: &Speck) -> ([Pixel; 2], f32) {
    let at = view.camera.pixel(speck.at);
    let tail = view.camera.pixel(speck.at + -smear(view, speck));
    let size = grain.size * view.camera.pixels_per_metre(speck.at);
    let reach =
        (at - tail).abs().max_element() + 1.5 * (size + COARSEST * view.scene.figure.canvas.scale);
    ([at.as_vec2(), at.as_vec2() + trail(view, grain, speck)], reach as f32)
}

/// The games' specks have no streaks, and nor have grains that only fall.
fn trail(view: &CellView<'_>, grain: &Grain, speck: &Speck) -> Pixel {
    if !view.style.glass.makes_debris()
        || speck.velocity.truncate().length() < SLOWEST_STREAKED * view.pane_scale.sqrt()
    {
        return Pixel::ZERO;
    }
    streaks::trail(view, speck.at, speck.velocity, view.snapshot.time - grain.since)
}

fn smear(view: &CellView<'_>, speck: &Speck) -> DVec3 {
    let longest =
        if view.style.glass.makes_debris() { SHORTEST_STREAK / 2.0 } else { LONGEST_SMEAR };
    (speck.velocity * EXPOSURE)
        .clamp_length_max(longest / (view.pixels_per_metre / view.scene.figure.canvas.scale))
}
