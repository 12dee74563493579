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
use super::tree::{Tree, find_in, is_named};
use crate::engine::error::{Error, Result};
use crate::engine::scene::GridVariant;
use crate::engine::words::numbers::counted;
use crate::engine::words::text;

/// Each game with the file that lists its map.
const GAMES: [(GridVariant, &str); 3] = [
    (GridVariant::ViceCity, "data/gta_vc.dat"),
    (GridVariant::Gta3, "data/gta3.dat"),
    (GridVariant::SanAndreas, "data/gta.dat"),
];

#[derive(Debug, Default)]
pub struct Map {
    /// `None` until something shows which it is.
    game: Option<GridVariant>,
    pub(super) definitions: BTreeMap<ModelId, Definition>,
    pub(super) placements: Vec<(PathBuf, Vec<Instance>)>,
    pub(super) meshes: BTreeMap<ModelKey, Option<CollisionMesh>>,
    /// Named by a mod's `modelTraits.dat`.
    pub(super) extra_glass: Vec<ModelKey>,
    san_andreas_lines: usize,
    pub warnings: Vec<String>,
}

impl Map {
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let tree = Tree::new(paths)?;
        let listed_in =
            |root: &PathBuf| GAMES.into_iter().find(|(_, list)| find_in(root, list).is_some());
        let game = tree.roots.iter().rev().find_map(listed_in);
        let mut map = Self { game: game.map(|(game, _)| game), ..Self::default() };
        let files = match game {
            Some((GridVariant::SanAndreas, _)) => return Err(san_andreas("it has data/gta.dat")),
            Some((_, list)) => map.listed_files(&tree, list),
            None => tree.loose_files(true),
        };
        if !files.iter().any(|(kind, _)| *kind == FileKind::Ipl) {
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
        let mut seen = BTreeSet::new();
        for (kind, path) in files {
            if seen.insert(fs::canonicalize(&path).unwrap_or_else(|_| path.clone())) {
                map.read(kind, &path)?;
            }
        }
        if map.san_andreas_lines > map.placements.iter().map(|(_, instances)| instances.len()).sum()
        {
            return Err(san_andreas("its IPL lines have 11 fields"));
        }
        if let Some(text) = tree.find("data/modelTraits.dat").and_then(|path| map.bytes(&path)) {
            map.extra_glass = dat::glass_traits(&text::decode(&text));
        }
        Ok(map)
    }

    /// Loose files are Vice City's if they have its interiors or its glass flags.
    pub fn game(&self) -> GridVariant {
        let has_flags = || self.definitions.values().any(|definition| definition.has_glass_flag);
        self.game.unwrap_or(if has_flags() { GridVariant::ViceCity } else { GridVariant::Gta3 })
    }

    fn listed_files(&mut self, tree: &Tree, list: &str) -> Vec<(FileKind, PathBuf)> {
        // No line names the archive in which Vice City keeps most of its collision files.
        let archives = tree
            .roots
            .iter()
            .filter_map(|root| find_in(root, "models/gta3.img"))
            .filter(|_| self.game == Some(GridVariant::ViceCity));
        let mut files: Vec<_> = archives.map(|archive| (FileKind::Img, archive)).collect();
        let mut absent = Vec::new();
        for list in ["data/default.dat", list].into_iter().filter_map(|list| tree.find(list)) {
            let text = text::decode(&self.bytes(&list).unwrap_or_default());
            for (kind, name) in self.noting(&list, |flaws| dat::read(&text, flaws)) {
                match tree.find(&name) {
                    Some(path) => files.push((kind, path)),
                    None => absent.push(name),
                }
            }
        }
        // A file given by itself takes the place of its namesake.
        for (kind, loose) in tree.loose_files(false) {
            files.retain(|(_, path)| !is_named(path, loose.file_name().unwrap_or_default()));
            files.push((kind, loose));
        }
        if let Some(first) = absent.first() {
            let count = counted(absent.len(), "file");
            self.warnings
                .push(format!("the .dat names {count} that the folders lack, such as {}", first));
        }
        for root in tree
            .roots
            .iter()
            .skip(1)
            .filter(|root| !files.iter().any(|(_, path)| path.starts_with(root)))
        {
            self.warnings.push(format!("no line of the .dat names a file in {}; give its files one by one to have them read", root.display()));
        }
        files
    }

    fn bytes(&mut self, path: &Path) -> Option<Vec<u8>> {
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

    fn read(&mut self, kind: FileKind, path: &Path) -> Result<()> {
        let bytes =
            if kind == FileKind::Img { Vec::new() } else { self.bytes(path).unwrap_or_default() };
        match kind {
            FileKind::Ide => {
                let definitions =
                    self.noting(path, |flaws| ide::read(&text::decode(&bytes), flaws));
                self.definitions
                    .extend(definitions.into_iter().map(|definition| (definition.id, definition)));
            }
            FileKind::Ipl if bytes.starts_with(b"bnry") => {
                return Err(san_andreas(&format!("{} is a binary IPL", path.display())));
            }
            FileKind::Ipl => {
                let allows_interiors = self.game != Some(GridVariant::Gta3);
                let found = self.noting(path, |flaws| {
                    ipl::read(&text::decode(&bytes), allows_interiors, flaws)
                });
                self.game = self.game.or(found.has_interiors.then_some(GridVariant::ViceCity));
                self.san_andreas_lines += found.san_andreas_lines;
                self.placements.push((path.into(), found.instances));
            }
            FileKind::Col => self.read_col(path, &bytes, 0),
            FileKind::Img => {
                if let Err(cause) = self.read_archive(path) {
                    self.warnings.push(format!("cannot read {}: {cause}", path.display()));
                }
            }
        }
        Ok(())
    }

    fn read_col(&mut self, path: &Path, bytes: &[u8], start: u64) {
        let records = self.noting(path, |flaws| col::read(bytes, start, flaws));
        self.meshes.extend(records);
    }

    fn read_archive(&mut self, path: &Path) -> io::Result<()> {
        let name = path
            .with_extension("dir")
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let directory = path.parent().and_then(|folder| find_in(folder, &name));
        let directory =
            directory.ok_or_else(|| io::Error::other(format!("there is no {name} beside it")))?;
        let (entries, mut archive) = (fs::read(&directory)?, File::open(path)?);
        let length = archive.metadata()?.len();
        for place in
            self.noting(&directory, |flaws| img::collision_entries(&entries, length, flaws))
        {
            let mut bytes = Vec::new();
            archive.seek(SeekFrom::Start(place.start))?;
            (&archive).take(place.end - place.start).read_to_end(&mut bytes)?;
            self.read_col(path, &bytes, place.start);
        }
        Ok(())
    }
}

fn san_andreas(evidence: &str) -> Error {
    Error::input(format!("this is a San Andreas map: {evidence}"))
        .hint("audit reads GTA III and Vice City maps alone")
}
