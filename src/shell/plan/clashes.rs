//! Results that would overwrite each other or an input, or whose names no disk would take.
//!
//! Windows and macOS take names that differ only in case for one name. So that a job does the same
//! on every disk, and its results can be copied to any, two such results are always refused.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use file_id::{FileId, get_file_id};
use unicode_normalization::UnicodeNormalization;

use super::file_name::MOST_NAME_BYTES;
use crate::engine::error::{Error, Result};
use crate::shell::output::{Destination, Target, frame_index, frames_in, resolved};

/// All the names of one file have the same identity.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    /// A file that exists. Its hard links share this.
    File(FileId),
    /// A folder, a device, or a file that is yet to be made.
    Place(PathBuf),
    StandardOutput,
}

impl Identity {
    fn of(path: &Path) -> Self {
        let place = resolved(path);
        Self::of_file(&place).unwrap_or(Self::Place(place))
    }

    fn of_file(path: &Path) -> Option<Self> {
        if path.is_file() { get_file_id(path).ok().map(Self::File) } else { None }
    }

    fn of_target(target: &Target) -> Self {
        match target.path() {
            Some(path) => Self::of(path),
            // The shell may have pointed it at a file.
            None => Self::of_file(Path::new("/dev/stdout")).unwrap_or(Self::StandardOutput),
        }
    }
}

/// The files that a job reads, and those that it has so far been found to write.
struct Claims {
    inputs: BTreeSet<Identity>,
    outputs: BTreeSet<Identity>,
    /// Each output's path is here under its [`caseless`] form.
    spellings: BTreeMap<PathBuf, PathBuf>,
}

impl Claims {
    fn add_output(&mut self, identity: Identity, name: impl Display) -> Result<()> {
        if self.inputs.contains(&identity) {
            return Err(Error::input(format!("{name} is an input, and would be overwritten"))
                .hint("give -o another name"));
        }
        if !self.outputs.insert(identity) {
            return Err(Error::input(format!("two results would share one path: {name}"))
                .hint("name what differs in braces, as in -o 'out/{name}-{yaw}.gif', and list no value twice"));
        }
        Ok(())
    }

    fn add_spelling(&mut self, path: &Path) -> Result<()> {
        let Some(other) = self.spellings.insert(caseless(path), path.into()) else { return Ok(()) };
        let [other, path] = [&other, path].map(Path::display);
        Err(Error::input(format!(
            "{other} and {path} would be one file on a disk that ignores case"
        ))
        .hint("give them names that differ in more than that, or render them one at a time"))
    }
}

/// Returns one spelling for all the paths that Windows or macOS takes for the same file. macOS also
/// ignores whether an accent is a character of its own.
fn caseless(path: &Path) -> PathBuf {
    let place = resolved(path);
    match place.to_str() {
        Some(text) => String::from_iter(text.nfd()).to_uppercase().to_lowercase().into(),
        None => place,
    }
}

pub fn check(destinations: &[&Destination], inputs: &[PathBuf]) -> Result<()> {
    let folders =
        Vec::from_iter(destinations.iter().filter_map(|destination| destination.folder()));
    let files = Vec::from_iter(destinations.iter().flat_map(|destination| destination.files()));
    let file_paths = Vec::from_iter(files.iter().filter_map(Target::path));
    let paths = [&folders[..], &file_paths].concat();
    paths.iter().try_for_each(|path| check_length(path))?;
    check_nesting(&folders, &file_paths)?;

    let inputs = inputs.iter().map(|input| Identity::of(input)).collect();
    let mut claims = Claims { inputs, outputs: BTreeSet::new(), spellings: BTreeMap::new() };
    for folder in folders {
        claims.add_output(Identity::of(folder), folder.display())?;
        // Any frame that is there may be replaced, or removed as surplus. A folder that cannot be
        // listed is reported when it is written to.
        for (_, frame) in frames_in(&resolved(folder)).unwrap_or_default() {
            let as_typed = folder.join(frame.file_name().unwrap_or_default());
            claims.add_output(Identity::of(&frame), as_typed.display())?;
        }
    }
    files.iter().try_for_each(|file| claims.add_output(Identity::of_target(file), file))?;
    paths.iter().try_for_each(|path| claims.add_spelling(path))
}

fn check_length(path: &Path) -> Result<()> {
    let is_refused = |cause: io::Error| cause.kind() == io::ErrorKind::InvalidFilename;
    if path.iter().any(|name| name.len() > MOST_NAME_BYTES)
        || path.symlink_metadata().is_err_and(is_refused)
    {
        return Err(Error::input(format!("the path {} is too long", path.display()))
            .hint(format!("each name in it may have {MOST_NAME_BYTES} bytes")));
    }
    Ok(())
}

/// Refuses a result inside one that is a file, or under a frame's name in a folder of frames.
fn check_nesting(folders: &[&Path], files: &[&Path]) -> Result<()> {
    let frame_folders = BTreeSet::from_iter(folders.iter().map(|folder| caseless(folder)));
    let single_files = BTreeSet::from_iter(files.iter().map(|file| caseless(file)));
    let is_frame = |path: &Path| {
        path.file_name().and_then(frame_index).is_some()
            && path.parent().is_some_and(|folder| frame_folders.contains(folder))
    };
    for output in folders.iter().chain(files) {
        let place = caseless(output);
        if place.ancestors().any(is_frame) {
            let message = format!("{} would clash with the frames in its folder", output.display());
            return Err(Error::input(message).hint("give -o another name"));
        }
        let is_a_file = |above: &&Path| single_files.contains(&caseless(above));
        if let Some(file) = resolved(output).ancestors().skip(1).find(is_a_file) {
            let message = format!("{} would be both a file and a folder", file.display());
            return Err(Error::input(message));
        }
    }
    Ok(())
}
