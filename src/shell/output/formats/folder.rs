//! A folder of numbered PNGs, gathered out of sight and moved in together.

use std::fs;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempDir;

use crate::engine::error::{Error, Result};
use crate::engine::raster::Frame;
use crate::shell::interrupt;
use crate::shell::interrupt::Guard;
use crate::shell::output::format::{Files, Format};
use crate::shell::output::pixels::png_encoder::Encoder;
use crate::shell::output::sink;
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::write::folder_lock::while_locked;
use crate::shell::output::write::frame_files::FrameFiles;
use crate::shell::output::write::path_entry::{PathEntry, make_folder};
use crate::shell::output::write::seal::{FilePurpose, seal};
use crate::shell::output::write::staged::TEMPORARY_PREFIX;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static FOLDER: Format = Format {
    files: Files::Folder,
    can_be_partial: true,
    memory: |load| load.of_png(),
    ..Format::new(&[], |target, sequence| Ok(Box::new(Folder::create(target, sequence)?)))
};

struct Folder {
    files: FrameFiles,
    staging: TempDir,
    encoder: Encoder,
    is_partial: bool,
    written: Vec<usize>,
    bytes: u64,
    /// The guard is declared last, so that it outlives the staging folder.
    _guard: Guard,
}

impl Folder {
    fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let Some(path) = target.path() else {
            return Err(Error::input("a folder of frames cannot go to standard output"));
        };
        let (staging, guard) = interrupt::deferred(|| {
            make_folder(path)?;
            let mut builder = tempfile::Builder::new();
            // The frames that these replace may be private.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let staging = builder.prefix(TEMPORARY_PREFIX).tempdir_in(path)?;
            let staged = staging.path().to_path_buf();
            io::Result::Ok((staging, Guard::new(move || clear(&staged))))
        })
        .map_err(|cause| Error::writing(path, cause))?;
        Ok(Self {
            files: FrameFiles::new(path, sequence.frames),
            staging,
            encoder: Encoder::default(),
            is_partial: sequence.is_partial,
            written: Vec::new(),
            bytes: 0,
            _guard: guard,
        })
    }

    fn staged_path(&self, index: usize) -> PathBuf {
        self.staging.path().join(self.files.name(index))
    }

    fn stage(&self, index: usize, png: &mut Vec<u8>) -> io::Result<()> {
        seal(Cursor::new(&mut *png), Syntax::Png, FilePurpose::Frame(index))?;
        fs::write(self.staged_path(index), png)
    }

    /// Every place is looked at before any is filled. New names go first, because only they need
    /// room in the folder, and they can be taken back if there is none.
    fn move_in(&self) -> Result<()> {
        let failed = |index: usize, cause| Error::writing(&self.files.path(index), cause);
        self.files.check_replaceable(&self.written)?;
        let mut new = Vec::new();
        let mut taken = Vec::new();
        for &index in &self.written {
            match PathEntry::of(&self.files.path(index)).map_err(|cause| failed(index, cause))? {
                entry @ PathEntry::Empty(_) => new.push((index, entry)),
                entry => taken.push((index, entry)),
            }
        }
        for (moved, (index, entry)) in new.iter().enumerate() {
            if let Err(cause) = entry.replace_with(&self.staged_path(*index)) {
                for (index, _) in &new[..moved] {
                    let _ = fs::remove_file(self.files.path(*index));
                }
                return Err(failed(*index, cause));
            }
        }
        for (index, entry) in taken {
            entry.replace_with(&self.staged_path(index)).map_err(|cause| failed(index, cause))?;
        }
        if self.is_partial {
            return Ok(());
        }
        self.files.remove_surplus().map_err(|cause| Error::writing(&self.files.folder, cause))
    }
}

impl Sink for Folder {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        let (indices, frames): (Vec<usize>, Vec<&Frame>) = sink::frames(batch).into_iter().unzip();
        let mut pngs = self
            .encoder
            .encode(&frames)
            .map_err(|cause| Error::writing(&self.files.folder, cause))?;
        indices.par_iter().zip(&mut pngs).try_for_each(|(&index, png)| {
            self.stage(index, png).map_err(|cause| Error::writing(&self.files.path(index), cause))
        })?;
        self.bytes += pngs.iter().map(|png| png.len() as u64).sum::<u64>();
        self.written.extend(indices);
        Ok(())
    }

    fn finish(self: Box<Self>, _: Option<&str>) -> Result<u64> {
        let folder = &self.files.folder;
        while_locked(folder, || self.move_in())
            .map_err(|cause| Error::writing(folder, cause))??;
        Ok(self.bytes)
    }
}

/// Deletes the staging folder. Other threads may still be writing frames, so the folder is first
/// moved out of their reach.
fn clear(staging: &Path) {
    let aside = staging.with_added_extension("gone");
    let _ = fs::rename(staging, &aside).and_then(|()| fs::remove_dir_all(&aside));
}
