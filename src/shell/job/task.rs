//! A figure together with the places that it is written to.

use std::ops::Range;
use std::path::PathBuf;

use super::ending::Endings;
use super::figure::Figure;
use super::lists::check_count;
use super::output_path::OutputPath;
use super::{clashes, memory};
use crate::engine::error::{Error, Result};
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
        let bytes = figure.memory(0..figure.cells.len());
        destinations.iter().try_for_each(|destination| {
            memory::check(destination.format, figure.is_still(), bytes)
        })?;
        Ok(Self { frames: 0..figure.frames, figure, destinations, is_partial: false })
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
        Ok(())
    }

    /// Keeps only the frames from `first` to `last`.
    pub fn narrow(&mut self, first: usize, last: usize) -> Result<()> {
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

/// Checks where the tasks write, and then finds how long each is.
pub fn prepare(tasks: &mut [Task], inputs: &[PathBuf]) -> Result<()> {
    let destinations: Vec<&Destination> =
        tasks.iter().flat_map(|task| &task.destinations).collect();
    check_count(destinations.len(), "outputs")?;
    let companions =
        Vec::from_iter(destinations.iter().filter_map(|destination| destination.companion()));
    clashes::check(&Vec::from_iter(destinations.iter().copied().chain(&companions)), inputs)?;
    if destinations.iter().any(|destination| destination.format.is_video()) {
        output::check_ffmpeg()?;
    }
    let cells = tasks.iter().flat_map(|task| &task.figure.cells);
    let endings = Endings::find(cells.filter(|cell| cell.when.is_none()).map(|cell| &cell.scene));
    tasks.iter_mut().try_for_each(|task| task.measure(&endings))
}
