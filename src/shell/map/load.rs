//! Loading a whole map in the order that the game does.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::col::{self, CollisionMesh};
use super::dat::{self, FileKind};
use super::ide::{self, Definition};
use super::img;
use super::ipl::{self, Instance};
use super::lines::{ModelId, ModelKey};
use super::listing::listed_files;
use super::merge::{Lines, merged};
use super::paths::{find_in, real_path};
use super::reader::Reader;
use super::tree::{Tree, Versions};
use crate::engine::error::{Error, Result};
use crate::engine::scene::GridVariant;
use crate::engine::words::text::{self, counted};

#[derive(Debug, Default)]
pub struct Map {
    /// The game is `None` until some file shows which it is.
    game: Option<GridVariant>,
    pub(super) definitions: BTreeMap<ModelId, Definition>,
    pub(super) placements: Vec<(PathBuf, Vec<Instance>)>,
    pub(super) meshes: BTreeMap<ModelKey, Option<CollisionMesh>>,
    /// This has the file that each of `meshes` is from.
    pub(super) mesh_files: BTreeMap<ModelKey, PathBuf>,
    /// A mod's `modelTraits.dat` names these models as glass.
    pub(super) extra_glass: Vec<ModelKey>,
    /// The models that a collision can break. `None` with no `object.dat`.
    pub(super) objects: Option<BTreeSet<ModelKey>>,
    san_andreas_lines: usize,
    reader: Reader,
    /// These are the real paths of all the files that were given on top of the game.
    mod_files: BTreeSet<PathBuf>,
    /// These are the map files among them that could not be read, or that nothing loads.
    pub unchecked_files: Vec<PathBuf>,
}

/// One thing that the game does as it loads.
enum Step {
    Read(FileKind, Versions),
    /// Vice City loads the `.col` files that mods have added to its archive.
    ReadAddedCollisions,
}

impl Step {
    fn read_file((kind, path): (FileKind, PathBuf)) -> Self {
        Self::Read(kind, Versions { stock: Some(path), mods: Vec::new() })
    }

    fn kind(&self) -> FileKind {
        match self {
            Self::Read(kind, _) => *kind,
            Self::ReadAddedCollisions => FileKind::Img,
        }
    }
}

