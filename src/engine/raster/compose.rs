//! Laying sprites into one band of rows.

use glam::DVec3;

use super::fill::BLOCK;
use super::frame::{BAND_ROWS, UNUSED_INK, blank_pixels};
use super::sprite::{Blend, Run, Sprite};
use crate::engine::drawing::colour::{Rgba, premultiplied, scale, straight};
use crate::engine::drawing::{Drawing, Patch};

/// The pixels of band `index`, in the form that [`super::Frame`] holds.
pub fn band(drawing: &Drawing, index: usize, sprites: &[&Sprite]) -> Vec<u8> {
    let top = index as u32 * BAND_ROWS;
    let rows = top..drawing.size.height.min(top + BAND_ROWS);
    let width = drawing.size.width as usize;
    let count = width * rows.len();
    let span = |run: &Run| {
        let start = (usize::from(run.y) - top as usize) * width + usize::from(run.x);
        start..start + usize::from(run.repeats) * BLOCK
    };
    let mut ink =
        if drawing.has_images { vec![0; count + BLOCK] } else { blank_pixels(count + BLOCK) };
    // Ink always lies over the colour: a patch moves the ink that it covers down into it.
    let mut colour = if drawing.has_images { blank_pixels(4 * ink.len()) } else { Vec::new() };
    let under: &mut [Rgba] = colour.as_chunks_mut().0;
    under.fill(premultiplied(drawing.ramp.colour(0)));
    let [r, g, b] = drawing.ramp.ink.0;
    let inked = |under: Rgba, ink: u8| {
        if ink == 0 { under } else { over(premultiplied([r, g, b, ink]), under) }
    };

    for sprite in sprites {
        let runs = sprite.runs_in(&rows);
        match &sprite.blend {
            Blend::Brightest => {
                runs.iter().for_each(|run| blend(&mut ink[span(run)], run, u8::max))
            }
            Blend::BuildUp => runs.iter().for_each(|run| {
                blend(&mut ink[span(run)], run, |old, new| old + scale(255 - old, new))
            }),
            Blend::Cover(patch) => {
                for run in runs {
                    let pixels = under
                        .get_mut(span(run))
                        .unwrap_or_default()
                        .iter_mut()
                        .zip(&mut ink[span(run)]);
                    for (step, (under, ink)) in
                        pixels.enumerate().filter(|(step, _)| run.ink[step % BLOCK] != 0)
                    {
                        let colour = sample(patch, usize::from(run.x) + step, run.y);
                        *under = if colour[3] == 255 {
                            colour
                        } else {
                            over(colour, inked(*under, *ink))
                        };
                        *ink = 0;
                    }
                }
            }
        }
    }
    if !drawing.has_images {
        ink.truncate(count);
        ink.iter_mut().for_each(|ink| *ink = if *ink == UNUSED_INK { 0 } else { *ink });
        return ink;
    }
    under.iter_mut().zip(&ink).for_each(|(under, &ink)| *under = straight(inked(*under, ink)));
    colour.truncate(4 * count);
    colour
}

#[inline]
fn blend(pixels: &mut [u8], run: &Run, mixed: impl Fn(u8, u8) -> u8) {
    for block in pixels.as_chunks_mut::<BLOCK>().0 {
        *block = std::array::from_fn(|pixel| mixed(block[pixel], run.ink[pixel]));
    }
}

/// Both premultiplied.
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    [0, 1, 2, 3].map(|c| top[c].saturating_add(scale(bottom[c], 255 - top[3])))
}

fn sample(patch: &Patch, x: usize, y: u16) -> Rgba {
    let place = patch.to_texture * DVec3::new(x as f64 + 0.5, f64::from(y) + 0.5, 1.0);
    let inverse = 1.0 / place.z;
    patch.texture.sample(
        place.truncate() * inverse,
        (patch.to_texture.determinant() * inverse * inverse * inverse).abs(),
    )
}
