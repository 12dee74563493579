//! Where an output goes.

use std::fmt;
use std::path::{Path, PathBuf};

use super::format::Format;
use super::spot::is_stream;
use crate::engine::error::Error;

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Path(PathBuf),
    StandardOutput,
}

impl Target {
    pub(super) fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    pub fn is_stream(&self) -> bool {
        self.path().is_none_or(is_stream)
    }

    pub(super) fn with_extension(&self, extension: &str) -> Option<Self> {
        Some(Self::Path(self.path()?.with_extension(extension)))
    }

    pub(super) fn error(&self, cause: impl Into<std::io::Error>) -> Error {
        let cause = cause.into();
        match self {
            // The reader of a named pipe may leave too.
            Self::Path(path) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
                Error::writing(path, cause)
            }
            _ => Error::printing(cause),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::StandardOutput => f.write_str("standard output"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Destination {
    pub target: Target,
    pub format: Format,
}

impl Destination {
    /// The other file that its format writes.
    pub fn companion(&self) -> Option<Self> {
        let target = self.target.with_extension("json").filter(|_| self.format == Format::Atlas)?;
        Some(Self { target, format: Format::Jsonl })
    }
}
