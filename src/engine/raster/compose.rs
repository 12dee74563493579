//! Laying sprites into one band of rows.

use std::ops::Range;

use super::frame::{BAND_ROWS, UNUSED_INK, blank_pixels};
use super::runs::{BLOCK, Run};
use super::sampling::Sampler;
use super::sprite::{Blend, Sprite};
use crate::engine::drawing::colour::{Ramp, Rgb, Rgba, mix, premultiplied, scale, straight};
use crate::engine::drawing::packed::Packed;
use crate::engine::drawing::{Drawing, Ink};

/// The pixels of band `index`, in the form that [`super::Frame`] holds.
pub fn band(drawing: &Drawing, index: usize, sprites: &[&Sprite]) -> Vec<u8> {
    let mut canvas = Canvas::new(drawing, index);
    canvas.add(sprites);
    canvas.finish()
}

pub struct Canvas {
    width: usize,
    ramp: Ramp,
    rows: Range<u32>,
    /// Both have room for the last block to overhang.
    ink: Vec<u8>,
    /// Premultiplied, and empty in a line picture. Ink always lies over it: whatever has a colour of
    /// its own first moves the ink that it covers down into it.
    colour: Vec<u8>,
}

impl Canvas {
    pub fn new(drawing: &Drawing, index: usize) -> Self {
        let (top, width, ramp) =
            (index as u32 * BAND_ROWS, drawing.size.width as usize, drawing.ramp);
        let rows = top..drawing.size.height.min(top + BAND_ROWS);
        let count = width * rows.len() + BLOCK;
        if !drawing.is_full_colour {
            return Self { width, ramp, rows, ink: blank_pixels(count), colour: Vec::new() };
        }
        let mut colour = blank_pixels(4 * count);
        colour.as_chunks_mut().0.fill(premultiplied(drawing.ramp.colour(0)));
        Self { width, ramp, rows, ink: vec![0; count], colour }
    }

    pub fn add(&mut self, sprites: &[&Sprite]) {
        for sprite in sprites {
            self.lay(&sprite.blend, sprite.runs_in(&self.rows));
        }
    }

    fn span(&self, run: &Run) -> Range<usize> {
        let start =
            (usize::from(run.y) - self.rows.start as usize) * self.width + usize::from(run.x);
        start..start + usize::from(run.repeats) * BLOCK
    }

    fn lay(&mut self, blend: &Blend, runs: &[Run]) {
        match *blend {
            Blend::Brightest => self.mix_ink(runs, u8::max),
            Blend::BuildUp => self.mix_ink(runs, |old, new| old + scale(255 - old, new)),
            Blend::Toward(Ink(ink)) if self.colour.is_empty() => {
                self.mix_ink(runs, |old, opacity| mix(old, ink, opacity))
            }
            Blend::Toward(Ink(ink)) => self.paint(runs, premultiplied(self.ramp.colour(ink))),
            Blend::Paint(Rgb([r, g, b])) => self.paint(runs, [r, g, b, 255]),
            Blend::Cover(ref patch) => self.cover(runs, &Sampler::new(patch)),
        }
    }

    #[inline]
    fn mix_ink(&mut self, runs: &[Run], mixed: impl Fn(u8, u8) -> u8) {
        for run in runs {
            let span = self.span(run);
            for block in self.ink[span].as_chunks_mut::<BLOCK>().0 {
                let mut pixels = *block;
                pixels.iter_mut().zip(run.ink).for_each(|(old, new)| *old = mixed(*old, new));
                *block = pixels;
            }
        }
    }

    fn paint(&mut self, runs: &[Run], colour: Rgba) {
        let (colour, ink_colour) = (Packed::of(colour), self.ink_colour());
        for run in runs {
            for (colours, inks) in self.blocks(run) {
                for pixel in (0..BLOCK).filter(|&pixel| run.ink[pixel] != 0) {
                    let under = Packed::of(colours[pixel])
                        .toward(ink_colour, std::mem::take(&mut inks[pixel]));
                    colours[pixel] = under.toward(colour, run.ink[pixel]).bytes();
                }
            }
        }
    }

    fn cover(&mut self, runs: &[Run], sampler: &Sampler<'_>) {
        let ink_colour = self.ink_colour();
        for run in runs {
            let covered = (0..BLOCK).filter(|&pixel| run.ink[pixel] != 0);
            let Some(ends) = covered.clone().next().zip(covered.clone().next_back()) else {
                continue;
            };
            for ((colours, inks), x) in self.blocks(run).zip((usize::from(run.x)..).step_by(BLOCK))
            {
                let sample = sampler.block([x, run.y.into()], ends.into());
                for pixel in covered.clone() {
                    let ink = std::mem::take(&mut inks[pixel]);
                    colours[pixel] = match sample(pixel) {
                        colour @ [.., 255] => colour,
                        colour => {
                            over(colour, Packed::of(colours[pixel]).toward(ink_colour, ink).bytes())
                        }
                    };
                }
            }
        }
    }

    fn ink_colour(&self) -> Packed {
        let Rgb([r, g, b]) = self.ramp.ink;
        Packed::of([r, g, b, 255])
    }

    /// The colours and the inks under a run. None in a line picture.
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
        self.ink.truncate(self.ink.len() - BLOCK);
        if self.colour.is_empty() {
            self.ink.iter_mut().for_each(|ink| *ink = if *ink == UNUSED_INK { 0 } else { *ink });
            return self.ink;
        }
        self.colour.truncate(4 * self.ink.len());
        let (ink_colour, colours) = (self.ink_colour(), self.colour.as_chunks_mut().0);
        for (colours, inks) in colours.chunks_mut(2 * BLOCK).zip(self.ink.chunks(2 * BLOCK)) {
            if inks.iter().fold(0, |any, ink| any | ink) != 0 {
                for (colour, &ink) in colours.iter_mut().zip(inks) {
                    *colour = Packed::of(*colour).toward(ink_colour, ink).bytes();
                }
            }
        }
        if self.ramp.is_transparent() {
            colours.iter_mut().for_each(|colour| *colour = straight(*colour));
        }
        self.colour
    }
}

/// Both premultiplied.
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    std::array::from_fn(|c| top[c].saturating_add(scale(bottom[c], 255 - top[3])))
}
