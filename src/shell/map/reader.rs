//! Reading a map's files, and keeping account of which were read and what was wrong with them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use super::lines::Flaw;
use super::paths::{is_named, real_path};
use super::tree::{Tree, is_map_file};
use crate::engine::words::text::{self, counted};

/// All its paths are real ones, with no links in them.
#[derive(Debug, Default)]
pub struct Reader {
    pub files_read: BTreeSet<PathBuf>,
    /// These files could not be read, or could be read only in part.
    flawed: BTreeSet<PathBuf>,
    pub warnings: Vec<String>,
}

impl Reader {
    /// A file that cannot be read is a warning, and comes back empty.
    pub fn bytes(&mut self, path: &Path) -> Vec<u8> {
        self.files_read.insert(real_path(path));
        fs::read(path).map_err(|cause| self.cannot_read(path, cause)).unwrap_or_default()
    }

    pub fn text(&mut self, path: &Path) -> String {
        text::decode(&self.bytes(path)).text
    }

    pub fn cannot_read(&mut self, path: &Path, cause: impl Display) {
        self.flawed.insert(real_path(path));
        self.warnings.push(format!("cannot read {}: {cause}", path.display()));
    }

    /// Runs a parser, and turns what it finds wrong with `path` into warnings.
    pub fn noting<T>(&mut self, path: &Path, parse: impl FnOnce(&mut Vec<Flaw>) -> T) -> T {
        let mut flaws = Vec::new();
        let parsed = parse(&mut flaws);
        self.flawed.extend(flaws.first().map(|_| real_path(path)));
        self.warnings.extend(flaws.iter().map(|flaw| format!("{}{flaw}", path.display())));
        parsed
    }

    /// Whether a file has been read, or for a folder, anything in it.
    pub fn has_read(&self, path: &Path) -> bool {
        let real = real_path(path);
        self.files_read.range(real.clone()..).next().is_some_and(|next| next.starts_with(&real))
    }

    /// Warns of the paths that were given and the mods that are installed, where they have not been
    /// read.
    pub fn warn_of_unread(&mut self, tree: &Tree) {
        let mut warnings = Vec::new();
        for folder in tree.ignored_mods.iter().map(|folder| folder.display()) {
            warnings.push(format!("{folder} is not read, since Mod Loader ignores it"));
        }
        for folder in tree.mods_left_out().iter().filter(|folder| !self.has_read(folder)) {
            let folder = folder.display();
            warnings.push(format!(
                "the mod {folder} is left out; give it as a further path to have it read"
            ));
        }
        for path in tree.given.iter().filter(|path| !path.is_dir() && !self.has_read(path)) {
            let path = path.display();
            warnings
                .push(format!("{path} is not read: it is no map file, or another takes its place"));
        }
        self.warnings.extend(warnings);
    }

    /// Returns the mods' map files that could not be read, or that nothing loads, and warns of the
    /// latter. Each of `additions` has one mod's files. A file is not missed where a namesake from
    /// another mod has taken its place.
    pub fn unchecked_among(&mut self, additions: &[Vec<PathBuf>]) -> Vec<PathBuf> {
        let mut unchecked = Vec::new();
        for (index, own_files) in additions.iter().enumerate() {
            let is_flawed = |file: &&PathBuf| self.flawed.contains(&real_path(file));
            unchecked.extend(own_files.iter().filter(is_flawed).cloned());

            let others = additions[..index].iter().chain(&additions[index + 1..]).flatten();
            let is_replaced = |file: &Path| {
                let name = file.file_name().unwrap_or_default();
                others.clone().any(|other| is_named(other, name) && self.has_read(other))
            };
            let is_missed =
                |file: &&PathBuf| is_map_file(file) && !self.has_read(file) && !is_replaced(file);
            let missed = Vec::from_iter(own_files.iter().filter(is_missed).cloned());
            if let Some(first) = missed.first() {
                self.warnings.push(format!(
                    "no line of the .dat names {} of a mod, such as {}; give them one by one to have them read",
                    counted(missed.len(), "map file"),
                    first.display()
                ));
            }
            unchecked.extend(missed);
        }
        unchecked
    }
}
