//! A task's open outputs. A reader that leaves ends only its own.

use std::time::Instant;

use rayon::prelude::*;

use super::reporter::{Reporter, Written};
use super::task::Task;
use crate::engine::error::{Error, ErrorKind, Result};
use crate::shell::interrupt;
use crate::shell::output::{self, Destination, FrameData, Sequence, Sink};

pub struct Outlets<'a> {
    task: &'a Task,
    open: Vec<(&'a Destination, Box<dyn Sink>)>,
}

impl<'a> Outlets<'a> {
    pub fn open(task: &'a Task, sequence: &Sequence) -> Result<Self> {
        let open = |destination| Ok((destination, output::open(destination, sequence)?));
        Ok(Self { task, open: task.destinations.iter().map(open).collect::<Result<_>>()? })
    }

    pub fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        let outcomes: Vec<_> =
            self.open.par_iter_mut().map(|(_, sink)| sink.write(batch)).collect();
        for (place, outcome) in outcomes.into_iter().enumerate().rev() {
            match outcome {
                Err(error) if is_closed(&error) && self.open.len() > 1 => {
                    drop(self.open.remove(place))
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    pub fn finish(mut self, started: Instant, reporter: &dyn Reporter) -> Result<()> {
        interrupt::check()?;
        // Files do not wait for a slow reader.
        self.open.sort_by_key(|(destination, _)| destination.target.is_stream());
        let (frames, size, count) =
            (self.task.frames.len(), self.task.figure.composition.size(), self.open.len());
        for (destination, sink) in self.open {
            match sink.finish() {
                Ok(bytes) => reporter.wrote(&Written {
                    destination,
                    frames,
                    size,
                    bytes,
                    took: started.elapsed(),
                }),
                Err(error) if is_closed(&error) && count > 1 => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

pub fn is_closed(error: &Error) -> bool {
    error.kind() == ErrorKind::ClosedPipe
}
