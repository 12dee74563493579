//! From a frame's pixels to a GIF's indices, a band at a time.
//!
//! A band that frames share is done once, and all that follows works on one byte a pixel.

use std::sync::Arc;

use super::change::AT_ONCE;
use super::palette::{FEW_TONES, Palette};
use crate::engine::drawing::colour::{Ramp, Rgba};
use crate::engine::raster::{Band, Cache, Frame, blank_pixels};
use crate::shell::output::sink::Sequence;

/// A burst of fine lines uses every tone of ink, and compresses badly. So a picture of more pixels
/// than this is rounded to a few tones, which nearly halves the file and hardly shows.
const LARGE_PICTURE: usize = 500_000;

enum Table {
    /// Ink is its own index.
    Ink,
    /// This has the tone for each amount of ink.
    Tones(Box<[u8; 256]>),
    Colours(Palette),
}

pub struct Indexer {
    ramp: Ramp,
    table: Table,
    bands: Cache<Arc<Band>>,
}

impl Indexer {
    pub fn new(sequence: &Sequence) -> Self {
        let is_rounded = sequence.size.pixels() > LARGE_PICTURE && !sequence.needs_every_tone;
        let nearest_tone = |ink: usize| {
            FEW_TONES.into_iter().min_by_key(|tone| tone.abs_diff(ink as u8)).unwrap_or(0)
        };
        let table = match &sequence.poster {
            Some(poster) if sequence.is_full_colour => {
                Table::Colours(Palette::new(sequence, poster, is_rounded))
            }
            _ if is_rounded => Table::Tones(Box::new(std::array::from_fn(nearest_tone))),
            _ => Table::Ink,
        };
        Self { ramp: sequence.ramp, table, bands: Cache::default() }
    }

    pub fn colours(&self) -> Vec<Rgba> {
        match &self.table {
            Table::Colours(palette) => palette.colours.clone(),
            _ => self.ramp.table().to_vec(),
        }
    }

    /// Returns frames whose pixels are indices into its colours.
    pub fn indexed(&mut self, frames: &[&Frame]) -> Vec<Frame> {
        if matches!(self.table, Table::Ink) {
            return frames.iter().copied().cloned().collect();
        }
        let keyed = |frame: &&Frame| {
            Vec::from_iter(frame.bands.iter().map(|band| (band.key, Arc::clone(band))))
        };
        let (bands, slots) =
            self.bands.fetch(&Vec::from_iter(frames.iter().map(keyed)), |_, band| {
                let mut pixels = blank_pixels(0);
                match &self.table {
                    Table::Colours(palette) => palette.append_indices(&band.pixels, &mut pixels),
                    Table::Tones(tones) => append_tones(tones, &band.pixels, &mut pixels),
                    Table::Ink => pixels.extend(&band.pixels),
                }
                Arc::new(Band { key: band.key, pixels })
            });
        let frame = |(frame, slots): (&&Frame, Vec<usize>)| Frame {
            size: frame.size,
            ramp: Some(self.ramp),
            bands: slots.into_iter().map(|slot| Arc::clone(&bands[slot])).collect(),
        };
        frames.iter().zip(slots).map(frame).collect()
    }
}

/// Most of a picture is flat, so a block that has one ink is looked up once.
fn append_tones(tones: &[u8; 256], inks: &[u8], indices: &mut Vec<u8>) {
    let tone = |ink: u8| tones[usize::from(ink)];
    let (blocks, rest) = inks.as_chunks::<AT_ONCE>();
    indices.reserve_exact(inks.len());
    for &block in blocks {
        let is_flat = block == [block[0]; AT_ONCE];
        indices.extend(if is_flat { [tone(block[0]); AT_ONCE] } else { block.map(tone) });
    }
    indices.extend(rest.iter().copied().map(tone));
}
