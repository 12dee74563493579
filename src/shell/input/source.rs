//! A scene's text from a file, a picture, a stream or a string.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assets::AssetFiles;
use super::examples::Example;
use super::{metadata, picture_recipe, scene_text};
use crate::engine::chosen_shards::with_chosen_shards;
use crate::engine::ending::settled;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{FileFormat, Scene};
use crate::engine::scene_file::{Draft, Key, Value};
use crate::engine::units::limits::SCENE_MEBIBYTES;

#[derive(Debug, Clone)]
pub struct Source {
    /// What `{name}` stands for.
    pub name: String,
    pub draft: Draft,
    /// This is the format of the picture that it came in, if it did.
    pub carrier: Option<FileFormat>,
    path: Option<PathBuf>,
    assets: Arc<AssetFiles>,
    /// The files that its text names. They are still inputs when a flag has replaced them.
    named_in_text: Vec<PathBuf>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, ..Self::read_from(file, path.display().to_string(), Some(path))? })
    }

    /// Reads a scene from a stream. `name` stands for it in messages, and the files that it names
    /// are in the working folder.
    pub fn read(reader: impl Read, name: &str) -> Result<Self> {
        Self::read_from(reader, name.into(), None)
    }

    fn read_from(mut reader: impl Read, name: String, path: Option<&Path>) -> Result<Self> {
        let mut bytes = Vec::new();
        let most_bytes = SCENE_MEBIBYTES << 20;
        let read = reader.by_ref().take(most_bytes + 1).read_to_end(&mut bytes);
        read.map_err(|cause| Error::reading(Path::new(&name), cause))?;
        let is_apng =
            path.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case("apng"));
        let carrier = metadata::format_of(&bytes)
            .map(|format| if is_apng { FileFormat::Apng } else { format });
        let (text, assets) = if picture_recipe::is_picture(&bytes) {
            let recipe = picture_recipe::read(bytes.chain(reader), &name)?;
            (
                scene_text::decode(&recipe, format!("the recipe in {name}"), None)?,
                AssetFiles::of_flags_alone(),
            )
        } else if bytes.len() as u64 > most_bytes {
            let limit = format!("{SCENE_MEBIBYTES} MiB, the limit for a scene file");
            return Err(Error::input(format!("{name} is over {limit}")));
        } else {
            let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
            (scene_text::decode(&bytes, name, path)?, AssetFiles::new(folder))
        };
        let assets = Arc::new(assets);
        let mut draft = Draft::parse(&text, assets.clone())?;
        if carrier.is_some() {
            draft.keep_time_of_first_hit()?;
        }
        let named_in_text = named_files(&draft, &assets);
        Ok(Self {
            name: "glass".into(),
            draft,
            carrier,
            path: path.map(PathBuf::from),
            assets,
            named_in_text,
        })
    }

    /// A scene that is built in, whose text names no file of the user's.
    pub fn built_in(example: &Example) -> Result<Self> {
        let source = Self::read(example.text.as_bytes(), &format!("<{}>", example.name))?;
        Ok(Self { named_in_text: Vec::new(), ..source })
    }

    /// Where the file is that one of its values names.
    pub fn path_of(&self, name: &Value) -> Option<PathBuf> {
        self.assets.path_of(name)
    }

    /// The scene file, and every file that it or a flag has named.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.path.clone());
        files.extend(self.named_in_text.clone());
        files.extend(named_files(&self.draft, &self.assets));
        files.extend(self.assets.paths_loaded());
        files
    }
}

fn named_files(draft: &Draft, assets: &AssetFiles) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for key in Key::naming_files() {
        names.extend(draft.written().get(&key.path).cloned());
        names.extend(
            draft
                .written()
                .get(&format!("sheet.vary.{}", key.path))
                .into_iter()
                .flat_map(Value::items),
        );
    }
    names.iter().filter_map(|name| assets.path_of(name)).collect()
}

/// Checks a draft, and finds the times and the shards that it names.
pub fn scene_of(mut draft: Draft) -> Result<Scene> {
    with_chosen_shards(settled(draft.resolve()?)?).map_err(|error| draft.located(error))
}

impl Scene {
    /// Reads a scene file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        scene_of(Source::open(path.as_ref())?.draft)
    }

    /// Reads the text of a scene file. An empty text is the default scene, and the files that it
    /// names are relative to the working folder.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        scene_of(Source::read(text.as_bytes(), "<scene>")?.draft)
    }
}
