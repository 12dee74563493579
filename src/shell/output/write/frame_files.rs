//! The names of the frames in a folder, and which of the files with such names are ours.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::path_entry::PathEntry;
use super::seal::{FilePurpose, check_replaceable, is_sealed};
use crate::engine::error::Result;

/// The files of one sequence in one folder.
pub struct FrameFiles {
    pub folder: PathBuf,
    /// The frames in the whole sequence, even when only some are written.
    count: usize,
}

impl FrameFiles {
    pub fn new(folder: &Path, count: usize) -> Self {
        Self { folder: folder.into(), count }
    }

    pub fn name(&self, index: usize) -> String {
        numbered_name("frame", index, self.count)
    }

    pub fn path(&self, index: usize) -> PathBuf {
        self.folder.join(self.name(index))
    }

    pub fn check_replaceable(&self, indices: &[usize]) -> Result<()> {
        indices
            .iter()
            .try_for_each(|&index| check_replaceable(&self.path(index), FilePurpose::Frame(index)))
    }

    /// The files that are named as frames and are no part of this sequence, each with whether it is
    /// ours to remove.
    fn surplus(&self) -> io::Result<Vec<(PathBuf, bool)>> {
        let mut surplus = Vec::new();
        for (index, path) in frames_in(&self.folder)? {
            if index >= self.count || path != self.path(index) {
                let is_ours = !path.is_symlink()
                    && is_sealed(&path, FilePurpose::Frame(index))
                    && PathEntry::of(&path).is_ok();
                surplus.push((path, is_ours));
            }
        }
        Ok(surplus)
    }

    /// Removes the frames that are left from a longer run. Any other file stays, whatever its name.
    pub fn remove_surplus(&self) -> io::Result<()> {
        let ours = self.surplus()?.into_iter().filter(|&(_, is_ours)| is_ours);
        ours.map(|(path, _)| path).try_for_each(fs::remove_file)
    }

    /// The warning for the files that will stay, which a video editor would take for further
    /// frames.
    pub fn warning_of_strays(&self) -> Option<String> {
        let mut strays = self.surplus().ok()?.into_iter().filter(|&(_, is_ours)| !is_ours);
        let (first, _) = strays.next()?;
        let others = match strays.count() {
            0 => String::new(),
            count => format!("; the same goes for {count} more"),
        };
        Some(format!(
            "{} is no frame of this run, but is left in the folder, since it has been edited or is not this program's to remove{others}",
            first.display()
        ))
    }
}

/// A PNG's name with as many digits as any of a sequence of `count` needs, and at least four.
pub fn numbered_name(stem: &str, index: usize, count: usize) -> String {
    let digits = count.saturating_sub(1).to_string().len().max(4);
    format!("{stem}_{index:0digits$}.png")
}

/// The number of the frame that a file of this name would be.
pub fn frame_index(name: &OsStr) -> Option<usize> {
    let digits = name.to_str()?.strip_prefix("frame_")?.strip_suffix(".png")?;
    if !(4..=5).contains(&digits.len()) || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    digits.parse().ok()
}

/// Everything in `folder` that is named as a frame is, with its number.
pub fn frames_in(folder: &Path) -> io::Result<Vec<(usize, PathBuf)>> {
    let mut frames = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(index) = frame_index(&entry.file_name()) {
            frames.push((index, entry.path()));
        }
    }
    frames.sort();
    Ok(frames)
}
