//! Loading a whole map in the order that the game does.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::col::{self, CollisionMesh};
use super::dat::{self, FileKind};
use super::ide::{self, Definition};
use super::img;
use super::ipl::{self, Instance};
use super::lines::{Flaw, ModelId, ModelKey};
use super::paths::find_in;
use super::tree::Tree;
use crate::engine::error::{Error, Result};
use crate::engine::scene::GridVariant;
use crate::engine::words::text;
use crate::engine::words::text::counted;

#[derive(Debug, Default)]
pub struct Map {
    /// `None` until something shows which it is.
    game: Option<GridVariant>,
    pub(super) definitions: BTreeMap<ModelId, Definition>,
    pub(super) placements: Vec<(PathBuf, Vec<Instance>)>,
    pub(super) meshes: BTreeMap<ModelKey, Option<CollisionMesh>>,
    /// Named by a mod's `modelTraits.dat`.
    pub(super) extra_glass: Vec<ModelKey>,
    /// The models that a collision can break. `None` with no `object.dat`.
    pub(super) objects: Option<BTreeSet<ModelKey>>,
    san_andreas_lines: usize,
    /// The real path of each file that has been read.
    read: BTreeSet<PathBuf>,
    pub warnings: Vec<String>,
}

impl Map {
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let tree = Tree::new(paths)?;
        let game = tree.game();
        let mut map = Self { game: game.as_ref().map(|(game, _)| *game), ..Self::default() };
        let files = match &game {
            Some((GridVariant::SanAndreas, _)) => return Err(san_andreas("it has data/gta.dat")),
            Some((_, list)) => map.listed_files(&tree, list),
            None => tree.loose_files(true),
        };
        let lone_files = tree.loose_files(false);
        if !files.iter().chain(&lone_files).any(|(kind, _)| *kind == FileKind::Ipl) {
            let names =
                paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
            let reason = if game.is_some() {
                "none of the IPL files that its .dat names is there"
            } else {
                "there is no data/gta3.dat, data/gta_vc.dat or IPL file"
            };
            return Err(Error::input(format!("found no map in {names}: {reason}"))
                .hint("give the game's folder, then the mod's"));
        }
        for (kind, path) in files {
            // An IPL that is named twice counts once, but a later model or record replaces an earlier.
            if kind != FileKind::Ipl || !map.has_read(&path) {
                map.read(&tree, kind, &path)?;
            }
        }
        // A file given by itself that has no namesake is read last.
        for (kind, path) in lone_files {
            if !map.has_read(&path) {
                map.read(&tree, kind, &path)?;
            }
        }
        if map.san_andreas_lines > map.placements.iter().map(|(_, instances)| instances.len()).sum()
        {
            return Err(san_andreas("its IPL lines have 11 fields"));
        }
        let mut text_of = |name| Some(text::decode(&map.bytes(&tree.find(name)?)?).text);
        let traits = text_of("data/modelTraits.dat");
        let objects = text_of("data/object.dat");
        map.extra_glass = dat::glass_traits(&traits.unwrap_or_default());
        map.objects = objects.as_deref().map(dat::objects);
        map.warn_of_unread(&tree);
        Ok(map)
    }

    /// Loose files are Vice City's if they have its interiors or its glass flags.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.read.iter().cloned().collect()
    }

    pub fn game(&self) -> GridVariant {
        let has_flags = || self.definitions.values().any(|definition| definition.has_glass_flag);
        self.game.unwrap_or(if has_flags() { GridVariant::ViceCity } else { GridVariant::Gta3 })
    }

    fn listed_files(&mut self, tree: &Tree, list: &Path) -> Vec<(FileKind, PathBuf)> {
        let mut files = Vec::new();
        let mut absent = Vec::new();
        for list in tree.find("data/default.dat").as_deref().into_iter().chain([list]) {
            let text = text::decode(&self.bytes(list).unwrap_or_default()).text;
            for (kind, name) in self.noting(list, |flaws| dat::read(&text, flaws)) {
                match tree.find(&name) {
                    Some(path) => files.push((kind, Some(path))),
                    None => {
                        files.push((kind, None));
                        absent.push(name);
                    }
                }
            }
        }
        if self.game == Some(GridVariant::ViceCity) {
            // It loads its archives at the first IPL line. No line names the one that has most of its collisions.
            let first_ipl = files.iter().take_while(|(kind, _)| *kind != FileKind::Ipl).count();
            files.insert(0, (FileKind::Img, tree.find("models/gta3.img")));
            files[..=first_ipl].sort_by_key(|(kind, _)| *kind == FileKind::Img);
        }
        if let Some(first) = absent.first() {
            let count = counted(absent.len(), "file");
            self.warnings
                .push(format!("the .dat names {count} that the folders lack, such as {first}"));
        }
        files.into_iter().filter_map(|(kind, path)| Some((kind, path?))).collect()
    }

    fn has_read(&self, path: &Path) -> bool {
        let real = real_path(path);
        self.read.range(real.clone()..).next().is_some_and(|next| next.starts_with(&real))
    }

    fn warn_of_unread(&mut self, tree: &Tree) {
        for (place, path) in tree.given.iter().enumerate() {
            let shown = path.display();
            match (self.has_read(path), path.is_dir()) {
                (false, true) if place > 0 => self.warnings.push(format!(
                    "no line of the .dat names a file in {shown}; give its files one by one to have them read"
                )),
                (false, false) => self.warnings.push(format!("{shown} is not read: it is no map file, or another takes its place")),
                _ => {}
            }
        }
        for folder in tree.installed_mods() {
            let is_given = tree.given.iter().any(|path| real_path(path) == real_path(&folder));
            if !is_given && !self.has_read(&folder) {
                self.warnings.push(format!(
                    "the mod {} is left out; give it as a further path to have it read",
                    folder.display()
                ));
            }
        }
    }

    fn bytes(&mut self, path: &Path) -> Option<Vec<u8>> {
        self.read.insert(real_path(path));
        fs::read(path)
            .map_err(|cause| self.warnings.push(format!("cannot read {}: {cause}", path.display())))
            .ok()
    }

    /// Runs a reader, and turns what it finds wrong with `path` into warnings.
    fn noting<T>(&mut self, path: &Path, reader: impl FnOnce(&mut Vec<Flaw>) -> T) -> T {
        let mut flaws = Vec::new();
        let read = reader(&mut flaws);
        self.warnings.extend(flaws.iter().map(|flaw| format!("{}{flaw}", path.display())));
        read
    }

    fn read(&mut self, tree: &Tree, kind: FileKind, path: &Path) -> Result<()> {
        let bytes =
            if kind == FileKind::Img { Vec::new() } else { self.bytes(path).unwrap_or_default() };
        match kind {
            FileKind::Ide => {
                let definitions =
                    self.noting(path, |flaws| ide::read(&text::decode(&bytes).text, flaws));
                self.definitions
                    .extend(definitions.into_iter().map(|definition| (definition.id, definition)));
            }
            FileKind::Ipl if bytes.starts_with(b"bnry") => {
                return Err(san_andreas(&format!("{} is a binary IPL", path.display())));
            }
            FileKind::Ipl => {
                let allows_interiors = self.game != Some(GridVariant::Gta3);
                let found = self.noting(path, |flaws| {
                    ipl::read(&text::decode(&bytes).text, allows_interiors, flaws)
                });
                self.game = self.game.or(found.has_interiors.then_some(GridVariant::ViceCity));
                self.san_andreas_lines += found.san_andreas_lines;
                self.placements.push((path.into(), found.instances));
            }
            FileKind::Col => self.read_col(path, &bytes, 0, 0),
            FileKind::Img => {
                if let Err(cause) = self.read_archive(tree, path) {
                    self.warnings.push(format!("cannot read {}: {cause}", path.display()));
                }
            }
        }
        Ok(())
    }

    fn read_col(&mut self, path: &Path, bytes: &[u8], start: u64, slack: usize) {
        let records = self.noting(path, |flaws| col::read(bytes, start, slack, flaws));
        self.meshes.extend(records);
    }

    fn read_archive(&mut self, tree: &Tree, path: &Path) -> io::Result<()> {
        let name = path
            .with_extension("dir")
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let directory = path.parent().and_then(|folder| find_in(folder, &name));
        let directory =
            directory.ok_or_else(|| io::Error::other(format!("there is no {name} beside it")))?;
        let entries = fs::read(&directory)?;
        let mut archive = File::open(path)?;
        let length = archive.metadata()?.len();
        self.read.extend([path, &directory].map(real_path));
        for img::ArchivedFile { name, bytes: place } in
            self.noting(&directory, |flaws| img::collision_entries(&entries, length, flaws))
        {
            if let Some(file) = tree.namesake(&name) {
                let bytes = self.bytes(&file).unwrap_or_default();
                self.read_col(&file, &bytes, 0, 0);
                continue;
            }
            let mut bytes = Vec::new();
            archive.seek(SeekFrom::Start(place.start))?;
            (&archive).take(place.end - place.start).read_to_end(&mut bytes)?;
            self.read_col(path, &bytes, place.start, img::SECTOR as usize - 1);
        }
        Ok(())
    }
}

fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

fn san_andreas(evidence: &str) -> Error {
    Error::input(format!("this is a San Andreas map: {evidence}"))
        .hint("audit reads GTA III and Vice City maps alone")
}
