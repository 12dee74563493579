//! The colours of a GIF that has a picture or coloured glass in it.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU8, Ordering};

use color_quant::NeuQuant;
use foldhash::HashMap;
use glam::DVec2;

use super::change::UNCHANGED;
use crate::engine::drawing::colour::{Ramp, Rgb, Rgba, scale};
use crate::engine::drawing::texture::Texture;
use crate::engine::raster::Frame;
use crate::engine::units::Size;
use crate::shell::output::sink::Sequence;

/// A picture that is rounded keeps these amounts of ink. They crowd at the faint end, where the
/// fills are.
pub const FEW_TONES: [u8; 11] = [0, 5, 10, 15, 22, 34, 54, 84, 125, 180, 255];
/// A rounded picture keeps these amounts of each tint too.
const FEW_TINT_TONES: [u8; 3] = [60, 140, 255];
/// It keeps this many other colours.
const FEW_OTHERS: usize = 8;
/// Entries kept for the theme's own ramp, so that lines stay clean.
const RAMP_STEPS: usize = 20;
/// Entries kept for each tint, which may come into sight only after the poster, and for all of them
/// together.
const TINT_STEPS: usize = 24;
const MOST_TINT_STEPS: usize = 150;
/// Lines and frost make a tint paler: each of these is an amount of the tint, and one of ink over
/// it.
const PALE_TINTS: [(u8, u8); 8] =
    [(170, 110), (255, 70), (100, 70), (255, 150), (170, 50), (170, 180), (100, 140), (230, 30)];
const MOST_PALE_TINTS: usize = 48;
/// Colours are counted and looked up by this many bits of each channel.
const LOOKUP_BITS: usize = 6;
const LOOKUP_CELLS: usize = 1 << (3 * LOOKUP_BITS);
/// About how many pixels of each picture the quantiser learns from.
const SAMPLES: usize = 60_000;
/// A colour that covers this many pixels is a detail that a viewer can see, as a legend's swatch
/// is.
const DETAIL_PIXELS: u64 = 9;
/// Such a detail is drawn visibly wrong when its nearest entry is further than this, by
/// [`distance`].
const VISIBLE_ERROR: u32 = 9 * 12 * 12;

/// One palette for the whole animation, so that nothing flickers.
pub struct Palette {
    pub colours: Vec<Rgba>,
    counts: ColourCounts,
    /// This has the entry for each lookup cell, once a pixel has asked for it, and until then
    /// [`UNCHANGED`]. A diagram has a few thousand colours, and to work out every cell would take
    /// longer than to draw it.
    nearest: Vec<AtomicU8>,
}

impl Palette {
    /// Chooses the colours from `poster`, which is a typical frame, and from the sequence's
    /// pictures.
    pub fn new(sequence: &Sequence, poster: &Frame, is_rounded: bool) -> Self {
        let background = sequence.ramp.colour(0);
        let mut counts = ColourCounts::new();
        let pixels = poster.bands.iter().flat_map(|band| band.pixels.as_chunks().0).copied();
        counts.add(pixels.filter(|&pixel| pixel != background));
        // The poster may hide any part of a picture, which the fall then uncovers.
        for picture in &sequence.pictures {
            counts.add(as_shown(picture, sequence.size, background).into_iter());
        }

        let (mut colours, most_others) = if is_rounded && sequence.pictures.is_empty() {
            (few_colours(sequence.ramp, &sequence.tints), FEW_OTHERS)
        } else {
            (line_colours(sequence.ramp, &sequence.tints), usize::MAX)
        };
        let room = most_others.min(255 - colours.len());
        colours.insert(usize::from(UNCHANGED), background);
        // Lines and flat fills have few colours, and need no quantiser.
        colours.extend(if sequence.pictures.is_empty() {
            counts.drawn_colours(&colours, room)
        } else {
            counts.best_colours(&colours, room)
        });
        let nearest = Vec::from_iter((0..LOOKUP_CELLS).map(|_| AtomicU8::new(UNCHANGED)));
        nearest[lookup_cell(background)].store(0, Ordering::Relaxed);
        Self { colours, counts, nearest }
    }

    /// Adds the entry for each pixel of `rgba` to `indices`.
    pub fn append_indices(&self, rgba: &[u8], indices: &mut Vec<u8>) {
        const AT_ONCE: usize = 8;
        let (blocks, rest) = rgba.as_chunks::<4>().0.as_chunks::<AT_ONCE>();
        for block in blocks {
            // Most of a drawing is bare ground or a flat fill.
            if *block == [block[0]; AT_ONCE] {
                indices.extend([self.index(block[0]); AT_ONCE]);
            } else {
                indices.extend(block.map(|colour| self.index(colour)));
            }
        }
        indices.extend(rest.iter().map(|&colour| self.index(colour)));
    }

    #[inline]
    fn index(&self, colour: Rgba) -> u8 {
        let cell = lookup_cell(colour);
        match self.nearest[cell].load(Ordering::Relaxed) {
            UNCHANGED => self.find_nearest(cell),
            index => index,
        }
    }

