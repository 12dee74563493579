//! The colours of a GIF that has a picture or coloured glass in it.

use std::collections::BTreeSet;

use color_quant::NeuQuant;
use glam::DVec2;
use rayon::prelude::*;

use super::change::UNCHANGED;
use crate::engine::drawing::colour::{Ramp, Rgb, Rgba, scale};
use crate::engine::drawing::texture::Texture;
use crate::engine::raster::Frame;
use crate::engine::units::Size;
use crate::shell::output::sink::Sequence;

/// Entries kept for the theme's own ramp, so that lines stay clean.
const RAMP_STEPS: usize = 20;
/// Entries kept for each tint, which may come into sight only after the poster, and for all of them together.
const TINT_STEPS: usize = 24;
const MOST_TINT_STEPS: usize = 150;
/// Lines and frost make a tint paler: each of these is an amount of the tint, and one of ink over it.
const PALE_TINTS: [(u8, u8); 8] =
    [(170, 110), (255, 70), (100, 70), (255, 150), (170, 50), (170, 180), (100, 140), (230, 30)];
const MOST_PALE_TINTS: usize = 48;
/// Colours are counted and looked up by this many bits of each channel.
const LOOKUP_BITS: usize = 6;
const LOOKUP_CELLS: usize = 1 << (3 * LOOKUP_BITS);
/// About how many pixels of each picture the quantiser learns from.
const SAMPLES: usize = 60_000;
/// A colour that covers so many pixels is a detail that a viewer can see, as a legend's swatch is.
const DETAIL_PIXELS: u64 = 9;
/// Such a detail is drawn visibly wrong when its nearest entry is further than this, by [`distance`].
const VISIBLE_ERROR: u32 = 9 * 12 * 12;

/// One palette for the whole animation, so that nothing flickers.
pub struct Palette {
    pub colours: Vec<Rgba>,
    nearest: Vec<u8>,
}

impl Palette {
    /// `poster` is a typical frame.
    pub fn new(sequence: &Sequence, poster: &Frame) -> Self {
        let background = sequence.ramp.colour(0);
        let mut counts = ColourCounts::new();
        let pixels = poster.bands.iter().flat_map(|band| band.pixels.as_chunks().0).copied();
        counts.add(pixels.filter(|&pixel| pixel != background));
        // The poster may hide any part of a picture, which the fall then uncovers.
        for picture in &sequence.pictures {
            counts.add(as_shown(picture, sequence.size, background).into_iter());
        }

        let mut colours = line_colours(sequence.ramp, &sequence.tints);
        let room = 255 - colours.len();
        colours.insert(usize::from(UNCHANGED), background);
        colours.extend(counts.best_colours(&colours, room));

        let usable = || colours.iter().zip(0..=255).filter(|(_, index)| *index != UNCHANGED);
        let closest = |cell: usize| {
            let colour = counts.mean(cell).unwrap_or(cell_centre(cell));
            usable()
                .min_by_key(|(entry, _)| distance(**entry, colour))
                .map_or(0, |(_, index)| index)
        };
        let mut nearest: Vec<u8> = (0..LOOKUP_CELLS).into_par_iter().map(closest).collect();
        nearest[lookup_cell(background)] = 0;
        Self { colours, nearest }
    }

    pub fn indices(&self, rgba: &[u8]) -> impl Iterator<Item = u8> {
        rgba.as_chunks().0.iter().map(|&colour| self.nearest[lookup_cell(colour)])
    }
}

/// The entries for lines and tinted glass, which are known without looking at any frame.
fn line_colours(ramp: Ramp, tints: &[Rgb]) -> Vec<Rgba> {
    let mut colours = Vec::from_iter(
        (0..RAMP_STEPS).map(|step| ramp.colour((step * 255 / (RAMP_STEPS - 1)) as u8)),
    );
    let steps = TINT_STEPS.min(MOST_TINT_STEPS / tints.len().max(1));
    for &tint in tints {
        let tinted = Ramp { ink: tint, ..ramp };
        colours.extend((1..=steps).map(|step| tinted.colour((step * 255 / steps) as u8)));
        for &(amount, ink) in PALE_TINTS.iter().take(MOST_PALE_TINTS / tints.len()) {
            let [r, g, b, _] = tinted.colour(amount);
            colours.push(Ramp { background: Some(Rgb([r, g, b])), ..ramp }.colour(ink));
        }
    }
    colours
}

