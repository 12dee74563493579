//! The pictures that the browser has decoded, and a font that it measures and draws.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use read_fonts::types::GlyphId;
use wasm_bindgen::prelude::*;

use crate::engine::drawing::font::Font;
use crate::engine::drawing::font_file::Glyph;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::Result;
use crate::engine::scene::Letters;
use crate::engine::scene_file::{Assets, Value};
use crate::engine::units::Size;

#[wasm_bindgen]
extern "C" {
    /// Returns a character's width in ems.
    #[wasm_bindgen(js_name = advanceOf)]
    fn advance_of(character: char) -> f32;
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

impl Assets for PageAssets {
    fn image(&self, key: &str, name: &Value) -> Result<Arc<Texture>> {
        self.pictures.get(key).cloned().ok_or_else(|| name.error("the page has no such picture"))
    }

    fn letters(&self, _: &str, _: &Font) -> Result<Arc<Letters>> {
        Ok(Arc::new(Letters(self.letters.clone())))
    }

    fn font(&self, _: Option<&Value>) -> Result<Font> {
        let glyph = |(start, character): (usize, char)| Glyph {
            id: GlyphId::NOTDEF,
            advance: advance_of(character),
            offset: Vec2::ZERO,
            cluster: start..start + character.len_utf8(),
        };
        Ok(Font::new(Box::new(move |line| line.char_indices().map(glyph).collect()), None))
    }
}
