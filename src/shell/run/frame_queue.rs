//! Putting frames from the order in which they are made into the order in which they are written.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::engine::error::Result;
use crate::shell::output::FrameData;
use crate::shell::plan::{Task, memory};

pub struct FrameQueue<'a> {
    task: &'a Task,
    /// These frames are still to be written.
    unwritten: Range<usize>,
    /// These are the frames that have been made and will be needed, by their moments.
    kept: BTreeMap<usize, FrameData>,
    most_kept: usize,
    /// In a figure of several parts, no frame is whole until all those of its stretch have been
    /// begun.
    has_parts: bool,
    /// For each moment, this is the last frame that shows it.
    last_frame_of: BTreeMap<usize, usize>,
}

impl<'a> FrameQueue<'a> {
    pub fn new(task: &'a Task, part_count: usize) -> Self {
        Self {
            task,
            unwritten: task.frames.clone(),
            kept: BTreeMap::new(),
            most_kept: memory::most_kept_frames(task),
            has_parts: part_count > 1,
            last_frame_of: task
                .frames
                .clone()
                .map(|frame| (task.moment_of(frame), frame))
                .collect(),
        }
    }

    pub fn frames_written(&self) -> usize {
        self.task.frames.len() - self.unwritten.len()
    }

    /// The moments to make next, until every frame has been written.
    pub fn next_stretch(&self) -> Option<Range<usize>> {
        let upcoming =
            Vec::from_iter(self.unwritten.clone().map(|frame| self.task.moment_of(frame)));
        // Frames that come in the order of their moments are written as they are made, so any
        // number may be.
        let in_order = 1 + upcoming.windows(2).take_while(|pair| pair[0] <= pair[1]).count();
        let count = if self.has_parts { self.most_kept } else { self.most_kept.max(in_order) };
        let moments = || upcoming.iter().copied().take(count);
        Some(moments().min()?..moments().max()? + 1)
    }

    /// Takes frames that are numbered by their moments, and gives `write` all whose turn has come,
    /// `batch_size` at a time.
    pub fn add(
        &mut self,
        made: Vec<FrameData>,
        batch_size: usize,
        mut write: impl FnMut(&[FrameData]) -> Result<()>,
    ) -> Result<()> {
        self.kept.extend(made.into_iter().map(|frame| (frame.index, frame)));
        loop {
            let batch = Vec::from_iter(std::iter::from_fn(|| self.next_frame()).take(batch_size));
            if batch.is_empty() {
                break;
            }
            write(&batch)?;
        }
        // Waiting frames are written from the latest moment back. The earliest are needed last, so
        // they are the ones to drop and make again.
        while self.kept.len() > self.most_kept {
            self.kept.pop_first();
        }
        Ok(())
    }

    /// The next frame to be written, if it has been made.
    fn next_frame(&mut self) -> Option<FrameData> {
        let index = self.unwritten.clone().next()?;
        let moment = self.task.moment_of(index);
        let frame = if self.last_frame_of[&moment] == index {
            self.kept.remove(&moment)?
        } else {
            self.kept.get(&moment)?.clone()
        };
        self.unwritten.start += 1;
        Some(FrameData { index, ..frame })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::plan::testing::task;

    /// The moments that the frames show, as they are written.
    fn written(scene: &str) -> Vec<usize> {
        let task = task(&format!("output.fps = 6\noutput.length = 1\n{scene}"));
        let mut queue = FrameQueue::new(&task, 1);
        let mut moments = Vec::new();
        while let Some(stretch) = queue.next_stretch() {
            let frame = |index: usize| FrameData {
                index,
                json: Some(index.to_string()),
                pixels: None,
                drawing: None,
            };
            let write = |frames: &[FrameData]| {
                moments.extend(
                    frames
                        .iter()
                        .map(|frame| frame.json.as_ref().unwrap().parse::<usize>().unwrap()),
                );
                Ok(())
            };
            queue.add(stretch.map(frame).collect(), 2, write).unwrap();
        }
        moments
    }

    #[test]
    fn frames_are_written_forward_backward_or_there_and_back() {
        assert_eq!(written(""), [0, 1, 2, 3, 4, 5]);
        assert_eq!(written("output.reverse = true"), [5, 4, 3, 2, 1, 0]);
        assert_eq!(written("sweep.yaw = '0:9'"), [0, 1, 2, 3, 2, 1]);
    }
}
