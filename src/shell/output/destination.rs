//! One output: a format, and where it goes.

use std::ops::Range;
use std::path::Path;

use super::format::{Files, Format};
use super::write::frame_files::FrameFiles;
use super::write::target::Target;
use crate::engine::error::Result;

#[derive(Clone)]
pub struct Destination {
    pub target: Target,
    pub format: &'static Format,
}

impl Destination {
    /// The single files that it writes. A folder of frames has none.
    pub fn files(&self) -> Vec<Target> {
        let target = self.target.clone();
        match self.format.files {
            Files::One => vec![target],
            Files::WithIndex => [target].into_iter().chain(self.target.atlas_index()).collect(),
            Files::Folder => Vec::new(),
        }
    }

    /// The folder that it fills with frames, if it does.
    pub fn folder(&self) -> Option<&Path> {
        if self.format.files == Files::Folder { self.target.path() } else { None }
    }

    /// The warning for files that will be left beside a whole sequence of `count` frames.
    pub fn warning_of_strays(&self, count: usize) -> Option<String> {
        FrameFiles::new(self.folder()?, count).warning_of_strays()
    }

    /// Refuses to write `frames`, of a sequence of `count`, over anything that is not ours to
    /// replace.
    pub fn check_replaceable(&self, frames: Range<usize>, count: usize) -> Result<()> {
        match self.folder() {
            Some(folder) => {
                FrameFiles::new(folder, count).check_replaceable(&Vec::from_iter(frames))
            }
            None => self.files().iter().try_for_each(Target::check_replaceable),
        }
    }
}
