//! The caption above a picture or a sheet.

use super::strokes::Lettering;
use crate::engine::drawing::{Anchor, CHARACTER_WIDTH, Mark, Pixel};

const MOST_LINES: usize = 3;

#[derive(Debug, Clone)]
pub struct Title {
    lines: Vec<String>,
    lettering: Lettering,
}

impl Title {
    /// Wraps `text` to `width`, and makes it smaller once three lines will not hold it.
    pub fn new(text: &str, text_size: f32, width: f32) -> Self {
        let lettering = Lettering::new(1.25 * text_size, 1.0);
        let room = width - 2.0 * text_size;
        let per_line = ((room / (CHARACTER_WIDTH * lettering.size)) as usize)
            .max(text.chars().count() / MOST_LINES + 12);
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_last = lines.len() == MOST_LINES;
            match lines.last_mut() {
                Some(line) if is_last || line.len() + word.len() < per_line => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.into()),
            }
        }
        Self { lettering: lettering.fitted(&lines, room), lines }
    }

    pub fn height(&self) -> f32 {
        (self.lines.len() as f32 + 0.7) * self.lettering.leading()
    }

    /// Centred under `top`.
    pub fn marks(&self, top: Pixel) -> impl Iterator<Item = Mark> {
        let line = move |(index, line): (usize, &String)| {
            self.lettering.write(
                line,
                top + Pixel::Y * (index as f32 + 1.0) * self.lettering.leading(),
                Anchor::Middle,
            )
        };
        self.lines.iter().enumerate().map(line)
    }
}
