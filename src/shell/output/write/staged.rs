//! Files that are written beside their place and moved into it once they are whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use super::path_entry::{PathEntry, make_folder};
use super::relative::folder_of;
use super::seal::{FilePurpose, seal};
use super::syntax::{Syntax, add_recipe};
use super::target::Target;
use crate::engine::error::{Error, Result};
use crate::shell::interrupt;
use crate::shell::interrupt::Guard;

pub const TEMPORARY_PREFIX: &str = ".glassshatter-";

pub struct Staged {
    pub target: Target,
    temporary: NamedTempFile,
    /// The guard is declared last, so that it outlives the temporary file.
    _guard: Guard,
}

impl Staged {
    pub fn create(target: &Target) -> Result<Self> {
        let place =
            target.path().map(PathEntry::of).transpose().map_err(|cause| target.error(cause))?;
        interrupt::deferred(|| {
            let anywhere = || {
                NamedTempFile::with_prefix(TEMPORARY_PREFIX)
                    .map_err(|cause| Error::writing(&std::env::temp_dir(), cause))
            };
            let temporary = match &place {
                Some(PathEntry::Empty(path)) => {
                    ordinary_beside(path).map_err(|cause| target.error(cause))?
                }
                // A file may be open to writing in a folder that is not.
                Some(PathEntry::File(path, _)) => {
                    NamedTempFile::with_prefix_in(TEMPORARY_PREFIX, folder_of(path))
                        .or_else(|_| anywhere())?
                }
                Some(PathEntry::Stream(_)) | None => anywhere()?,
            };
            let path = temporary.path().to_path_buf();
            let guard = Guard::new(move || drop(fs::remove_file(&path)));
            Ok(Self { target: target.clone(), temporary, _guard: guard })
        })
    }

    /// Another handle on the file, for a writer that must own one.
    pub fn handle(&self) -> Result<File> {
        self.temporary.as_file().try_clone().map_err(|cause| self.target.error(cause))
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.temporary.as_file().write_all(bytes).map_err(|cause| self.target.error(cause))
    }

    pub fn length(&self) -> Result<u64> {
        Ok(fs::metadata(self.path()).map_err(|cause| self.target.error(cause))?.len())
    }

    /// Adds a result's recipe, in its carried form, and its seal, and then commits it.
    pub fn finish(mut self, syntax: Syntax, recipe: Option<&str>) -> Result<u64> {
        if let Some(recipe) = recipe {
            add_recipe(self.temporary.as_file(), syntax, recipe)
                .map_err(|cause| self.target.error(cause))?;
        }
        self.seal(syntax, FilePurpose::Picture)?;
        self.commit()
    }

    /// Marks the finished file as ours, so that a later run may replace it.
    pub fn seal(&mut self, syntax: Syntax, purpose: FilePurpose) -> Result<()> {
        seal(self.temporary.as_file(), syntax, purpose).map_err(|cause| self.target.error(cause))
    }

    /// Moves the file into place, and returns its length.
    pub fn commit(self) -> Result<u64> {
        // Something else may have taken the name while the file was being made.
        self.target.check_replaceable()?;
        let length = self.length()?;
        self.put_in_place().map_err(|cause| self.target.error(cause))?;
        Ok(length)
    }

    fn put_in_place(&self) -> io::Result<()> {
        let Some(path) = self.target.path() else {
            let mut out = io::stdout().lock();
            io::copy(&mut File::open(self.path())?, &mut out)?;
            return out.flush();
        };
        let entry = PathEntry::of(path)?;
        if let PathEntry::File(..) = entry {
            // A network disk may report that it is full only now, while the old file can still be
            // kept.
            self.temporary.as_file().sync_data()?;
        }
        entry.replace_with(self.path())
    }
}

/// Makes the file as any other is made, where a temporary file would be readable by its owner
/// alone.
fn ordinary_beside(path: &Path) -> io::Result<NamedTempFile> {
    make_folder(folder_of(path))?;
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder_of(path), create)
}

pub fn save(target: &Target, bytes: &[u8]) -> Result<u64> {
    let mut staged = Staged::create(target)?;
    staged.write(bytes)?;
    staged.commit()
}

pub fn save_sealed(
    target: &Target,
    bytes: &[u8],
    syntax: Syntax,
    purpose: FilePurpose,
) -> Result<()> {
    let mut staged = Staged::create(target)?;
    staged.write(bytes)?;
    staged.seal(syntax, purpose)?;
    staged.commit().map(drop)
}

/// Writes a new file, and fails if anything is at `path` already.
pub fn save_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut staged = Staged::create(&Target::Named(path.into()))?;
    staged.write(bytes)?;
    staged
        .temporary
        .persist_noclobber(path)
        .map(drop)
        .map_err(|cause| Error::writing(path, cause.error))
}
