//! Finishing each figure by simulating it, and the checks that every task passes before any is run.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use super::cells::figure_of;
use super::figure::{Cell, Figure};
use super::outcome::{Outcome, Wanted};
use super::output_path::{Fields, OutputPath};
use super::playing_time::{self, Ending, has_unknown_end};
use super::request::Request;
use super::simulations::Simulations;
use super::subjects::{PlaceInBatch, Subject, subjects};
use super::task::Task;
use super::{clashes, memory, recipe, sprites, warnings};
use crate::engine::error::{Error, Result};
use crate::engine::geometry::WorldPoint;
use crate::engine::picture::{Findings, Tally};
use crate::engine::scene::{Aim, When};
use crate::engine::scene_file::check_count;
use crate::engine::sim::likely_shards;
use crate::shell::output::{Content, Destination, Recipe};

/// The one planner, which serves every command that makes figures.
pub fn plan(request: &Request, simulations: &Simulations) -> Result<Vec<Task>> {
    let mut tasks = Vec::new();
    for mut subject in subjects(request)? {
        let atlases = Vec::from_iter(
            subject.paths.extract_if(.., |path| request.is_atlas && path.make_atlas()),
        );
        if request.is_atlas && atlases.is_empty() {
            return Err(Error::input("--atlas needs a .png file to write")
                .hint("give -o sprites.png; sprites.json is written beside it"));
        }
        let Subject { fields, place, .. } = &subject;
        let (fields, place) = (fields.clone(), place.clone());
        if !atlases.is_empty() {
            let figure = sprites::figure(subject.clone(), simulations)?;
            tasks.push(UncheckedTask {
                place: place.clone(),
                ..UncheckedTask::new(figure, &atlases, &fields, None)?
            });
        }
        if !subject.paths.is_empty() {
            let figure = figure_of(&mut subject, simulations)?;
            let recipe = recipe::of(&subject, &figure)?;
            tasks.push(UncheckedTask {
                place,
                ..UncheckedTask::new(figure, &subject.paths, &fields, recipe)?
            });
        }
    }
    prepare(tasks, &request.inputs(), request.only_frames.as_ref(), simulations)
}

/// A figure and its destinations, which [`prepare`] makes into a [`Task`].
pub struct UncheckedTask {
    figure: Figure,
    destinations: Vec<Destination>,
    recipe: Option<Recipe>,
    place: PlaceInBatch,
}

/// What a cell has come to at its last moment.
struct Survey {
    ending: Ending,
    shard_count: usize,
    tally: Tally,
    landings: Vec<WorldPoint>,
    /// There is a warning if an animation ends before its glass has fallen.
    warning: Option<String>,
}

impl UncheckedTask {
    pub fn new(
        figure: Figure,
        paths: &[OutputPath],
        fields: &Fields,
        recipe: Option<Recipe>,
    ) -> Result<Self> {
        let destinations =
            paths.iter().map(|path| path.destination(&figure, fields)).collect::<Result<_>>()?;
        let task = Self { figure, destinations, recipe, place: PlaceInBatch::default() };
        if task.recipe.is_none() && task.makes(|content| content == Content::Recipe) {
            return Err(Error::input("this has no recipe: one scene file cannot make it again")
                .hint(
                    "every figure of one scene has one, but a sheet of several scenes has none",
                ));
        }
        // What is far too large is refused before any time goes into simulating it.
        memory::check(&task.figure, &task.destinations, task.likely_shards())?;
        Ok(task)
    }

    fn likely_shards(&self) -> usize {
        self.figure.cells.iter().map(|cell| likely_shards(&cell.scene.simulation)).sum()
    }

    fn makes(&self, is_wanted: fn(Content) -> bool) -> bool {
        self.destinations.iter().any(|destination| is_wanted(destination.format.content))
    }

    /// A page finds its own end, in the reader's browser.
    fn is_played_here(&self) -> bool {
        self.makes(|content| !matches!(content, Content::Page | Content::Recipe))
    }

