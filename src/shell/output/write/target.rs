//! Where an output goes.

use std::fmt;
use std::path::{Path, PathBuf};

use super::path_entry::is_stream;
use super::seal::{FilePurpose, check_replaceable};
use crate::engine::error::{Error, Result};

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    /// A path that the user gave. A file that is there may be replaced.
    Named(PathBuf),
    /// A path that the program picked. A file that is there is replaced only if it is sealed for
    /// the same purpose.
    Chosen(PathBuf, FilePurpose),
    StandardOutput,
}

impl Target {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Named(path) | Self::Chosen(path, _) => Some(path),
            Self::StandardOutput => None,
        }
    }

    pub fn is_stream(&self) -> bool {
        self.path().is_none_or(is_stream)
    }

    pub fn check_replaceable(&self) -> Result<()> {
        match self {
            Self::Chosen(path, purpose) => check_replaceable(path, *purpose),
            Self::Named(_) | Self::StandardOutput => Ok(()),
        }
    }

    /// The JSON file that describes an atlas that is written here.
    pub fn atlas_index(&self) -> Option<Self> {
        Some(Self::Chosen(self.path()?.with_extension("json"), FilePurpose::AtlasIndex))
    }

    pub fn error(&self, cause: impl Into<std::io::Error>) -> Error {
        let cause = cause.into();
        match self.path() {
            // The reader of a named pipe may leave too.
            Some(path) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
                Error::writing(path, cause)
            }
            _ => Error::printing(cause),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => path.display().fmt(f),
            None => f.write_str("standard output"),
        }
    }
}
