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
    /// Lines count from 1.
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
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelKey(String);

impl ModelKey {
    pub fn new(name: &str) -> Self {
        Self(name.trim().to_lowercase())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelId(pub i32);

pub struct TextLine<'a> {
    pub number: usize,
    /// A line has at least one field.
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

/// The lines of the sections called `wanted`. As in the games, a line need only begin with a
/// section's name to open it, or with `end` to close it. `others` are the file's other kinds of
/// section.
pub fn in_sections<'a>(
    text: &'a str,
    wanted: &[&str],
    others: &[&str],
    flaws: &mut Vec<Flaw>,
) -> Vec<TextLine<'a>> {
    let mut open = None;
    let mut found = Vec::new();
    for line in lines(text) {
        let begins = |name: &&str| {
            line.fields[0].get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        let is_in_wanted = open.is_some_and(|open| wanted.contains(&open));
        let opener =
            if is_in_wanted { None } else { wanted.iter().chain(others).copied().find(begins) };
        let Some(word) = opener.or(begins(&"end").then_some("end")) else {
            found.extend(is_in_wanted.then_some(line));
            continue;
        };
        let matters = is_in_wanted || wanted.contains(&word);
        if matters && !line.fields[0].starts_with(word) {
            flaws.push(line.flaw(format!(
                "this is read as `{word}`, but the game will not know it in capitals"
            )));
        } else if let Some(open) = open
            && matters
            && word != "end"
        {
            flaws.push(line.flaw(format!("this section is read, but the game will not read it: the `{open}` before it has no `end`")));
        }
        open = Some(word).filter(|&word| word != "end");
    }
    found
}

/// The numbers in `fields`, as `sscanf` reads them: up to the first thing that is no part of one.
pub fn numbers(fields: &[&str]) -> Vec<f64> {
    /// A number's end is looked for within this many characters.
    const LONGEST: usize = 400;
    let mut numbers = Vec::new();
    for mut rest in fields.iter().copied() {
        while !rest.is_empty() {
            let length = rest
                .bytes()
                .take(LONGEST)
                .take_while(|byte| b"+-.0123456789eE".contains(byte))
                .count();
            let longest = (1..=length)
                .rev()
                .find_map(|length| Some((rest[..length].parse::<f64>().ok()?, length)));
            // The games read 32-bit floats, so anything larger is no number to them.
            let Some((number, length)) =
                longest.filter(|(number, _)| number.abs() <= f64::from(f32::MAX))
            else {
                return numbers;
            };
            numbers.push(number);
            rest = &rest[length..];
        }
    }
    numbers
}

/// The whole number that `field` starts with.
pub fn whole_number(field: &str) -> Option<i64> {
    let length = field
        .bytes()
        .enumerate()
        .take_while(|&(at, byte)| byte.is_ascii_digit() || (at == 0 && b"+-".contains(&byte)))
        .count();
    field[..length].parse().ok()
}
