//! `render`, `transition`, `sheet` and `sweep`, which differ only in how they write their scenes.

use std::path::PathBuf;

use super::args::{Outputs, RenderArgs, RenderOptions, SheetArgs, SweepArgs, TransitionArgs};
use super::console::{Console, print};
use super::{transition, unused, watch};
use crate::engine::error::{Error, Result};
use crate::shell::input::Source;
use crate::shell::output::{self, formats};
use crate::shell::plan::{self, Command, OutputPath, Request, Simulations};

pub fn render(RenderArgs { scenes, options }: &RenderArgs, console: &Console) -> Result<()> {
    run(scenes, || options.request(options.settings.sources(scenes)?), &options.outputs, console)
}

pub fn transition(args: &TransitionArgs, console: &Console) -> Result<()> {
    let read = || args.options.request(vec![transition::source(args, console)?]);
    run(&[], read, &args.options.outputs, console)
}

pub fn sheet(SheetArgs { scenes, outputs, settings }: &SheetArgs, console: &Console) -> Result<()> {
    run(scenes, || settings.request(Command::Sheet, settings.sources(scenes)?), outputs, console)
}

pub fn sweep(SweepArgs { scene, outputs, settings }: &SweepArgs, console: &Console) -> Result<()> {
    let scenes = scene.as_slice();
    run(scenes, || settings.request(Command::Sweep, settings.sources(scenes)?), outputs, console)
}

impl RenderOptions {
    fn request(&self, sources: Vec<Source>) -> Result<Request> {
        let request = self.settings.request(Command::Render, sources)?;
        Ok(Request { is_atlas: self.atlas, only_frames: self.frames.clone(), ..request })
    }
}

/// Makes the figures once, or with `--watch` again after each save. `scenes` are the files that
/// `read` reads.
fn run(
    scenes: &[PathBuf],
    read: impl Fn() -> Result<Request>,
    outputs: &Outputs,
    console: &Console,
) -> Result<()> {
    let read = || with_paths(read()?, outputs);
    let make = |request: &Request| make(request, outputs, console);
    if outputs.watch { watch::repeat(scenes, read, make, console) } else { make(&read()?) }
}

fn with_paths(request: Request, outputs: &Outputs) -> Result<Request> {
    let format = outputs.format.as_deref().map(formats::from_extension).transpose()?;
    let paths: Vec<OutputPath> =
        outputs.outs.iter().map(|out| OutputPath::parse(out, format)).collect::<Result<_>>()?;
    if format.is_some() && !paths.is_empty() && !paths.iter().any(OutputPath::takes_format) {
        return Err(Error::input("--format is for standard output, -o -, a device or {ext}")
            .hint("a file's format comes from its extension"));
    }
    Ok(Request { paths, format, ..request })
}

fn make(request: &Request, outputs: &Outputs, console: &Console) -> Result<()> {
    let simulations = Simulations::default();
    let tasks = console.preparing(&simulations, || plan::plan(request, &simulations))?;
    let inputs = request.inputs();
    let index =
        outputs.index.as_ref().map(|path| plan::plan_index(path, &tasks, &inputs)).transpose()?;
    let markup = outputs.embed.then(|| plan::plan_embed(&tasks, &inputs)).transpose()?;
    let is_met = |need| tasks.iter().any(|task| unused::is_met_by_task(need, task));
    unused::warnings(request, is_met).iter().for_each(|warning| console.warn(warning));

    console.run(&tasks, &simulations)?;
    if let Some(index) = index {
        output::save(&index.target, index.html.as_bytes())?;
        console.say(&format!("wrote {}: an index of the results", index.target));
    }
    markup.map_or(Ok(()), print)
}