impl Map {
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let tree = Tree::new(paths)?;
        let game = tree.game();
        let mut map = Self { game: game.as_ref().map(|(game, _)| *game), ..Self::default() };
        let steps = match &game {
            Some((GridVariant::SanAndreas, _)) => return Err(san_andreas("it has data/gta.dat")),
            Some((_, list)) => map.steps(&tree, list),
            None => tree.loose_files(true).into_iter().map(Step::read_file).collect(),
        };
        for step in steps {
            map.take(&tree, step)?;
        }
        // A file given by itself that has no namesake is read last.
        for (kind, path) in tree.loose_files(false) {
            if !map.reader.has_read(&path) {
                map.take(&tree, Step::read_file((kind, path)))?;
            }
        }
        if map.placements.is_empty() {
            return Err(no_map(paths, game.is_some()));
        }
        if map.san_andreas_lines > map.placements.iter().map(|(_, instances)| instances.len()).sum()
        {
            return Err(san_andreas("its IPL lines have 11 fields"));
        }
        if let Some(traits) = tree.versions("data/modelTraits.dat").winner() {
            map.extra_glass = dat::glass_traits(&map.reader.text(&traits));
        }
        map.read_objects(tree.versions("data/object.dat"));
        let additions = tree.additions();
        map.reader.warn_of_unread(&tree);
        map.unchecked_files = [map.reader.unchecked_among(&additions), tree.ignored_mods].concat();
        map.mod_files = additions.iter().flatten().map(|file| real_path(file)).collect();
        Ok(map)
    }

    pub fn files_read(&self) -> Vec<PathBuf> {
        self.reader.files_read.iter().cloned().collect()
    }

    pub fn warnings(&self) -> &[String] {
        &self.reader.warnings
    }

    pub(super) fn is_of_a_mod(&self, file: &Path) -> bool {
        self.mod_files.contains(&real_path(file))
    }

    /// Loose files are Vice City's if they have its interiors or its glass flags.
    pub fn game(&self) -> GridVariant {
        let has_flags = || self.definitions.values().any(|definition| definition.has_glass_flag);
        self.game.unwrap_or(if has_flags() { GridVariant::ViceCity } else { GridVariant::Gta3 })
    }

    fn steps(&mut self, tree: &Tree, list: &str) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut absent = Vec::new();
        for (kind, name) in listed_files(tree, list, &mut self.reader) {
            let versions = tree.versions(&name);
            if versions.stock.is_none() && versions.mods.is_empty() {
                absent.push(name);
            }
            steps.push(Step::Read(kind, versions));
        }
        if self.game == Some(GridVariant::ViceCity) {
            // It loads its archives at the first IPL line. No line names the one that has most of
            // its collisions.
            steps.insert(0, Step::Read(FileKind::Img, tree.versions("models/gta3.img")));
            let first_ipl = steps.iter().take_while(|step| step.kind() != FileKind::Ipl).count();
            steps[..first_ipl].sort_by_key(|step| step.kind() == FileKind::Img);
            steps.insert(first_ipl, Step::ReadAddedCollisions);
        }
        if let Some(first) = absent.first() {
            let count = counted(absent.len(), "file");
            let warning = format!("the .dat names {count} that the folders lack, such as {first}");
            self.reader.warnings.push(warning);
        }
        steps
    }

    fn take(&mut self, tree: &Tree, step: Step) -> Result<()> {
        let (kind, path) = match step {
            Step::ReadAddedCollisions => {
                self.read_added_collisions(tree);
                return Ok(());
            }
            Step::Read(FileKind::Ide, versions) => {
                self.read_definitions(versions);
                return Ok(());
            }
            Step::Read(kind, versions) => (kind, versions.winner()),
        };
        match (kind, path) {
            // An IPL that is named twice counts once, but a later model or record replaces an
            // earlier.
            (FileKind::Ipl, Some(path)) if !self.reader.has_read(&path) => self.read_ipl(path)?,
            (FileKind::Col, Some(path)) => self.read_col_file(&path),
            (FileKind::Img, Some(path)) => {
                if let Err(cause) = self.read_archive(tree, &path) {
                    self.reader.cannot_read(&path, cause);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Merges the versions of one file, whose lines `read` gives. The stock version is read only
    /// where it counts.
    fn read_merged<K: Hash + Eq, V: PartialEq>(
        &mut self,
        Versions { stock, mods }: Versions,
        read: impl Fn(&mut Reader, &Path) -> Lines<K, V>,
    ) -> Lines<K, V> {
        let stock = stock.filter(|_| mods.len() != 1).map(|path| read(&mut self.reader, &path));
        let mods = mods.iter().map(|path| read(&mut self.reader, path)).collect();
        merged(stock.unwrap_or_default(), mods)
    }

    fn read_definitions(&mut self, versions: Versions) {
        let definitions = self.read_merged(versions, |reader, path| {
            let text = reader.text(path);
            let definitions = reader.noting(path, |flaws| ide::read(&text, flaws));
            definitions.into_iter().map(|definition| (definition.id, definition)).collect()
        });
        self.definitions.extend(definitions);
    }

    fn read_objects(&mut self, versions: Versions) {
        if versions.stock.is_none() && versions.mods.is_empty() {
            return;
        }
        let objects = self.read_merged(versions, |reader, path| {
            dat::objects(&reader.text(path)).into_iter().map(|model| (model, ())).collect()
        });
        self.objects = Some(objects.into_keys().collect());
    }

    fn read_ipl(&mut self, path: PathBuf) -> Result<()> {
        let bytes = self.reader.bytes(&path);
        if bytes.starts_with(b"bnry") {
            return Err(san_andreas(&format!("{} is a binary IPL", path.display())));
        }
        let allows_interiors = self.game != Some(GridVariant::Gta3);
        let text = text::decode(&bytes).text;
        let found = self.reader.noting(&path, |flaws| ipl::read(&text, allows_interiors, flaws));
        self.game = self.game.or(found.has_interiors.then_some(GridVariant::ViceCity));
        self.san_andreas_lines += found.san_andreas_lines;
        self.placements.push((path, found.instances));
        Ok(())
    }

    fn read_added_collisions(&mut self, tree: &Tree) {
        for file in tree.mods.iter().flat_map(|each| &each.files) {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            if FileKind::of(file) == Some(FileKind::Col)
                && tree.namesake(&name).as_ref() == Some(file)
                && !self.reader.has_read(file)
            {
                self.read_col_file(file);
            }
        }
    }

    fn read_col_file(&mut self, path: &Path) {
        let bytes = self.reader.bytes(path);
        self.read_col(path, &bytes, 0, 0);
    }

    fn read_col(&mut self, path: &Path, bytes: &[u8], start: u64, slack: usize) {
        let records = self.reader.noting(path, |flaws| col::read(bytes, start, slack, flaws));
        self.mesh_files.extend(records.iter().map(|(model, _)| (model.clone(), path.into())));
        self.meshes.extend(records);
    }

    fn read_archive(&mut self, tree: &Tree, path: &Path) -> io::Result<()> {
        let name = path.with_extension("dir");
        let name = name.file_name().unwrap_or_default().to_string_lossy();
        let directory = path.parent().and_then(|folder| find_in(folder, &name));
        let directory =
            directory.ok_or_else(|| io::Error::other(format!("there is no {name} beside it")))?;
        let entries = fs::read(&directory)?;
        let mut archive = File::open(path)?;
        let length = archive.metadata()?.len();
        self.reader.files_read.extend([path, &directory].map(real_path));
        for img::ArchivedFile { name, bytes: place } in
            self.reader.noting(&directory, |flaws| img::collision_entries(&entries, length, flaws))
        {
            if let Some(file) = tree.namesake(&name) {
                self.read_col_file(&file);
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

fn no_map(paths: &[PathBuf], has_list: bool) -> Error {
    let names = Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ");
    let reason = if has_list {
        "none of the IPL files that its .dat names is there"
    } else {
        "there is no data/gta3.dat, data/gta_vc.dat or IPL file"
    };
    Error::input(format!("found no map in {names}: {reason}"))
        .hint("give the game's folder, then the mod's")
}

fn san_andreas(evidence: &str) -> Error {
    Error::input(format!("this is a San Andreas map: {evidence}"))
        .hint("audit reads GTA III and Vice City maps alone")
}
