//! Finding a map's files in folders that overlay one another.

use std::fs;
use std::path::{Path, PathBuf};

use super::dat::FileKind;
use super::mod_loader::{InLoader, Mod, Profile, in_loader, likeness, mods_in};
use super::paths::{files_under, find_in, is_named, real_path};
use crate::engine::error::{Error, Result};
use crate::engine::scene::GridVariant;

/// A mod is often unpacked a few folders above its own root.
const DEEPEST_ROOT: usize = 4;
/// Each game stands with the name of the file that lists its map.
const LISTS: [(GridVariant, &str); 3] = [
    (GridVariant::ViceCity, "gta_vc.dat"),
    (GridVariant::Gta3, "gta3.dat"),
    (GridVariant::SanAndreas, "gta.dat"),
];

/// The places where a map's files may be. In each list below a later entry wins, and each list wins
/// over those above it.
#[derive(Default)]
pub struct Tree {
    /// These are the folders that the game's paths start from.
    roots: Vec<PathBuf>,
    /// A Mod Loader mod's files replace their namesakes, wherever those are.
    pub mods: Vec<Mod>,
    /// A file that is given by itself replaces its namesakes too.
    lone_files: Vec<PathBuf>,
    /// These mods were given, but Mod Loader would not load them.
    pub ignored_mods: Vec<PathBuf>,
    /// The paths as they were given.
    pub given: Vec<PathBuf>,
}

/// All that the folders have for one path from the game's root.
pub struct Versions {
    pub stock: Option<PathBuf>,
    /// The mods' versions run from the lowest priority to the highest.
    pub mods: Vec<PathBuf>,
}

impl Versions {
    /// The one that is read, where they cannot be merged.
    pub fn winner(mut self) -> Option<PathBuf> {
        self.mods.pop().or(self.stock)
    }
}

impl Tree {
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        let mut tree = Self { given: paths.to_vec(), ..Self::default() };
        for path in paths {
            let is_folder =
                fs::metadata(path).map_err(|cause| Error::reading(path, cause))?.is_dir();
            tree.add(path, is_folder);
        }
        let profile = tree.roots.first().map(|game| Profile::of(game)).unwrap_or_default();
        tree.mods.sort_by_key(|each| profile.priority_of(&each.folder));
        Ok(tree)
    }

    fn add(&mut self, path: &Path, is_folder: bool) {
        if let Some(InLoader { game, own_mod }) = in_loader(path) {
            match own_mod {
                Some(_) if !is_folder && !is_list(path) => self.lone_files.push(path.into()),
                Some(folder) if Profile::of(&game).ignores(&folder) => {
                    self.ignored_mods.push(folder)
                }
                Some(folder) => self.add_mod(&folder),
                None => mods_in(&game).iter().for_each(|folder| self.add_mod(folder)),
            }
            // A mod's paths start at the game's root, whether or not that was given.
            if !self.roots.iter().any(|root| real_path(root) == real_path(&game)) {
                self.roots.push(game);
            }
            return;
        }
        let mut lists = Vec::from_iter(files_under(path, DEEPEST_ROOT));
        lists.retain(|file| is_list(file) && in_loader(file).is_none());
        let roots = lists.iter().filter_map(|list| root_of(list));
        if let Some(root) = roots.min_by_key(|root| root.components().count()) {
            self.roots.push(root);
        } else if !is_folder {
            self.lone_files.push(path.into());
        } else {
            self.roots.push(path.into());
            // A download may hold its own modloader folder, or be the mod's folder itself.
            let folders = if lists.is_empty() { mods_in(path) } else { vec![path.into()] };
            folders.iter().for_each(|folder| self.add_mod(folder));
        }
    }

    fn add_mod(&mut self, folder: &Path) {
        self.mods.retain(|known| real_path(&known.folder) != real_path(folder));
        self.mods.push(Mod::new(folder));
    }

    /// The game whose list comes last, and the path of that list from the game's root.
    pub fn game(&self) -> Option<(GridVariant, String)> {
        let lists = LISTS.map(|(game, list)| (game, format!("data/{list}")));
        let first_in =
            |has: &dyn Fn(&str) -> bool| lists.iter().find(|(_, list)| has(list)).cloned();
        let in_root = |root: &PathBuf| first_in(&|list| find_in(root, list).is_some());
        first_in(&|list| self.namesake(list).is_some())
            .or_else(|| self.roots.iter().rev().find_map(in_root))
    }

    pub fn versions(&self, name: &str) -> Versions {
        let stock = self.roots.iter().rev().find_map(|root| find_in(root, name));
        let mods = match self.lone_files.iter().rfind(|file| likeness(file, name) > 0) {
            Some(lone_file) => vec![lone_file.clone()],
            None => self.mods.iter().filter_map(|each| each.find(name)).collect(),
        };
        Versions { stock, mods }
    }

    /// The file that replaces an archive's entry.
    pub fn namesake(&self, name: &str) -> Option<PathBuf> {
        self.versions(name).mods.pop()
    }

    /// The folders of the Mod Loader mods that are installed and hold map files, but were not
    /// given.
    pub fn mods_left_out(&self) -> Vec<PathBuf> {
        let is_given = |folder: &PathBuf| {
            self.mods.iter().any(|each| real_path(&each.folder) == real_path(folder))
        };
        let has_map =
            |folder: &PathBuf| files_under(folder, usize::MAX).any(|file| is_map_file(&file));
        let installed = self.roots.iter().flat_map(|root| mods_in(root));
        installed.filter(|folder| !is_given(folder) && has_map(folder)).collect()
    }

    /// The map files among the paths given; with `descends`, those in their folders too.
    pub fn loose_files(&self, descends: bool) -> Vec<(FileKind, PathBuf)> {
        let files = self
            .given
            .iter()
            .flat_map(|path| files_under(path, if descends { usize::MAX } else { 0 }));
        files.filter_map(|file| Some((FileKind::of(&file)?, file))).collect()
    }

    /// The files of each thing that was given on top of the game: a mod, a folder or a lone file.
    /// The game is the first folder that has a list of its own.
    pub fn additions(&self) -> Vec<Vec<PathBuf>> {
        let has_list = |root: &PathBuf| {
            LISTS.iter().any(|(_, list)| find_in(root, &format!("data/{list}")).is_some())
        };
        let game = self.roots.iter().find(|root| has_list(root)).map(|root| real_path(root));
        let mut additions = Vec::from_iter(self.mods.iter().map(|each| each.files.clone()));
        additions.extend(self.lone_files.iter().map(|file| vec![file.clone()]));
        for root in self.roots.iter().filter(|root| Some(real_path(root)) != game) {
            let files = files_under(root, usize::MAX).filter(|file| in_loader(file).is_none());
            additions.push(files.collect());
        }
        additions
    }
}

/// Whether a file is part of a map. An archive does not count, since most hold no collisions.
pub fn is_map_file(file: &Path) -> bool {
    is_list(file) || FileKind::of(file).is_some_and(|kind| kind != FileKind::Img)
}

fn is_list(file: &Path) -> bool {
    LISTS.iter().any(|(_, list)| is_named(file, list))
}

/// The folder above the `data` folder that holds `list`.
fn root_of(list: &Path) -> Option<PathBuf> {
    let above_data = |list: &Path| {
        list.parent().filter(|folder| is_named(folder, "data"))?.parent().map(Path::to_path_buf)
    };
    above_data(list).or_else(|| above_data(&fs::canonicalize(list).ok()?))
}
