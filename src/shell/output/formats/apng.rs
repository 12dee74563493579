//! Animated PNG: each frame holds only the rectangle that changed.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use png::{Writer, chunk};

use crate::engine::drawing::Rect;
use crate::engine::error::Result;
use crate::shell::output::animation::change::{Change, Changes, Held, UNCHANGED, thinned};
use crate::shell::output::format::{Format, Poster, SpeedLimit};
use crate::shell::output::pixels::deflate;
use crate::shell::output::pixels::png_encoder::{Colours, Encoder, begin};
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static APNG: Format = Format {
    speed_limit: Some(SpeedLimit { fps: FASTEST_FPS, name: "an animated PNG" }),
    poster: Poster::Always,
    memory: |load| load.of_png(),
    ..Format::new(&["apng"], |target, sequence| Ok(Box::new(Apng::create(target, sequence)?)))
};

/// A browser plays a frame of under 11 ms as one of 100.
const FASTEST_FPS: f64 = 90.0;

/// A frame is copied and compressed about this much at a time, which bounds the memory that it
/// takes.
const PART_BYTES: usize = 1 << 18;

struct Apng {
    writer: Writer<File>,
    staged: Staged,
    sequence: Sequence,
    changes: Changes<(Rect, Vec<u8>)>,
    /// Where the frame count goes, once merging has settled it.
    control_offset: u64,
    frames_written: u32,
    /// Laying over cannot erase, so a picture with alpha of its own replaces the rectangle.
    is_overlaid: bool,
}

impl Apng {
    fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let staged = Staged::create(target)?;
        let file = staged.handle()?;
        let mut position = staged.handle()?;
        let is_overlaid = !sequence.is_full_colour && !sequence.ramp.is_transparent();
        let mut table = Box::new(sequence.ramp.table());
        table[usize::from(UNCHANGED)][3] = 0;
        let start = || -> io::Result<_> {
            let mut writer = begin(
                file,
                sequence.size,
                &if sequence.is_full_colour { Colours::Full } else { Colours::Palette(table) },
            )?;
            let control_offset = position.stream_position()?;
            writer.write_chunk(chunk::acTL, &[0; 8])?;
            // With no frame control before it, this is the fallback still and no part of the
            // animation.
            for stream in Encoder::default().streams(&Vec::from_iter(&sequence.poster))? {
                writer.write_chunk(chunk::IDAT, &stream)?;
            }
            Ok((writer, control_offset))
        };
        let (writer, control_offset) = start().map_err(|cause| target.error(cause))?;
        Ok(Self {
            writer,
            staged,
            sequence: Sequence { poster: None, baked: None, ..sequence.clone() },
            changes: Changes::new(),
            control_offset,
            frames_written: 0,
            is_overlaid,
        })
    }

    /// Returns `n`, where one frame in `n` is kept so that browsers can keep up.
    fn stride(&self) -> usize {
        (self.sequence.fps / FASTEST_FPS).ceil() as usize
    }

    fn write_frame(
        &mut self,
        Held { encoded: (rect, stream), start, end }: Held<(Rect, Vec<u8>)>,
    ) -> io::Result<()> {
        let stride = self.stride() as f64;
        let fps = self.sequence.fps;
        // The delay is a fraction of 16-bit numbers, so an uneven rate counts hundredths of a kept
        // frame.
        let per_frame = if fps.fract() == 0.0 { 1.0 } else { 100.0 / stride };
        let frames = ((end - start) as f64).max(stride);
        let delay = [frames, fps].map(|part| (part * per_frame).round() as u16);
        let number = 2 * self.frames_written;
        let mut control = [number, rect.width(), rect.height(), rect.left, rect.top]
            .map(u32::to_be_bytes)
            .concat();
        control.extend(delay.map(u16::to_be_bytes).concat());
        let keep = 0;
        let is_over = self.is_overlaid && self.frames_written > 0;
        control.extend([keep, u8::from(is_over)]);
        self.writer.write_chunk(chunk::fcTL, &control)?;
        self.writer
            .write_chunk(chunk::fdAT, &[&(number + 1).to_be_bytes(), &stream[..]].concat())?;
        self.frames_written += 1;
        Ok(())
    }

    fn write_frames(&mut self, batch: &[FrameData]) -> io::Result<()> {
        let is_overlaid = self.is_overlaid;
        let encode = |change: &Change<'_>| {
            let bytes = change.after.bytes_per_pixel();
            let row = change.rect.width() as usize * bytes;
            let mut parts = Vec::new();
            for strip in change.strips((PART_BYTES / row + 1) as u32) {
                let pixels = if is_overlaid { strip.overlay() } else { strip.pixels() };
                parts.push(deflate::compress(&pixels, row, bytes)?);
            }
            Ok((change.rect, deflate::join(&parts)))
        };
        let stride = self.stride();
        let count = self.sequence.frames;
        let frames = thinned(batch, count, |index| index % stride == 0 && index + stride <= count);
        self.changes.push(&frames, encode)?.into_iter().try_for_each(|held| self.write_frame(held))
    }
}

impl Sink for Apng {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        self.write_frames(batch).map_err(|cause| self.staged.target.error(cause))
    }

    fn finish(mut self: Box<Self>, recipe: Option<&str>) -> Result<u64> {
        if let Some(last) = self.changes.last(self.sequence.frames) {
            self.write_frame(last).map_err(|cause| self.staged.target.error(cause))?;
        }
        let Self { writer, staged, sequence, control_offset, frames_written, .. } = *self;
        let mut file = staged.handle()?;
        let plays = u32::from(!sequence.repeats);
        let control = [chunk::acTL.0, frames_written.to_be_bytes(), plays.to_be_bytes()].concat();
        let close = || -> io::Result<()> {
            writer.finish()?;
            file.seek(SeekFrom::Start(control_offset + 4))?;
            file.write_all(
                &[&control[..], &zlib_rs::crc32::crc32(0, &control).to_be_bytes()].concat(),
            )
        };
        close().map_err(|cause| staged.target.error(cause))?;
        staged.finish(Syntax::Png, recipe)
    }
}
