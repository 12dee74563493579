//! Putting a finished file at a path, and treating what is there as `cp` would.
//!
//! Neither library call will do. `fs::copy` empties the old file first, so a full disk loses it. A
//! rename, as `tempfile` does it, replaces a link or a device, and drops the file's owner, its mode
//! and its access control list.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::shell::interrupt;

pub enum PathEntry {
    Empty(PathBuf),
    /// This is the file that the path leads to, once any links are followed.
    File(PathBuf, Metadata),
    /// A device or a named pipe.
    Stream(PathBuf),
}

impl PathEntry {
    /// Finds what is at `path`, and fails where `cp` could not write there.
    pub fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(there) if there.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(there) if there.is_file() => {
                open(path)?;
                // A file that has been deleted can still be reached through /dev/fd.
                Ok(fs::canonicalize(path)
                    .map_or(Self::Stream(path.into()), |real| Self::File(real, there)))
            }
            Ok(_) => Ok(Self::Stream(path.into())),
            Err(cause) if path.is_symlink() => {
                Err(io::Error::other(format!("it is a link that leads nowhere: {cause}")))
            }
            Err(_) => Ok(Self::Empty(path.into())),
        }
    }

    /// Moves or copies the file at `staged` there.
    pub fn replace_with(&self, staged: &Path) -> io::Result<()> {
        match self {
            Self::Empty(path) => fs::rename(staged, path),
            Self::File(path, old) => interrupt::deferred(|| {
                let mut new = File::open(staged)?;
                take_over(staged, path, old)
                    .and_then(|()| fs::rename(staged, path))
                    .or_else(|_| overwrite(&mut new, &mut open(path)?))
            }),
            Self::Stream(path) => io::copy(&mut File::open(staged)?, &mut open(path)?).map(drop),
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// Makes `staged` open to just those who may use the file at `path`. Fails where it still could not
/// stand in for that.
#[cfg(target_os = "linux")]
fn take_over(staged: &Path, path: &Path, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    if old.nlink() > 1 {
        return Err(io::Error::other("it has other names"));
    }
    chown(staged, Some(old.uid()), Some(old.gid()))?;
    // An access control list is one of the extended attributes. The new file may have inherited one
    // from its folder that the old file lacks.
    let names = |path: &Path| match xattr::list(path) {
        Err(cause) if cause.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => names.map(Vec::from_iter),
    };
    for name in [names(staged)?, names(path)?].concat() {
        match xattr::get(path, &name)? {
            wanted if wanted == xattr::get(staged, &name)? => {}
            Some(wanted) => xattr::set(staged, &name, &wanted)?,
            None => xattr::remove(staged, &name)?,
        }
    }
    fs::set_permissions(staged, old.permissions())
}

/// Other systems keep access control lists where they cannot be copied from, so the old file stays
/// and is written into.
#[cfg(not(target_os = "linux"))]
fn take_over(_: &Path, _: &Path, _: &Metadata) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Copies `new` into `old`. What lies past the old end is written first, so that a full disk leaves
/// the old contents whole.
fn overwrite(new: &mut File, old: &mut File) -> io::Result<()> {
    let old_length = old.metadata()?.len();
    let new_length = new.metadata()?.len();
    let mut copy = |from: u64, length: u64, old: &mut File| {
        new.seek(SeekFrom::Start(from))?;
        old.seek(SeekFrom::Start(from))?;
        io::copy(&mut new.take(length), old)
    };
    if let Err(cause) = copy(old_length, u64::MAX, old) {
        old.set_len(old_length)?;
        return Err(cause);
    }
    copy(0, old_length, old)?;
    old.set_len(new_length)
}

/// Makes a folder and those above it. The system would only say that a file exists, so an error
/// names what is in the way.
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path).map_err(|cause| {
        let obstacle = path
            .ancestors()
            .map(|path| path.components().as_path())
            .find(|path| path.symlink_metadata().is_ok());
        let Some(obstacle) = obstacle.filter(|path| !path.is_dir()) else { return cause };
        let kind = match fs::metadata(obstacle) {
            Ok(there) if there.is_file() => "a file",
            Ok(_) => "a device or a pipe",
            Err(_) => "a link that leads nowhere",
        };
        io::Error::other(format!("{} is {kind}, where a folder is needed", obstacle.display()))
    })
}

pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|there| !there.is_file() && !there.is_dir())
}
