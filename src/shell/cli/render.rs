//! `render`, `transition`, `sheet` and `sweep`, which differ only in how they plan.

use std::path::PathBuf;

use clap::ArgMatches;

use super::args::{Outputs, RenderArgs, RenderOptions, SheetArgs, SweepArgs, TransitionArgs};
use super::console::Console;
use super::settings::{SceneFlags, flag};
use super::{transition, unused, watch};
use crate::engine::error::Result;
use crate::engine::scene_file::Key;
use crate::engine::units::Seconds;
use crate::shell::input::Source;
use crate::shell::output::{self, formats};
use crate::shell::plan::{self, Request, Task, When};

/// What the four commands have in common.
struct Job<'a> {
    /// These are the scene files that it reads.
    scenes: &'a [PathBuf],
    outputs: &'a Outputs,
    settings: &'a SceneFlags,
    times: Vec<When>,
}

impl Job<'_> {
    /// Plans and runs it once, or with `--watch` again after each save.
    fn run(
        &self,
        matches: &ArgMatches,
        console: &Console,
        sources: impl Fn() -> Result<Vec<Source>>,
        plan: impl Fn(&mut Request) -> Result<Vec<Task>>,
    ) -> Result<()> {
        let read = || {
            Ok(Request {
                axes: self.settings.axes(matches)?,
                times: self.times.clone(),
                outs: self.outputs.outs.clone(),
                format: self.outputs.format.as_deref().map(formats::from_extension).transpose()?,
                sources: sources()?,
            })
        };
        let make = |request: &mut Request| {
            let tasks = console.preparing(|| plan(request))?;
            self.write(request, &tasks, console)
        };
        if self.outputs.watch {
            watch::repeat(self.scenes, read, make, console)
        } else {
            make(&mut read()?)
        }
    }

    fn write(&self, request: &Request, tasks: &[Task], console: &Console) -> Result<()> {
        let index = self
            .outputs
            .index
            .as_ref()
            .map(|path| plan::plan_index(path, tasks, &request.inputs()))
            .transpose()?;
        let is_met = |need| tasks.iter().any(|task| unused::is_met_by_task(need, task));
        for warning in unused::warnings(&request.sources[0].draft, &request.axes, is_met) {
            console.warn(&warning);
        }
        console.run(tasks)?;
        if let Some(index) = index {
            output::save(&index.target, index.html.as_bytes())?;
            console.say(&format!("wrote {}: an index of the results", index.target));
        }
        Ok(())
    }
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
    let job = Job {
        scenes,
        outputs: &args.outputs,
        settings: &args.settings,
        times: one_time(args.at.as_deref())?,
    };
    job.run(matches, console, sources, |request| {
        plan::plan_render(request, args.frames.clone(), args.atlas)
    })
}

pub fn sheet(args: &SheetArgs, matches: &ArgMatches, console: &Console) -> Result<()> {
    let SheetArgs { scenes, outputs, settings, .. } = args;
    let mut times = Vec::new();
    for list in &args.at {
        times.extend(plan::read_times(&flag("at", list))?);
    }
    let job = Job { scenes, outputs, settings, times };
    let plan = |request: &mut Request| plan::plan_sheet(request, args.columns.map(usize::from));
    job.run(matches, console, || settings.sources(scenes), plan)
}

pub fn sweep(args: &SweepArgs, matches: &ArgMatches, console: &Console) -> Result<()> {
    let job = Job {
        scenes: args.scene.as_slice(),
        outputs: &args.outputs,
        settings: &args.settings,
        times: one_time(args.at.as_deref())?,
    };
    let plan = |request: &mut Request| {
        // Here a duration from the command line is the loop's, and no concern of the scene's.
        let draft = &mut request.sources[0].draft;
        let key = Key::known("output.duration")?;
        let mut duration: Option<Seconds> = None;
        if draft.is_from_flag(&key.path) {
            duration = draft.read(&key)?;
            draft.remove(&key.path);
        }
        plan::plan_sweep(request, duration)
    };
    job.run(matches, console, || job.settings.sources(job.scenes), plan)
}
