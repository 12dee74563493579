//! The checks that every task passes before any of them is run.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use super::dry_run::{DryRuns, named_shards};
use super::figure::{Cell, Figure};
use super::lists::check_count;
use super::output_path::{Fields, OutputPath};
use super::task::Task;
use super::{clashes, memory, warnings};
use crate::engine::error::{Error, Result};
use crate::engine::scene::Aim;
use crate::engine::sim::likely_shards;
use crate::engine::units::ShardId;
use crate::shell::output::{Content, Destination, Recipe};

/// A figure and its destinations, which [`prepare`] makes into a [`Task`].
pub struct UncheckedTask {
    figure: Figure,
    destinations: Vec<Destination>,
    recipe: Option<Recipe>,
    batch_values: Vec<String>,
}

impl UncheckedTask {
    pub fn new(
        figure: Figure,
        paths: &[&OutputPath],
        fields: &Fields,
        recipe: Option<Recipe>,
    ) -> Result<Self> {
        let destinations =
            paths.iter().map(|path| path.destination(&figure, fields)).collect::<Result<_>>()?;
        let task = Self { figure, destinations, recipe, batch_values: Vec::new() };
        if task.recipe.is_none() && task.contents().any(|content| content == Content::Recipe) {
            return Err(Error::input("this has no recipe: one scene file cannot make it again")
                .hint("`render` has one for each result, and `sheet` for a sheet of one scene")
                .hint("a sheet of several scenes, a sweep and a transition have none"));
        }
        // What is far too large is refused before any time goes into simulating it.
        memory::check(&task.figure, &task.destinations, task.likely_shards())?;
        Ok(task)
    }

    pub(super) fn in_batch(self, batch_values: Vec<String>) -> Self {
        Self { batch_values, ..self }
    }

    fn likely_shards(&self) -> usize {
        self.figure.cells.iter().map(|cell| likely_shards(&cell.scene.simulation)).sum()
    }

    fn contents(&self) -> impl Iterator<Item = Content> {
        self.destinations.iter().map(|destination| destination.format.content)
    }

    fn makes_meshes(&self) -> bool {
        self.contents().any(|content| content == Content::Solid)
    }

    fn needs_dry_run(&self, cell: &Cell) -> bool {
        // A page finds its own end, in the reader's browser.
        let needs_end =
            self.contents().any(|content| !matches!(content, Content::Page | Content::Recipe));
        (needs_end && cell.has_unknown_end())
            || self.makes_meshes()
            || self.figure.has_tallies_to_share()
            || !named_shards(&cell.scene).is_empty()
    }

    fn check(
        mut self,
        dry_runs: &DryRuns,
        only_frames: Option<&RangeInclusive<usize>>,
    ) -> Result<Task> {
        if self.figure.has_tallies_to_share() {
            let cells = self.figure.cells.iter().filter_map(|cell| dry_runs.of(cell));
            let tallies = Vec::from_iter(cells.map(|dry_run| dry_run.tally));
            self.figure = self.figure.with_tallies(&tallies).unwrap_or(self.figure);
        }
        let figure = &self.figure;
        check_named_shards(figure, dry_runs)?;
        let end = dry_runs.end_of(figure);
        let length = figure.frame_count(end);
        let mut frames = 0..0;
        if self.contents().any(Content::needs_frames) {
            figure.check_frame_count(length)?;
            frames = 0..length;
        }
        for destination in &self.destinations {
            (destination.format.check_size)(figure.composition.size(), length)?;
        }
        // By now every picture has been loaded. And hard hits can make several times the likely
        // shards, which matters where each of them becomes a mesh.
        let shards = match dry_runs.of(&figure.cells[0]) {
            Some(dry_run) if self.makes_meshes() => dry_run.shard_count,
            _ => self.likely_shards(),
        };
        memory::check(figure, &self.destinations, shards)?;
        if let Some(range) = only_frames {
            frames = narrowed(range, length, &self.destinations)?;
        }
        for destination in &self.destinations {
            destination.check_replaceable(frames.clone(), length)?;
        }

        let mut warnings = Vec::new();
        if only_frames.is_none() {
            warnings
                .extend(self.destinations.iter().flat_map(|each| each.warning_of_strays(length)));
        }
        for cell in figure.cells.iter().filter(|cell| cell.when.is_none()) {
            warnings.extend(dry_runs.of(cell).and_then(|dry_run| dry_run.warning.clone()));
            if cell.scene.cell.end.is_some() {
                warnings.extend(warnings::late_hits(&cell.scene, end));
            }
        }
        if self.contents().any(|content| content.is_picture() || content == Content::Page) {
            warnings.extend(figure.composition.warnings.iter().cloned());
        }
        let Self { mut figure, destinations, recipe, batch_values } = self;
        if !frames.is_empty() {
            figure.drop_unseen_notes(length);
        }
        Ok(Task {
            figure,
            destinations,
            recipe: recipe.map(Arc::new),
            batch_values,
            length,
            frames,
            is_partial: only_frames.is_some(),
            warnings,
        })
    }
}

