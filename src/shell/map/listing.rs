//! Which files the game loads, and in what order, once its mods have had their say.

use std::path::{Path, PathBuf};

use super::dat::{self, FileKind};
use super::merge::{Lines, merged};
use super::reader::Reader;
use super::tree::{Tree, Versions};

/// A file's kind, and its path from the game's root.
type Listed = (FileKind, String);

/// Returns the files that `default.dat` names, and then those of the game's own `.dat`, whose path
/// is `list`.
pub fn listed_files(tree: &Tree, list: &str, reader: &mut Reader) -> Vec<Listed> {
    let mut files = named_in(tree.versions("data/default.dat"), &[], reader);
    let mut additions = Vec::new();
    for readme in tree.mods.iter().flat_map(|each| each.readmes()) {
        additions.extend(dat::in_readme(&reader.text(readme)));
    }
    files.extend(named_in(tree.versions(list), &additions, reader));
    files
}

fn named_in(versions: Versions, additions: &[Listed], reader: &mut Reader) -> Vec<Listed> {
    let mut read = |path: &Path| {
        let text = reader.text(path);
        reader.noting(path, |flaws| dat::read(&text, flaws))
    };
    // A file that is not merged keeps its own order, and its repeated lines.
    if versions.mods.len() < 2 && additions.is_empty() {
        return versions.winner().map(|path| read(&path)).unwrap_or_default();
    }
    let mut lines_of = |path: &PathBuf| Lines::from_iter(read(path).into_iter().map(keyed));
    let stock = versions.stock.as_ref().map(&mut lines_of).unwrap_or_default();
    let mut lines = merged(stock, versions.mods.iter().map(lines_of).collect());
    lines.extend(additions.iter().cloned().map(keyed));
    let mut files = Vec::from_iter(lines.into_values());
    files.sort_by_key(|&(kind, _)| kind);
    files
}

/// Two lines are the same if they name one file, however they spell it.
fn keyed((kind, path): Listed) -> (Listed, Listed) {
    ((kind, path.to_lowercase().replace('/', "\\")), (kind, path))
}
