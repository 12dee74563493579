//! The files that a scene names, each loaded once for all the cells that come from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::loaded::Cause;
use super::{fonts, images};
use crate::engine::drawing::font::Font;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::{Error, Result};
use crate::engine::scene_file::{Assets, Data, Value};

type ByPath<T> = Mutex<BTreeMap<PathBuf, T>>;

#[derive(Debug)]
pub struct AssetFiles {
    /// This is the scene file's folder, where its paths start. A recipe that a picture carries has
    /// none: it may have come from anywhere, so it may not name a file.
    folder: Option<PathBuf>,
    images: ByPath<Arc<Texture>>,
    fonts: ByPath<Font>,
}

impl AssetFiles {
    pub fn new(folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..Self::of_flags_alone() }
    }

    pub fn of_flags_alone() -> Self {
        Self { folder: None, images: Mutex::default(), fonts: Mutex::default() }
    }

    /// A flag's path starts at the working folder.
    pub fn path_of(&self, name: &Value) -> Option<PathBuf> {
        match &name.data {
            Data::FileName(path) => Some(path.into()),
            _ if name.origin.is_flag() => Some(name.spelling().into()),
            _ => Some(self.folder.as_ref()?.join(name.spelling())),
        }
    }

    pub fn paths_loaded(&self) -> Vec<PathBuf> {
        let images = self.images.lock().unwrap_or_else(PoisonError::into_inner);
        let fonts = self.fonts.lock().unwrap_or_else(PoisonError::into_inner);
        images.keys().chain(fonts.keys()).cloned().collect()
    }

    /// Reads the file that `name` names, unless it is `loaded` already. An error calls it a `noun`,
    /// and offers `kinds`.
    fn load<T: Clone>(
        &self,
        key: &str,
        name: &Value,
        [noun, kinds]: [&str; 2],
        loaded: &ByPath<T>,
        read: impl Fn(&Path) -> Result<T, Cause>,
    ) -> Result<T> {
        let path = &self.path_of(name).ok_or_else(|| needs_flag(key, name))?;
        let mut loaded = loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(asset) = loaded.get(path) {
            return Ok(asset.clone());
        }
        let asset = read(path).map_err(|cause| {
            let has_escapes = path.to_string_lossy().contains(|c: char| c == '\\' || c.is_control());
            let hint = if name.origin.is_flag() {
                format!("give {kinds}")
            } else if has_escapes {
                "a backslash starts an escape inside double quotes, and separates folders on Windows alone; write /".into()
            } else {
                format!("give {kinds}; in a scene, the path starts at the scene file's folder")
            };
            name.error(format!("cannot use the {noun} {}: {cause}", path.display())).hint(hint)
        })?;
        Ok(loaded.entry(path.into()).or_insert(asset).clone())
    }
}

impl Assets for AssetFiles {
    fn image(&self, key: &str, name: &Value) -> Result<Arc<Texture>> {
        self.load(key, name, ["image", "a PNG, JPEG or WebP"], &self.images, images::read)
    }

    fn font(&self, name: Option<&Value>) -> Result<Font> {
        let Some(name) = name else { return Ok(Font::built_in()) };
        self.load(
            "style.font",
            name,
            ["font", "a .ttf, .otf or .ttc file"],
            &self.fonts,
            fonts::read,
        )
    }
}

/// The refusal of a file in a carried recipe. An empty name marks one that the picture was made
/// with.
fn needs_flag(key: &str, name: &Value) -> Error {
    let flag = key.rsplit('.').next().unwrap_or(key);
    let message = if name.spelling().is_empty() {
        format!("this picture was made with a file for {key}, which its recipe does not hold")
    } else {
        "a recipe inside a picture cannot name a file".into()
    };
    name.error(message).hint(format!("give it with --{flag} FILE"))
}
