//! The pictures that the browser has decoded, and a font that it measures and draws.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use skrifa::GlyphId;
use wasm_bindgen::prelude::*;

use crate::engine::drawing::font::Font;
use crate::engine::drawing::font_file::Glyph;
use crate::engine::drawing::texture::Texture;
use crate::engine::scene::{Letters, NamedFiles};
use crate::engine::units::Size;

#[wasm_bindgen]
extern "C" {
    /// Returns the width of some text in ems.
    #[wasm_bindgen(js_name = widthOf)]
    fn width_of(text: &str) -> f32;
}

/// The files that a scene names.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct PageAssets {
    pictures: BTreeMap<String, Arc<Texture>>,
    letters: Vec<Vec<DVec2>>,
}

#[wasm_bindgen]
impl PageAssets {
    /// Starts with no pictures.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the straight RGBA of the picture that the scene's `key` names.
    pub fn add(&mut self, key: String, width: u32, height: u32, rgba: &[u8]) {
        let texture = Texture::new(Size { width, height }, rgba.as_chunks().0.to_vec());
        self.pictures.insert(key, Arc::new(texture));
    }

    /// Takes one convex part of the words on the glass, as the x and y of each corner.
    #[wasm_bindgen(js_name = addLetterPart)]
    pub fn add_letter_part(&mut self, corners: &[f64]) {
        self.letters.push(corners.as_chunks().0.iter().copied().map(DVec2::from_array).collect());
    }
}

impl PageAssets {
    pub(super) fn into_files(mut self) -> NamedFiles {
        NamedFiles {
            image: self.pictures.remove("pane.image"),
            backdrop: self.pictures.remove("style.backdrop"),
            font: Font::new(Box::new(glyphs), None),
            letters: (!self.letters.is_empty())
                .then(|| Arc::new(Letters { parts: self.letters, starts: Vec::new() })),
        }
    }
}

/// Sets a line in the browser's font, of which a browser tells only widths. Letters that join are
/// narrower together than apart, so each character gets its share of the whole line's.
fn glyphs(line: &str) -> Vec<Glyph> {
    let glyph = |(start, character): (usize, char)| {
        let cluster = start..start + character.len_utf8();
        Glyph {
            id: GlyphId::NOTDEF,
            advance: width_of(&line[cluster.clone()]),
            offset: Vec2::ZERO,
            cluster,
        }
    };
    let mut glyphs = Vec::from_iter(line.char_indices().map(glyph));
    let apart: f32 = glyphs.iter().map(|glyph| glyph.advance).sum();
    let share = width_of(line) / apart.max(f32::MIN_POSITIVE);
    glyphs.iter_mut().for_each(|glyph| glyph.advance *= share);
    glyphs
}
