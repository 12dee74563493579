//! The shapes of the words on a pane, which can be cut along with the glass.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::DVec2;
use skrifa::GlyphId;
use skrifa::outline::OutlinePen;

use crate::engine::drawing::font::Font;
use crate::engine::drawing::font_file::FontFile;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::convex_parts;
use crate::engine::units::{limits, rounded};
use crate::engine::words::text::{grouped, printable};

/// Baselines are this many ems apart.
const LEADING: f64 = 1.15;
/// A curve is straightened by no more than this many ems.
const TOLERANCE: f64 = 0.001;
const MOST_STEPS: f64 = 32.0;
/// A glyph with more corners is ornament or damage, and would take too long to cut up.
const MOST_CORNERS: usize = 2000;
/// Corners have this many decimals of an em, which keeps them short in a page.
const DECIMALS: u32 = 4;

#[derive(Debug, Default)]
pub struct Letters {
    /// The parts are convex, and in ems with y up. Each line is centred on x = 0.
    pub parts: Vec<Vec<DVec2>>,
    /// This has the index of the first part of each letter. A page has no need of it.
    pub starts: Vec<usize>,
}

impl Letters {
    /// Shapes `text` as a title is shaped, and keeps its line breaks.
    pub fn of(text: &str, font: &Font) -> Result<Self> {
        let refuse =
            |message: String, hint: &str| Err(Error::in_key("pane.text", message).hint(hint));
        if text.chars().count() > limits::TEXT_CHARACTERS {
            let limit = grouped(limits::TEXT_CHARACTERS);
            return refuse(
                format!("the text is too long to read on the pane: it has over {limit} characters"),
                "shorten it",
            );
        }
        let mut parts = Vec::new();
        let Some(file) = font.file() else { return Ok(Self::default()) };
        let mut starts = Vec::new();
        let mut glyphs: BTreeMap<GlyphId, Vec<Vec<DVec2>>> = BTreeMap::new();
        for (row, line) in text.trim().lines().enumerate() {
            let line = font.shape(printable(line).trim());
            let mut pen = DVec2::new(-f64::from(line.width) / 2.0, -LEADING * row as f64);
            for glyph in &line.glyphs {
                if let Entry::Vacant(entry) = glyphs.entry(glyph.id) {
                    let contours = contours(file, glyph.id);
                    if contours.iter().map(Vec::len).sum::<usize>() > MOST_CORNERS {
                        return refuse(
                            "this font's letters are too ornate to be cut".into(),
                            "give --font a plainer one",
                        );
                    }
                    entry.insert(convex_parts(&contours));
                }
                starts.push(parts.len());
                let origin = pen + glyph.offset.as_dvec2();
                let placed = |corner: &DVec2| (origin + *corner).map(|ems| rounded(ems, DECIMALS));
                parts
                    .extend(glyphs[&glyph.id].iter().map(|part| part.iter().map(placed).collect()));
                pen.x += f64::from(glyph.advance);
            }
        }
        Ok(Self { parts, starts })
    }
}

fn contours(file: &FontFile, glyph: GlyphId) -> Vec<Vec<DVec2>> {
    let mut sink = Contours {
        finished: Vec::new(),
        current: Vec::new(),
        units_per_em: file.units_per_em().into(),
    };
    file.outline(glyph, &mut sink);
    sink.close();
    sink.finished
}

/// Gathers a glyph's outline as polygons in ems.
struct Contours {
    finished: Vec<Vec<DVec2>>,
    current: Vec<DVec2>,
    units_per_em: f64,
}

impl Contours {
    fn point(&self, x: f32, y: f32) -> DVec2 {
        DVec2::new(x.into(), y.into()) / self.units_per_em
    }

    /// Adds a Bézier curve from the last point, through these control points to the last of them.
    fn curve(&mut self, controls: &[DVec2]) {
        let points = Vec::from_iter(self.current.last().into_iter().chain(controls).copied());
        // A curve strays from its chords by no more than this, over the square of their number.
        let degree = controls.len() as f64;
        let bends = points.array_windows().map(|&[a, b, c]| (a - 2.0 * b + c).length());
        let bulge = bends.fold(0.0, f64::max) * degree * (degree - 1.0) / 8.0;
        let steps = (bulge / TOLERANCE).sqrt().ceil().clamp(1.0, MOST_STEPS);
        for step in 1..steps as u32 {
            let mut between = points.clone();
            while between.len() > 1 {
                between = between
                    .array_windows()
                    .map(|&[a, b]| a.lerp(b, f64::from(step) / steps))
                    .collect();
            }
            self.current.extend(between);
        }
        self.current.extend(controls.last());
    }
}

impl OutlinePen for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.current.push(self.point(x, y));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.curve(&[self.point(x0, y0), self.point(x, y)]);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve(&[self.point(x0, y0), self.point(x1, y1), self.point(x, y)]);
    }

    fn close(&mut self) {
        self.finished.push(std::mem::take(&mut self.current));
    }
}
