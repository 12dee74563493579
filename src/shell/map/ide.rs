//! IDE files: which model an id stands for.

use super::lines::{Flaw, ModelId, TextLine, in_sections, whole_number};

const OTHER_SECTIONS: [&str; 6] = ["hier", "cars", "peds", "path", "2dfx", "weap"];

/// Vice City's two flags for glass that breaks.
const GLASS_FLAGS: i64 = 0x200 | 0x400;

#[derive(Debug, Clone, PartialEq)]
pub struct Definition {
    pub id: ModelId,
    pub name: String,
    pub has_glass_flag: bool,
    /// This is the whole line, by which a merge tells whether a mod has changed it.
    text: String,
}

pub fn read(text: &str, flaws: &mut Vec<Flaw>) -> Vec<Definition> {
    let lines = in_sections(text, &["objs", "tobj"], &OTHER_SECTIONS, flaws);
    let read_line = |line: TextLine<'_>| {
        let definition = definition(&line.fields);
        if definition.is_none() {
            flaws.push(
                line.flaw("expected id, model, txd, a count, that many draw distances, and flags"),
            );
        }
        definition
    };
    lines.into_iter().filter_map(read_line).collect()
}

fn definition(fields: &[&str]) -> Option<Definition> {
    let [id, name, _txd, count, rest @ ..] = fields else { return None };
    let flags = whole_number(rest.get(count.parse::<usize>().ok()?)?)?;
    Some(Definition {
        id: ModelId(id.parse().ok()?),
        name: (*name).into(),
        has_glass_flag: flags & GLASS_FLAGS != 0,
        text: fields.join(" ").to_lowercase(),
    })
}
