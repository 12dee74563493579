//! Paths in one spelling, and the way from a folder to a file.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

/// Returns the same path for every spelling of one place, whether or not anything is there yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Returns the steps that lead from `folder` to `path`. A file that is a link keeps its own name.
pub fn relative(path: &Path, folder: &Path) -> Vec<OsString> {
    let place = match path.file_name() {
        Some(name) => resolved(folder_of(path)).join(name),
        None => resolved(path),
    };
    let way = pathdiff::diff_paths(&place, resolved(folder)).unwrap_or(place);
    way.iter().map(OsString::from).collect()
}
