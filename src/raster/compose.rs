//! Laying sprites into one band of rows.

use glam::DVec3;

use super::frame::{BAND_ROWS, UNUSED_INK};
use super::sprite::{Blend, Run, Sprite};
use crate::colour::{Rgba, premultiplied, scale, straight};
use crate::drawing::{Drawing, Patch};

/// The pixels of band `index`, in the form that [`super::Frame`] holds.
pub fn band(drawing: &Drawing, index: usize, sprites: &[&Sprite]) -> Vec<u8> {
    let top = index as u32 * BAND_ROWS;
    let rows = top..drawing.size.height.min(top + BAND_ROWS);
    let width = drawing.size.width as usize;
    let span = |run: &Run| {
        let start = (usize::from(run.y) - top as usize) * width + usize::from(run.x);
        start..start + usize::from(run.length)
    };
    let mut ink = vec![0_u8; width * rows.len()];
    // Ink always lies over this: a patch moves the ink that it covers down into it.
    let mut under: Vec<Rgba> = if drawing.has_images {
        vec![premultiplied(drawing.ramp.colour(0)); ink.len()]
    } else {
        Vec::new()
    };
    let [r, g, b] = drawing.ramp.ink.0;
    let inked = |under: Rgba, ink: u8| {
        if ink == 0 { under } else { over(premultiplied([r, g, b, ink]), under) }
    };

    for sprite in sprites {
        let runs = sprite.runs_in(&rows);
        match &sprite.blend {
            Blend::Brightest => {
                runs.iter().for_each(|run| blend(&mut ink[span(run)], |ink| ink.max(run.ink)))
            }
            Blend::BuildUp => runs
                .iter()
                .for_each(|run| blend(&mut ink[span(run)], |ink| ink + scale(255 - ink, run.ink))),
            Blend::Cover(patch) => {
                for run in runs {
                    let pixels = under
                        .get_mut(span(run))
                        .unwrap_or_default()
                        .iter_mut()
                        .zip(&mut ink[span(run)]);
                    for ((under, ink), colour) in pixels.zip(samples(patch, run)) {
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
    if drawing.has_images {
        under.iter_mut().zip(&ink).for_each(|(under, &ink)| *under = straight(inked(*under, ink)));
        return under.into_flattened();
    }
    blend(&mut ink, |ink| if ink == UNUSED_INK { 0 } else { ink });
    ink
}

#[inline]
fn blend(pixels: &mut [u8], mixed: impl Fn(u8) -> u8) {
    // Most runs along a line are one pixel, and setting up the vector loop would cost more than they do.
    match pixels {
        [only] => *only = mixed(*only),
        _ => pixels.iter_mut().for_each(|pixel| *pixel = mixed(*pixel)),
    }
}

/// Both premultiplied.
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    [0, 1, 2, 3].map(|c| top[c].saturating_add(scale(bottom[c], 255 - top[3])))
}

fn samples<'a>(patch: &'a Patch, run: &Run) -> impl Iterator<Item = Rgba> + 'a {
    let start = patch.to_texture * DVec3::new(f64::from(run.x) + 0.5, f64::from(run.y) + 0.5, 1.0);
    let determinant = patch.to_texture.determinant();
    (0..run.length).map(move |step| {
        let place = start + patch.to_texture.x_axis * f64::from(step);
        let inverse = 1.0 / place.z;
        patch
            .texture
            .sample(place.truncate() * inverse, (determinant * inverse * inverse * inverse).abs())
    })
}
