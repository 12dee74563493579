//! One mark, rasterised and kept as the blocks of pixels that it touches.

use std::cell::RefCell;
use std::ops::Range;

use tiny_skia::PathBuilder;

use super::fill::{self, BLOCK, Filler};
use super::frame::BAND_ROWS;
use super::{glyphs, shape};
use crate::engine::drawing::colour::{Rgb, scale};
use crate::engine::drawing::{self, Ink, Mark, Opacity, Patch, Pixel, Rect};

pub struct Sprite {
    pub blend: Blend,
    /// In order of row.
    runs: Box<[Run]>,
}

pub enum Blend {
    Brightest,
    BuildUp,
    /// The sprite holds opacity and not ink, here and below.
    Toward(Ink),
    Paint(Rgb),
    Cover(Box<Patch>),
}

/// A block of ink, repeated to the right. No picture has a side too long for 16 bits.
///
/// The last block of a row may overhang the picture, with no ink where it does.
#[derive(Clone, Copy)]
pub struct Run {
    pub y: u16,
    pub x: u16,
    pub repeats: u16,
    pub ink: [u8; BLOCK],
}

/// Buffers that each thread reuses from mark to mark.
#[derive(Default)]
struct Scratch {
    mask: Vec<u8>,
    path: PathBuilder,
    filler: Filler,
    runs: Vec<Run>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Sprite {
    pub fn new(mark: &Mark, clip: Rect) -> Self {
        let (blend, ink) = match mark {
            Mark::Line { pen, .. } => (Blend::Brightest, pen.ink),
            Mark::Ribbon { ink, .. } => (Blend::Brightest, *ink),
            Mark::Text(text) => (Blend::Brightest, text.ink),
            Mark::Wash { ink, .. } => (Blend::BuildUp, *ink),
            Mark::Veil { ink, opacity, .. } => (Blend::Toward(*ink), Ink(opacity.0)),
            Mark::Patch(patch) => (Blend::Cover(patch.clone()), Ink(255)),
            Mark::Tinted(colour, mark) => {
                return Self { blend: Blend::Paint(*colour), ..Self::new(mark, clip) };
            }
        };
        let area = bounds(mark).and_then(|bounds| bounds.overlap(clip));
        let runs = area.map(|area| {
            SCRATCH.with_borrow_mut(|scratch| scratch.rasterise(mark, area, clip, ink))
        });
        Self { blend, runs: runs.unwrap_or_default() }
    }

    /// The bands that it has pixels in.
    pub fn bands(&self) -> Range<usize> {
        let band = |run: &Run| usize::from(run.y) / BAND_ROWS as usize;
        self.runs
            .first()
            .zip(self.runs.last())
            .map_or(0..0, |(first, last)| band(first)..band(last) + 1)
    }

    pub fn runs_in(&self, rows: &Range<u32>) -> &[Run] {
        let before = |row: u32| self.runs.partition_point(|run| u32::from(run.y) < row);
        &self.runs[before(rows.start)..before(rows.end)]
    }
}

/// `None` for coordinates that tiny-skia cannot take; it aborts on some of them.
fn bounds(mark: &Mark) -> Option<Rect> {
    const FARTHEST: f32 = 1e6;
    let around = |points: &[Pixel], margin: f32| {
        let is_sane = points.iter().all(|point| point.abs().cmplt(Pixel::splat(FARTHEST)).all());
        let (lo, hi) = drawing::bounds(points);
        is_sane.then(|| Rect::around(lo - margin, hi + margin))
    };
    match mark {
        Mark::Line { points, pen, .. } => around(points, pen.width * 0.6 + 0.1),
        Mark::Ribbon { points, .. } | Mark::Wash { points, .. } | Mark::Veil { points, .. } => {
            around(points, 0.1)
        }
        Mark::Tinted(_, mark) => bounds(mark),
        Mark::Patch(patch) => around(&patch.outlines.concat(), 0.1),
        Mark::Text(text) => {
            let start = text.at.with_x(text.left());
            around(&[start, start + Pixel::X * text.width()], 1.6 * text.size)
        }
    }
}

impl Scratch {
    fn rasterise(&mut self, mark: &Mark, visible: Rect, clip: Rect, ink: Ink) -> Box<[Run]> {
        let area = Rect {
            right: visible.left + visible.width().next_multiple_of(BLOCK as u32),
            ..visible
        };
        let (width, origin) = (area.width() as usize, area.lo());
        self.mask.clear();
        self.mask.resize(width * area.height() as usize, 0);
        match mark {
            Mark::Line { points, is_closed, pen } => {
                shape::line(&mut self.path, points, *is_closed, pen.width, origin)
            }
            Mark::Ribbon { points, .. } | Mark::Wash { points, .. } | Mark::Veil { points, .. } => {
                shape::polygon(&mut self.path, points.iter().map(|&point| point - origin))
            }
            Mark::Patch(patch) => {
                for outline in &patch.outlines {
                    shape::polygon(&mut self.path, outline.iter().map(|&point| point - origin));
                }
            }
            Mark::Text(text) => glyphs::text(&mut self.path, text, origin),
            Mark::Tinted(_, mark) => return self.rasterise(mark, visible, clip, ink),
        }
        self.fill(mark, area);
        self.runs.clear();
        let within_clip = width.min((clip.right - area.left) as usize);
        for (row, y) in self.mask.chunks_exact_mut(width).zip(area.top..) {
            row[within_clip..].fill(0);
            push_runs(row.as_chunks().0, area.left, y, &mut self.runs);
        }
        if let Mark::Veil { opacity, .. } = *mark {
            let sealed = sealing(opacity);
            self.runs.iter_mut().for_each(|run| run.ink = run.ink.map(&sealed));
        }
        for run in &mut self.runs {
            run.ink = run.ink.map(|coverage| scale(coverage, ink.0));
        }
        self.runs.as_slice().into()
    }

    fn fill(&mut self, mark: &Mark, area: Rect) {
        let Some(path) = std::mem::take(&mut self.path).finish() else { return };
        match mark {
            // Neighbouring patches must meet with no seam, and their outlines hide the steps.
            Mark::Patch(_) => fill::hard_edged(&path, area, &mut self.mask),
            _ => self.filler.smooth(&path, area, &mut self.mask),
        }
        self.path = path.clear();
    }
}

/// Raises partial coverage, so that two veils that share a pixel hide as much as one over all of it.
fn sealing(Opacity(opacity): Opacity) -> impl Fn(u8) -> u8 {
    let gain = (255 * u32::from(opacity) / (510 - u32::from(opacity))) as u8;
    move |coverage| coverage + scale(scale(coverage, 255 - coverage), gain)
}

fn push_runs(row: &[[u8; BLOCK]], left: u32, y: u32, runs: &mut Vec<Run>) {
    let mut previous = [0; BLOCK];
    for (index, &block) in row.iter().enumerate() {
        if block != [0; BLOCK] {
            match runs.last_mut() {
                Some(run) if block == previous => run.repeats += 1,
                _ => runs.push(Run {
                    y: y as u16,
                    x: (left as usize + index * BLOCK) as u16,
                    repeats: 1,
                    ink: block,
                }),
            }
        }
        previous = block;
    }
}
