//! A recipe as a scene file of its own.

use std::io;
use std::path::Path;

use crate::engine::error::Result;
use crate::shell::output::format::{Content, Format};
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::write::relative::folder_of;
use crate::shell::output::write::seal::FilePurpose;
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static TOML: Format = Format {
    content: Content::Recipe,
    is_text: true,
    ..Format::new(&["toml"], |target, sequence| Ok(Box::new(RecipeFile::create(target, sequence)?)))
};

struct RecipeFile(Staged);

impl RecipeFile {
    fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let folder = match target.path() {
            Some(path) if !target.is_stream() => folder_of(path),
            _ => Path::new("."),
        };
        let recipe = sequence.recipe.as_ref().ok_or_else(|| io::Error::other("there is no recipe"));
        let text = recipe
            .and_then(|recipe| recipe.as_file(folder))
            .map_err(|cause| target.error(cause))?;
        let mut staged = Staged::create(target)?;
        staged.write(text.as_bytes())?;
        Ok(Self(staged))
    }
}

impl Sink for RecipeFile {
    fn write(&mut self, _: &[FrameData]) -> Result<()> {
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: Option<&str>) -> Result<u64> {
        if !self.0.target.is_stream() {
            self.0.seal(Syntax::Toml, FilePurpose::Recipe)?;
        }
        self.0.commit()
    }
}
