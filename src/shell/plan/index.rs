//! The plan of `--index`: which results its page shows, and whether it can be written.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::task::Task;
use super::{alt, clashes};
use crate::engine::error::{Error, Result};
use crate::engine::words::text::counted;
use crate::shell::output::formats::HTML;
use crate::shell::output::index_page::{self, Entry, ResultFile};
use crate::shell::output::{Destination, Target, folder_of};

pub struct Index {
    pub target: Target,
    pub html: String,
}

/// `inputs` are the files that `tasks` were made from.
pub fn plan_index(path: &Path, tasks: &[Task], inputs: &[PathBuf]) -> Result<Index> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "html" && extension != "htm" {
        return Err(Error::input(format!("--index {}: an index is a web page", path.display()))
            .hint("give a name that ends in .html, as in --index batch/index.html"));
    }
    let page = Destination { target: Target::Named(path.into()), format: &HTML };
    let results = tasks.iter().flat_map(|task| &task.destinations);
    clashes::check(&Vec::from_iter(results.chain([&page])), inputs)?;

    let entries = Vec::from_iter(tasks.iter().filter_map(entry));
    if entries.is_empty() {
        return Err(Error::input(
            "--index has no file to show, since every result goes to a stream",
        )
        .hint("give -o a path, as in -o 'batch/{seed}.png'"));
    }
    let mut title = counted(entries.len(), "result");
    let titles =
        BTreeSet::from_iter(tasks.iter().map(|task| &task.figure.cells[0].scene.cell.title));
    if let [Some(shared)] = Vec::from_iter(titles)[..] {
        title = format!("{shared}: {title}");
    }
    Ok(Index { target: page.target, html: index_page::html(&title, &entries, folder_of(path)) })
}

fn entry(task: &Task) -> Option<Entry> {
    let mut files = Vec::new();
    for Destination { target, format } in
        task.destinations.iter().filter(|each| !each.target.is_stream())
    {
        files.push(ResultFile { path: target.path()?.into(), format });
    }
    let composition = &task.figure.composition;
    (!files.is_empty()).then(|| Entry {
        values: task.place.values.clone(),
        alt: alt::of(&task.figure),
        files,
        size: composition.size(),
        ground: composition.ramp.background.unwrap_or(composition.ramp.ink.opposite()),
    })
}
