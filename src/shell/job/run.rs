//! Running a plan's tasks, several side by side where memory allows.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::baking::bake;
use super::outlets::{Outlets, is_closed};
use super::player::Spare;
use super::reporter::Reporter;
use super::task::Task;
use super::{memory, page, piecemeal, pipeline, sweeping};
use crate::engine::error::Result;
use crate::shell::output::{Format, Sequence};

/// A task holds about so many frames at a time.
const FRAMES_IN_FLIGHT: usize = 6;

/// After a failure no further task is started.
pub fn run(tasks: &[Task], reporter: &dyn Reporter) -> Result<()> {
    let need = |Task { figure, .. }: &Task| {
        let of_cells = figure.parts().into_iter().map(|cells| figure.memory(cells));
        of_cells.fold(0, usize::max) + (FRAMES_IN_FLIGHT * memory::of_frame(&figure.composition))
    };
    // These use all the threads, and all the memory, by themselves.
    let is_greedy = |task: &Task| task.figure.parts().len() > 1 || task.figure.is_sweep();
    let room = match tasks.iter().any(is_greedy) {
        true => 1,
        false => memory::side_by_side(tasks.iter().map(need).fold(0, usize::max)),
    };
    let (next, first_error) = (AtomicUsize::new(0), OnceLock::new());
    rayon::scope(|scope| {
        for _ in 0..rayon::current_num_threads().min(tasks.len()).min(room) {
            scope.spawn(|_| {
                let mut spare = Vec::new();
                while let Some(task) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                    match run_task(task, &mut spare, reporter) {
                        Err(error) if !is_closed(&error) || tasks.len() == 1 => {
                            next.store(tasks.len(), Ordering::Relaxed);
                            first_error.get_or_init(|| error);
                        }
                        _ => {}
                    }
                }
            });
        }
    });
    first_error.into_inner().map_or(Ok(()), Err)
}

fn run_task(task: &Task, spare: &mut Spare, reporter: &dyn Reporter) -> Result<()> {
    let (started, figure) = (Instant::now(), &task.figure);
    let sequence = sequence(task)?;
    for destination in task.destinations.iter().filter(|_| sequence.frames > 1) {
        destination.format.thinning(sequence.fps).inspect(|warning| reporter.warn(warning));
    }
    let mut outlets = Outlets::open(task, &sequence)?;
    // Its poster and its meshes have been written, and may be large.
    drop(sequence);
    let make = match (figure.parts().len(), figure.is_sweep()) {
        (2.., _) => piecemeal::run,
        (_, true) => sweeping::run,
        _ => pipeline::run,
    };
    let remains = make(task, &mut outlets, std::mem::take(spare), reporter)?;
    *spare = remains.spare;
    let of_words = figure.composition.warnings.iter().filter(|_| task.writes(Format::is_picture));
    remains
        .warnings
        .iter()
        .chain(&figure.warnings)
        .chain(of_words)
        .for_each(|warning| reporter.warn(warning));
    outlets.finish(started, reporter)
}

fn sequence(task: &Task) -> Result<Sequence> {
    let (figure, composition) = (&task.figure, &task.figure.composition);
    let needs_poster = task.writes(|format| format.needs_poster(composition.is_full_colour));
    Ok(Sequence {
        size: composition.size(),
        ramp: composition.ramp,
        is_full_colour: composition.is_full_colour,
        tints: composition.tints.clone(),
        pictures: figure.pictures(),
        has_live_text: figure.output().live_text,
        baked: task.writes(|format| format == Format::Glb).then(|| Arc::new(bake(figure))),
        page: task
            .writes(|format| format == Format::Html)
            .then(|| page::content(figure).map(Arc::new))
            .transpose()?,
        frames: figure.frames,
        is_partial: task.is_partial,
        fps: figure.output().fps,
        repeats: figure.output().repeats,
        poster: if needs_poster { piecemeal::poster(figure)? } else { None },
    })
}
