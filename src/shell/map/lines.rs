//! Text files as the games read them, and what a reader has to say about a bad one.

use std::fmt;

/// A part of a file that could not be read. The rest of the file still is.
#[derive(Debug, Clone, PartialEq)]
pub struct Flaw {
    pub place: Place,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    /// From 1.
    Line(usize),
    Offset(u64),
}

/// Reads as the tail of a file's name.
impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Line(line) => write!(f, ":{line}: {}", self.message),
            Place::Offset(offset) => write!(f, ": at offset {offset}: {}", self.message),
        }
    }
}

/// A model's name, which the games match in any case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelKey(String);

impl ModelKey {
    pub fn new(name: &str) -> Self {
        Self(name.trim().to_lowercase())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelId(pub i32);

pub struct TextLine<'a> {
    pub number: usize,
    /// Never empty.
    pub fields: Vec<&'a str>,
}

impl TextLine<'_> {
    pub fn flaw(&self, message: impl Into<String>) -> Flaw {
        Flaw { place: Place::Line(self.number), message: message.into() }
    }
}

/// Commas and control characters count as spaces. Blank lines and comments are left out.
pub fn lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    text.split('\n').zip(1..).filter_map(|(line, number)| {
        let fields: Vec<&str> = line
            .split(|c: char| c == ',' || c == ' ' || c.is_control())
            .filter(|field| !field.is_empty())
            .collect();
        fields
            .first()
            .is_some_and(|first| !first.starts_with('#'))
            .then_some(TextLine { number, fields })
    })
}

/// The lines between one of `names` and its `end`.
pub fn in_sections<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = TextLine<'a>> {
    let mut is_inside = false;
    lines(text).filter(move |line| {
        let is = |word: &str| line.fields[0].eq_ignore_ascii_case(word);
        let was_inside = is_inside;
        is_inside = if was_inside { !is("end") } else { names.iter().any(|name| is(name)) };
        was_inside && is_inside
    })
}
