//! Where an output goes.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::format::Format;
use super::frame_files::FrameFiles;
use super::seal::{FilePurpose, check_replaceable};
use super::spot::is_stream;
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

    /// Where the index goes of an atlas that goes here.
    pub(super) fn atlas_index(&self) -> Option<Self> {
        Some(Self::Chosen(self.path()?.with_extension("json"), FilePurpose::AtlasIndex))
    }

    pub(super) fn error(&self, cause: impl Into<std::io::Error>) -> Error {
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

#[derive(Debug, Clone)]
pub struct Destination {
    pub target: Target,
    pub format: Format,
}

impl Destination {
    /// The single files that it writes. A folder of frames has none.
    pub fn files(&self) -> Vec<Target> {
        match self.format {
            Format::Frames => Vec::new(),
            Format::Atlas => {
                [self.target.clone()].into_iter().chain(self.target.atlas_index()).collect()
            }
            _ => vec![self.target.clone()],
        }
    }

    /// The folder that it fills with frames, if it does.
    pub fn folder(&self) -> Option<&Path> {
        self.target.path().filter(|_| self.format == Format::Frames)
    }

    /// Refuses to write `frames`, of a sequence of `count`, over anything that is not ours to replace.
    pub fn check_replaceable(&self, frames: Range<usize>, count: usize) -> Result<()> {
        match self.folder() {
            Some(folder) => {
                FrameFiles::new(folder, count).check_replaceable(&Vec::from_iter(frames))
            }
            None => self.files().iter().try_for_each(Target::check_replaceable),
        }
    }
}
