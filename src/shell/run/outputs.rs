//! A task's open outputs. A reader that leaves ends only its own.

use std::time::Instant;

use rayon::prelude::*;

use super::reporter::{Reporter, Written};
use crate::engine::error::{Error, ErrorKind, Result};
use crate::shell::interrupt;
use crate::shell::output::{Destination, Format, FrameData, Sequence, Sink};
use crate::shell::plan::Task;

pub struct OpenOutputs<'a> {
    task: &'a Task,
    open: Vec<Output<'a>>,
}

struct Output<'a> {
    destination: &'a Destination,
    sink: Box<dyn Sink>,
}

impl<'a> OpenOutputs<'a> {
    pub fn open(task: &'a Task, sequence: &Sequence) -> Result<Self> {
        let mut open = Vec::new();
        for destination in &task.destinations {
            let sink = (destination.format.open)(&destination.target, sequence)?;
            open.push(Output { destination, sink });
        }
        Ok(Self { task, open })
    }

    pub fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        if batch.is_empty() {
            return Ok(());
        }
        let outcomes: Vec<_> =
            self.open.par_iter_mut().map(|output| output.sink.write(batch)).collect();
        for (index, outcome) in outcomes.into_iter().enumerate().rev() {
            match outcome {
                Err(error) if is_closed_pipe(&error) && self.open.len() > 1 => {
                    drop(self.open.remove(index))
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// `recipe_for` gives what a file of each format is to carry.
    pub fn finish(
        mut self,
        recipe_for: impl Fn(&Format) -> Option<String>,
        started: Instant,
        reporter: &dyn Reporter,
    ) -> Result<()> {
        interrupt::check()?;
        // Files do not wait for a slow reader.
        self.open.sort_by_key(|output| output.destination.target.is_stream());
        let has_others = self.open.len() > 1;
        for Output { destination, sink } in self.open {
            match sink.finish(recipe_for(destination.format).as_deref()) {
                Ok(bytes) => reporter.wrote(&Written {
                    task: self.task,
                    destination,
                    bytes,
                    took: started.elapsed(),
                }),
                Err(error) if is_closed_pipe(&error) && has_others => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

pub fn is_closed_pipe(error: &Error) -> bool {
    error.kind() == ErrorKind::ClosedPipe
}
