//! A figure together with the places that it is written to.

use std::ops::Range;
use std::path::PathBuf;

use indexmap::IndexSet;

use super::ending::Endings;
use super::figure::Figure;
use super::lists::check_count;
use super::memory::Demand;
use super::output_path::OutputPath;
use super::{baking, clashes};
use crate::engine::error::{Error, Result};
use crate::engine::sim::likely_shards;
use crate::shell::output::{self, Destination, Format, Packing};

#[derive(Debug)]
pub struct Task {
    pub figure: Figure,
    pub destinations: Vec<Destination>,
    pub frames: Range<usize>,
    /// Set by `--frames`, which shares a folder with other runs.
    pub is_partial: bool,
}

impl Task {
    pub fn new(figure: Figure, paths: &[&OutputPath], given: &[(String, String)]) -> Result<Self> {
        let destinations: Vec<Destination> =
            paths.iter().map(|path| path.destination(&figure, given)).collect::<Result<_>>()?;
        let task = Self { frames: 0..figure.frames, figure, destinations, is_partial: false };
        task.check_memory(task.likely_shards())?;
        Ok(task)
    }

    fn likely_shards(&self) -> usize {
        self.figure.cells.iter().map(|cell| likely_shards(&cell.scene)).sum()
    }

    fn check_memory(&self, shards: usize) -> Result<()> {
        let demand = Demand {
            composition: &self.figure.composition,
            formats: self.destinations.iter().map(|destination| destination.format).collect(),
            is_still: self.figure.is_still(),
            has_pictures: self.figure.cells.iter().any(|cell| cell.scene.has_pictures()),
            shards,
        };
        demand.check()
    }

    pub fn writes(&self, is_wanted: impl Fn(Format) -> bool) -> bool {
        self.destinations.iter().any(|destination| is_wanted(destination.format))
    }

    fn measure(&mut self, endings: &Endings) -> Result<()> {
        self.figure.measure(endings)?;
        self.frames = 0..self.figure.frames;
        if self.writes(|format| format == Format::Atlas) {
            Packing::new(self.figure.composition.size(), self.figure.frames)?;
        }
        // By now every picture has been loaded. And hard hits can make several times the likely
        // shards, which matters where each of them becomes a mesh.
        if self.writes(|format| format == Format::Glb) {
            self.check_memory(baking::shard_count(&self.figure))
        } else {
            self.check_memory(self.likely_shards())
        }
    }

    /// Keeps only the frames from `first` to `last`.
    fn narrow(&mut self, (first, last): (usize, usize)) -> Result<()> {
        if self.writes(|format| !matches!(format, Format::Frames | Format::Jsonl)) {
            return Err(Error::input("--frames works for folders and .jsonl alone")
                .hint("for part of an animation, set output.start and --duration"));
        }
        let count = self.figure.frames;
        if first >= count {
            return Err(Error::input(format!(
                "--frames {first}:{last} starts past the end: the frames are 0 to {}",
                count - 1
            )));
        }
        self.frames = first..last.saturating_add(1).min(count);
        self.is_partial = true;
        Ok(())
    }
}

/// Finds how long each task is, and refuses the job if any part of it would lose a file or cannot be
/// written. `only_frames` is what `--frames` says.
pub fn prepare(
    tasks: &mut [Task],
    inputs: &[PathBuf],
    only_frames: Option<(usize, usize)>,
) -> Result<()> {
    let destinations: Vec<&Destination> =
        tasks.iter().flat_map(|task| &task.destinations).collect();
    check_count(destinations.len(), "outputs")?;
    clashes::check(&destinations, inputs)?;
    let formats = IndexSet::<Format>::from_iter(destinations.iter().map(|each| each.format));
    formats.into_iter().filter(|format| format.is_video()).try_for_each(output::check_encoder)?;

    let cells = tasks.iter().flat_map(|task| &task.figure.cells);
    let endings = Endings::find(cells.filter(|cell| cell.when.is_none()).map(|cell| &cell.scene));
    for task in tasks {
        task.measure(&endings)?;
        if let Some(range) = only_frames {
            task.narrow(range)?;
        }
        for destination in &task.destinations {
            destination.check_replaceable(task.frames.clone(), task.figure.frames)?;
        }
    }
    Ok(())
}
