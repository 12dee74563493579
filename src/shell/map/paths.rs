//! Paths as Windows takes them: in any letter case, and with either slash.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub fn is_spelt(name: &OsStr, spelling: &str) -> bool {
    name.to_string_lossy().to_lowercase() == spelling.to_lowercase()
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Returns the files up to `depth` folders down. As Mod Loader does, it passes over hidden files
/// and folders, which hold backups and the like.
pub fn files_under(path: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(path).max_depth(depth).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
    entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

pub fn is_named(path: &Path, name: impl AsRef<OsStr>) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub fn folder_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let entries = fs::read_dir(folder.join(".")).ok()?.flatten();
    entries
        .map(|entry| folder.join(entry.file_name()))
        .filter(|path| is_named(path, name) && path.is_dir())
        .min()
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
    let mut matches: Vec<_> = names.filter(|name| is_spelt(name, part)).collect();
    matches.sort();
    matches.into_iter().find_map(|name| descend(folder.join(name), rest))
}
