//! Where an output goes.

use std::fmt;
use std::path::PathBuf;

use super::format::Format;
use crate::engine::error::Error;

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Path(PathBuf),
    StandardOutput,
}

impl Target {
    pub(super) fn error(&self, cause: impl Into<std::io::Error>) -> Error {
        match self {
            Self::Path(path) => Error::writing(path, cause.into()),
            Self::StandardOutput => Error::printing(cause.into()),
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
