//! The one scene that makes a figure again, as a file of its own and as its picture carries it.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::write::relative::relative;
use crate::engine::scene_file::{remove_key, toml_text};
use crate::shell::carried_recipe;

#[derive(Debug)]
pub struct Recipe {
    /// The keys that differ from their defaults, in their tables.
    pub keys: Json,
    pub files: Vec<NamedFile>,
    /// The paths of the keys whose words the picture hides.
    pub hidden_keys: Vec<String>,
    /// Whether `[sheet]` refers to a note by its index, which leaving another out would change.
    pub counts_on_notes: bool,
    /// This is `output.recipe`.
    pub is_carried: bool,
}

/// A picture or a font that a recipe needs.
#[derive(Debug)]
pub struct NamedFile {
    /// The JSON pointer of its name in the keys.
    pub pointer: String,
    /// It starts at the working folder.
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
    pub fn as_carried(&self, notes_shown: &BTreeSet<usize>) -> Option<String> {
        if !self.is_carried {
            return None;
        }
        let mut keys = self.keys.clone();
        for file in &self.files {
            set_name(&mut keys, &file.pointer, "");
        }
        for path in &self.hidden_keys {
            remove_key(&mut keys, path);
        }
        if let Some(Json::Array(notes)) = keys.get_mut("note") {
            let shown =
                Vec::from_iter(notes_shown.iter().filter_map(|&index| notes.get(index).cloned()));
            if self.counts_on_notes && shown.len() < notes.len() {
                return None;
            }
            *notes = shown;
            if notes.is_empty() {
                remove_key(&mut keys, "note");
            }
        }
        carried_recipe::encode(&toml_text(&keys).ok()?)
    }
}

fn set_name(keys: &mut Json, pointer: &str, name: &str) {
    if let Some(value) = keys.pointer_mut(pointer) {
        *value = name.into();
    }
}
