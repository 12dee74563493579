//! What a command was asked for, before any of it is checked.

use std::ffi::OsString;
use std::path::PathBuf;

use super::lists::{Axis, own_time};
use super::output_path::OutputPath;
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::scene_file::Draft;
use crate::shell::input::Source;
use crate::shell::output::{Files, Format};

pub struct Request {
    /// There is at least one.
    pub sources: Vec<Source>,
    /// They are in the order in which they were named. One with a single value simply overrides the scene.
    pub axes: Vec<Axis>,
    pub times: Vec<When>,
    /// These are the values of `-o`.
    pub outs: Vec<OsString>,
    /// This is the value of `--format`.
    pub format: Option<&'static Format>,
}

impl Request {
    /// The one moment to show of `draft`: that of `--at`, or else its own.
    pub(super) fn time_for(&self, draft: &Draft) -> Result<Option<When>> {
        match self.times.first() {
            Some(&when) => Ok(Some(when)),
            None => own_time(draft),
        }
    }

    /// The paths that were asked for, or else `default_stem` with the extension of `default_format`.
    pub(super) fn paths(
        &self,
        default_stem: &str,
        default_format: &'static Format,
    ) -> Result<Vec<OutputPath>> {
        if self.outs.is_empty() {
            let format = self.format.unwrap_or(default_format);
            let path = if format.files == Files::Folder {
                format!("{default_stem}/")
            } else {
                format!("{default_stem}.{}", format.extension())
            };
            return Ok(vec![OutputPath::default(&path)?]);
        }
        let mut paths = Vec::new();
        for out in &self.outs {
            paths.push(OutputPath::parse(out, self.format)?);
        }
        if self.format.is_some() && !paths.iter().any(OutputPath::is_stream) {
            return Err(Error::input("--format is for standard output, -o -, or a device")
                .hint("a file's format comes from its extension"));
        }
        Ok(paths)
    }

    /// The scene files, and the files that they and the lists name.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = Vec::from_iter(self.sources.iter().flat_map(Source::files));
        for axis in self.axes.iter().filter(|axis| axis.key.names_a_file()) {
            inputs.extend(axis.values.iter().map(|name| PathBuf::from(name.spelling())));
        }
        inputs
    }
}
