//! One line of JSON for each frame.

use std::io::{self, Write};

use crate::engine::error::{Error, Result};
use crate::shell::output::format::{Content, Format};
use crate::shell::output::sink::{FrameData, Sink};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static JSONL: Format = Format {
    content: Content::State,
    is_text: true,
    can_be_partial: true,
    ..Format::new(&["jsonl"], |target, _| Ok(Box::new(Jsonl::create(target)?)))
};

enum Jsonl {
    File(Staged),
    /// Standard output gets each line as it is made, so that a reader can start and stop early.
    Stream {
        bytes: u64,
    },
}

impl Jsonl {
    fn create(target: &Target) -> Result<Self> {
        match target {
            Target::StandardOutput => Ok(Self::Stream { bytes: 0 }),
            _ => Staged::create(target).map(Self::File),
        }
    }
}

impl Sink for Jsonl {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for line in batch.iter().filter_map(|frame| frame.json.as_ref()) {
            match self {
                Self::File(staged) => staged.write(line.as_bytes())?,
                Self::Stream { bytes } => {
                    io::stdout().write_all(line.as_bytes()).map_err(Error::printing)?;
                    *bytes += line.len() as u64;
                }
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: Option<&str>) -> Result<u64> {
        match *self {
            // A seal is a field of the last line, so only a file that needs one gets it. The parts
            // that `--frames` writes under names of the user's then still add up to the whole.
            Self::File(staged) if matches!(staged.target, Target::Chosen(..)) => {
                staged.finish(Syntax::JsonLines, None)
            }
            Self::File(staged) => staged.commit(),
            Self::Stream { bytes } => Ok(bytes),
        }
    }
}
