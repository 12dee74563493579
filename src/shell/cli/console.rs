//! Progress, warnings and errors on standard error; data on standard output.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Mutex;

use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};
use indicatif::{DecimalBytes, ProgressBar};

use super::progress::{self, Amount};
use crate::engine::error::{Error, Result};
use crate::engine::units::rounded;
use crate::engine::words::text::counted;
use crate::shell::plan::{Simulations, Task};
use crate::shell::run::{self, Reporter, Written};

pub struct Console {
    is_quiet: bool,
}

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet }
    }

    pub fn error(&self, error: &Error) {
        let is_coloured = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        tell(&error.report(&if is_coloured { Renderer::styled() } else { Renderer::plain() }));
    }

    pub fn say(&self, message: &str) {
        if !self.is_quiet {
            tell(message);
        }
    }

    pub fn warn(&self, message: &str) {
        self.say(&format!("warning: {message}"));
    }

    /// Runs work that may simulate for a long time, and says nothing of its own.
    pub fn preparing<T>(&self, simulations: &Simulations, work: impl FnOnce() -> T) -> T {
        progress::shown(None, simulations, self.is_quiet, |_| work())
    }

    /// Runs `tasks` under one progress bar, which shows on a terminal alone.
    pub fn run(&self, tasks: &[Task], simulations: &Simulations) -> Result<()> {
        let frames: u64 = tasks.iter().map(|task| task.frames.len() as u64).sum();
        let cells: u64 =
            tasks.iter().map(|task| (task.frames.len() * task.figure.cells.len()) as u64).sum();
        let amount = if cells > frames && (tasks.len() > 1 || frames == 1) {
            Amount { noun: "cells", count: cells, steps_each: 1 }
        } else {
            Amount { noun: "frames", count: frames, steps_each: cells / frames.max(1) }
        };
        progress::shown(Some(amount), simulations, self.is_quiet, |bar| {
            run::run(tasks, simulations, &Progress { console: self, bar, warned: Mutex::default() })
        })
    }
}

/// With standard error closed there is nobody left to tell.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn print(data: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(data.as_ref()).and_then(|()| out.flush()).map_err(Error::printing)
}

struct Progress<'a> {
    console: &'a Console,
    bar: &'a ProgressBar,
    /// The cells of a sheet tend to share their warnings.
    warned: Mutex<BTreeSet<String>>,
}

impl Reporter for Progress<'_> {
    fn cells_done(&self, count: usize) {
        self.bar.inc(count as u64);
    }

    fn warn(&self, message: &str) {
        if self.warned.lock().is_ok_and(|mut warned| warned.insert(message.into())) {
            self.bar.suspend(|| self.console.warn(message));
        }
    }

    fn wrote(&self, Written { task, destination, bytes, took }: &Written<'_>) {
        let mut message = format!("wrote {}: ", destination.target);
        if destination.format.content.needs_frames() {
            message += &counted(task.frames.len(), "frame");
            if !task.figure.is_still() {
                let seconds = task.frames.len() as f64 / task.figure.settings.timing.fps;
                message += &format!(" ({} s)", rounded(seconds, 2));
            }
            message += &format!(", {}, ", task.figure.composition.size());
        }
        message += &format!("{} in {:.2} s", DecimalBytes(*bytes), took.as_secs_f64());
        let has_only_frames = !task
            .destinations
            .iter()
            .any(|each| each.folder().is_none() && each.format.holds_moving_pictures());
        if destination.folder().is_some() && has_only_frames && task.length > 1 && !task.is_partial
        {
            let [picture, video] = if task.figure.composition.ramp.is_transparent() {
                ["png", "webm"]
            } else {
                ["gif", "mp4"]
            };
            message +=
                &format!("; for a file that plays, give -o break.{picture} or -o break.{video}");
        }
        self.bar.suspend(|| self.console.say(&message));
    }
}
