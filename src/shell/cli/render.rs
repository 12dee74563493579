//! `render`, `transition`, `sheet` and `sweep`, which differ only in how they plan.

use std::path::PathBuf;

use clap::ArgMatches;

use super::args::{Outputs, RenderArgs, RenderOptions, SheetArgs, SweepArgs, TransitionArgs};
use super::console::Console;
use super::settings::{SceneFlags, flag, is_standard_stream};
use super::transition;
use super::unused::{self, Unused};
use super::watch::Watcher;
use crate::engine::error::{Error, ErrorKind, Result};
use crate::engine::scene_file::Key;
use crate::engine::units::Seconds;
use crate::shell::input::Source;
use crate::shell::output::formats;
use crate::shell::plan::{self, Request, Task, When};

fn request(
    sources: impl Fn() -> Result<Vec<Source>>,
    outputs: &Outputs,
    times: Vec<When>,
    settings: &SceneFlags,
    matches: &ArgMatches,
) -> Result<Request> {
    Ok(Request {
        axes: settings.axes(matches)?,
        times,
        outs: outputs.outs.clone(),
        format: outputs.format.as_deref().map(formats::from_extension).transpose()?,
        sources: sources()?,
    })
}

/// Says which of the request's flags have no effect, and runs its tasks. `unused` are the keys that
/// the command never has a use for.
fn run(request: &Request, tasks: &[Task], unused: &[Unused], console: &Console) -> Result<()> {
    let cells = tasks.iter().flat_map(|task| &task.figure.cells);
    let mut unused =
        [unused, &Unused::other_variants(cells.clone().map(|cell| &*cell.scene))].concat();
    let can_play = |task: &Task| task.destinations.iter().any(|each| each.format.can_play());
    if tasks.iter().all(|task| task.figure.is_still() && !can_play(task)) {
        unused.push(unused::IN_A_STILL);
        if cells.clone().all(|cell| cell.scene.is_plain()) {
            unused.push(unused::IN_A_STILL_WITHOUT_STREAKS);
        }
    }
    for warning in unused::warnings(&request.sources[0].draft, &request.axes, &unused) {
        console.warn(&warning);
    }
    console.run(tasks)
}

fn one_time(at: Option<&str>) -> Result<Vec<When>> {
    at.map(|at| plan::read_time(&flag("at", at))).into_iter().collect()
}

pub fn render(
    RenderArgs { scenes, options }: &RenderArgs,
    matches: &ArgMatches,
    console: &Console,
) -> Result<()> {
    render_from(scenes, || options.settings.sources(scenes), options, matches, console)
}

pub fn transition(args: &TransitionArgs, matches: &ArgMatches, console: &Console) -> Result<()> {
    render_from(&[], || Ok(vec![transition::source(args)?]), &args.options, matches, console)
}

/// `scenes` are the files that `sources` reads.
fn render_from(
    scenes: &[PathBuf],
    sources: impl Fn() -> Result<Vec<Source>>,
    args: &RenderOptions,
    matches: &ArgMatches,
    console: &Console,
) -> Result<()> {
    let read =
        || request(&sources, &args.outputs, one_time(args.at.as_deref())?, &args.settings, matches);
    let make = |request: &Request| {
        let tasks =
            console.preparing(|| plan::plan_render(request, args.frames.clone(), args.atlas))?;
        run(request, &tasks, &[unused::OUTSIDE_A_SHEET], console)
    };
    if !args.watch {
        return make(&read()?);
    }
    if scenes.iter().any(|scene| is_standard_stream(scene))
        || (scenes.is_empty() && read()?.inputs().is_empty())
    {
        return Err(Error::input("--watch needs a scene file or an image to watch")
            .hint("`glassshatter new` writes a scene to start from"));
    }
    loop {
        // Each file is looked at before it is read, so that a save during the render is not missed.
        let mut watcher = Watcher::default();
        watcher.add(scenes.to_vec());
        match read()
            .inspect(|request| watcher.add(request.inputs()))
            .and_then(|request| make(&request))
        {
            Err(error)
                if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::ClosedPipe) =>
            {
                return Err(error);
            }
            Err(error) => console.error(&error),
            Ok(()) => {}
        }
        console.say("watching for changes; Ctrl-C stops");
        watcher.wait();
    }
}

pub fn sheet(args: &SheetArgs, matches: &ArgMatches, console: &Console) -> Result<()> {
    let mut times = Vec::new();
    for list in &args.at {
        times.extend(plan::read_times(&flag("at", list))?);
    }
    let sources = || args.settings.sources(&args.scenes);
    let request = request(sources, &args.outputs, times, &args.settings, matches)?;
    let tasks = console.preparing(|| plan::plan_sheet(&request, args.columns.map(usize::from)))?;
    run(&request, &tasks, &[], console)
}

pub fn sweep(args: &SweepArgs, matches: &ArgMatches, console: &Console) -> Result<()> {
    let mut request = request(
        || args.settings.sources(args.scene.as_slice()),
        &args.outputs,
        one_time(args.at.as_deref())?,
        &args.settings,
        matches,
    )?;
    // Here a duration from the command line is the loop's, and no concern of the scene's.
    let draft = &mut request.sources[0].draft;
    let key = Key::known("output.duration")?;
    let mut duration: Option<Seconds> = None;
    if draft.is_from_flag(&key.path) {
        duration = draft.read(&key)?;
        draft.remove(&key.path);
    }
    let tasks = console.preparing(|| plan::plan_sweep(&request, duration))?;
    run(&request, &tasks, &[unused::IN_A_SWEEP], console)
}
