//! What stands in for the shell in WebAssembly, where there are no files.

#[cfg(feature = "page")]
mod page;

use std::sync::Arc;

use crate::engine::drawing::font::Font;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::{Error, Result, SourceText};
use crate::engine::scene::Scene;
use crate::engine::scene_file::{Assets, Draft, Value};
use crate::engine::words::text;

#[derive(Debug)]
struct NoFiles;

impl Assets for NoFiles {
    fn image(&self, _: &str, name: &Value) -> Result<Arc<Texture>> {
        Err(name.error("a picture's file cannot be opened in WebAssembly"))
    }

    fn font(&self, name: Option<&Value>) -> Result<Font> {
        name.map_or(Ok(Font::built_in()), |name| {
            Err(name.error("a font's file cannot be opened in WebAssembly"))
        })
    }
}

impl Scene {
    /// Reads the text of a scene file. An empty text is the default scene.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let source = SourceText::new("<scene>".into(), text::decode(text.as_bytes()).text);
        Draft::parse(&source, Arc::new(NoFiles))?.resolve()
    }
}
