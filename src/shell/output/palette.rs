//! The colours of a GIF that has a picture or coloured glass in it.

use std::collections::BTreeSet;

use color_quant::NeuQuant;
use glam::DVec2;
use rayon::prelude::*;

use super::change::UNCHANGED;
use super::sink::Sequence;
use crate::engine::drawing::colour::{Ramp, Rgb, Rgba};
use crate::engine::drawing::texture::Texture;
use crate::engine::raster::Frame;

/// Entries kept for the theme's own ramp, so that lines stay clean.
const RAMP_STEPS: usize = 20;
/// And for each tint, which may come into sight only after the sample; and for all of them together.
const TINT_STEPS: usize = 24;
const MOST_TINT_STEPS: usize = 150;
/// Lines and frost make a tint paler: each of these is an amount of the tint, and one of ink over it.
const PALE_TINTS: [(u8, u8); 8] =
    [(170, 110), (255, 70), (100, 70), (255, 150), (170, 50), (170, 180), (100, 140), (230, 30)];
const MOST_PALE_TINTS: usize = 48;
/// Colours are looked up by this many bits of each channel.
const LOOKUP_BITS: usize = 6;
/// About how many pixels the quantiser learns from.
const SAMPLES: usize = 60_000;

/// One palette for the whole animation, so that nothing flickers.
pub struct Palette {
    pub colours: Vec<Rgba>,
    nearest: Vec<u8>,
}

impl Palette {
    /// `poster` is a typical frame.
    pub fn new(Sequence { ramp, tints, backdrop, .. }: &Sequence, poster: &Frame) -> Self {
        let (ramp, background) = (*ramp, ramp.colour(0));
        let mut pixels: Vec<Rgba> = poster
            .to_rgba()
            .as_chunks()
            .0
            .iter()
            .copied()
            .filter(|&pixel| pixel != background)
            .collect();
        pixels = pixels.iter().copied().step_by(pixels.len() / SAMPLES + 1).collect();
        pixels.extend(backdrop.iter().flat_map(|backdrop| samples(backdrop)));
        let distinct: BTreeSet<Rgba> = pixels.iter().copied().collect();

        let mut colours: Vec<Rgba> = (0..RAMP_STEPS)
            .map(|step| ramp.colour((step * 255 / (RAMP_STEPS - 1)) as u8))
            .collect();
        let steps = TINT_STEPS.min(MOST_TINT_STEPS / tints.len().max(1));
        for &ink in tints {
            colours.extend(
                (1..=steps).map(|step| Ramp { ink, ..ramp }.colour((step * 255 / steps) as u8)),
            );
            let pale = |&(tint, over): &(u8, u8)| {
                let [r, g, b, _] = Ramp { ink, ..ramp }.colour(tint);
                Ramp { background: Some(Rgb([r, g, b])), ..ramp }.colour(over)
            };
            colours.extend(PALE_TINTS.iter().take(MOST_PALE_TINTS / tints.len()).map(pale));
        }
        let room = 255 - colours.len();
        colours.insert(usize::from(UNCHANGED), background);
        if distinct.len() <= room {
            colours.extend(distinct);
        } else {
            colours.extend(
                NeuQuant::new(1, room, pixels.as_flattened()).color_map_rgba().as_chunks::<4>().0,
            );
        }

        let usable = || colours.iter().zip(0..=255).filter(|(_, index)| *index != UNCHANGED);
        let closest = |cell: usize| {
            let centre = [2, 1, 0].map(|channel| {
                ((cell >> (channel * LOOKUP_BITS) << (8 - LOOKUP_BITS)) & 255) as i32 + 2
            });
            let distance = |colour: &Rgba| {
                (0..3)
                    .map(|c| [3, 4, 2][c] * (i32::from(colour[c]) - centre[c]).pow(2))
                    .sum::<i32>()
            };
            usable().min_by_key(|(colour, _)| distance(colour)).map_or(0, |(_, index)| index)
        };
        let mut nearest: Vec<u8> =
            (0..1 << (3 * LOOKUP_BITS)).into_par_iter().map(closest).collect();
        nearest[lookup_cell(background)] = 0;
        Self { colours, nearest }
    }

    pub fn indices(&self, rgba: &[u8]) -> Vec<u8> {
        rgba.as_chunks().0.iter().map(|&colour| self.nearest[lookup_cell(colour)]).collect()
    }
}

fn samples(picture: &Texture) -> impl Iterator<Item = Rgba> {
    let side = SAMPLES.isqrt();
    let place = move |index: usize| {
        (DVec2::new((index % side) as f64, (index / side) as f64) + 0.5) / side as f64
    };
    (0..side * side).map(move |index| picture.sample(place(index)))
}

fn lookup_cell([r, g, b, _]: Rgba) -> usize {
    [r, g, b]
        .into_iter()
        .fold(0, |cell, channel| cell << LOOKUP_BITS | usize::from(channel) >> (8 - LOOKUP_BITS))
}
