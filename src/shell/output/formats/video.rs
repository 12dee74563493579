//! MP4, WebM and ProRes, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::ffmpeg::Ffmpeg;
use crate::engine::error::{Error, Result};
use crate::engine::units::Size;
use crate::shell::interrupt;
use crate::shell::output::format::{Format, Holds, Refusal};
use crate::shell::output::pixels::bleed::bled_rgba;
use crate::shell::output::sink;
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::{KEPT_BYTES, Syntax};
use crate::shell::output::write::target::Target;

pub static MP4: Format = Format {
    holds: Holds::Animation,
    opaque: Some(Refusal {
        what: "the transparent theme",
        hint: "write .mov, .webm, or an animated PNG (APNG)",
    }),
    memory: |load| load.of_rgba(),
    check_tools: |is_transparent| check_encoder(&H264, is_transparent),
    ..Format::new(&["mp4"], |target, sequence| Video::open(target, &H264, sequence))
};

pub static WEBM: Format = Format {
    holds: Holds::Animation,
    memory: |load| load.of_rgba(),
    check_tools: |is_transparent| check_encoder(&VP9, is_transparent),
    ..Format::new(&["webm"], |target, sequence| Video::open(target, &VP9, sequence))
};

pub static MOV: Format = Format {
    holds: Holds::Animation,
    memory: |load| load.of_rgba(),
    check_tools: |is_transparent| check_encoder(&PRORES, is_transparent),
    ..Format::new(&["mov"], |target, sequence| Video::open(target, &PRORES, sequence))
};

/// How ffmpeg is to write one format.
struct Codec {
    encoder: &'static str,
    options: &'static str,
    /// ffmpeg's name for the container is the file's extension too.
    container: &'static str,
    container_options: &'static [&'static str],
    syntax: Syntax,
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
    options: "-crf 16 -preset fast",
    container: "mp4",
    container_options: &["-movflags", "+faststart"],
    syntax: Syntax::Mp4,
    sampling: "420p",
    needs_even_sides: true,
    matrix_with_alpha: USUAL_MATRIX,
};

const VP9: Codec = Codec {
    encoder: "libvpx-vp9",
    options: "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
    container: "webm",
    container_options: &[],
    syntax: Syntax::Webm,
    sampling: "420p",
    needs_even_sides: true,
    // Firefox decodes a WebM with alpha by BT.601's matrix, whatever its tag says.
    matrix_with_alpha: "smpte170m",
};

const PRORES: Codec = Codec {
    encoder: "prores_ks",
    options: "-profile:v 4444 -vendor apl0",
    container: "mov",
    container_options: &[],
    syntax: Syntax::Mp4,
    sampling: "444p10le",
    needs_even_sides: false,
    matrix_with_alpha: USUAL_MATRIX,
};

/// Encodes one small frame to nowhere, just as a real one would be, which finds an ffmpeg that
/// cannot.
fn check_encoder(codec: &Codec, is_transparent: bool) -> Result<()> {
    const TRIAL: Size = Size { width: 16, height: 16 };
    let Codec { encoder, container, .. } = codec;
    let arguments = format!("{} -f null -", encoding(codec, TRIAL, 1.0, is_transparent));
    let mut ffmpeg = Ffmpeg::start(arguments.split(' '))?;
    ffmpeg.feed(&vec![0; 4 * TRIAL.pixels()]);
    ffmpeg.finish().map_err(|cause| {
        let need =
            format!("a .{container} needs ffmpeg's {encoder} encoder, which does not work here");
        let is_missing = cause.to_string().contains("Unknown encoder");
        Error::failure(format!("{need}: {cause}"))
            .hints(is_missing.then(|| format!("install an ffmpeg that has {encoder}")))
            .hint("another format may work, and .gif and .png need nothing")
    })
}

struct Video {
    /// ffmpeg is declared first, so that it is stopped before its file is removed.
    ffmpeg: Ffmpeg,
    staged: Staged,
    syntax: Syntax,
    /// The video may be a pixel wider or higher than the frames.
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
        let is_transparent = sequence.ramp.is_transparent();
        let encoding = encoding(codec, size, sequence.fps, is_transparent);
        let container = codec.container_options.iter().copied().chain(["-f", codec.container]);
        let arguments = encoding.split(' ').chain(container).map(OsString::from).chain([output]);
        let ffmpeg = Ffmpeg::start(arguments)?;
        Ok(Box::new(Self { ffmpeg, staged, syntax: codec.syntax, size, is_transparent }))
    }

    fn wait(&mut self) -> Result<()> {
        let outcome = self.ffmpeg.finish();
        // A signal stops ffmpeg too, which is no failure of its own.
        interrupt::check()?;
        outcome.map_err(|cause| self.staged.target.error(cause))?;
        if self.staged.length()? == 0 {
            return Err(self.staged.target.error(io::Error::other("ffmpeg wrote nothing")));
        }
        Ok(())
    }
}

/// ffmpeg's arguments, up to those of the container. Nothing that a user wrote is among them.
fn encoding(codec: &Codec, Size { width, height }: Size, fps: f64, is_transparent: bool) -> String {
    let Codec { encoder, options, sampling, .. } = codec;
    let input = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i pipe:0");
    let pixels = if is_transparent { "yuva" } else { "yuv" };
    let matrix = if is_transparent { codec.matrix_with_alpha } else { USUAL_MATRIX };
    // ProRes takes its colour tags from the frames, and the others from the flags.
    let filters = format!(
        "scale=out_color_matrix={matrix},format={pixels}{sampling},\
         setparams=colorspace={matrix}:color_primaries=bt709:color_trc=bt709"
    );
    let tags = format!("-colorspace {matrix} -color_primaries bt709 -color_trc bt709");
    // A fixed count of threads keeps the bytes the same.
    let repeatable = "-threads 4 -fflags +bitexact -flags:v +bitexact";
    // Without a rate for the output, ffmpeg takes a usual one that is near the input's.
    format!("-y {input} -vf {filters} {tags} {repeatable} -r {fps} -c:v {encoder} {options}")
}

/// Adds room for a seal to the end of the segment, which holds all of a WebM but its first few
/// bytes.
fn keep_room_in_webm(mut file: File) -> io::Result<()> {
    /// This is the segment's id, and the mark that eight bytes give its length.
    const SEGMENT: [u8; 5] = [0x18, 0x53, 0x80, 0x67, 0x01];
    let mut start = Vec::new();
    file.rewind()?;
    (&file).take(256).read_to_end(&mut start)?;
    let place = start.array_windows().position(|bytes| *bytes == SEGMENT).map(|id| id + 4);
    let found = place.and_then(|place| Some((place, *start[place..].first_chunk()?)));
    let (place, length) = found.ok_or_else(|| io::Error::other("ffmpeg wrote no WebM"))?;
    file.seek(SeekFrom::Start(place as u64))?;
    file.write_all(&(u64::from_be_bytes(length) + KEPT_BYTES as u64).to_be_bytes())?;
    file.seek(SeekFrom::End(0))?;
    file.write_all(&[0; KEPT_BYTES])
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
        if self.syntax == Syntax::Webm {
            keep_room_in_webm(self.staged.handle()?)
                .map_err(|cause| self.staged.target.error(cause))?;
        }
        self.staged.finish(self.syntax, None)
    }
}
