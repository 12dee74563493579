//! `.dat` files: what a game loads, which models are objects, and which a mod takes for glass.

use std::path::Path;

use super::lines::{Flaw, ModelKey, lines};

/// The kinds are in the order in which Mod Loader lists them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileKind {
    Img,
    Ide,
    Col,
    Ipl,
}

impl FileKind {
    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "img" => Some(Self::Img),
            "ide" => Some(Self::Ide),
            "col" => Some(Self::Col),
            "ipl" => Some(Self::Ipl),
            _ => None,
        }
    }
}

/// The files named, in order, as paths from the game's root.
pub fn read(text: &str, flaws: &mut Vec<Flaw>) -> Vec<(FileKind, String)> {
    let mut files = Vec::new();
    for line in lines(text) {
        let fields = Vec::from_iter(before_comment(&line.fields));
        let (kind, path_from) = match fields[0].to_uppercase().as_str() {
            "IDE" => (FileKind::Ide, 1),
            "IPL" => (FileKind::Ipl, 1),
            "COLFILE" => (FileKind::Col, 2),
            "CDIMAGE" => (FileKind::Img, 1),
            "EXIT" => break,
            _ => continue,
        };
        let words = fields.get(path_from..).unwrap_or_default();
        if words.is_empty() {
            flaws.push(line.flaw(format!("{} names no file", line.fields[0])));
        } else {
            files.push((kind, words.join(" ")));
        }
    }
    files
}

/// The lines of a mod's readme that Mod Loader adds to the game's list: a keyword and a path with a
/// slash in it, and nothing more.
pub fn in_readme(text: &str) -> Vec<(FileKind, String)> {
    let named = text.lines().flat_map(|line| read(line, &mut Vec::new()));
    named.filter(|(_, path)| path.contains(['/', '\\']) && !path.contains(' ')).collect()
}

/// A `#` that is stuck to a keyword or an extension starts a comment. Elsewhere it is part of a
/// name.
fn before_comment<'a>(fields: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let mut has_ended = false;
    fields.iter().enumerate().map_while(move |(place, &field)| {
        let ends_a_word = |&at: &usize| {
            place == 0
                || at == 0
                || at.checked_sub(4).is_some_and(|dot| field.as_bytes()[dot] == b'.')
        };
        let comment = field.match_indices('#').map(|(at, _)| at).find(ends_a_word);
        let kept = &field[..comment.unwrap_or(field.len())];
        (!std::mem::replace(&mut has_ended, comment.is_some()) && !kept.is_empty()).then_some(kept)
    })
}

/// The `glass` section of `modelTraits.dat`.
pub fn glass_traits(text: &str) -> Vec<ModelKey> {
    let names = Vec::from_iter(lines(text).map(|line| ModelKey::new(line.fields[0])));
    let [glass, end] = ["glass", "end"].map(ModelKey::new);
    let sections = names.split(|name| *name == end);
    sections
        .flat_map(|section| section.iter().skip_while(|&name| *name != glass).skip(1))
        .cloned()
        .collect()
}

/// The models that `object.dat` lists. A `*` ends it, and a `;` starts a comment.
pub fn objects(text: &str) -> Vec<ModelKey> {
    let names = lines(text).map(|line| line.fields[0]).take_while(|name| !name.starts_with('*'));
    names.filter(|name| !name.starts_with(';')).map(ModelKey::new).collect()
}
