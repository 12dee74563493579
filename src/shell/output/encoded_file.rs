//! The sink of a format that is made all at once, and not from frames.

use std::io;

use super::sink::{FrameData, Sink};
use super::write::staged::Staged;
use super::write::syntax::Syntax;
use super::write::target::Target;
use crate::engine::error::Result;

pub struct EncodedFile {
    staged: Staged,
    syntax: Syntax,
}

impl EncodedFile {
    /// Stages a file of these `bytes`. They are `None` only if the sequence lacks the content that
    /// the format asked for.
    pub fn open(
        target: &Target,
        syntax: Syntax,
        bytes: Option<io::Result<Vec<u8>>>,
    ) -> Result<Box<dyn Sink>> {
        let bytes = bytes.unwrap_or_else(|| Err(io::Error::other("there is nothing to write")));
        let mut staged = Staged::create(target)?;
        staged.write(&bytes.map_err(|cause| target.error(cause))?)?;
        Ok(Box::new(Self { staged, syntax }))
    }
}

impl Sink for EncodedFile {
    fn write(&mut self, _: &[FrameData]) -> Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>, recipe: Option<&str>) -> Result<u64> {
        self.staged.finish(self.syntax, recipe)
    }
}
