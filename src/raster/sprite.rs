//! One mark, rasterised and kept as runs of equal coverage.

use std::cell::RefCell;
use std::ops::Range;

use tiny_skia::{FillRule, IntSize, Mask, PathBuilder, Transform};

use super::frame::BAND_ROWS;
use super::{glyphs, shape};
use crate::colour::scale;
use crate::drawing::{Ink, Mark, Patch, Pixel, Rect, Window, text_width};

pub struct Sprite {
    pub blend: Blend,
    /// In order of row.
    runs: Box<[Run]>,
}

pub enum Blend {
    Brightest,
    BuildUp,
    Cover(Box<Patch>),
}

/// Pixels side by side that get the same ink. No picture has a side too long for 16 bits.
#[derive(Clone, Copy)]
pub struct Run {
    pub y: u16,
    pub x: u16,
    pub length: u16,
    pub ink: u8,
}

/// Buffers that each thread reuses from mark to mark.
#[derive(Default)]
struct Scratch {
    mask: Vec<u8>,
    path: PathBuilder,
    runs: Vec<Run>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Sprite {
    pub fn new(mark: &Mark, window: Window) -> Self {
        let (blend, ink) = match mark {
            Mark::Line { pen, .. } => (Blend::Brightest, pen.ink),
            Mark::Text(text) => (Blend::Brightest, text.ink),
            Mark::Wash { ink, .. } => (Blend::BuildUp, *ink),
            Mark::Patch(patch) => (Blend::Cover(patch.clone()), Ink(255)),
        };
        let area = bounds(mark).and_then(|bounds| bounds.overlap(window.clip));
        let runs = area.map(|area| {
            SCRATCH.with_borrow_mut(|scratch| scratch.rasterise(mark, area, window.hole, ink))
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
        let (lo, hi) =
            points.iter().fold((Pixel::MAX, Pixel::MIN), |(lo, hi), &p| (lo.min(p), hi.max(p)));
        is_sane.then(|| Rect::around(lo - margin, hi + margin))
    };
    match mark {
        Mark::Line { points, pen, .. } => around(points, pen.width * 0.6 + 0.1),
        Mark::Wash { points, .. } => around(points, 0.1),
        Mark::Patch(patch) => around(&patch.points, 0.1),
        Mark::Text(text) => {
            let start = text.at.with_x(text.left());
            around(
                &[start, start + Pixel::X * text_width(&text.content, text.size)],
                1.2 * text.size,
            )
        }
    }
}

impl Scratch {
    fn rasterise(&mut self, mark: &Mark, area: Rect, hole: Option<Rect>, ink: Ink) -> Box<[Run]> {
        let (width, origin) = (area.width() as usize, area.lo());
        self.mask.resize(width * area.height() as usize, 0);
        match mark {
            Mark::Line { points, is_closed, pen } => {
                shape::line(&mut self.path, points, *is_closed, pen.width, origin)
            }
            Mark::Wash { points, .. } => {
                shape::polygon(&mut self.path, points.iter().map(|&point| point - origin))
            }
            Mark::Patch(patch) => {
                shape::polygon(&mut self.path, patch.points.iter().map(|&point| point - origin))
            }
            Mark::Text(text) => glyphs::draw(text, area, &mut self.mask),
        }
        // Patches have hard edges, so that neighbours meet with no seam. Their outlines hide the steps.
        self.fill(area, !matches!(mark, Mark::Patch(_)));
        if let Some(hole) = hole.and_then(|hole| hole.overlap(area)) {
            for y in hole.top..hole.bottom {
                let start = (y - area.top) as usize * width + (hole.left - area.left) as usize;
                self.mask[start..][..hole.width() as usize].fill(0);
            }
        }
        self.runs.clear();
        for (row, y) in self.mask.chunks_exact(width).zip(area.top..) {
            push_runs(row, area.left, y, ink, &mut self.runs);
        }
        self.mask.clear();
        self.runs.as_slice().into()
    }

    fn fill(&mut self, area: Rect, is_smooth: bool) {
        let Some(path) = std::mem::take(&mut self.path).finish() else { return };
        let size = IntSize::from_wh(area.width(), area.height());
        if let Some(mut mask) =
            size.and_then(|size| Mask::from_vec(std::mem::take(&mut self.mask), size))
        {
            mask.fill_path(&path, FillRule::Winding, is_smooth, Transform::identity());
            self.mask = mask.take();
        }
        self.path = path.clear();
    }
}

fn push_runs(row: &[u8], left: u32, y: u32, ink: Ink, runs: &mut Vec<Run>) {
    let mut x = 0;
    while let Some(&coverage) = row.get(x) {
        let length = run_length(&row[x..], coverage);
        if coverage != 0 {
            runs.push(Run {
                y: y as u16,
                x: (left as usize + x) as u16,
                length: length as u16,
                ink: scale(coverage, ink.0),
            });
        }
        x += length;
    }
}

/// How many bytes at the start of `bytes` are `value`, looking at eight at a time.
fn run_length(bytes: &[u8], value: u8) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(*word) ^ u64::from_le_bytes([value; 8]);
        if differences != 0 {
            return index * 8 + differences.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|&&byte| byte == value).count()
}
