//! Finding the key that a name in a file or a flag means.

use super::keys::{self, Key};
use super::value::Origin;
use crate::engine::error::{Error, Result};
use crate::engine::words::spelling::{nearest, suggestion};

/// Where in a scene a value goes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Address {
    Key(&'static Key),
    Table(&'static str),
    /// A key of the hit at this place in the file.
    Hit(usize, &'static Key),
    EarliestHit(&'static Key),
}

/// The settings that have flags of their own and may be lists.
pub static SETTINGS: [(&str, Address); 9] = [
    ("variant", Address::Key(&keys::VARIANT)),
    ("yaw", Address::Key(&keys::YAW)),
    ("pitch", Address::Key(&keys::PITCH)),
    ("roll", Address::Key(&keys::ROLL)),
    ("width", Address::Key(&keys::WIDTH)),
    ("height", Address::Key(&keys::HEIGHT)),
    ("strength", Address::EarliestHit(&keys::HIT_STRENGTH)),
    ("impact", Address::EarliestHit(&keys::HIT_AT)),
    ("seed", Address::Key(&keys::SEED)),
];

impl Address {
    /// Reads a dotted path such as `camera.azimuth` or `hit.0.time`.
    pub fn parse(path: &str, origin: &Origin) -> Result<Self> {
        let parts: Vec<&str> = path.split('.').collect();
        let (table, rest) = match (Self::at_top(parts[0], origin)?, &parts[1..]) {
            (address, []) => return Ok(address),
            (Self::Table(table), rest) => (table, rest),
            (_, _) => return Err(origin.error(format!("`{}` has no keys under it", parts[0]))),
        };
        match (table, rest) {
            ("hit", [index, name]) if let Ok(index) = index.parse() => {
                Ok(Self::Hit(index, find_key(table, name, origin)?))
            }
            ("hit", [name]) if name.parse::<usize>().is_err() => {
                Ok(Self::EarliestHit(find_key(table, name, origin)?))
            }
            ("hit", _) => Err(origin
                .error(format!("unknown key `{path}`"))
                .hint("a hit's keys look like hit.0.time")),
            (_, rest) => Ok(Self::Key(find_key(table, &rest.join("."), origin)?)),
        }
    }

    /// A table, or a key that stands above the first heading.
    pub fn at_top(name: &str, origin: &Origin) -> Result<Self> {
        match keys::tables().into_iter().find(|table| *table == key_spelling(name)) {
            Some(table) => Ok(Self::Table(table)),
            None => find_key("", name, origin).map(Self::Key),
        }
    }

    pub fn of_setting(name: &str) -> Option<Self> {
        SETTINGS.iter().find(|(setting, _)| *setting == name).map(|(_, address)| *address)
    }

    pub fn key(self) -> Option<&'static Key> {
        match self {
            Self::Key(key) | Self::Hit(_, key) | Self::EarliestHit(key) => Some(key),
            Self::Table(_) => None,
        }
    }

    /// The setting's name where there is one, else the dotted path.
    pub fn name(self) -> String {
        match (SETTINGS.iter().find(|(_, address)| *address == self), self) {
            (Some((setting, _)), _) => (*setting).into(),
            (None, Self::Key(key) | Self::EarliestHit(key)) => key.path.into(),
            (None, Self::Hit(index, key)) => format!("hit.{index}.{}", key.name()),
            (None, Self::Table(table)) => table.into(),
        }
    }
}

pub fn key_spelling(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

pub fn find_key(table: &str, name: &str, origin: &Origin) -> Result<&'static Key> {
    let spelling = key_spelling(name);
    keys::in_table(table)
        .find(|key| key.name() == spelling)
        .ok_or_else(|| unknown_key(table, name, origin))
}

fn unknown_key(table: &str, name: &str, origin: &Origin) -> Error {
    let place = if table.is_empty() { String::new() } else { format!(" in [{table}]") };
    let error = origin.error(format!("unknown key `{name}`{place}"));
    let mut siblings: Vec<&str> = keys::in_table(table).map(Key::name).collect();
    if table.is_empty() {
        siblings.extend(keys::tables());
    }
    let exact = keys::ALL.iter().find(|key| key.name() == key_spelling(name));
    let elsewhere = exact.or_else(|| {
        let all: Vec<&str> = keys::ALL.iter().map(|key| key.name()).collect();
        let near = nearest(name, &all).filter(|_| nearest(name, &siblings).is_none())?;
        keys::ALL.iter().find(|key| key.name() == near)
    });
    error.hint(match elsewhere {
        Some(key) if key.table().is_empty() => {
            format!("did you mean `{}`? It goes above the first [table]", key.path)
        }
        Some(key) => format!(
            "did you mean `{}`? In a file, `{}` goes under [{}]",
            key.path,
            key.name(),
            key.table()
        ),
        None => suggestion(name, &siblings),
    })
}