    fn needs_survey(&self, cell: &Cell) -> bool {
        self.is_played_here()
            && (has_unknown_end(cell)
                || self.makes(|content| content == Content::Solid)
                || self.figure.has_tallies_to_share()
                || self.figure.is_sprite)
    }

    fn survey(&self, cell: &Cell, last: &Outcome) -> Survey {
        let scene = &cell.scene;
        Survey {
            ending: Ending::of(scene, last),
            shard_count: last.snapshot.shards.len(),
            tally: Tally::of(scene, &last.snapshot),
            landings: if self.figure.is_sprite {
                sprites::landings(scene, last)
            } else {
                Vec::new()
            },
            warning: warnings::cut_short(scene, &last.snapshot).filter(|_| cell.when.is_none()),
        }
    }

    /// Lays the figure out for good, and sets its pace. Returns its count of frames. `surveys` has
    /// one for each cell that needs one.
    fn finish_figure(
        &mut self,
        surveys: &[Option<Survey>],
        warnings: &mut Vec<String>,
    ) -> Result<usize> {
        let is_played_here = self.is_played_here();
        let figure = &mut self.figure;
        let found = || surveys.iter().flatten();
        if is_played_here && (figure.has_tallies_to_share() || figure.is_sprite) {
            figure.finish_layout(&Findings {
                tallies: figure
                    .has_tallies_to_share()
                    .then(|| found().map(|survey| survey.tally).collect()),
                landings: found().flat_map(|survey| survey.landings.iter().copied()).collect(),
            });
        }
        if !figure.follows_clock() || !is_played_here {
            return Ok(playing_time::held_length(figure));
        }
        let ending = |(cell, survey): (&Cell, &Option<Survey>)| {
            survey.as_ref().map(|survey| survey.ending).or(cell.scene.cell.end.map(Ending::given))
        };
        let endings = Vec::from_iter(figure.cells.iter().zip(surveys).filter_map(ending));
        let (playback, length) = playing_time::playback(figure, &endings);
        let end = playback.time_after(length as f64 / figure.settings.timing.fps);
        warnings.extend(found().filter_map(|survey| survey.warning.clone()));
        warnings
            .extend(figure.cells.iter().filter_map(|cell| warnings::late_hits(&cell.scene, end)));
        figure.set_playback(playback);
        Ok(length)
    }

    fn check(
        mut self,
        surveys: &[Option<Survey>],
        only_frames: Option<&RangeInclusive<usize>>,
    ) -> Result<Task> {
        let mut warnings = Vec::new();
        let length = self.finish_figure(surveys, &mut warnings)?;
        let mut frames = 0..0;
        if self.makes(Content::needs_frames) {
            playing_time::check_frame_count(&self.figure, length)?;
            frames = 0..length;
            self.figure.drop_unseen_notes(length);
        }
        let figure = &self.figure;
        for destination in &self.destinations {
            (destination.format.check_size)(figure.composition.size(), length)?;
        }
        // By now every picture has been loaded. And hard hits can make several times the likely
        // shards, which matters where each of them becomes a mesh.
        let shards = match &surveys[0] {
            Some(survey) if self.makes(|content| content == Content::Solid) => survey.shard_count,
            _ => self.likely_shards(),
        };
        memory::check(figure, &self.destinations, shards)?;
        if let Some(range) = only_frames {
            frames = narrowed(range, length, &self.destinations)?;
        }
        for destination in &self.destinations {
            destination.check_replaceable(frames.clone(), length)?;
            if only_frames.is_none() {
                warnings.extend(destination.warning_of_strays(length));
            }
        }
        if self.makes(|content| content.is_picture() || content == Content::Page) {
            warnings.extend(figure.composition.warnings.iter().cloned());
        }
        let Self { figure, destinations, recipe, place } = self;
        let is_partial = only_frames.is_some();
        Ok(Task {
            figure,
            destinations,
            recipe: recipe.map(Arc::new),
            place,
            length,
            frames,
            is_partial,
            warnings,
        })
    }
}

