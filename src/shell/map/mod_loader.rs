//! Where Mod Loader keeps its mods.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::paths::{folder_in, is_named};

const MOD_LOADER: &str = "modloader";

/// The folder of all the mods, in a game's or in a download's.
pub fn mods_in(root: &Path) -> Option<PathBuf> {
    folder_in(root, MOD_LOADER)
}

/// For a path in a `modloader` folder, the folder above that and the mod's own.
pub fn mod_around(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let around = |path: &Path| {
        let loader = path.ancestors().find(|folder| is_named(folder, MOD_LOADER))?;
        let own = path.ancestors().find(|folder| folder.parent() == Some(loader)).unwrap_or(loader);
        Some((loader.parent()?.into(), own.into()))
    };
    let in_full = around(&fs::canonicalize(path).ok()?);
    let climbs = path.components().any(|part| part == Component::ParentDir);
    if climbs { in_full } else { around(path).or(in_full) }
}
