//! Text as a path for tiny-skia to fill.

use skrifa::outline::OutlinePen;
use tiny_skia::PathBuilder;

use crate::engine::drawing::{Pixel, Text};

/// A glyph reaches at most this many ems from its origin. An outline that reaches further is
/// damaged, and is held to this.
const FARTHEST: f32 = 8.0;

pub fn text(path: &mut PathBuilder, text: &Text, origin: Pixel) {
    let Some(font) = text.line.font.file() else { return };
    let mut pen = text.at.with_x(text.left()) - origin;
    let em = Pixel::new(text.size, -text.size);
    for glyph in &text.line.glyphs {
        let origin = pen + glyph.offset * em;
        font.outline(glyph.id, &mut GlyphPath { path, origin, em, units: font.units_per_em() });
        pen.x += glyph.advance * text.size;
    }
}

struct GlyphPath<'a> {
    path: &'a mut PathBuilder,
    origin: Pixel,
    em: Pixel,
    units: f32,
}

impl GlyphPath<'_> {
    fn pixel(&self, x: f32, y: f32) -> Pixel {
        self.origin + (Pixel::new(x, y) / self.units).clamp_length_max(FARTHEST) * self.em
    }
}

impl OutlinePen for GlyphPath<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.pixel(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.pixel(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        let control = self.pixel(x0, y0);
        let to = self.pixel(x, y);
        self.path.quad_to(control.x, control.y, to.x, to.y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let first = self.pixel(x0, y0);
        let second = self.pixel(x1, y1);
        let to = self.pixel(x, y);
        self.path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
