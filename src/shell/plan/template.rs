//! Output paths with `{name}` and `{setting}` in them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, is_separator};

use clap_lex::OsStrExt;

use super::file_name::{Piece, portable};
use crate::engine::error::{Error, Result};

/// The parts of each name along a path. One that ends in a slash has an empty name last.
#[derive(Debug, Clone)]
pub struct Template(Vec<Vec<Part>>);

#[derive(Debug, Clone)]
enum Part {
    Text(OsString),
    Field(String),
}

impl Template {
    /// `{{` and `}}` are braces themselves.
    pub fn parse(text: &OsStr) -> Result<Self> {
        let names: Option<Vec<_>> = Path::new(text).iter().map(parts_of).collect();
        let mut names = names.ok_or_else(|| {
            Error::input(format!("-o {}: a brace is not closed", text.display()))
                .hint("write {{ for a brace in a file name")
        })?;
        if text.to_string_lossy().ends_with(is_separator) {
            names.push(Vec::new());
        }
        Ok(Self(names))
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().filter_map(|part| match part {
            Part::Field(name) => Some(name.as_str()),
            Part::Text(_) => None,
        })
    }

    /// What follows the last dot of its last name. No value can change it, but `{ext}` stays as it
    /// is.
    pub fn extension(&self) -> Option<String> {
        let mut outline = String::new();
        for part in self.0.last()? {
            match part {
                Part::Text(text) => outline += &text.to_string_lossy(),
                Part::Field(name) if name == "ext" => outline += "{ext}",
                Part::Field(_) => outline.push('x'),
            }
        }
        let (_, extension) = outline.rsplit_once('.')?;
        (!extension.is_empty()).then(|| extension.into())
    }

    /// A value is put in as text, so its own braces stay.
    pub fn fill(&self, value_of: impl Fn(&str) -> Result<String>) -> Result<PathBuf> {
        let piece = |part: &Part| match part {
            Part::Text(text) => Ok(Piece::Typed(text.clone())),
            Part::Field(name) => value_of(name).map(Piece::Value),
        };
        let mut path = PathBuf::new();
        for name in &self.0 {
            path.push(portable(name.iter().map(piece).collect::<Result<_>>()?));
        }
        Ok(path)
    }
}

/// Returns `None` if a brace is not closed.
fn parts_of(name: &OsStr) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    let mut rest = name;
    let plain = |text: &OsStr| Part::Text(Vec::from_iter(text.split("}}")).join("}".as_ref()));
    while let Some((before, after)) = rest.split_once("{") {
        parts.push(plain(before));
        if let Some(later) = after.strip_prefix("{") {
            parts.push(Part::Text("{".into()));
            rest = later;
        } else {
            let (field, later) = after.split_once("}")?;
            parts
                .push(Part::Field(field.to_string_lossy().trim().to_lowercase().replace('-', "_")));
            rest = later;
        }
    }
    parts.push(plain(rest));
    Some(parts)
}
