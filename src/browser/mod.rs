//! What stands in for the shell in WebAssembly, where there are no files.

#[cfg(feature = "page")]
mod page;

use std::sync::Arc;

use crate::engine::drawing::font::Font;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::{Error, Result};
use crate::engine::scene::Scene;
use crate::engine::scene_file::{Assets, Draft, Value};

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
        Draft::parse(text.as_bytes(), "<scene>".into(), Arc::new(NoFiles))?.resolve()
    }
}
