//! GIF: each frame holds only the rectangle that changed, with no dither.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use gif::{DisposalMethod, EncodingError, Repeat};

use crate::engine::error::Result;
use crate::shell::output::animation::change::{Change, Changes, Held, UNCHANGED, thinned};
use crate::shell::output::animation::indexing::Indexer;
use crate::shell::output::animation::lzw;
use crate::shell::output::format::{Format, Poster, Refusal, SpeedLimit};
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static GIF: Format = Format {
    opaque: Some(Refusal {
        what: "the transparent theme: its alpha is one bit",
        hint: "write an animated PNG (APNG): .png or .apng",
    }),
    speed_limit: Some(SpeedLimit { fps: FASTEST_FPS, name: "a GIF" }),
    // The palette is chosen from the poster.
    poster: Poster::InFullColour,
    memory: |load| load.pixels * if load.has_pictures { 9 } else { 4 },
    ..Format::new(&["gif"], |target, sequence| Ok(Box::new(Gif::create(target, sequence)?)))
};

/// A browser plays a frame of under this many hundredths of a second as one of ten.
const SHORTEST_DELAY: usize = 2;
const FASTEST_FPS: f64 = 100.0 / SHORTEST_DELAY as f64;

struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    staged: Staged,
    indexer: Indexer,
    changes: Changes<gif::Frame<'static>>,
    fps: f64,
    frames: usize,
}

impl Gif {
    fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let staged = Staged::create(target)?;
        let indexer = Indexer::new(sequence);
        let colours: Vec<u8> =
            indexer.colours().into_iter().flat_map(|[r, g, b, _]| [r, g, b]).collect();
        let file = BufWriter::new(staged.handle()?);
        let start = || {
            let mut encoder = gif::Encoder::new(
                file,
                sequence.size.width as u16,
                sequence.size.height as u16,
                &colours,
            )?;
            if sequence.repeats {
                encoder.set_repeat(Repeat::Infinite)?;
            }
            Ok(encoder)
        };
        let encoder = start().map_err(|cause| target.error(to_io(cause)))?;
        Ok(Self {
            encoder,
            staged,
            indexer,
            changes: Changes::new(),
            fps: sequence.fps,
            frames: sequence.frames,
        })
    }

    /// When a frame starts, in hundredths. Rounding the running time, and not each delay, never
    /// drifts.
    fn start_of(&self, index: usize) -> usize {
        let exact = index as f64 * 100.0 / self.fps;
        let is_thinned = self.fps > FASTEST_FPS && index < self.frames;
        if is_thinned {
            (exact + 1e-9) as usize / SHORTEST_DELAY * SHORTEST_DELAY
        } else {
            exact.round() as usize
        }
    }

    fn is_kept(&self, index: usize) -> bool {
        let start = self.start_of(index);
        index == 0
            || (start > self.start_of(index - 1)
                && start + SHORTEST_DELAY <= self.start_of(self.frames))
    }

    fn write_frame(
        &mut self,
        Held { mut encoded, start, end }: Held<gif::Frame<'static>>,
    ) -> Result<()> {
        encoded.delay = (self.start_of(end) - self.start_of(start)).max(SHORTEST_DELAY) as u16;
        self.encoder
            .write_lzw_pre_encoded_frame(&encoded)
            .map_err(|cause| self.staged.target.error(to_io(cause)))
    }
}

impl Sink for Gif {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        let (places, frames): (Vec<_>, Vec<_>) =
            thinned(batch, self.frames, |index| self.is_kept(index)).into_iter().unzip();
        let indexed = self.indexer.indexed(&frames);
        let frames = Vec::from_iter(places.into_iter().zip(&indexed));
        let encode = |change: &Change<'_>| {
            let rect = change.rect;
            Ok(gif::Frame {
                left: rect.left as u16,
                top: rect.top as u16,
                width: rect.width() as u16,
                height: rect.height() as u16,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                buffer: lzw::compress(&change.overlay()).into(),
                ..gif::Frame::default()
            })
        };
        let held =
            self.changes.push(&frames, encode).map_err(|cause| self.staged.target.error(cause))?;
        held.into_iter().try_for_each(|held| self.write_frame(held))
    }

    fn finish(mut self: Box<Self>, recipe: Option<&str>) -> Result<u64> {
        if let Some(last) = self.changes.last(self.frames) {
            self.write_frame(last)?;
        }
        let Self { encoder, staged, .. } = *self;
        encoder
            .into_inner()
            .map_err(to_io)
            .and_then(|mut file| file.flush())
            .map_err(|cause| staged.target.error(cause))?;
        staged.finish(Syntax::Gif, recipe)
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
