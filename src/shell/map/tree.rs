//! Finding a map's files in folders that overlay one another, in any letter case.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::dat::FileKind;
use crate::engine::error::{Error, Result};

/// A mod is often unpacked a few folders above its own root.
const DEEPEST_ROOT: usize = 4;
const LISTS: [&str; 3] = ["gta3.dat", "gta_vc.dat", "gta.dat"];

pub struct Tree {
    /// The folders that the game's paths start from. A later one wins.
    pub roots: Vec<PathBuf>,
    /// The paths as they were given.
    given: Vec<PathBuf>,
}

impl Tree {
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        let mut roots = Vec::new();
        for path in paths {
            let is_folder =
                fs::metadata(path).map_err(|cause| Error::reading(path, cause))?.is_dir();
            let lists = files_under(path, DEEPEST_ROOT)
                .filter(|file| LISTS.iter().any(|list| is_named(file, list)));
            let root = lists
                .filter_map(|list| root_of(&list))
                .min_by_key(|root| root.components().count());
            roots.extend(root.or(is_folder.then(|| path.clone())));
        }
        Ok(Self { roots, given: paths.to_vec() })
    }

    /// The file that a path from the game's root means.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.roots.iter().rev().find_map(|root| find_in(root, name))
    }

    /// The map files among the paths given; with `descends`, those in their folders too.
    pub fn loose_files(&self, descends: bool) -> Vec<(FileKind, PathBuf)> {
        let files = self
            .given
            .iter()
            .flat_map(|path| files_under(path, if descends { usize::MAX } else { 0 }));
        files
            .filter_map(|file| Some((FileKind::from_extension(file.extension()?.to_str()?)?, file)))
            .collect()
    }
}

fn files_under(path: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(path).max_depth(depth).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

pub fn is_named(path: &Path, name: impl AsRef<OsStr>) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// The folder above the `data` folder that holds `list`.
fn root_of(list: &Path) -> Option<PathBuf> {
    let above_data = |list: &Path| {
        list.parent().filter(|folder| is_named(folder, "data"))?.parent().map(Path::to_path_buf)
    };
    above_data(list).or_else(|| above_data(&fs::canonicalize(list).ok()?))
}

/// Follows `name` from `root` whatever its slashes and letter case.
pub fn find_in(root: &Path, name: &str) -> Option<PathBuf> {
    let parts: Vec<&str> =
        name.split(['\\', '/']).filter(|part| !matches!(*part, "" | ".")).collect();
    descend(root.into(), &parts)
}

/// Archives unpacked on a case-sensitive disk can leave both `Data` and `data`, so each is tried.
fn descend(folder: PathBuf, parts: &[&str]) -> Option<PathBuf> {
    let Some((&part, rest)) = parts.split_first() else {
        return folder.is_file().then_some(folder);
    };
    if part == ".." {
        return descend(folder.join(part), rest);
    }
    let names = fs::read_dir(folder.join(".")).ok()?.flatten().map(|entry| entry.file_name());
    let mut matches: Vec<_> =
        names.filter(|name| name.to_string_lossy().to_lowercase() == part.to_lowercase()).collect();
    matches.sort();
    matches.into_iter().find_map(|name| descend(folder.join(name), rest))
}
