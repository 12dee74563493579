//! JPEG stills.

use crate::engine::error::Result;
use crate::shell::output::format::{Format, Holds, Refusal};
use crate::shell::output::pixels::jpeg_encoder::encode;
use crate::shell::output::sink;
use crate::shell::output::sink::{FrameData, Sink};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;

pub static JPEG: Format = Format {
    holds: Holds::Still,
    opaque: Some(Refusal { what: "the transparent theme", hint: "write .png, .svg or .pdf" }),
    memory: |load| load.of_rgba(),
    ..Format::new(&["jpg", "jpeg"], |target, _| Ok(Box::new(Jpeg(Staged::create(target)?))))
};

struct Jpeg(Staged);

impl Sink for Jpeg {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for (_, frame) in sink::frames(batch) {
            let bytes = encode(frame.size, &frame.to_rgba());
            self.0.write(&bytes.map_err(|cause| self.0.target.error(cause))?)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: Option<&str>) -> Result<u64> {
        self.0.finish(Syntax::Jpeg, None)
    }
}
