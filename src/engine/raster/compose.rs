//! Laying sprites into one band of rows.

use std::ops::Range;

use super::frame::{BAND_ROWS, UNUSED_INK, blank_pixels, spare_pixels};
use super::sampling::Sampler;
use super::sprites::{Blend, Run, SpriteSlice};
use crate::engine::drawing::colour::{Ramp, Rgb, Rgba, premultiplied, straight};
use crate::engine::drawing::lanes::{Amounts, BLOCK, Rgbas};
use crate::engine::drawing::{Drawing, Ink};

/// The pixels of band `index`, in the form that [`super::Frame`] holds.
pub fn band(drawing: &Drawing, index: usize, slices: &[SpriteSlice<'_>]) -> Vec<u8> {
    let mut canvas = Canvas::new(drawing, index);
    canvas.add(slices);
    canvas.finish()
}

pub struct Canvas {
    width: usize,
    ramp: Ramp,
    rows: Range<u32>,
    /// This and `colour` have room for the last block to overhang.
    ink: Vec<u8>,
    /// Colours are premultiplied, and a line picture has none. Ink always lies over it: whatever
    /// has a colour of its own first moves the ink that it covers down into it.
    colour: Vec<u8>,
}

impl Canvas {
    pub fn new(drawing: &Drawing, index: usize) -> Self {
        let top = index as u32 * BAND_ROWS;
        let width = drawing.size.width as usize;
        let ramp = drawing.ramp;
        let rows = top..drawing.size.height.min(top + BAND_ROWS);
        let count = width * rows.len() + BLOCK;
        if !drawing.is_full_colour {
            return Self { width, ramp, rows, ink: blank_pixels(count), colour: Vec::new() };
        }
        let mut colour = spare_pixels(4 * count);
        colour.as_chunks_mut().0.fill(premultiplied(drawing.ramp.colour(0)));
        Self { width, ramp, rows, ink: vec![0; count], colour }
    }

    pub fn add(&mut self, slices: &[SpriteSlice<'_>]) {
        slices.iter().for_each(|slice| self.lay(slice.blend, slice.runs));
    }

    fn span(&self, run: &Run) -> Range<usize> {
        let start =
            (usize::from(run.y) - self.rows.start as usize) * self.width + usize::from(run.x);
        start..start + usize::from(run.repeats) * BLOCK
    }

    fn lay(&mut self, blend: &Blend, runs: &[Run]) {
        match *blend {
            Blend::Brightest => self.mix_ink(runs, Amounts::greater),
            Blend::BuildUp => self.mix_ink(runs, |old, new| old.plus(old.rest().scale(new))),
            Blend::Toward(Ink(ink)) if self.colour.is_empty() => {
                self.mix_ink(runs, |old, opacity| old.mix(Amounts::all(ink), opacity))
            }
            Blend::Toward(Ink(ink)) => self.paint(runs, premultiplied(self.ramp.colour(ink))),
            Blend::Paint(Rgb([r, g, b])) => self.paint(runs, [r, g, b, 255]),
            Blend::Cover(ref patch) => self.cover(runs, &Sampler::new(patch)),
        }
    }

    #[inline]
    fn mix_ink(&mut self, runs: &[Run], mixed: impl Fn(Amounts, Amounts) -> Amounts) {
        for run in runs {
            let span = self.span(run);
            for block in self.ink[span].as_chunks_mut().0 {
                *block = mixed(Amounts::of(*block), Amounts::of(run.ink)).bytes();
            }
        }
    }

    fn paint(&mut self, runs: &[Run], colour: Rgba) {
        let colour = Rgbas::all(colour);
        let ink_colour = self.ink_colour();
        for run in runs {
            for (colours, inks) in self.blocks(run) {
                let under = inked(colours, inks, ink_colour, run);
                *colours = under.toward(colour, Amounts::of(run.ink)).bytes();
            }
        }
    }

    /// A patch covers each pixel wholly or not at all.
    fn cover(&mut self, runs: &[Run], sampler: &Sampler<'_>) {
        let ink_colour = self.ink_colour();
        for run in runs {
            let bits = u64::from_le_bytes(run.ink);
            let ends = [bits.trailing_zeros() / 8, bits.ilog2() / 8].map(|pixel| pixel as usize);
            for (index, (colours, inks)) in self.blocks(run).enumerate() {
                let picture = sampler.block([run.x + (index * BLOCK) as u16, run.y], ends);
                if bits == u64::MAX && sampler.is_opaque() {
                    *colours = picture.bytes();
                    *inks = [0; BLOCK];
                    continue;
                }
                let under = inked(colours, inks, ink_colour, run);
                let shown = if sampler.is_opaque() { picture } else { picture.over(under) };
                *colours = under.toward(shown, Amounts::of(run.ink)).bytes();
            }
        }
    }

    fn ink_colour(&self) -> Rgbas {
        let Rgb([r, g, b]) = self.ramp.ink;
        Rgbas::all([r, g, b, 255])
    }

    /// Returns the blocks of colour and of ink under a run. A line picture has no colours, and so
    /// gives none.
    #[inline]
    fn blocks(
        &mut self,
        run: &Run,
    ) -> impl Iterator<Item = (&mut [Rgba; BLOCK], &mut [u8; BLOCK])> {
        let span = self.span(run);
        let colours: &mut [Rgba] =
            self.colour.as_chunks_mut().0.get_mut(span.clone()).unwrap_or_default();
        colours.as_chunks_mut().0.iter_mut().zip(self.ink[span].as_chunks_mut().0)
    }

    pub fn finish(mut self) -> Vec<u8> {
        let count = self.ink.len() - BLOCK;
        if self.colour.is_empty() {
            self.ink.truncate(count);
            self.ink.iter_mut().for_each(|ink| *ink = if *ink == UNUSED_INK { 0 } else { *ink });
            return self.ink;
        }
        let ink_colour = self.ink_colour();
        let colours = self.colour.as_chunks_mut().0;
        for (colours, &inks) in colours.as_chunks_mut().0.iter_mut().zip(self.ink.as_chunks().0) {
            if inks != [0; BLOCK] {
                *colours = Rgbas::of(*colours).toward(ink_colour, Amounts::of(inks)).bytes();
            }
        }
        if self.ramp.is_transparent() {
            colours.iter_mut().for_each(|colour| *colour = straight(*colour));
        }
        self.colour.truncate(4 * count);
        self.colour
    }
}

/// A block's colours, with the ink that `run` touches moved down into them.
#[inline(always)]
fn inked(colours: &[Rgba; BLOCK], inks: &mut [u8; BLOCK], ink_colour: Rgbas, run: &Run) -> Rgbas {
    let (moved, left) = Amounts::of(*inks).split_by(Amounts::of(run.ink));
    *inks = left.bytes();
    Rgbas::of(*colours).toward(ink_colour, moved)
}
