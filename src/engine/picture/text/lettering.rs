//! Text at a size: measuring it, and breaking it into lines.

use std::sync::Arc;

use super::layout_box::LayoutBox;
use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::font::Font;
use crate::engine::drawing::{Anchor, Ink, Mark, Passage, Pixel, Text};
use crate::engine::units::limits::TEXT_CHARACTERS;
use crate::engine::words::text::printable;

/// These are the ems from one baseline to the next, and from the middle of a capital down to its
/// baseline.
const LEADING: f32 = 1.35;
const HALF_CAPITAL: f32 = 0.36;
/// A paragraph has at most this many lines.
const MOST_LINES: usize = 24;

#[derive(Debug, Clone)]
pub struct Lettering {
    pub font: Font,
    /// The size is in pixels to the em.
    pub size: f32,
    pub ink: Ink,
    pub tint: Option<Rgb>,
    /// This is `output.scale`.
    pub scale: f32,
}

impl Lettering {
    /// Returns the distance between baselines, in whole pixels.
    pub fn leading(&self) -> f32 {
        whole(LEADING * self.size + self.scale / 2.0, self.scale).max(1.0)
    }

    pub fn width(&self, line: &str) -> f32 {
        self.font.shape(line).width * self.size
    }

    /// `at` is halfway up a capital letter.
    pub fn write(&self, line: &str, at: Pixel, anchor: Anchor) -> Mark {
        Mark::Text(Box::new(self.text(line, at, anchor))).tinted(self.tint)
    }

    fn text(&self, line: &str, at: Pixel, anchor: Anchor) -> Text {
        let at = at.with_y(whole(at.y + HALF_CAPITAL * self.size, self.scale));
        let line = self.font.shape(&printable(line));
        Text { line, at, anchor, size: self.size, ink: self.ink, passage: None }
    }

    pub fn line(&self, line: &str) -> LayoutBox {
        self.lines(&[line.into()], Anchor::Start, None)
    }

    /// Keeps the line breaks of `text`, and adds those that `width` calls for.
    pub fn paragraph(&self, text: &str, width: f32, anchor: Anchor) -> LayoutBox {
        let kept = shortened(text);
        let mut lines =
            Vec::from_iter(kept.lines().flat_map(|line| self.broken(line.trim(), width)));
        let mut cut_short = None;
        if lines.len() > MOST_LINES || kept.len() < text.trim().len() {
            lines.truncate(MOST_LINES - 1);
            cut_short = Some(format!("{}\n…", start_of(kept, &lines)));
            lines.push("…".into());
        }
        let passage = Passage { written: text.trim().into(), cut_short };
        self.lines(&lines, anchor, Some(Arc::new(passage)))
    }

    fn lines(&self, lines: &[String], anchor: Anchor, passage: Option<Arc<Passage>>) -> LayoutBox {
        let width = lines.iter().map(|line| self.width(&printable(line))).fold(0.0, f32::max);
        let write = |(index, line): (usize, &String)| {
            let at = Pixel::new(width * anchor.share(), (index as f32 + 0.5) * self.leading());
            Mark::Text(Box::new(Text { passage: passage.clone(), ..self.text(line, at, anchor) }))
                .tinted(self.tint)
        };
        let marks =
            lines.iter().enumerate().filter(|(_, line)| !line.is_empty()).map(write).collect();
        LayoutBox::new(Pixel::new(width, lines.len() as f32 * self.leading()), marks)
    }

    /// Breaks a line between words where it can, and else between letters.
    fn broken(&self, line: &str, width: f32) -> Vec<String> {
        let mut glyphs = self.font.shape(line).glyphs;
        glyphs.sort_by_key(|glyph| glyph.cluster.end);
        let fits = |from: usize, to: usize| {
            let to = from + line[from..to].trim_end().len();
            let within = glyphs.iter().filter(|glyph| (from + 1..=to).contains(&glyph.cluster.end));
            within.map(|glyph| glyph.advance).sum::<f32>() * self.size <= width
        };
        let words = Vec::from_iter(unicode_linebreak::linebreaks(line).map(|(end, _)| end));
        let letters = Vec::from_iter(glyphs.iter().map(|glyph| glyph.cluster.end));
        let mut lines = Vec::new();
        let mut from = 0;
        while lines.is_empty() || (from < line.len() && lines.len() <= MOST_LINES) {
            let last_that_fits = |ends: &[usize]| {
                ends.iter().copied().filter(|&to| to > from).take_while(|&to| fits(from, to)).last()
            };
            let one_letter = letters.iter().copied().find(|&to| to > from).unwrap_or(line.len());
            let to =
                last_that_fits(&words).or_else(|| last_that_fits(&letters)).unwrap_or(one_letter);
            lines.push(line[from..to].trim_end().into());
            from = to;
        }
        lines
    }
}

/// The start of `text` that has been broken into `lines`, with only its own line breaks.
fn start_of(text: &str, lines: &[String]) -> String {
    let mut end = 0;
    for line in lines {
        end += text[end..].find(line.as_str()).map_or(0, |start| start + line.len());
    }
    let blank_lines = lines.iter().rev().take_while(|line| line.is_empty()).count();
    format!("{}{}", &text[..end], "\n".repeat(blank_lines))
}

/// Rounds before `scale` is applied and again after it, so that `scale` enlarges a layout exactly.
pub fn whole(pixels: f32, scale: f32) -> f32 {
    ((pixels / scale).round() * scale).round()
}

/// Returns as much of `text` as is ever set.
pub fn shortened(text: &str) -> &str {
    let text = text.trim();
    text.char_indices().nth(TEXT_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}
