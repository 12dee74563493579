//! Results that would overwrite each other, or an input.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use file_id::{FileId, get_file_id};

use crate::engine::error::{Error, Result};
use crate::shell::output::{Destination, Target, frame_index, frames_in, resolved};

/// What is the same for all the names of one file.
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
}

pub fn check(destinations: &[&Destination], inputs: &[PathBuf]) -> Result<()> {
    let folders =
        Vec::from_iter(destinations.iter().filter_map(|destination| destination.folder()));
    let files = Vec::from_iter(destinations.iter().flat_map(|destination| destination.files()));
    check_nesting(&folders, &Vec::from_iter(files.iter().filter_map(Target::path)))?;

    let inputs = inputs.iter().map(|input| Identity::of(input)).collect();
    let mut claims = Claims { inputs, outputs: BTreeSet::new() };
    for folder in folders {
        claims.add_output(Identity::of(folder), folder.display())?;
        // Any frame that is there may be replaced, or removed as surplus. A folder that cannot be
        // listed is reported when it is written to.
        for (_, frame) in frames_in(&resolved(folder)).unwrap_or_default() {
            let as_typed = folder.join(frame.file_name().unwrap_or_default());
            claims.add_output(Identity::of(&frame), as_typed.display())?;
        }
    }
    files.iter().try_for_each(|file| claims.add_output(Identity::of_target(file), file))
}

/// Refuses a result inside one that is a file, or under a frame's name in a folder of frames.
fn check_nesting(folders: &[&Path], files: &[&Path]) -> Result<()> {
    let frame_folders = BTreeSet::from_iter(folders.iter().map(|folder| resolved(folder)));
    let single_files = BTreeSet::from_iter(files.iter().map(|file| resolved(file)));
    let is_frame = |path: &Path| {
        path.file_name().and_then(frame_index).is_some()
            && path.parent().is_some_and(|folder| frame_folders.contains(folder))
    };
    for output in folders.iter().chain(files) {
        let place = resolved(output);
        if place.ancestors().any(is_frame) {
            let message = format!("{} would clash with the frames in its folder", output.display());
            return Err(Error::input(message).hint("give -o another name"));
        }
        if let Some(file) = place.ancestors().skip(1).find(|above| single_files.contains(*above)) {
            let message = format!("{} would be both a file and a folder", file.display());
            return Err(Error::input(message));
        }
    }
    Ok(())
}
