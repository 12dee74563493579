//! Mod Loader's mods: where they are, which of their files count, and which mod wins.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::paths::{files_under, find_in, folder_in, is_hidden, is_named, is_spelt};
use crate::engine::words::text;

const MOD_LOADER: &str = "modloader";
const DEFAULT_PRIORITY: u32 = 50;
/// A longer text file is not searched for lines of a `.dat`.
const LONGEST_README_BYTES: u64 = 60_000;

pub struct Mod {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
}

impl Mod {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), files: files_under(folder, usize::MAX).collect() }
    }

    /// Its namesake of a path from the game's root. Of several, it is the one whose folders are
    /// most alike.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let namesakes = self.files.iter().rev().filter(|file| likeness(file, name) > 0);
        namesakes.max_by_key(|file| likeness(file, name)).cloned()
    }

    pub fn readmes(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|file| {
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
                && file.metadata().is_ok_and(|about| about.len() <= LONGEST_README_BYTES)
        })
    }
}

/// How many names `file` and a path from the game's root share, counting from their ends.
pub fn likeness(file: &Path, name: &str) -> usize {
    let pairs = file.iter().rev().zip(name.rsplit(['\\', '/']));
    pairs.take_while(|(own, part)| is_spelt(own, part)).count()
}

/// What `modloader.ini` says of the mods beside it. Names are in lower case.
#[derive(Default)]
pub struct Profile {
    /// These may hold wildcards.
    ignored: Vec<String>,
    priorities: BTreeMap<String, u32>,
}

impl Profile {
    /// Reads the settings in the `modloader` folder of `game`. With none, all mods are equal.
    pub fn of(game: &Path) -> Self {
        let file = find_in(game, "modloader/modloader.ini").and_then(|path| fs::read(path).ok());
        let text = text::decode(&file.unwrap_or_default()).text.to_lowercase();
        let chosen = section(&text, "folder.config").find(|&(key, _)| key == "profile");
        let name = chosen.map_or("default", |(_, name)| name);
        let [ignored, priorities] =
            ["ignoremods", "priority"].map(|part| format!("profiles.{name}.{part}"));
        let priority = |(name, number): (&str, &str)| Some((name.into(), number.parse().ok()?));
        Self {
            ignored: section(&text, &ignored).map(|(name, _)| name.into()).collect(),
            priorities: section(&text, &priorities).filter_map(priority).collect(),
        }
    }

    pub fn priority_of(&self, folder: &Path) -> u32 {
        self.priorities.get(&name_of(folder)).copied().unwrap_or(DEFAULT_PRIORITY)
    }

    pub fn ignores(&self, folder: &Path) -> bool {
        let name = name_of(folder);
        let matches = |pattern: &String| wildmatch::WildMatch::new(pattern).matches(&name);
        is_hidden(folder) || self.ignored.iter().any(matches)
    }
}

fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The keys and values of an INI file's section. Mod Loader's lists are keys with no value.
fn section<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let mut is_inside = false;
    text.lines().filter_map(move |line| {
        let line = line.split(';').next().unwrap_or_default().trim();
        if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            is_inside = heading.trim() == name;
            return None;
        }
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        (is_inside && !line.is_empty()).then(|| (key.trim(), value.trim()))
    })
}

/// The folder of each mod that is in a game's folder or a download's, and is not ignored.
pub fn mods_in(root: &Path) -> Vec<PathBuf> {
    let profile = Profile::of(root);
    let entries = folder_in(root, MOD_LOADER).into_iter().flat_map(fs::read_dir).flatten();
    let mut folders = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    folders.retain(|folder| folder.is_dir() && !profile.ignores(folder));
    folders.sort();
    folders
}

/// Where a path in a `modloader` folder stands.
pub struct InLoader {
    /// This is the folder above `modloader`.
    pub game: PathBuf,
    /// This is the folder of the mod that holds the path. The `modloader` folder itself has none.
    pub own_mod: Option<PathBuf>,
}

pub fn in_loader(path: &Path) -> Option<InLoader> {
    let around = |path: &Path| {
        let loader = path.ancestors().find(|folder| is_named(folder, MOD_LOADER))?;
        let own_mod = path.ancestors().find(|folder| folder.parent() == Some(loader));
        Some(InLoader { game: loader.parent()?.into(), own_mod: own_mod.map(PathBuf::from) })
    };
    let in_full = around(&fs::canonicalize(path).ok()?);
    let climbs = path.components().any(|part| part == Component::ParentDir);
    if climbs { in_full } else { around(path).or(in_full) }
}