/// Finishes each task, and refuses them all if any would lose a file or cannot be written. `inputs`
/// are the files that they were made from.
pub fn prepare(
    tasks: Vec<UncheckedTask>,
    inputs: &[PathBuf],
    only_frames: Option<&RangeInclusive<usize>>,
    simulations: &Simulations,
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
        check_named_shards(&task.figure, simulations)?;
    }
    let surveys = surveys(&tasks, simulations);
    tasks
        .into_iter()
        .zip(surveys)
        .map(|(task, surveys)| task.check(&surveys, only_frames))
        .collect()
}

/// Returns each task's surveys, by cell. All are made together, so that tasks can share
/// simulations.
fn surveys(tasks: &[UncheckedTask], simulations: &Simulations) -> Vec<Vec<Option<Survey>>> {
    let none = |task: &UncheckedTask| task.figure.cells.iter().map(|_| None).collect();
    let mut surveys: Vec<Vec<Option<Survey>>> = tasks.iter().map(none).collect();
    // Stills are surveyed apart from animations, since their outcomes are kept to be drawn.
    for are_stills in [false, true] {
        let mut places = Vec::new();
        let mut wanted = Vec::new();
        for (number, task) in
            tasks.iter().enumerate().filter(|(_, task)| task.figure.is_still() == are_stills)
        {
            for (index, cell) in
                task.figure.cells.iter().enumerate().filter(|(_, cell)| task.needs_survey(cell))
            {
                places.push((number, index));
                wanted.push(cell.last_moment());
            }
        }
        let found = simulations.survey(&wanted, are_stills, |place, last| {
            let (number, index) = places[place];
            tasks[number].survey(&tasks[number].figure.cells[index], last)
        });
        for ((number, index), survey) in places.into_iter().zip(found) {
            surveys[number][index] = Some(survey);
        }
    }
    surveys
}

/// Refuses a note or a camera on a shard that never exists in any of the figure's cells.
fn check_named_shards(figure: &Figure, simulations: &Simulations) -> Result<()> {
    let mut named = Vec::new();
    for Cell { scene, .. } in &figure.cells {
        named.extend(scene.cell.followed.map(|id| ("the camera".to_owned(), id)));
        for note in &scene.cell.notes {
            if let Aim::Shard(id) = note.aim {
                named.push((format!("note {}", note.index), id));
            }
        }
    }
    // The games' shards are all there at the hit, and the others' pieces are all there at the end.
    for when in [When::Hit, When::End, When::At(Default::default())] {
        if named.is_empty() {
            return Ok(());
        }
        let wanted =
            Vec::from_iter(figure.cells.iter().map(|cell| Wanted { when, ..cell.last_moment() }));
        let found = simulations.survey(&wanted, false, |_, outcome| {
            Vec::from_iter(
                named
                    .iter()
                    .map(|&(_, id)| id)
                    .filter(|&id| outcome.snapshot.pieces_of(id).next().is_some()),
            )
        });
        named.retain(|(_, id)| !found.iter().any(|ids| ids.contains(id)));
    }
    let Some((what, id)) = named.first() else { return Ok(()) };
    Err(Error::input(format!(
        "{what} is on shard {}, and there is no such shard at any time",
        id.0
    ))
    .hint("--show ids draws the ids, and `glassshatter inspect --json` lists them"))
}

/// The frames that `--frames` picks from a sequence of `length`.
fn narrowed(
    range: &RangeInclusive<usize>,
    length: usize,
    destinations: &[Destination],
) -> Result<Range<usize>> {
    if destinations.iter().any(|destination| !destination.format.can_be_partial) {
        return Err(Error::input("--frames works for folders and .jsonl alone")
            .hint("for part of an animation, give --start and --duration"));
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
