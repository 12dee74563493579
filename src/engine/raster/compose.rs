//! Laying sprites into one band of rows.

use std::ops::Range;

use glam::DVec3;

use super::fill::BLOCK;
use super::frame::{BAND_ROWS, UNUSED_INK, blank_pixels};
use super::sprite::{Blend, Run, Sprite};
use crate::engine::drawing::colour::{Ramp, Rgb, Rgba, mix, premultiplied, scale, straight};
use crate::engine::drawing::{Drawing, Ink, Patch, Shade};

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
            Blend::Cover(ref patch) => {
                self.mix_colour(runs, |under, _, place| match sample(patch, place) {
                    colour @ [.., 255] => colour,
                    colour => over(colour, under),
                })
            }
        }
    }

    #[inline]
    fn mix_ink(&mut self, runs: &[Run], mixed: impl Fn(u8, u8) -> u8) {
        for run in runs {
            let span = self.span(run);
            for block in self.ink[span].as_chunks_mut::<BLOCK>().0 {
                *block = std::array::from_fn(|pixel| mixed(block[pixel], run.ink[pixel]));
            }
        }
    }

    fn paint(&mut self, runs: &[Run], colour: Rgba) {
        self.mix_colour(runs, |under, opacity, _| {
            [0, 1, 2, 3].map(|c| mix(under[c], colour[c], opacity))
        });
    }

    /// `mixed` takes what is there, the sprite's opacity, and the pixel's place.
    #[inline]
    fn mix_colour(&mut self, runs: &[Run], mixed: impl Fn(Rgba, u8, [usize; 2]) -> Rgba) {
        for run in runs {
            let span = self.span(run);
            let colours = self.colour.as_chunks_mut().0.get_mut(span.clone()).unwrap_or_default();
            let pixels = colours.iter_mut().zip(&mut self.ink[span]).enumerate();
            for (step, (colour, ink)) in pixels.filter(|(step, _)| run.ink[step % BLOCK] != 0) {
                let under = inked(*colour, self.ramp.ink, std::mem::take(ink));
                *colour =
                    mixed(under, run.ink[step % BLOCK], [usize::from(run.x) + step, run.y.into()]);
            }
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.ink.truncate(self.ink.len() - BLOCK);
        if self.colour.is_empty() {
            self.ink.iter_mut().for_each(|ink| *ink = if *ink == UNUSED_INK { 0 } else { *ink });
            return self.ink;
        }
        self.colour.truncate(4 * self.ink.len());
        for (colour, &ink) in self.colour.as_chunks_mut().0.iter_mut().zip(&self.ink) {
            *colour = straight(inked(*colour, self.ramp.ink, ink));
        }
        self.colour
    }
}

fn inked(under: Rgba, Rgb([r, g, b]): Rgb, ink: u8) -> Rgba {
    if ink == 0 { under } else { over(premultiplied([r, g, b, ink]), under) }
}

/// Both premultiplied.
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    [0, 1, 2, 3].map(|c| top[c].saturating_add(scale(bottom[c], 255 - top[3])))
}

fn sample(patch: &Patch, [x, y]: [usize; 2]) -> Rgba {
    let place = patch.to_texture * DVec3::new(x as f64 + 0.5, y as f64 + 0.5, 1.0);
    let inverse = 1.0 / place.z;
    let footprint = (patch.to_texture.determinant() * inverse * inverse * inverse).abs();
    shaded(patch.texture.sample(place.truncate() * inverse, footprint), patch.shade)
}

fn shaded([r, g, b, a]: Rgba, Shade { grey, amount }: Shade) -> Rgba {
    let [r, g, b] = [r, g, b].map(|channel| mix(channel, scale(grey, a), amount.0).min(a));
    [r, g, b, a]
}
