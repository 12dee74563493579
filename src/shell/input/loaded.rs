//! The pictures and fonts that are in memory. Scenes that name the same one share a copy.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::engine::drawing::font_file::FontFile;
use crate::engine::drawing::texture::Texture;
use crate::engine::units::limits::{MEMORY_BYTES, MEMORY_GIGABYTES};

/// This many bytes of the limit are left for the program itself and for an ordinary job.
const RESERVED_BYTES: usize = 250_000_000;

/// Why a file could not be loaded.
pub type Cause = Box<dyn std::error::Error>;

pub static PICTURES: Loaded<Texture> = Loaded(Mutex::new(Vec::new()));
pub static FONTS: Loaded<FontFile> = Loaded(Mutex::new(Vec::new()));

/// A file is known by its contents and not by its path, so one that has been saved again is never
/// mistaken for what it was. Nothing is kept alive here: an entry goes with its last scene.
pub struct Loaded<T>(Mutex<Vec<LoadedFile<T>>>);

struct LoadedFile<T> {
    contents: ContentHash,
    asset: Weak<T>,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ContentHash(u64);

impl ContentHash {
    pub fn of(file: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        file.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl<T> Loaded<T> {
    pub fn find(&self, contents: ContentHash) -> Option<Arc<T>> {
        self.entries().iter().find(|entry| entry.contents == contents)?.asset.upgrade()
    }

    /// Shares an `asset` that has just been loaded, and takes this many `bytes` of memory.
    pub fn add(&self, contents: ContentHash, asset: T, bytes: usize) -> Arc<T> {
        let asset = Arc::new(asset);
        self.entries().push(LoadedFile { contents, asset: Arc::downgrade(&asset), bytes });
        asset
    }

    fn bytes(&self) -> usize {
        self.entries().iter().map(|entry| entry.bytes).sum()
    }

    fn entries(&self) -> MutexGuard<'_, Vec<LoadedFile<T>>> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|entry| entry.asset.strong_count() > 0);
        entries
    }
}

/// The memory that all the pictures and fonts in use take.
pub fn loaded_bytes() -> usize {
    PICTURES.bytes() + FONTS.bytes()
}

/// Refuses to go on with a file that needs this many more `bytes`, where there is no room for them.
pub fn check_room(bytes: usize) -> Result<(), String> {
    let loaded = loaded_bytes();
    if loaded + bytes + RESERVED_BYTES <= MEMORY_BYTES {
        return Ok(());
    }
    let others = if loaded > 0 { "with the job's other pictures and fonts, " } else { "" };
    Err(format!("{others}reading it would pass the limit of {MEMORY_GIGABYTES} GB of memory"))
}
