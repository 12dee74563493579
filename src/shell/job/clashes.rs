//! Results that would overwrite each other, or an input.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

use same_file::is_same_file;

use crate::engine::error::{Error, Result};
use crate::shell::output::{Destination, Format, Target};

pub fn check(destinations: &[&Destination], inputs: &[PathBuf]) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs.iter().map(|input| identity(input)).collect();
    let mut taken = BTreeMap::new();
    for destination in destinations {
        let target = &destination.target;
        let place = if let Target::Path(path) = target { identity(path) } else { PathBuf::new() };
        // A second hard link to an input would be written through.
        if inputs.iter().any(|input| {
            *input == place
                || (place.is_file()
                    && input.is_file()
                    && is_same_file(input, &place).unwrap_or(false))
        }) {
            return Err(Error::input(format!("{target} is an input, and would be overwritten"))
                .hint("give -o another name"));
        }
        if taken.insert(place, destination.format).is_some() {
            return Err(Error::input(format!("two results would share one path: {target}"))
                .hint("name what differs in braces, as in -o 'out/{name}-{yaw}.gif', and list no value twice"));
        }
    }
    let is_file = |path: &&Path| taken.get(*path).is_some_and(|&format| format != Format::Frames);
    if let Some(file) = taken.keys().find_map(|path| path.ancestors().skip(1).find(is_file)) {
        return Err(Error::input(format!("{} would be both a file and a folder", file.display())));
    }
    Ok(())
}

/// One spelling for a path, whether or not it exists yet.
fn identity(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}
