//! Output paths with `{name}` and `{setting}` in them.

use std::path::{PathBuf, is_separator};

use crate::engine::error::{Error, Result};

#[derive(Debug, Clone)]
pub struct Template(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Text(char),
    Field(String),
}

impl Template {
    /// `{{` and `}}` are braces themselves.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            let (part, length) = match (first, rest.find('}')) {
                _ if rest.starts_with("{{") || rest.starts_with("}}") => (Part::Text(first), 2),
                ('{', Some(close)) => {
                    (Part::Field(rest[1..close].trim().to_lowercase()), close + 1)
                }
                ('{', None) => {
                    return Err(Error::input(format!("-o {text}: a brace is not closed"))
                        .hint("write {{ for a brace in a file name"));
                }
                _ => (Part::Text(first), first.len_utf8()),
            };
            parts.push(part);
            rest = &rest[length..];
        }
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
        self.0.iter().map(|part| if let Part::Text(c) = part { *c } else { 'x' }).collect()
    }

    /// A value is put in as text: its own braces stay, and it cannot add a folder or climb out of one.
    pub fn fill(&self, value_of: impl Fn(&str) -> Result<String>) -> Result<PathBuf> {
        let mut path = String::new();
        for part in &self.0 {
            match part {
                Part::Text(c) => path.push(*c),
                Part::Field(name) => {
                    let value = value_of(name)?;
                    let is_dots = value.chars().all(|c| c == '.');
                    path +=
                        &value.replace(|c: char| is_separator(c) || c.is_control() || is_dots, "_");
                }
            }
        }
        Ok(path.into())
    }
}
