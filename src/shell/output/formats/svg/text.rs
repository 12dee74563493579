//! Text in an SVG.
//!
//! An SVG cannot count on its viewer having the font, so what is seen is the glyphs' outlines, each
//! defined once. The words lie over them as clear text, so they can still be found and selected.
//! With `output.live_text` that text is painted and there are no outlines, so it can be edited.

use std::fmt::{self, Write};

use indexmap::IndexSet;
use skrifa::GlyphId;
use skrifa::attribute::Style;
use skrifa::outline::OutlinePen;
use unicode_bidi::{Direction, get_base_direction};

use super::markup::{PREFIX, paint};
use crate::engine::drawing::font::Font;
use crate::engine::drawing::{Anchor, Opacity, Text};
use crate::engine::units::rounded;
use crate::engine::vector::Tone;
use crate::shell::output::markup::escaped;

/// The glyphs that have been defined, each as its font's address and its id there.
#[derive(Default)]
pub struct GlyphOutlines(IndexSet<(usize, GlyphId)>);

impl GlyphOutlines {
    /// Defines those of `text`'s glyphs that are new, in their font's own units.
    pub fn define(&mut self, svg: &mut String, text: &Text) -> fmt::Result {
        let Some(file) = text.line.font.file() else { return Ok(()) };
        for glyph in &text.line.glyphs {
            let (index, is_new) = self.0.insert_full((text.line.font.address(), glyph.id));
            if is_new {
                let mut outline = PathData::default();
                file.outline(glyph.id, &mut outline);
                writeln!(svg, r#"<defs><path id="{PREFIX}-c{index}" d="{}"/></defs>"#, outline.0)?;
            }
        }
        Ok(())
    }

    /// Draws a line whose glyphs have been defined, with its words clear on top.
    pub fn draw(&self, svg: &mut String, text: &Text, tone: Tone) -> fmt::Result {
        let font = &text.line.font;
        let Some(units) = font.file().map(|file| file.units_per_em()) else { return Ok(()) };
        let [x, y] = [text.left(), text.at.y].map(|pixels| rounded(pixels.into(), 2));
        let scale = rounded((text.size / units).into(), 7);
        let transform = format!("translate({x} {y}) scale({scale} -{scale})");
        write!(svg, r#"<g {} transform="{transform}" aria-hidden="true">"#, paint("fill", tone))?;
        let mut pen = 0.0;
        for glyph in &text.line.glyphs {
            if let Some(index) = self.0.get_index_of(&(font.address(), glyph.id)) {
                let [x, y] = [pen + glyph.offset.x, glyph.offset.y]
                    .map(|ems| rounded((ems * units).into(), 1));
                write!(svg, r##"<use xlink:href="#{PREFIX}-c{index}" x="{x}" y="{y}"/>"##)?;
            }
            pen += glyph.advance;
        }
        writeln!(svg, "</g>")?;
        // Whatever font the viewer sets the words in, they are stretched to lie over their
        // outlines.
        let clear = Tone { opacity: Opacity(0), ..tone };
        let length = rounded(text.width().into(), 2);
        let fit = format!(r#"textLength="{length}" lengthAdjust="spacingAndGlyphs""#);
        words(svg, text, &format!("{} {fit}", paint("fill", clear)))
    }
}

/// Writes a line as text alone, which the viewer sets in its own copy of the font.
pub fn draw_live(svg: &mut String, text: &Text, tone: Tone) -> fmt::Result {
    words(svg, text, &paint("fill", tone))
}

fn words(svg: &mut String, text: &Text, attributes: &str) -> fmt::Result {
    let content = &text.line.content;
    let (x, anchor, direction) = if get_base_direction(content.as_str()) == Direction::Rtl {
        // Viewers disagree on which end of such a line is its start, but not on its middle.
        (text.left() + text.width() / 2.0, "middle", r#" direction="rtl""#)
    } else {
        let anchor = match text.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
        };
        (text.at.x, anchor, "")
    };
    let [x, y, size] = [x, text.at.y, text.size].map(|pixels| rounded(pixels.into(), 2));
    let place = format!(r#"x="{x}" y="{y}" text-anchor="{anchor}"{direction}"#);
    let font = format!(r#"font-size="{size}" {}"#, font_attributes(&text.line.font));
    let content = escaped(content);
    writeln!(svg, r#"<text {place} {font} {attributes} xml:space="preserve">{content}</text>"#)
}

/// The font's family, what a viewer without it should use, and which face of the family it is.
fn font_attributes(font: &Font) -> String {
    let family = escaped(&font.family().replace('\\', r"\\").replace('\'', r"\'"));
    let others =
        if *font == Font::built_in() { "Menlo, Consolas, monospace" } else { "sans-serif" };
    let face = font.file().map(|file| file.attributes()).unwrap_or_default();
    // Older viewers know weights in hundreds alone, and widths by their names.
    let weight = (100.0 * (face.weight.value() / 100.0).round()).clamp(100.0, 900.0);
    let stretch = stretch_name(face.stretch.percentage());
    let style = match face.style {
        Style::Normal => "normal",
        Style::Italic => "italic",
        Style::Oblique(_) => "oblique",
    };
    format!(
        r#"font-family="'{family}', {others}" font-weight="{weight}" font-stretch="{stretch}" font-style="{style}""#
    )
}

fn stretch_name(percentage: f32) -> &'static str {
    const NAMES: [(f32, &str); 9] = [
        (50.0, "ultra-condensed"),
        (62.5, "extra-condensed"),
        (75.0, "condensed"),
        (87.5, "semi-condensed"),
        (100.0, "normal"),
        (112.5, "semi-expanded"),
        (125.0, "expanded"),
        (150.0, "extra-expanded"),
        (200.0, "ultra-expanded"),
    ];
    let nearest = NAMES.into_iter().min_by_key(|(named, _)| (named - percentage).abs() as u32);
    nearest.map_or("normal", |(_, name)| name)
}

#[derive(Default)]
struct PathData(String);

impl PathData {
    fn push(&mut self, command: char, numbers: &[f32]) {
        let numbers = numbers.iter().map(|&number| rounded(number.into(), 1).to_string());
        self.0.push(command);
        self.0.push_str(&Vec::from_iter(numbers).join(" "));
    }
}

impl OutlinePen for PathData {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push('M', &[x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push('L', &[x, y]);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.push('Q', &[x0, y0, x, y]);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.push('C', &[x0, y0, x1, y1, x, y]);
    }

    fn close(&mut self) {
        self.push('Z', &[]);
    }
}
