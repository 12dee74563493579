//! A scene as written: known keys with unchecked values, open to overrides.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::address::{Address, find_key, key_spelling};
use super::image::ImageCache;
use super::keys::{self, Key};
use super::syntax;
use super::value::{Data, Entry, Value};
use crate::engine::error::{Error, Result, SourceText};
use crate::engine::units::limits;
use crate::engine::words::text;

/// Keys with their values, in the order written.
#[derive(Debug, Clone, Default)]
pub struct Table(Vec<(&'static Key, Value)>);

impl Table {
    pub fn get(&self, key: &Key) -> Option<&Value> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    pub fn or_default(&self, key: &Key) -> Value {
        self.get(key).cloned().unwrap_or_else(|| Value::typed(key.default, key.path))
    }

    pub fn number(&self, key: &Key) -> Result<f64> {
        self.or_default(key).number(key)
    }

    /// Reads `key` with `read` if it was given.
    pub fn optional<T>(&self, key: &Key, read: fn(&Value, &Key) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|value| read(value, key)).transpose()
    }

    pub fn insert(&mut self, key: &'static Key, value: Value) {
        self.remove(key);
        self.0.push((key, value));
    }

    pub fn remove(&mut self, key: &Key) {
        self.0.retain(|(known, _)| *known != key);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Key, &Value)> {
        self.0.iter().map(|(key, value)| (*key, value))
    }

    fn absorb(&mut self, table: &str, value: &Value) -> Result<()> {
        let Data::Table(entries) = &value.data else {
            return Err(value
                .error(format!("`{table}` must be a table"))
                .hint(format!("put its keys under one [{table}] heading")));
        };
        for Entry { name, origin, value } in entries {
            self.insert(find_key(table, name, origin)?, value.clone());
        }
        Ok(())
    }
}

#[derive(Debug, Clone)]
pub struct Draft {
    pub table: Table,
    pub hits: Vec<Table>,
    /// Overrides for whichever hit turns out to come first.
    pub earliest_hit: Table,
    /// What the file's `pane.image` is relative to.
    pub folder: PathBuf,
    pub images: ImageCache,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            table: Table::default(),
            hits: vec![Table::default()],
            earliest_hit: Table::default(),
            folder: PathBuf::new(),
            images: ImageCache::default(),
        }
    }
}

impl Draft {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
        let folder = path.parent().map(Path::to_path_buf).unwrap_or_default();
        Ok(Self { folder, ..Self::read(file, path)? })
    }

    /// `name` stands for the text in messages.
    pub fn read(reader: impl Read, name: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        reader
            .take((limits::SCENE_MEBIBYTES << 20) + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| Error::reading(name, cause))?;
        if bytes.len() as u64 > (limits::SCENE_MEBIBYTES << 20) {
            return Err(Error::input(format!(
                "{} is over 1 MiB, the limit for a scene file",
                name.display()
            )));
        }
        let source =
            Arc::new(SourceText { name: name.display().to_string(), text: text::decode(&bytes) });
        let entries = syntax::parse_document(&source)?;
        // A newer file's new keys would otherwise be reported as slips.
        if let Some(version) =
            entries.iter().find(|entry| key_spelling(&entry.name) == keys::VERSION.path)
        {
            check_version(&version.value)?;
        }
        let mut draft = Self::default();
        for Entry { name, origin, value } in entries {
            draft.set(Address::at_top(&name, &origin)?, value)?;
        }
        Ok(draft)
    }

    pub fn set(&mut self, address: Address, value: Value) -> Result<()> {
        match address {
            Address::Key(key) => self.table.insert(key, value),
            Address::Table("hit") => self.hits = read_hits(&syntax::parse_typed(&value)?)?,
            Address::Table(table) => self.table.absorb(table, &syntax::parse_typed(&value)?)?,
            Address::EarliestHit(key) => self.earliest_hit.insert(key, value),
            Address::Hit(index, key) => {
                let count = self.hits.len();
                if index == count {
                    self.hits.push(Table::default());
                }
                let Some(hit) = self.hits.get_mut(index) else {
                    let hint = format!("hits count from 0, and hit.{count} adds one");
                    return Err(value.error(format!("the scene has no hit {index}")).hint(hint));
                };
                override_hit(hit, key, value);
            }
        }
        Ok(())
    }

    /// The picture that goes on the glass. A flag's path is relative to the working folder.
    pub fn image_path(&self) -> Result<Option<PathBuf>> {
        let Some(value) = self.table.get(&keys::IMAGE) else { return Ok(None) };
        let name = value.text(&keys::IMAGE)?;
        Ok(Some(if value.origin.is_flag() { name.into() } else { self.folder.join(name) }))
    }
}

/// A new `at` takes the place of an old `shard`, which would otherwise win.
pub fn override_hit(hit: &mut Table, key: &'static Key, value: Value) {
    if *key == keys::HIT_AT {
        hit.remove(&keys::HIT_SHARD);
    }
    hit.insert(key, value);
}

pub fn check_version(value: &Value) -> Result<()> {
    if value.finite(keys::VERSION.path)? > keys::FORMAT_VERSION as f64 {
        let message =
            format!("scene format version {} is newer than this program", value.spelling());
        return Err(value.error(message).hint(format!(
            "it reads up to version {}; update glassshatter",
            keys::FORMAT_VERSION
        )));
    }
    value.whole(&keys::VERSION).map(drop)
}

fn read_hits(value: &Value) -> Result<Vec<Table>> {
    let read = |item: &Value| {
        let mut hit = Table::default();
        hit.absorb("hit", item).map(|()| hit)
    };
    value.items().iter().map(read).collect()
}
