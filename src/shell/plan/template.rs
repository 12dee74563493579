//! Output paths with `{name}` and `{setting}` in them.

use std::ffi::{OsStr, OsString};
use std::path::{PathBuf, is_separator};

use clap_lex::OsStrExt;

use super::lists::CAMERA_SETTINGS;
use crate::engine::error::{Error, Result};

#[derive(Debug, Clone)]
pub struct Template(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Text(OsString),
    Field(String),
}

impl Template {
    /// `{{` and `}}` are braces themselves.
    pub fn parse(text: &OsStr) -> Result<Self> {
        let mut parts = Vec::new();
        let mut rest = text;
        let plain = |text: &OsStr| Part::Text(Vec::from_iter(text.split("}}")).join("}".as_ref()));
        while let Some((before, after)) = rest.split_once("{") {
            let (part, later) = match (after.strip_prefix("{"), after.split_once("}")) {
                (Some(later), _) => (Part::Text("{".into()), later),
                (None, Some((name, later))) => {
                    let name = name.to_string_lossy().trim().to_lowercase();
                    let camera_key = CAMERA_SETTINGS.iter().find(|(flag, _)| *flag == name);
                    (Part::Field(camera_key.map_or(name, |(_, path)| (*path).into())), later)
                }
                (None, None) => {
                    return Err(Error::input(format!(
                        "-o {}: a brace is not closed",
                        text.display()
                    ))
                    .hint("write {{ for a brace in a file name"));
                }
            };
            parts.extend([plain(before), part]);
            rest = later;
        }
        parts.push(plain(rest));
        Ok(Self(parts))
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Field(name) => Some(name.as_str()),
            Part::Text(_) => None,
        })
    }

    /// The path with a letter for each field, so that no value can change its extension.
    pub fn outline(&self) -> String {
        let mut outline = String::new();
        for part in &self.0 {
            match part {
                Part::Text(text) => outline += &text.to_string_lossy(),
                Part::Field(_) => outline.push('x'),
            }
        }
        outline
    }

    /// A value is put in as text: its own braces stay, and it cannot add a folder or climb out of one.
    pub fn fill(&self, value_of: impl Fn(&str) -> Result<String>) -> Result<PathBuf> {
        let mut path = OsString::new();
        for part in &self.0 {
            match part {
                Part::Text(text) => path.push(text),
                Part::Field(name) => {
                    let value = value_of(name)?;
                    let is_dots = value.chars().all(|c| c == '.');
                    path.push(
                        value.replace(|c: char| is_separator(c) || c.is_control() || is_dots, "_"),
                    );
                }
            }
        }
        Ok(path.into())
    }
}
