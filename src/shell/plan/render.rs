//! The plan of `render` and `transition`: a result for each scene and each combination of values.

use std::ops::RangeInclusive;

use super::dry_run::DryRuns;
use super::figure::{Cell, Figure};
use super::labels::OwnLabels;
use super::lists::{applied, check_count, combinations, refuse_spans};
use super::output_path::{Fields, OutputPath};
use super::prepare::{UncheckedTask, prepare_with};
use super::recipe;
use super::request::Request;
use super::task::Task;
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::scene_file::{Draft, Value};
use crate::shell::output::Packing;
use crate::shell::output::formats::{FOLDER, PNG};

/// `only_frames` is the value of `--frames`.
pub fn plan_render(
    request: &Request,
    only_frames: Option<RangeInclusive<usize>>,
    is_atlas: bool,
) -> Result<Vec<Task>> {
    refuse_spans(&request.axes)?;
    let combinations = combinations(&Vec::from_iter(&request.axes), "outputs")?;
    check_count(combinations.len() * request.sources.len(), "outputs")?;

    let mut tasks = Vec::new();
    let mut dry_runs = DryRuns::default();
    for source in &request.sources {
        for combination in &combinations {
            let draft = applied(&source.draft, combination)?;
            let when = request.time_for(&draft)?;
            let paths = paths(request, when.is_some(), is_atlas)?;
            let fields = Fields::new(source, combination, when);
            let mut batch_values = OwnLabels::default().of_batch(combination);
            if request.sources.len() > 1 {
                batch_values.insert(0, source.name.clone());
            }
            // An atlas that is left to find its own size is drawn apart from the other outputs.
            let (fitted, others): (Vec<&OutputPath>, Vec<&OutputPath>) =
                paths.iter().partition(|path| path.is_atlas() && !gives_a_size(&draft));
            if !fitted.is_empty() {
                let figure = fitted_to_an_atlas(draft.clone(), when, &mut dry_runs)?;
                tasks.push(
                    UncheckedTask::new(figure, &fitted, &fields, None)?
                        .in_batch(batch_values.clone()),
                );
            }
            if !others.is_empty() {
                let figure = Figure::single(Cell::new(draft.clone().resolve()?, when))?;
                let recipe = if source.is_built_in {
                    None
                } else {
                    Some(recipe::of_render(source, &draft, when)?)
                };
                tasks.push(
                    UncheckedTask::new(figure, &others, &fields, recipe)?.in_batch(batch_values),
                );
            }
        }
    }
    prepare_with(tasks, &request.inputs(), only_frames, dry_runs)
}

fn paths(request: &Request, is_still: bool, is_atlas: bool) -> Result<Vec<OutputPath>> {
    let mut stem = String::from("out/{name}");
    for axis in request.axes.iter().filter(|axis| axis.is_list()) {
        stem += &format!("-{{{}}}", axis.name());
    }
    let mut paths = request.paths(&stem, if is_still || is_atlas { &PNG } else { &FOLDER })?;
    if is_atlas {
        paths.iter_mut().for_each(OutputPath::make_atlas_if_png);
        if !paths.iter().any(OutputPath::is_atlas) {
            return Err(Error::input("--atlas needs a .png file to write")
                .hint("give -o sprites.png; sprites.json is written beside it"));
        }
    }
    Ok(paths)
}

fn gives_a_size(draft: &Draft) -> bool {
    let keys = ["output.size", "output.scale", "output.page_width"];
    keys.into_iter().any(|key| draft.written().contains_key(key))
}

/// The scene at the largest size, up to the default, whose atlas every phone can load.
fn fitted_to_an_atlas(
    mut draft: Draft,
    when: Option<When>,
    dry_runs: &mut DryRuns,
) -> Result<Figure> {
    // With no floor the length depends on the picture, so a smaller size is measured again.
    loop {
        let figure = Figure::single(Cell::new(draft.clone().resolve()?, when))?;
        dry_runs.run(figure.cells.iter().filter(|cell| cell.has_unknown_end()));
        let frames = figure.frame_count(dry_runs.end_of(&figure));
        figure.check_frame_count(frames)?;
        let size = Packing::portable_frame(figure.composition.size(), frames);
        if size == figure.composition.size() {
            return Ok(figure);
        }
        draft.set_path("output.size", Value::typed(&size.to_string(), "--atlas"))?;
    }
}
