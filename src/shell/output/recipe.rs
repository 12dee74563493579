//! The one scene that makes a figure again, as a file of its own and as its picture carries it.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::write::relative::relative;
use crate::engine::drawing::WordsShown;
use crate::engine::scene_file::{toml_text, withhold_unseen};
use crate::shell::carried_recipe;

#[derive(Debug)]
pub struct Recipe {
    /// The keys that differ from their defaults, in their tables.
    pub keys: Json,
    pub files: Vec<NamedFile>,
    /// These are words that its lists give to some cell. They cannot be left out or cut short.
    pub listed_words: Vec<String>,
    /// This is `output.recipe`.
    pub is_carried: bool,
}

/// A picture or a font that a recipe needs.
#[derive(Debug)]
pub struct NamedFile {
    /// The JSON pointer of its name in the keys.
    pub pointer: String,
    /// The path starts at the working folder.
    pub path: PathBuf,
}

impl Recipe {
    /// The text of a scene file that is to be saved in `folder`.
    pub fn as_file(&self, folder: &Path) -> io::Result<String> {
        let mut keys = self.keys.clone();
        for NamedFile { pointer, path } in &self.files {
            let parts = relative(path, folder).into_iter().map(|part| part.into_string().ok());
            let Some(parts) = parts.collect::<Option<Vec<String>>>() else {
                let reason = format!("a scene cannot name {}, which is not UTF-8", path.display());
                return Err(io::Error::other(reason));
            };
            set_name(&mut keys, pointer, &parts.join("/"));
        }
        toml_text(&keys).map_err(io::Error::other)
    }

    /// What a picture carries, if anything. A picture is passed on without a thought for what is
    /// inside it, so this has no word that the picture does not show, and no file's name.
    pub fn as_carried(&self, shown: &WordsShown) -> Option<String> {
        if !self.is_carried || !self.listed_words.iter().all(|text| shown.has_all_of(text)) {
            return None;
        }
        let mut keys = self.keys.clone();
        for file in &self.files {
            set_name(&mut keys, &file.pointer, "");
        }
        withhold_unseen(&mut keys, shown);
        carried_recipe::encode(&toml_text(&keys).ok()?)
    }
}

fn set_name(keys: &mut Json, pointer: &str, name: &str) {
    if let Some(value) = keys.pointer_mut(pointer) {
        *value = name.into();
    }
}
