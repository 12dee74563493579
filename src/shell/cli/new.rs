//! `new`: a scene file to start from.

use std::path::PathBuf;

use super::args::NewArgs;
use super::console::{Console, print};
use super::typed::is_standard_stream;
use crate::engine::error::{Error, Result};
use crate::shell::input::examples::{self, STARTER};
use crate::shell::output;

pub fn run(args: &NewArgs, console: &Console) -> Result<()> {
    let example = args.example.as_deref().map_or(Ok(&STARTER), examples::find)?;
    let default_name = PathBuf::from(format!("{}.toml", example.name));
    let path = match &args.path {
        Some(path) if is_standard_stream(path) => return print(example.text),
        Some(folder)
            if folder.is_dir() || folder.to_string_lossy().ends_with(std::path::is_separator) =>
        {
            folder.join(default_name)
        }
        Some(path) => path.clone(),
        None => default_name,
    };
    // Another scene in the folder may have brought the same picture already.
    let pictures = example.pictures.iter().map(|&(name, bytes)| (path.with_file_name(name), bytes));
    let pictures =
        pictures.filter(|(path, bytes)| !std::fs::read(path).is_ok_and(|there| there == *bytes));
    let files: Vec<(PathBuf, &[u8])> =
        std::iter::once((path.clone(), example.text.as_bytes())).chain(pictures).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::input(format!("{} already exists", taken.display()))
            .hint("give another name; nothing is overwritten"));
    }
    for (path, bytes) in &files {
        output::save_new(path, bytes)?;
        console.say(&format!("wrote {}", path.display()));
    }
    Ok(())
}
