//! A folder of numbered PNGs, gathered out of sight and moved in together.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempDir;

use super::png::{Encoder, SOFTWARE};
use super::sink::{self, FrameData, Sequence, Sink};
use super::spot::{Spot, make_folder};
use super::staged::TEMPORARY_PREFIX;
use super::target::Target;
use crate::engine::error::{Error, Result};
use crate::engine::raster::Frame;
use crate::shell::interrupt::{self, Guard};

pub struct Folder {
    path: PathBuf,
    staging: TempDir,
    encoder: Encoder,
    frames: usize,
    is_partial: bool,
    written: Vec<usize>,
    bytes: u64,
    /// Declared last, so that it outlives the staging folder.
    _guard: Guard,
}

impl Folder {
    pub fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let Target::Path(path) = target else {
            return Err(Error::input("a folder of frames cannot go to standard output"));
        };
        let (staging, guard) = interrupt::whole(|| {
            make_folder(path)?;
            let staging = TempDir::with_prefix_in(TEMPORARY_PREFIX, path)?;
            let staged = staging.path().to_path_buf();
            io::Result::Ok((staging, Guard::new(move || clear(&staged))))
        })
        .map_err(|cause| Error::writing(path, cause))?;
        Ok(Self {
            path: path.clone(),
            staging,
            encoder: Encoder::default(),
            frames: sequence.frames,
            is_partial: sequence.is_partial,
            written: Vec::new(),
            bytes: 0,
            _guard: guard,
        })
    }

    fn name(&self, index: usize) -> String {
        frame_name(index, self.frames)
    }

    /// Removes the frames of an earlier, longer run.
    fn remove_surplus(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let name = entry.file_name().into_string().unwrap_or_default();
            let is_surplus = frame_index(&name)
                .is_some_and(|index| index >= self.frames || name != self.name(index));
            if is_surplus
                && entry.file_type()?.is_file()
                && is_ours(&entry.path())
                && Spot::of(&entry.path()).is_ok()
            {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

impl Sink for Folder {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        let (indices, frames): (Vec<usize>, Vec<&Frame>) = sink::frames(batch).into_iter().unzip();
        let files =
            self.encoder.encode(&frames).map_err(|cause| Error::writing(&self.path, cause))?;
        indices.par_iter().zip(&files).try_for_each(|(&index, file)| {
            let name = self.name(index);
            fs::write(self.staging.path().join(&name), file)
                .map_err(|cause| Error::writing(&self.path.join(name), cause))
        })?;
        self.bytes += files.iter().map(|file| file.len() as u64).sum::<u64>();
        self.written.extend(indices);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        let place = |&index: &usize| {
            let path = self.path.join(self.name(index));
            Ok((index, Spot::of(&path).map_err(|cause| Error::writing(&path, cause))?))
        };
        // Every place is looked at before any is filled.
        let places: Vec<_> = self.written.iter().map(place).collect::<Result<_>>()?;
        interrupt::whole(|| {
            for (index, place) in places {
                let name = self.name(index);
                place
                    .fill(&self.staging.path().join(&name))
                    .map_err(|cause| Error::writing(&self.path.join(name), cause))?;
            }
            if !self.is_partial {
                self.remove_surplus().map_err(|cause| Error::writing(&self.path, cause))?;
            }
            Ok(self.bytes)
        })
    }
}

/// Other threads may still be writing frames, so the folder is first moved out of their reach.
fn clear(staging: &Path) {
    let aside = staging.with_added_extension("gone");
    let _ = fs::rename(staging, &aside).and_then(|()| fs::remove_dir_all(&aside));
}

/// In a sequence of so many `frames`.
pub fn frame_name(index: usize, frames: usize) -> String {
    let digits = frames.saturating_sub(1).to_string().len().max(4);
    format!("frame_{index:0digits$}.png")
}

fn frame_index(name: &str) -> Option<usize> {
    let digits = name.strip_prefix("frame_")?.strip_suffix(".png")?;
    ((4..=5).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then(|| digits.parse().ok())?
}

fn is_ours(path: &Path) -> bool {
    let reader = File::open(path)
        .ok()
        .and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    reader.is_some_and(|reader| {
        reader
            .info()
            .uncompressed_latin1_text
            .iter()
            .any(|text| (&*text.keyword, &*text.text) == SOFTWARE)
    })
}
