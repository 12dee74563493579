//! One mark, rasterised and kept as the blocks of pixels that it touches.

use std::ops::Range;
use std::sync::Arc;

use super::frame::BAND_ROWS;
use super::runs::Run;
use crate::engine::drawing::colour::{Rgb, scale};
use crate::engine::drawing::{Ink, Mark, Opacity, Patch};

#[derive(Clone)]
pub struct Sprite {
    pub blend: Blend,
    /// In order of row.
    runs: Arc<[Run]>,
    /// The first row that it has pixels in, and the one after the last.
    rows: [u16; 2],
}

#[derive(Clone)]
pub enum Blend {
    Brightest,
    BuildUp,
    /// The sprite holds opacity and not ink, here and below.
    Toward(Ink),
    Paint(Rgb),
    Cover(Arc<Patch>),
}

impl Sprite {
    /// `runs` are the mark's coverage.
    pub fn new(mark: &Mark, runs: &mut [Run]) -> Self {
        let (blend, ink) = match mark {
            Mark::Line { pen, .. } => (Blend::Brightest, pen.ink),
            Mark::Ribbon { ink, .. } => (Blend::Brightest, *ink),
            Mark::Text(text) => (Blend::Brightest, text.ink),
            Mark::Wash { ink, .. } => (Blend::BuildUp, *ink),
            Mark::Veil { ink, opacity, .. } => (Blend::Toward(*ink), Ink(opacity.0)),
            Mark::Patch(patch) => (
                Blend::Cover(Arc::new(Patch {
                    outlines: Vec::new(),
                    texture: patch.texture.clone(),
                    ..**patch
                })),
                Ink(255),
            ),
            Mark::Tinted(colour, mark) => {
                return Self { blend: Blend::Paint(*colour), ..Self::new(mark, runs) };
            }
        };
        if let Mark::Veil { opacity, .. } = *mark {
            let sealed = sealing(opacity);
            runs.iter_mut()
                .flat_map(|run| &mut run.ink)
                .for_each(|coverage| *coverage = sealed(*coverage));
        }
        for run in &mut *runs {
            run.ink.iter_mut().for_each(|coverage| *coverage = scale(*coverage, ink.0));
        }
        let rows =
            runs.first().zip(runs.last()).map_or([0; 2], |(first, last)| [first.y, last.y + 1]);
        Self { blend, runs: (*runs).into(), rows }
    }

    /// The bands that it has pixels in.
    pub fn bands(&self) -> Range<usize> {
        let ([top, bottom], band) = (self.rows, BAND_ROWS as usize);
        usize::from(top) / band..usize::from(bottom).div_ceil(band)
    }

    pub fn runs_in(&self, rows: &Range<u32>) -> &[Run] {
        let before = |row: u32| match self.rows.map(u32::from) {
            [top, _] if row <= top => 0,
            [_, bottom] if row >= bottom => self.runs.len(),
            _ => self.runs.partition_point(|run| u32::from(run.y) < row),
        };
        &self.runs[before(rows.start)..before(rows.end)]
    }
}

/// Raises partial coverage, so that two veils that share a pixel hide as much as one over all of it.
fn sealing(Opacity(opacity): Opacity) -> impl Fn(u8) -> u8 {
    let gain = (255 * u32::from(opacity) / (510 - u32::from(opacity))) as u8;
    move |coverage| coverage + scale(scale(coverage, 255 - coverage), gain)
}
