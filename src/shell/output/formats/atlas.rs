//! A sprite sheet: every frame in one PNG, and a JSON file in TexturePacker's hash layout.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use png::StreamWriter;
use serde_json::{Map, Value, json};

use crate::engine::error::{Error, Result};
use crate::engine::raster::Frame;
use crate::engine::units::Size;
use crate::shell::interrupt;
use crate::shell::output::format::{Files, Format};
use crate::shell::output::pixels::bleed::bled_rgba;
use crate::shell::output::pixels::packing::{BORDER, Packing};
use crate::shell::output::pixels::png_encoder::{Colours, begin};
use crate::shell::output::sink;
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::write::frame_files::numbered_name;
use crate::shell::output::write::seal::FilePurpose;
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

/// No extension picks it. `--atlas` makes it of a `.png`.
pub static ATLAS: Format = Format {
    files: Files::WithIndex,
    memory: |load| load.of_rgba(),
    check_size: |frame, frames| Packing::new(frame, frames).map(drop),
    ..Format::new(&["png"], |target, sequence| Ok(Box::new(Atlas::create(target, sequence)?)))
};

/// The size of each chunk of pixels in the PNG.
const CHUNK_BYTES: usize = 1 << 20;

struct Atlas {
    writer: StreamWriter<'static, File>,
    image: Staged,
    index: Staged,
    packing: Packing,
    is_transparent: bool,
    bytes_per_pixel: usize,
    /// The pixels of each frame in the row that is not yet full.
    row: Vec<Vec<u8>>,
}

impl Atlas {
    fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let (Some(path), Some(beside)) = (target.path(), target.atlas_index()) else {
            return Err(Error::input("an atlas cannot go to standard output"));
        };
        let packing = Packing::new(sequence.size, sequence.frames)?;
        let image = Staged::create(target)?;
        let mut index = Staged::create(&beside)?;
        index.write(format!("{:#}\n", description(path, sequence, packing)).as_bytes())?;
        index.seal(Syntax::Json, FilePurpose::AtlasIndex)?;
        let colours =
            if sequence.is_full_colour { Colours::Full } else { Colours::of(Some(sequence.ramp)) };
        let writer = begin(image.handle()?, packing.size, &colours)
            .and_then(|writer| Ok(writer.into_stream_writer_with_size(CHUNK_BYTES)?));
        Ok(Self {
            writer: writer.map_err(|cause| target.error(cause))?,
            image,
            index,
            packing,
            is_transparent: sequence.ramp.is_transparent(),
            bytes_per_pixel: if sequence.is_full_colour { 4 } else { 1 },
            row: Vec::new(),
        })
    }

    fn pixels_of(&self, frame: &Frame) -> Vec<u8> {
        match frame.ramp {
            Some(_) => frame.bands.iter().flat_map(|band| &band.pixels).copied().collect(),
            None => bled_rgba(frame, self.is_transparent),
        }
    }

    /// Writes the frames that are waiting as one row of the atlas. Each frame's outermost pixels
    /// are repeated into its border.
    fn write_row(&mut self) -> io::Result<()> {
        let frames = std::mem::take(&mut self.row);
        let pixel = self.bytes_per_pixel;
        if frames.is_empty() {
            return Ok(());
        }
        let Size { width, height } = self.packing.frame;
        let row_bytes = width as usize * pixel;
        for y in 0..height + 2 * BORDER {
            let source_row = y.saturating_sub(BORDER).min(height - 1) as usize;
            let mut line = Vec::new();
            for frame in &frames {
                let row = &frame[source_row * row_bytes..][..row_bytes];
                line.extend(row[..pixel].repeat(BORDER as usize));
                line.extend(row);
                line.extend(row[row_bytes - pixel..].repeat(BORDER as usize));
            }
            line.resize(self.packing.size.width as usize * pixel, 0);
            self.writer.write_all(&line)?;
        }
        Ok(())
    }
}

impl Sink for Atlas {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for (_, frame) in sink::frames(batch) {
            self.row.push(self.pixels_of(frame));
            if self.row.len() == self.packing.columns {
                self.write_row().map_err(|cause| self.image.target.error(cause))?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: Option<&str>) -> Result<u64> {
        self.write_row().map_err(|cause| self.image.target.error(cause))?;
        let Self { writer, mut image, index, .. } = *self;
        writer.finish().map_err(|cause| image.target.error(cause))?;
        image.seal(Syntax::Png, FilePurpose::Picture)?;
        // The two belong together, so the image stays as it was if the index cannot be replaced.
        index.target.check_replaceable()?;
        interrupt::deferred(|| Ok(image.commit()? + index.commit()?))
    }
}

/// Returns the atlas's JSON index. `duration` is Aseprite's addition to the layout, and
/// `animations` is PixiJS's. The frames are named after the image, because PixiJS keeps those of
/// all its atlases in one cache by name.
fn description(image: &Path, sequence: &Sequence, packing: Packing) -> Value {
    let Size { width, height } = sequence.size;
    let stem = image.file_stem().unwrap_or_default().to_string_lossy();
    // Rounding the running time, and not each duration, never drifts.
    let start_of = |index: usize| (1000.0 * index as f64 / sequence.fps).round() as u64;
    let mut frames = Map::new();
    for index in 0..sequence.frames {
        let place = packing.place(index);
        let frame = json!({
            "frame": { "x": place.left, "y": place.top, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": { "w": width, "h": height },
            "duration": start_of(index + 1) - start_of(index),
        });
        frames.insert(numbered_name(&stem, index, sequence.frames), frame);
    }
    json!({
        "frames": frames,
        "animations": { "break": Vec::from_iter(frames.keys()) },
        "meta": {
            "app": env!("CARGO_PKG_NAME"),
            "version": "1.0",
            "image": image.file_name().map(|name| name.to_string_lossy()),
            "format": "RGBA8888",
            "size": { "w": packing.size.width, "h": packing.size.height },
            "scale": "1",
        },
    })
}
