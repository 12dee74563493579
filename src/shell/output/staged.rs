//! Files that are written beside their place and renamed into it once they are whole.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::target::Target;
use crate::engine::error::{Error, Result};
use crate::shell::interrupt::Guard;

pub const TEMPORARY_PREFIX: &str = ".glassshatter-";

pub struct Staged {
    pub target: Target,
    temporary: NamedTempFile,
    /// Declared last, so that it outlives the temporary file.
    _guard: Guard,
}

impl Staged {
    pub fn create(target: &Target) -> Result<Self> {
        let guard = Guard::new()?;
        let temporary = match target {
            Target::Path(path) => {
                beside(&followed(path)).map_err(|cause| Error::writing(path, cause))?
            }
            Target::StandardOutput => NamedTempFile::new()
                .map_err(|cause| Error::writing(&std::env::temp_dir(), cause))?,
        };
        Ok(Self { target: target.clone(), temporary, _guard: guard })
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

    /// Returns the file's length.
    pub fn commit(self) -> Result<u64> {
        let Self { target, temporary, _guard: guard } = self;
        let placed = match &target {
            Target::Path(path) => temporary
                .persist(followed(path))
                .map_err(io::Error::from)
                .and_then(|file| Ok(file.metadata()?.len())),
            Target::StandardOutput => {
                // With the name gone there is nothing to clear away, so Ctrl-C can end a blocked write.
                let mut file = temporary.into_file();
                drop(guard);
                let mut out = io::stdout().lock();
                file.rewind()
                    .and_then(|()| io::copy(&mut file, &mut out))
                    .and_then(|length| out.flush().map(|()| length))
            }
        };
        placed.map_err(|cause| target.error(cause))
    }
}

/// A link is written through, not replaced.
fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

fn beside(path: &Path) -> io::Result<NamedTempFile> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("something other than a file is there"));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any other file is, where a temporary file would be readable by its owner alone.
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut staged = Staged::create(&Target::Path(path.into()))?;
    staged.write(bytes)?;
    staged.commit().map(drop)
}

/// Never replaces anything.
pub fn save_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut staged = Staged::create(&Target::Path(path.into()))?;
    staged.write(bytes)?;
    staged
        .temporary
        .persist_noclobber(path)
        .map(drop)
        .map_err(|cause| Error::writing(path, cause.error))
}
