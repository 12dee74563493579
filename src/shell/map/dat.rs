//! `.dat` files: the list of what a game loads, and a mod's list of glass models.

use super::lines::{Flaw, ModelKey, in_sections, lines};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Ide,
    Ipl,
    Col,
    Img,
}

impl FileKind {
    pub fn from_extension(extension: &str) -> Option<Self> {
        let kinds =
            [("ide", Self::Ide), ("ipl", Self::Ipl), ("col", Self::Col), ("img", Self::Img)];
        kinds
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(extension))
            .map(|(_, kind)| kind)
    }
}

/// The files named, in order, as paths from the game's root.
pub fn read(text: &str, flaws: &mut Vec<Flaw>) -> Vec<(FileKind, String)> {
    let mut files = Vec::new();
    for line in lines(text) {
        let (kind, path_from) = match line.fields[0].to_uppercase().as_str() {
            "IDE" => (FileKind::Ide, 1),
            "IPL" => (FileKind::Ipl, 1),
            "COLFILE" => (FileKind::Col, 2),
            "CDIMAGE" => (FileKind::Img, 1),
            "EXIT" => break,
            _ => continue,
        };
        let words: Vec<&str> = line
            .fields
            .iter()
            .copied()
            .skip(path_from)
            .take_while(|word| !word.starts_with('#'))
            .collect();
        if words.is_empty() {
            flaws.push(line.flaw(format!("{} names no file", line.fields[0])));
        } else {
            files.push((kind, words.join(" ")));
        }
    }
    files
}

/// The `glass` section of `modelTraits.dat`.
pub fn glass_traits(text: &str) -> Vec<ModelKey> {
    in_sections(text, &["glass"]).map(|line| ModelKey::new(line.fields[0])).collect()
}
