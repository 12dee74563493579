//! MP4, WebM and ProRes, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};

use super::ffmpeg::Ffmpeg;
use super::format::Format;
use super::sink::{self, FrameData, Sequence, Sink};
use super::staged::Staged;
use super::target::Target;
use crate::engine::drawing::colour::Rgb;
use crate::engine::error::Result;
use crate::shell::interrupt;

pub struct Video {
    /// Declared first, so that ffmpeg is stopped before its file is removed.
    ffmpeg: Ffmpeg,
    /// What ffmpeg says. A file, since a full pipe would stall it.
    log: File,
    staged: Staged,
}

impl Video {
    pub fn create(target: &Target, format: Format, sequence: &Sequence) -> Result<Self> {
        let staged = Staged::create(target)?;
        let log = tempfile::tempfile().map_err(|cause| target.error(cause))?;
        // With its protocol named, no path can be taken for an option or a URL.
        let mut output = OsString::from("file:");
        output.push(staged.path());
        let arguments = arguments(format, sequence);
        let said = log.try_clone().map_err(|cause| target.error(cause))?;
        let ffmpeg =
            Ffmpeg::start(arguments.split(' ').map(OsString::from).chain([output]), said.into())?;
        Ok(Self { ffmpeg, log, staged })
    }

    /// Closes ffmpeg's input and waits for it. `is_complete` says whether it took every frame.
    fn wait(&mut self, is_complete: bool) -> Result<()> {
        let status = self.ffmpeg.wait().map_err(|cause| self.staged.target.error(cause))?;
        // Ctrl-C reaches ffmpeg too.
        interrupt::check()?;
        let failing = match is_complete && status.success() {
            true if self.staged.length()? > 0 => return Ok(()),
            true => "wrote nothing".into(),
            false => format!("stopped ({status})"),
        };
        let mut said = Vec::new();
        let _ = self.log.rewind().and_then(|()| (&self.log).take(2000).read_to_end(&mut said));
        let cause = format!("ffmpeg {failing} {}", String::from_utf8_lossy(&said).trim());
        Err(self.staged.target.error(io::Error::other(cause.trim_end())))
    }
}

/// Nothing that a user wrote is among them.
fn arguments(format: Format, sequence: &Sequence) -> String {
    let Sequence { size, fps, ramp, .. } = sequence;
    let (codec, pixels) = match format {
        Format::Mov => ("-c:v prores_ks -profile:v 4444 -vendor apl0 -f mov", "444p10le"),
        Format::Webm => ("-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm", "420p"),
        _ => ("-c:v libx264 -crf 16 -preset fast -movflags +faststart -f mp4", "420p"),
    };
    let alpha = if ramp.is_transparent() { "a" } else { "" };
    // 4:2:0 needs even sides, so an odd one is padded.
    let colour = ramp.background.map_or("black@0".into(), Rgb::to_hex);
    let padding = if format == Format::Mov {
        String::new()
    } else {
        format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color={colour},")
    };
    // ProRes takes its colour tags from the frames, and the others from the flags. A fixed thread count
    // keeps the bytes the same.
    format!(
        "-v error -y -f rawvideo -pix_fmt rgba -s {}x{} -framerate {fps} -i pipe:0 \
         -vf {padding}scale=out_color_matrix=bt709,format=yuv{alpha}{pixels},\
         setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709 \
         -colorspace bt709 -color_primaries bt709 -color_trc bt709 -threads 4 -fflags +bitexact -flags:v +bitexact {codec}",
        size.width, size.height
    )
}

impl Sink for Video {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for (_, frame) in sink::frames(batch) {
            if self
                .ffmpeg
                .input
                .as_mut()
                .is_none_or(|input| input.write_all(&frame.to_rgba()).is_err())
            {
                return self.wait(false);
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<u64> {
        self.wait(true)?;
        self.staged.commit()
    }
}
