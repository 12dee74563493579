//! Finding a map's files in folders that overlay one another.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::dat::FileKind;
use super::mod_loader::{mod_around, mods_in};
use super::paths::{files_under, find_in, is_named, is_spelt};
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
        let mut tree = Self { overlays: Vec::new(), given: paths.to_vec() };
        let mut lone_files = Vec::new();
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
                    let folder = if lists.is_empty() { mods_in(path) } else { Some(path.clone()) };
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

    /// The folders of the installed Mod Loader mods that hold map files.
    pub fn installed_mods(&self) -> BTreeSet<PathBuf> {
        let roots = self.overlays.iter().filter_map(|overlay| {
            if let Overlay::Root(root) = overlay { mods_in(root) } else { None }
        });
        let files = roots.flat_map(|mods| Vec::from_iter(files_under(&mods, usize::MAX)));
        let of_maps = files.filter(|file| is_list(file) || kind_of(file).is_some());
        of_maps.filter_map(|file| mod_around(&file)).map(|(_, folder)| folder).collect()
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
                // Of several files, the one is taken whose folders are most like those in the name.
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

/// The folder above the `data` folder that holds `list`.
fn root_of(list: &Path) -> Option<PathBuf> {
    let above_data = |list: &Path| {
        list.parent().filter(|folder| is_named(folder, "data"))?.parent().map(Path::to_path_buf)
    };
    above_data(list).or_else(|| above_data(&fs::canonicalize(list).ok()?))
}
