//! A sprite sheet: every frame in one PNG, and a JSON file in TexturePacker's hash layout.

use std::fs::File;
use std::io::{self, Write};

use png::StreamWriter;
use serde_json::{Map, Value, json};

use super::folder::frame_name;
use super::png::{Colours, begin};
use super::sink::{self, FrameData, Sequence, Sink};
use super::staged::Staged;
use super::target::Target;
use crate::engine::error::{Error, Result};
use crate::engine::raster::Frame;
use crate::engine::units::limits::PICTURE_SIDE;
use crate::engine::units::{Oversize, Size};
use crate::shell::interrupt;

/// Of each chunk of pixels in the PNG.
const CHUNK_BYTES: usize = 1 << 20;

/// Frames in rows from the top left, with nothing between them.
#[derive(Debug, Clone, Copy)]
pub struct Packing {
    columns: usize,
    size: Size,
}

impl Packing {
    /// As near to a square as the limits allow.
    pub fn new(frame: Size, frames: usize) -> Result<Self> {
        let (width, height) = (f64::from(frame.width), f64::from(frame.height));
        let squarest = (frames as f64 * height / width).sqrt().round() as usize;
        let sized = |columns: usize| {
            let size =
                Size::checked(columns as f64 * width, frames.div_ceil(columns) as f64 * height)?;
            Ok(Self { columns, size })
        };
        let mut choices = Vec::from_iter(1..=frames.min((PICTURE_SIDE / frame.width) as usize));
        choices.sort_by_key(|columns| columns.abs_diff(squarest));
        choices
            .into_iter()
            .find_map(|columns| sized(columns).ok())
            .map_or_else(|| sized(squarest.clamp(1, frames)), Ok)
            .map_err(|size: Oversize| {
                Error::input(format!("an atlas of {frames} frames of {frame} is {size}"))
                    .hint("lower --size, --fps or --duration")
            })
    }
}

pub struct Atlas {
    writer: StreamWriter<'static, File>,
    image: Staged,
    index: Staged,
    packing: Packing,
    /// The frames of the row that is not yet full.
    row: Vec<Frame>,
}

impl Atlas {
    pub fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let beside = target
            .with_extension("json")
            .ok_or_else(|| Error::input("an atlas cannot go to standard output"))?;
        let packing = Packing::new(sequence.size, sequence.frames)?;
        let (image, mut index) = (Staged::create(target)?, Staged::create(&beside)?);
        index.write(format!("{:#}\n", description(target, sequence, packing)).as_bytes())?;
        let colours = Colours::of(Some(sequence.ramp).filter(|_| !sequence.is_full_colour));
        let writer = begin(image.handle()?, packing.size, &colours)
            .and_then(|writer| Ok(writer.into_stream_writer_with_size(CHUNK_BYTES)?));
        Ok(Self {
            writer: writer.map_err(|cause| target.error(cause))?,
            image,
            index,
            packing,
            row: Vec::new(),
        })
    }

    fn write_row(&mut self) -> io::Result<()> {
        let frames = std::mem::take(&mut self.row);
        let Some(first) = frames.first() else { return Ok(()) };
        let blank = vec![0; (self.packing.columns - frames.len()) * first.bytes_per_row()];
        for y in 0..first.height() {
            frames
                .iter()
                .map(|frame| frame.row(y))
                .chain([&blank[..]])
                .try_for_each(|part| self.writer.write_all(part))?;
        }
        Ok(())
    }
}

impl Sink for Atlas {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for (_, frame) in sink::frames(batch) {
            self.row.push(frame.clone());
            if self.row.len() == self.packing.columns {
                self.write_row().map_err(|cause| self.image.target.error(cause))?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<u64> {
        self.write_row().map_err(|cause| self.image.target.error(cause))?;
        let Self { writer, image, index, .. } = *self;
        writer.finish().map_err(|cause| image.target.error(cause))?;
        interrupt::whole(|| Ok(image.commit()? + index.commit()?))
    }
}

/// `duration` is Aseprite's addition to the layout, and `animations` PixiJS's.
fn description(target: &Target, sequence: &Sequence, Packing { columns, size }: Packing) -> Value {
    let (Size { width, height }, names) =
        (sequence.size, (0..sequence.frames).map(|index| frame_name(index, sequence.frames)));
    let frame = |(index, name): (usize, String)| {
        let (x, y) = ((index % columns) as u32 * width, (index / columns) as u32 * height);
        let frame = json!({
            "frame": { "x": x, "y": y, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": { "w": width, "h": height },
            "duration": (1000.0 / sequence.fps).round() as u32,
        });
        (name, frame)
    };
    json!({
        "frames": Map::from_iter(names.clone().enumerate().map(frame)),
        "animations": { "break": Vec::from_iter(names) },
        "meta": {
            "app": env!("CARGO_PKG_NAME"),
            "version": "1.0",
            "image": target.path().and_then(|path| path.file_name()).map(|name| name.to_string_lossy()),
            "format": "RGBA8888",
            "size": { "w": size.width, "h": size.height },
            "scale": "1",
        },
    })
}
