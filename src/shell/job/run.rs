//! Running a plan: while one batch of frames is simulated, the one before is drawn and the one
//! before that is written, so memory does not grow with the number of frames.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::baking::bake;
use super::frame_maker::FrameMaker;
use super::page;
use super::playback::{Moment, Playback};
use super::rewind::Rewind;
use super::task::Task;
use crate::engine::error::Result;
use crate::engine::raster::Painter;
use crate::engine::units::Size;
use crate::shell::interrupt;
use crate::shell::output::{self, Destination, Format, Sequence};

/// About how many bytes of pixels each thread has in one batch.
const BATCH_BYTES_PER_THREAD: usize = 4 << 20;
const MOST_FRAMES_PER_THREAD: usize = 4;
/// Tasks run side by side only while their frames add up to fewer pixels than this.
const PIXELS_AT_ONCE: usize = 64 << 20;

/// Hears how a run is going.
pub trait Reporter: Sync {
    fn frames_done(&self, count: usize);
    fn warn(&self, message: &str);
    fn wrote(&self, written: &Written<'_>);
}

pub struct Written<'a> {
    pub destination: &'a Destination,
    pub frames: usize,
    pub size: Size,
    pub bytes: u64,
    pub took: Duration,
}

/// After a failure no further task is started.
pub fn run(tasks: &[Task], reporter: &dyn Reporter) -> Result<()> {
    let largest =
        tasks.iter().map(|task| task.figure.composition.size().pixels()).max().unwrap_or(1);
    let lanes = rayon::current_num_threads().min(tasks.len()).min(PIXELS_AT_ONCE / largest).max(1);
    let (next, first_error) = (AtomicUsize::new(0), OnceLock::new());
    rayon::scope(|scope| {
        for _ in 0..lanes {
            scope.spawn(|_| {
                while let Some(task) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                    if let Err(error) = run_task(task, reporter) {
                        next.store(tasks.len(), Ordering::Relaxed);
                        first_error.get_or_init(|| error);
                    }
                }
            });
        }
    });
    first_error.into_inner().map_or(Ok(()), Err)
}

/// A task's moments, in the order that they are written.
enum Moments<'a> {
    Forward(Playback<'a>),
    Backward(Rewind<'a>),
}

impl<'a> Moments<'a> {
    fn of(Task { figure, frames, .. }: &'a Task) -> Result<Self> {
        Ok(match figure.output().reverse {
            true => Self::Backward(Rewind::new(figure, frames.clone())),
            false => Self::Forward(Playback::new(figure, frames.clone())?),
        })
    }

    fn take(&mut self, most: usize) -> Result<Vec<Moment>> {
        match self {
            Self::Forward(playback) => playback.take(most),
            Self::Backward(rewind) => rewind.take(most),
        }
    }

    fn warnings(self) -> Vec<String> {
        match self {
            Self::Forward(playback) => playback.warnings().collect(),
            Self::Backward(rewind) => rewind.warnings,
        }
    }
}

fn run_task(task: &Task, reporter: &dyn Reporter) -> Result<()> {
    let started = Instant::now();
    let sequence = sequence(task)?;
    if sequence.fps > Format::FASTEST_GIF
        && sequence.frames > 1
        && task.writes(|format| format == Format::Gif)
    {
        reporter.warn(&format!(
            "a GIF plays at most {} frames a second, so frames are dropped; .png and .mp4 keep them all",
            Format::FASTEST_GIF
        ));
    }
    let mut sinks: Vec<_> = task
        .destinations
        .iter()
        .map(|destination| output::open(destination, &sequence))
        .collect::<Result<_>>()?;
    let bytes_per_frame = sequence.size.pixels() * if sequence.is_full_colour { 4 } else { 1 };
    let threads = rayon::current_num_threads().min(16);
    let batch_size = (threads * BATCH_BYTES_PER_THREAD / bytes_per_frame)
        .clamp(1, threads * MOST_FRAMES_PER_THREAD);

    let (mut playback, mut maker) = (Moments::of(task)?, FrameMaker::new(task));
    let (mut moments, mut batch) = (playback.take(batch_size)?, Vec::new());
    while !moments.is_empty() || !batch.is_empty() {
        interrupt::check()?;
        let write = move |sinks: &mut Vec<Box<dyn output::Sink>>| {
            sinks.par_iter_mut().try_for_each(|sink| sink.write(&batch)).map(|()| batch.len())
        };
        let (next, (drawn, written)) = rayon::join(
            || playback.take(batch_size),
            || rayon::join(|| maker.make(moments), || write(&mut sinks)),
        );
        reporter.frames_done(written?);
        (moments, batch) = (next?, drawn);
    }
    interrupt::check()?;

    let of_words =
        task.figure.composition.warnings.iter().filter(|_| task.writes(Format::is_picture));
    playback
        .warnings()
        .into_iter()
        .chain(of_words.cloned())
        .chain(maker.omissions)
        .for_each(|warning| reporter.warn(&warning));
    for (sink, destination) in sinks.into_iter().zip(&task.destinations) {
        let bytes = sink.finish()?;
        reporter.wrote(&Written {
            destination,
            frames: task.frames.len(),
            size: sequence.size,
            bytes,
            took: started.elapsed(),
        });
    }
    Ok(())
}

fn sequence(task: &Task) -> Result<Sequence> {
    let (figure, composition) = (&task.figure, &task.figure.composition);
    let needs_poster = task.writes(|format| format.needs_poster(composition.is_full_colour));
    let poster = needs_poster.then(|| Playback::poster(figure)).transpose()?;
    Ok(Sequence {
        size: composition.size(),
        ramp: composition.ramp,
        is_full_colour: composition.is_full_colour,
        tints: composition.tints.clone(),
        backdrop: figure.first_scene().backdrop.clone(),
        baked: task
            .writes(|format| format == Format::Glb)
            .then(|| bake(figure).map(Arc::new))
            .transpose()?,
        page: task
            .writes(|format| format == Format::Html)
            .then(|| page::content(figure).map(Arc::new))
            .transpose()?,
        frames: figure.frames,
        is_partial: task.is_partial,
        fps: figure.output().fps,
        repeats: figure.output().repeats,
        poster: poster.and_then(|poster| Painter::default().paint(&[&poster.draw(figure)]).pop()),
    })
}