/// A picture's pixels over the background, at no more detail than a frame of `size` can show.
fn as_shown(picture: &Texture, size: Size, background: Rgba) -> Vec<Rgba> {
    /// This is in pixels. This bounds the time and memory that counting takes.
    const LONGEST_SIDE: u32 = 2048;
    let own = picture.size();
    let size = Size {
        width: own.width.min(size.width).min(LONGEST_SIDE),
        height: own.height.min(size.height).min(LONGEST_SIDE),
    };
    let whole = DVec2::new(size.width.into(), size.height.into());
    let mut pixels = picture.level(1.0 / size.pixels() as f64).resample(whole, DVec2::ZERO, size);
    for pixel in &mut pixels {
        let clearness = 255 - pixel[3];
        for (level, behind) in pixel.iter_mut().zip(background) {
            *level = level.saturating_add(scale(behind, clearness));
        }
    }
    pixels
}

/// The colours that an animation shows: a sample of its pixels, and a count of them all.
struct ColourCounts {
    samples: Vec<Rgba>,
    /// For each lookup cell, the sums of its pixels' red, green and blue, and their number.
    cells: Vec<[u64; 4]>,
}

impl ColourCounts {
    fn new() -> Self {
        Self { samples: Vec::new(), cells: vec![[0; 4]; LOOKUP_CELLS] }
    }

    fn add(&mut self, pixels: impl Iterator<Item = Rgba> + Clone) {
        let mut count = 0;
        for pixel @ [r, g, b, _] in pixels.clone() {
            for (sum, amount) in self.cells[lookup_cell(pixel)].iter_mut().zip([r, g, b, 1]) {
                *sum += u64::from(amount);
            }
            count += 1;
        }
        self.samples.extend(pixels.step_by(count / SAMPLES + 1));
    }

    fn mean(&self, cell: usize) -> Option<Rgba> {
        let [r, g, b, count] = self.cells[cell];
        let mean = |sum: u64| ((sum + count / 2) / count) as u8;
        (count > 0).then(|| [mean(r), mean(g), mean(b), 255])
    }

    /// At most `room` colours to go with those that are `given`.
    ///
    /// The quantiser serves colours by their area, so it passes over a small detail of a colour of its
    /// own. Where it has, it is run again with less room, and such details get the entries that are freed.
    fn best_colours(&self, given: &[Rgba], room: usize) -> Vec<Rgba> {
        let by_area = self.quantised(room);
        let missed = self.worst_served(&[given, &by_area].concat(), room / 3, VISIBLE_ERROR);
        if missed.is_empty() {
            return by_area;
        }
        // With less room it misses others, so more entries are freed than it has missed now.
        let freed = (2 * missed.len() + 4).min(room / 3);
        let mut colours = self.quantised(room - freed);
        colours.extend(self.worst_served(&[given, &colours].concat(), room - colours.len(), 0));
        colours
    }

    fn quantised(&self, room: usize) -> Vec<Rgba> {
        let distinct = BTreeSet::from_iter(self.samples.iter().copied());
        if distinct.len() <= room {
            return distinct.into_iter().collect();
        }
        NeuQuant::new(1, room, self.samples.as_flattened()).color_map_rgba().as_chunks().0.to_vec()
    }

    /// Returns up to `most` details that are over `tolerance` from all of `palette` and from each
    /// other, the worst first.
    fn worst_served(&self, palette: &[Rgba], most: usize, tolerance: u32) -> Vec<Rgba> {
        let error =
            |colour| palette.iter().map(|&entry| distance(entry, colour)).min().unwrap_or(0);
        let cells = (0..LOOKUP_CELLS).filter(|&cell| self.cells[cell][3] >= DETAIL_PIXELS);
        let mut details = Vec::from_iter(
            cells.filter_map(|cell| self.mean(cell)).map(|colour| (error(colour), colour)),
        );
        let mut chosen = Vec::new();
        while chosen.len() < most
            && let Some(&(error, worst)) = details.iter().max()
            && error > tolerance
        {
            chosen.push(worst);
            for (error, colour) in &mut details {
                *error = distance(worst, *colour).min(*error);
            }
        }
        chosen
    }
}

/// A squared distance, with each channel weighted roughly as the eye does.
fn distance(a: Rgba, b: Rgba) -> u32 {
    const WEIGHTS: [u32; 3] = [3, 4, 2];
    (0..3).map(|channel| WEIGHTS[channel] * u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

fn lookup_cell([r, g, b, _]: Rgba) -> usize {
    let bits = |level: u8| usize::from(level) >> (8 - LOOKUP_BITS);
    bits(r) << (2 * LOOKUP_BITS) | bits(g) << LOOKUP_BITS | bits(b)
}

fn cell_centre(cell: usize) -> Rgba {
    const HALF_A_CELL: u8 = 1 << (7 - LOOKUP_BITS);
    let level =
        |place: usize| (cell >> (place * LOOKUP_BITS) << (8 - LOOKUP_BITS)) as u8 + HALF_A_CELL;
    [level(2), level(1), level(0), 255]
}
