//! Still PNGs.

use std::path::Path;

use super::apng::APNG;
use crate::engine::error::{Error, Result};
use crate::engine::raster::Frame;
use crate::shell::output::format::{Format, Holds};
use crate::shell::output::pixels::png_encoder::file_bytes;
use crate::shell::output::sink;
use crate::shell::output::sink::{FrameData, Sink};
use crate::shell::output::write::seal::FilePurpose;
use crate::shell::output::write::staged::{Staged, save_sealed};
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static PNG: Format = Format {
    holds: Holds::StillOr(&APNG),
    memory: |load| load.of_png(),
    ..Format::new(&["png"], |target, _| Ok(Box::new(Still(Staged::create(target)?))))
};

struct Still(Staged);

impl Sink for Still {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        sink::frames(batch).into_iter().try_for_each(|(_, frame)| self.0.write(&file_bytes(frame)?))
    }

    fn finish(self: Box<Self>, recipe: Option<&str>) -> Result<u64> {
        self.0.finish(Syntax::Png, recipe)
    }
}

impl Frame {
    /// Writes a PNG file, which appears whole or not at all. Missing folders are made.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let target = Target::Named(path.as_ref().into());
        save_sealed(&target, &file_bytes(self)?, Syntax::Png, FilePurpose::Picture)
    }
}
