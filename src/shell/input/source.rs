//! A scene's text from a file, a stream or a string.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assets::{AssetFiles, FILE_KEYS};
use crate::engine::error::{Error, Result};
use crate::engine::scene::Scene;
use crate::engine::scene_file::Draft;
use crate::engine::units::limits::SCENE_MEBIBYTES;

#[derive(Debug, Clone)]
pub struct Source {
    /// What `{name}` stands for.
    pub name: String,
    pub draft: Draft,
    path: Option<PathBuf>,
    assets: Arc<AssetFiles>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            path: Some(path.into()),
            ..Self::read_in(path.parent().unwrap_or(Path::new("")), file, path)?
        })
    }

    /// `name` stands for the text in messages. The files that it names are in the working folder.
    pub fn read(reader: impl Read, name: &str) -> Result<Self> {
        Self::read_in(Path::new(""), reader, Path::new(name))
    }

    fn read_in(folder: &Path, reader: impl Read, name: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut to_past_the_limit = reader.take((SCENE_MEBIBYTES << 20) + 1);
        to_past_the_limit.read_to_end(&mut bytes).map_err(|cause| Error::reading(name, cause))?;
        let assets = Arc::new(AssetFiles::new(folder));
        let draft = Draft::parse(&bytes, name.display().to_string(), assets.clone())?;
        Ok(Self { name: "glass".into(), draft, path: None, assets })
    }

    /// The scene file, and those that it names.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let names = FILE_KEYS.into_iter().filter_map(|key| self.draft.written().get(key));
        self.path.clone().into_iter().chain(names.map(|name| self.assets.path_of(name)))
    }
}

impl Scene {
    /// Reads a scene file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Source::open(path.as_ref())?.draft.resolve()
    }

    /// Reads the text of a scene file. An empty text is the default scene, and the files that it
    /// names are relative to the working folder.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Source::read(text.as_bytes(), "<scene>")?.draft.resolve()
    }
}