/// Finds how long each task is, and refuses them all if any would lose a file or cannot be written.
/// `inputs` are the files that they were made from.
pub fn prepare(tasks: Vec<UncheckedTask>, inputs: &[PathBuf]) -> Result<Vec<Task>> {
    prepare_with(tasks, inputs, None, DryRuns::default())
}

/// Does what [`prepare`] does, with the value of `--frames` and the dry runs that have been made
/// already.
pub(super) fn prepare_with(
    tasks: Vec<UncheckedTask>,
    inputs: &[PathBuf],
    only_frames: Option<RangeInclusive<usize>>,
    mut dry_runs: DryRuns,
) -> Result<Vec<Task>> {
    let destinations = Vec::from_iter(tasks.iter().flat_map(|task| &task.destinations));
    check_count(destinations.len(), "outputs")?;
    clashes::check(&destinations, inputs)?;
    let mut checked = BTreeSet::new();
    for task in &tasks {
        let is_transparent = task.figure.composition.ramp.is_transparent();
        for Destination { format, .. } in &task.destinations {
            if checked.insert((format.extension(), is_transparent)) {
                (format.check_tools)(is_transparent)?;
            }
        }
    }
    dry_runs.run(
        tasks
            .iter()
            .flat_map(|task| task.figure.cells.iter().filter(|cell| task.needs_dry_run(cell))),
    );
    tasks.into_iter().map(|task| task.check(&dry_runs, only_frames.as_ref())).collect()
}

/// Refuses a note or a camera on a shard that never exists in any of the figure's cells.
fn check_named_shards(figure: &Figure, dry_runs: &DryRuns) -> Result<()> {
    let dry_runs = figure.cells.iter().filter_map(|cell| dry_runs.of(cell));
    let found =
        Vec::from_iter(dry_runs.flat_map(|dry_run| dry_run.named_shards_found.iter().copied()));
    let check = |what: &str, id: ShardId| {
        if found.contains(&id) {
            return Ok(());
        }
        Err(Error::input(format!(
            "{what} is on shard {}, and there is no such shard at any time",
            id.0
        ))
        .hint("--show ids draws the ids, and `glassshatter inspect --json` lists them"))
    };
    for Cell { scene, .. } in &figure.cells {
        scene.cell.camera.shard.map_or(Ok(()), |id| check("the camera", id))?;
        for note in &scene.cell.notes {
            if let Aim::Shard(id) = note.aim {
                check(&format!("note {}", note.index), id)?;
            }
        }
    }
    Ok(())
}

/// The frames that `--frames` picks from a sequence of `length`.
fn narrowed(
    range: &RangeInclusive<usize>,
    length: usize,
    destinations: &[Destination],
) -> Result<Range<usize>> {
    if destinations.iter().any(|destination| !destination.format.can_be_partial) {
        return Err(Error::input("--frames works for folders and .jsonl alone")
            .hint("for part of an animation, set output.start and --duration"));
    }
    let (first, last) = (*range.start(), *range.end());
    if first >= length {
        let message = format!(
            "--frames {first}:{last} starts past the end: the frames are 0 to {}",
            length - 1
        );
        return Err(Error::input(message));
    }
    Ok(first..last.saturating_add(1).min(length))
}
