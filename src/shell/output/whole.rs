//! A file that is made all at once, and not from frames.

use std::io;

use super::sink::{FrameData, Sink};
use super::staged::Staged;
use super::target::Target;
use crate::engine::error::Result;

pub struct Whole(Staged);

impl Whole {
    pub fn create(target: &Target, bytes: Option<io::Result<Vec<u8>>>) -> Result<Self> {
        let mut staged = Staged::create(target)?;
        staged
            .write(&bytes.transpose().map_err(|cause| target.error(cause))?.unwrap_or_default())?;
        Ok(Self(staged))
    }
}

impl Sink for Whole {
    fn write(&mut self, _: &[FrameData]) -> Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        self.0.commit()
    }
}
