//! MP4, WebM and ProRes, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::io;

use super::ffmpeg::Ffmpeg;
use crate::engine::error::{Error, Result};
use crate::engine::units::Size;
use crate::shell::interrupt;
use crate::shell::output::format::{Format, Holds, Refusal};
use crate::shell::output::pixels::bleed::bled_rgba;
use crate::shell::output::sink;
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::target::Target;

pub static MP4: Format = Format {
    holds: Holds::Animation,
    opaque: Some(Refusal {
        what: "the transparent theme",
        hint: "write .mov, .webm, or an animated PNG (APNG)",
    }),
    memory: |load| load.of_rgba(),
    check_tools: || check_encoder(&H264),
    ..Format::new(&["mp4"], |target, sequence| Video::open(target, &H264, sequence))
};

pub static WEBM: Format = Format {
    holds: Holds::Animation,
    memory: |load| load.of_rgba(),
    check_tools: || check_encoder(&VP9),
    ..Format::new(&["webm"], |target, sequence| Video::open(target, &VP9, sequence))
};

pub static MOV: Format = Format {
    holds: Holds::Animation,
    memory: |load| load.of_rgba(),
    check_tools: || check_encoder(&PRORES),
    ..Format::new(&["mov"], |target, sequence| Video::open(target, &PRORES, sequence))
};

/// How ffmpeg is to write one format.
struct Codec {
    encoder: &'static str,
    options: &'static str,
    /// ffmpeg's name for the container is the file's extension too.
    container: &'static str,
    /// ffmpeg's name for the layout of the pixels, without the `yuv` or `yuva` before it.
    sampling: &'static str,
    /// Where the chroma is halved, both sides must be even.
    needs_even_sides: bool,
    /// The colour matrix of a video that has alpha.
    matrix_with_alpha: &'static str,
}

const USUAL_MATRIX: &str = "bt709";

const H264: Codec = Codec {
    encoder: "libx264",
    options: "-crf 16 -preset fast -movflags +faststart",
    container: "mp4",
    sampling: "420p",
    needs_even_sides: true,
    matrix_with_alpha: USUAL_MATRIX,
};

const VP9: Codec = Codec {
    encoder: "libvpx-vp9",
    options: "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
    container: "webm",
    sampling: "420p",
    needs_even_sides: true,
    // Firefox decodes a WebM with alpha by BT.601's matrix, whatever its tag says.
    matrix_with_alpha: "smpte170m",
};

const PRORES: Codec = Codec {
    encoder: "prores_ks",
    options: "-profile:v 4444 -vendor apl0",
    container: "mov",
    sampling: "444p10le",
    needs_even_sides: false,
    matrix_with_alpha: USUAL_MATRIX,
};

/// Encodes one small frame to nowhere, which finds an ffmpeg that cannot write the codec.
fn check_encoder(Codec { encoder, container, .. }: &Codec) -> Result<()> {
    const TRIAL: Size = Size { width: 16, height: 16 };
    let arguments = format!("{} -c:v {encoder} -f null -", input_arguments(TRIAL, 1.0));
    let mut ffmpeg = Ffmpeg::start(arguments.split(' '))?;
    ffmpeg.feed(&vec![0; 4 * TRIAL.pixels()]);
    ffmpeg.finish().map_err(|cause| {
        let need = format!("a .{container} needs ffmpeg's {encoder} encoder, which does not work here");
        Error::failure(format!("{need}: {cause}")).hint(format!(
            "install an ffmpeg that has {encoder}, or write another format; .gif and .png need nothing"
        ))
    })
}

struct Video {
    /// It is declared first, so that ffmpeg is stopped before its file is removed.
    ffmpeg: Ffmpeg,
    staged: Staged,
    /// It may be a pixel wider or higher than the frames.
    size: Size,
    is_transparent: bool,
}

impl Video {
    fn open(target: &Target, codec: &Codec, sequence: &Sequence) -> Result<Box<dyn Sink>> {
        let staged = Staged::create(target)?;
        let mut size = sequence.size;
        if codec.needs_even_sides {
            size.width = size.width.next_multiple_of(2);
            size.height = size.height.next_multiple_of(2);
        }
        // With its protocol named, no path can be taken for an option or a URL.
        let mut output = OsString::from("file:");
        output.push(staged.path());
        let arguments = arguments(codec, size, sequence);
        let ffmpeg = Ffmpeg::start(arguments.split(' ').map(OsString::from).chain([output]))?;
        Ok(Box::new(Self { ffmpeg, staged, size, is_transparent: sequence.ramp.is_transparent() }))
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
fn arguments(codec: &Codec, size: Size, Sequence { fps, ramp, .. }: &Sequence) -> String {
    let Codec { encoder, options, container, sampling, .. } = codec;
    let pixels = if ramp.is_transparent() { "yuva" } else { "yuv" };
    let matrix = if ramp.is_transparent() { codec.matrix_with_alpha } else { USUAL_MATRIX };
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

    fn finish(mut self: Box<Self>, _: Option<&str>) -> Result<u64> {
        self.wait()?;
        self.staged.commit()
    }
}
