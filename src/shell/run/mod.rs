//! From checked tasks to files. Whatever could be refused has been, in `plan`.

mod cached_painter;
mod driver;
mod frame_maker;
mod frame_queue;
mod moments;
mod outputs;
mod page;
mod reporter;
mod sequence;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use indexmap::IndexSet;

use outputs::{OpenOutputs, is_closed_pipe};
use reporter::warn_of_unseen_notes;
pub use reporter::{Reporter, Written};

use crate::engine::error::Result;
use crate::shell::output::formats::speed_warning;
use crate::shell::output::{Content, Format};
use crate::shell::plan::{Simulations, Task, memory};

/// Runs tasks side by side, as far as memory allows. After a failure no further one is started.
pub fn run(tasks: &[Task], simulations: &Simulations, reporter: &dyn Reporter) -> Result<()> {
    let room = memory::side_by_side(tasks.iter().map(memory::of_task).max().unwrap_or(0));
    let workers = rayon::current_num_threads().min(tasks.len()).min(room);
    let next_task = AtomicUsize::new(0);
    let first_error = OnceLock::new();
    let work = || {
        while let Some(task) = tasks.get(next_task.fetch_add(1, Ordering::Relaxed)) {
            // A reader that leaves ends only its own task.
            if let Err(error) = run_task(task, simulations, reporter)
                && (!is_closed_pipe(&error) || tasks.len() == 1)
            {
                next_task.store(tasks.len(), Ordering::Relaxed);
                first_error.get_or_init(|| error);
            }
        }
    };
    rayon::scope(|scope| (0..workers).for_each(|_| scope.spawn(|_| work())));
    first_error.into_inner().map_or(Ok(()), Err)
}

fn run_task(task: &Task, simulations: &Simulations, reporter: &dyn Reporter) -> Result<()> {
    let started = Instant::now();
    for destination in &task.destinations {
        if task.length > 1
            && let Some(warning) =
                speed_warning(destination.format, task.figure.settings.timing.fps)
        {
            reporter.warn(&warning);
        }
    }
    let scenes = task.figure.cells.iter().map(|cell| &cell.scene);
    let mut warnings = IndexSet::from_iter(scenes.flat_map(|scene| scene.warnings.iter().cloned()));
    let sequence = sequence::of(task, simulations, &mut warnings)?;
    let shown_on_page =
        sequence.page.as_ref().map(|page| page.words_shown.clone()).unwrap_or_default();
    let mut outputs = OpenOutputs::open(task, &sequence)?;
    // The poster and the meshes may be large, so they are freed before the frames are made.
    drop(sequence);
    let shown = driver::write_frames(task, &mut outputs, simulations, &mut warnings, reporter)?;
    if task.destinations.iter().any(|each| each.format.content.is_picture()) && !task.is_partial {
        let scenes = task.figure.cells.iter().map(|cell| &*cell.scene);
        warn_of_unseen_notes(scenes, &shown, &mut warnings);
    }
    for warning in warnings.iter().chain(&task.warnings) {
        reporter.warn(warning);
    }
    let recipe_for = |format: &Format| {
        let shown = if format.content == Content::Page { &shown_on_page } else { &shown };
        task.recipe.as_ref().filter(|_| format.carries_recipe())?.as_carried(shown)
    };
    outputs.finish(recipe_for, started, reporter)
}
