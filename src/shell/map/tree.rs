//! Finding a map's files in folders that overlay one another, in any letter case.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::dat::FileKind;
use crate::engine::error::{Error, Result};
use crate::engine::scene::GridVariant;

/// A mod is often unpacked a few folders above its own root.
const DEEPEST_ROOT: usize = 4;
/// Each game with the name of the file that lists its map.
const LISTS: [(GridVariant, &str); 3] = [
    (GridVariant::ViceCity, "gta_vc.dat"),
    (GridVariant::Gta3, "gta3.dat"),
    (GridVariant::SanAndreas, "gta.dat"),
];
const MOD_LOADER: &str = "modloader";

enum Overlay {
    /// A folder that the game's paths start from.
    Root(PathBuf),
    /// Files that replace their namesakes wherever those are: a Mod Loader mod's, or one given by itself.
    Namesakes(Vec<PathBuf>),
}

pub struct Tree {
    /// A later one wins.
    overlays: Vec<Overlay>,
    /// The paths as they were given.
    pub given: Vec<PathBuf>,
}

impl Tree {
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        let (mut tree, mut lone_files) =
            (Self { overlays: Vec::new(), given: paths.to_vec() }, Vec::new());
        for path in paths {
            let is_folder =
                fs::metadata(path).map_err(|cause| Error::reading(path, cause))?.is_dir();
            let lists =
                Vec::from_iter(files_under(path, DEEPEST_ROOT).filter(|file| is_list(file)));
            let roots = lists
                .iter()
                .filter(|list| mod_around(list).is_none())
                .filter_map(|list| root_of(list));
            let root = roots.min_by_key(|root| root.components().count());
            match (mod_around(path), root) {
                (Some((game, folder)), _) => {
                    tree.add_mod(game, if is_folder || is_list(path) { &folder } else { path })
                }
                (None, Some(root)) => tree.overlays.push(Overlay::Root(root)),
                (None, None) if is_folder => {
                    tree.overlays.push(Overlay::Root(path.clone()));
                    // A download may hold its own modloader folder, or be the mod's folder itself.
                    let folder = if lists.is_empty() {
                        folder_in(path, MOD_LOADER)
                    } else {
                        Some(path.clone())
                    };
                    tree.overlays.extend(folder.map(|folder| namesakes_in(&folder)));
                }
                (None, None) => {}
            }
            lone_files.extend(
                (!is_folder && root_of(path).is_none_or(|_| !is_list(path))).then(|| path.clone()),
            );
        }
        tree.overlays.extend(lone_files.into_iter().map(|file| Overlay::Namesakes(vec![file])));
        Ok(tree)
    }

    /// A mod's paths start at the game's root, whether or not that was given.
    fn add_mod(&mut self, game: PathBuf, files: &Path) {
        self.overlays.insert(0, Overlay::Root(game));
        self.overlays.push(namesakes_in(files));
    }

    /// The game whose list comes last, and that list.
    pub fn game(&self) -> Option<(GridVariant, PathBuf)> {
        self.overlays.iter().rev().find_map(|overlay| {
            LISTS
                .iter()
                .find_map(|(game, list)| Some((*game, overlay.find(&format!("data/{list}"))?)))
        })
    }

    /// The file that a path from the game's root means.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.overlays.iter().rev().find_map(|overlay| overlay.find(name))
    }

    /// The file that replaces an archive's entry.
    pub fn namesake(&self, name: &str) -> Option<PathBuf> {
        let mut overlays =
            self.overlays.iter().rev().filter(|overlay| matches!(overlay, Overlay::Namesakes(_)));
        overlays.find_map(|overlay| overlay.find(name))
    }

    /// The Mod Loader folders in the game that hold map files, and were not given.
    pub fn other_mods(&self) -> BTreeSet<PathBuf> {
        let (mut loaders, mut used) = (Vec::new(), BTreeSet::new());
        for overlay in &self.overlays {
            match overlay {
                Overlay::Root(root) => loaders.extend(folder_in(root, MOD_LOADER)),
                Overlay::Namesakes(files) => used.extend(
                    files
                        .iter()
                        .filter_map(|file| mod_around(&fs::canonicalize(file).ok()?))
                        .map(|(_, folder)| folder),
                ),
            }
        }
        let files = loaders.iter().flat_map(|loader| files_under(loader, usize::MAX));
        let mods = files
            .filter(|file| is_list(file) || kind_of(file).is_some())
            .filter_map(|file| mod_around(&file));
        mods.map(|(_, folder)| folder)
            .filter(|folder| fs::canonicalize(folder).is_ok_and(|real| !used.contains(&real)))
            .collect()
    }

    /// The map files among the paths given; with `descends`, those in their folders too.
    pub fn loose_files(&self, descends: bool) -> Vec<(FileKind, PathBuf)> {
        let files = self
            .given
            .iter()
            .flat_map(|path| files_under(path, if descends { usize::MAX } else { 0 }));
        files.filter_map(|file| Some((kind_of(&file)?, file))).collect()
    }
}

impl Overlay {
    fn find(&self, name: &str) -> Option<PathBuf> {
        match self {
            Self::Root(root) => find_in(root, name),
            Self::Namesakes(files) => {
                // Of several, the one whose folders are most like those in the name.
                let likeness = |file: &PathBuf| {
                    let pairs = file.iter().rev().zip(name.rsplit(['\\', '/']));
                    pairs.take_while(|(own, part)| is_spelt(own, part)).count()
                };
                files
                    .iter()
                    .rev()
                    .filter(|file| likeness(file) > 0)
                    .max_by_key(|file| likeness(file))
                    .cloned()
            }
        }
    }
}

fn kind_of(file: &Path) -> Option<FileKind> {
    FileKind::from_extension(file.extension()?.to_str()?)
}

fn is_list(file: &Path) -> bool {
    LISTS.iter().any(|(_, list)| is_named(file, list))
}

fn namesakes_in(path: &Path) -> Overlay {
    Overlay::Namesakes(files_under(path, usize::MAX).collect())
}

fn folder_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let entries = fs::read_dir(folder.join(".")).ok()?.flatten();
    entries
        .map(|entry| folder.join(entry.file_name()))
        .filter(|path| is_named(path, name) && path.is_dir())
        .min()
}

/// For a path in a `modloader` folder, the folder above that and the mod's own.
fn mod_around(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let around = |path: &Path| {
        let loader = path.ancestors().find(|folder| is_named(folder, MOD_LOADER))?;
        let own = path.ancestors().find(|folder| folder.parent() == Some(loader)).unwrap_or(loader);
        Some((loader.parent()?.into(), own.into()))
    };
    let in_full = around(&fs::canonicalize(path).ok()?);
    around(path).filter(|_| path.components().all(|part| part != Component::ParentDir)).or(in_full)
}

fn is_spelt(name: &OsStr, spelling: &str) -> bool {
    name.to_string_lossy().to_lowercase() == spelling.to_lowercase()
}

fn files_under(path: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(path).max_depth(depth).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

fn is_named(path: &Path, name: impl AsRef<OsStr>) -> bool {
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
    let mut matches: Vec<_> = names.filter(|name| is_spelt(name, part)).collect();
    matches.sort();
    matches.into_iter().find_map(|name| descend(folder.join(name), rest))
}
