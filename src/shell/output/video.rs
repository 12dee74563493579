//! MP4, WebM and ProRes, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::io;

use super::bleed::bled_rgba;
use super::ffmpeg::Ffmpeg;
use super::format::Format;
use super::sink::{self, FrameData, Sequence, Sink};
use super::staged::Staged;
use super::target::Target;
use crate::engine::error::{Error, Result};
use crate::engine::units::Size;
use crate::shell::interrupt;

/// How ffmpeg is to write one format.
struct Codec {
    encoder: &'static str,
    options: &'static str,
    container: &'static str,
    /// ffmpeg's name for the layout of the pixels, without the `yuv` or `yuva` before it.
    sampling: &'static str,
    /// Where the chroma is halved, both sides must be even.
    needs_even_sides: bool,
}

impl Codec {
    fn of(format: Format) -> Self {
        match format {
            Format::Mov => Self {
                encoder: "prores_ks",
                options: "-profile:v 4444 -vendor apl0",
                container: "mov",
                sampling: "444p10le",
                needs_even_sides: false,
            },
            Format::Webm => Self {
                encoder: "libvpx-vp9",
                options: "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
                container: "webm",
                sampling: "420p",
                needs_even_sides: true,
            },
            _ => Self {
                encoder: "libx264",
                options: "-crf 16 -preset fast -movflags +faststart",
                container: "mp4",
                sampling: "420p",
                needs_even_sides: true,
            },
        }
    }
}

/// Encodes one small frame to nowhere, so that an ffmpeg that cannot write `format` is found before any work.
pub fn check_encoder(format: Format) -> Result<()> {
    const TRIAL: Size = Size { width: 16, height: 16 };
    let (Codec { encoder, .. }, extension) = (Codec::of(format), format.extension());
    let arguments = format!("{} -c:v {encoder} -f null -", input_arguments(TRIAL, 1.0));
    let mut ffmpeg = Ffmpeg::start(arguments.split(' '))?;
    ffmpeg.feed(&vec![0; 4 * TRIAL.pixels()]);
    ffmpeg.finish().map_err(|cause| {
        let need = format!("a .{extension} needs ffmpeg's {encoder} encoder, which does not work here");
        Error::failure(format!("{need}: {cause}")).hint(format!(
            "install an ffmpeg that has {encoder}, or write another format; .gif and .png need nothing"
        ))
    })
}

pub struct Video {
    /// Declared first, so that ffmpeg is stopped before its file is removed.
    ffmpeg: Ffmpeg,
    staged: Staged,
    /// It may be a pixel wider or higher than the frames.
    size: Size,
    is_transparent: bool,
}

impl Video {
    pub fn create(target: &Target, format: Format, sequence: &Sequence) -> Result<Self> {
        let staged = Staged::create(target)?;
        let mut size = sequence.size;
        if Codec::of(format).needs_even_sides {
            size.width = size.width.next_multiple_of(2);
            size.height = size.height.next_multiple_of(2);
        }
        // With its protocol named, no path can be taken for an option or a URL.
        let mut output = OsString::from("file:");
        output.push(staged.path());
        let arguments = arguments(format, size, sequence);
        let ffmpeg = Ffmpeg::start(arguments.split(' ').map(OsString::from).chain([output]))?;
        Ok(Self { ffmpeg, staged, size, is_transparent: sequence.ramp.is_transparent() })
    }

    fn wait(&mut self) -> Result<()> {
        let outcome = self.ffmpeg.finish();
        // Ctrl-C reaches ffmpeg too.
        interrupt::check()?;
        outcome.map_err(|cause| self.staged.target.error(cause))?;
        if self.staged.length()? == 0 {
            return Err(self.staged.target.error(io::Error::other("ffmpeg wrote nothing")));
        }
        Ok(())
    }
}

fn input_arguments(Size { width, height }: Size, fps: f64) -> String {
    format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i pipe:0")
}

/// Nothing that a user wrote is among them.
fn arguments(format: Format, size: Size, Sequence { fps, ramp, .. }: &Sequence) -> String {
    let Codec { encoder, options, container, sampling, .. } = Codec::of(format);
    let pixels = if ramp.is_transparent() { "yuva" } else { "yuv" };
    // Firefox decodes a WebM with alpha by BT.601's matrix, whatever its tag says.
    let matrix =
        if format == Format::Webm && ramp.is_transparent() { "smpte170m" } else { "bt709" };
    // ProRes takes its colour tags from the frames, and the others from the flags.
    let filters = format!(
        "scale=out_color_matrix={matrix},format={pixels}{sampling},\
         setparams=colorspace={matrix}:color_primaries=bt709:color_trc=bt709"
    );
    let tags = format!("-colorspace {matrix} -color_primaries bt709 -color_trc bt709");
    // A fixed count of threads keeps the bytes the same.
    let repeatable = "-threads 4 -fflags +bitexact -flags:v +bitexact";
    // Without a rate for the output, ffmpeg takes a usual one that is near the input's.
    format!(
        "-y {} -vf {filters} {tags} {repeatable} -r {fps} -c:v {encoder} {options} -f {container}",
        input_arguments(size, *fps)
    )
}

/// Grows a picture of the size `from` by repeating its last column and its last row.
fn padded(rgba: Vec<u8>, from: Size, to: Size) -> Vec<u8> {
    if from == to {
        return rgba;
    }
    let row_bytes = 4 * from.width as usize;
    let mut padded = Vec::with_capacity(4 * to.pixels());
    for y in 0..to.height {
        let row = &rgba[y.min(from.height - 1) as usize * row_bytes..][..row_bytes];
        padded.extend_from_slice(row);
        padded.extend(row[row_bytes - 4..].repeat((to.width - from.width) as usize));
    }
    padded
}

impl Sink for Video {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for (_, frame) in sink::frames(batch) {
            let rgba = padded(bled_rgba(frame, self.is_transparent), frame.size, self.size);
            if !self.ffmpeg.feed(&rgba) {
                return self.wait();
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<u64> {
        self.wait()?;
        self.staged.commit()
    }
}