    /// Finds a lookup cell's entry, and remembers it. Every thread would find the same entry, so it
    /// does not matter which asks first.
    #[cold]
    fn find_nearest(&self, cell: usize) -> u8 {
        let colour = self.counts.mean(cell).unwrap_or(cell_centre(cell));
        let usable = self.colours.iter().zip(0..=255).filter(|(_, index)| *index != UNCHANGED);
        let index =
            usable.min_by_key(|(entry, _)| distance(**entry, colour)).map_or(0, |(_, index)| index);
        self.nearest[cell].store(index, Ordering::Relaxed);
        index
    }
}

fn few_colours(ramp: Ramp, tints: &[Rgb]) -> Vec<Rgba> {
    let of_tint =
        |&tint: &Rgb| FEW_TINT_TONES.map(|amount| Ramp { ink: tint, ..ramp }.colour(amount));
    FEW_TONES
        .map(|ink| ramp.colour(ink))
        .into_iter()
        .chain(tints.iter().flat_map(of_tint))
        .collect()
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
    /// No side has more pixels than this, which bounds the time and memory that counting takes.
    const LONGEST_SIDE: u32 = 2048;
    let own = picture.size();
    let size = Size {
        width: own.width.min(size.width).min(LONGEST_SIDE),
        height: own.height.min(size.height).min(LONGEST_SIDE),
    };

    let mut pixels =
        picture.level(1.0 / size.pixels() as f64).resample(size.vector(), DVec2::ZERO, size);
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
    cells: HashMap<usize, [u64; 4]>,
}

impl ColourCounts {
    fn new() -> Self {
        Self { samples: Vec::new(), cells: HashMap::default() }
    }

    fn add(&mut self, pixels: impl Iterator<Item = Rgba> + Clone) {
        let mut count = 0;
        for pixel @ [r, g, b, _] in pixels.clone() {
            for (sum, amount) in
                self.cells.entry(lookup_cell(pixel)).or_default().iter_mut().zip([r, g, b, 1])
            {
                *sum += u64::from(amount);
            }
            count += 1;
        }
        self.samples.extend(pixels.step_by(count / SAMPLES + 1));
    }

    fn mean(&self, cell: usize) -> Option<Rgba> {
        let [r, g, b, count] = *self.cells.get(&cell)?;
        let mean = |sum: u64| ((sum + count / 2) / count) as u8;
        Some([mean(r), mean(g), mean(b), 255])
    }

    /// At most `room` colours to go with those that are `given`.
    ///
    /// The quantiser serves colours by their area, so it passes over a small detail of a colour of
    /// its own. Where it has, it is run again with less room, and such details get the entries that
    /// are freed.
    fn best_colours(&self, given: &[Rgba], room: usize) -> Vec<Rgba> {
        let by_area = self.quantised(room);
        let missed =
            self.worst_served(&[given, &by_area].concat(), room / 3, VISIBLE_ERROR, by_error);
        if missed.is_empty() {
            return by_area;
        }
        // With less room it misses others, so more entries are freed than it has missed now.
        let freed = (2 * missed.len() + 4).min(room / 3);
        let mut colours = self.quantised(room - freed);
        colours.extend(self.worst_served(
            &[given, &colours].concat(),
            room - colours.len(),
            0,
            by_error,
        ));
        colours
    }

    /// At most `room` colours of a drawing, to go with those that are `given`. Half are for its
    /// broad fills, which must keep their hues, and the rest for its details.
    fn drawn_colours(&self, given: &[Rgba], room: usize) -> Vec<Rgba> {
        let by_area = |error: u32, pixels: u64| u64::from(error) * pixels;
        let mut colours = self.worst_served(given, room / 2, 0, by_area);
        colours.extend(self.worst_served(
            &[given, &colours].concat(),
            room - colours.len(),
            0,
            by_error,
        ));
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
    /// other, the worst first. `badness` is given a colour's error and its count of pixels.
    fn worst_served(
        &self,
        palette: &[Rgba],
        most: usize,
        tolerance: u32,
        badness: fn(u32, u64) -> u64,
    ) -> Vec<Rgba> {
        let error =
            |colour| palette.iter().map(|&entry| distance(entry, colour)).min().unwrap_or(0);
        let cells = self.cells.iter().filter(|(_, sums)| sums[3] >= DETAIL_PIXELS);
        let detail = |(&cell, sums): (&usize, &[u64; 4])| {
            self.mean(cell).map(|colour| (error(colour), colour, sums[3]))
        };
        let mut details = Vec::from_iter(cells.filter_map(detail));
        // No two have one colour, so the order of the cells does not matter.
        let rank = |&(error, colour, pixels): &(u32, Rgba, u64)| (badness(error, pixels), colour);
        let mut chosen = Vec::new();
        while chosen.len() < most
            && let Some((error, worst, _)) = details.iter().copied().max_by_key(rank)
            && error > tolerance
        {
            chosen.push(worst);
            for (error, colour, _) in &mut details {
                *error = distance(worst, *colour).min(*error);
            }
        }
        chosen
    }
}

fn by_error(error: u32, _pixels: u64) -> u64 {
    error.into()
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
