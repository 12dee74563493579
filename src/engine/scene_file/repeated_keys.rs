//! Keys that a file gives twice, in two spellings that TOML takes for different keys.
//!
//! A key's case and spacing are forgiven, so `width` and `Width` are one key. Nothing in such a
//! file is dropped in silence.

use indexmap::IndexMap;

use super::key::Key;
use super::value::{Data, Entry, Value};
use crate::engine::error::Result;

/// `table` with each key once. Tables merge, lists of tables join in the order written, and of two
/// values the later is kept, with a warning.
pub fn merged(key: &Key, table: Value, warnings: &mut Vec<String>) -> Result<Value> {
    let data = match table.data {
        Data::List(tables) if key.is_list_of_tables() => {
            let each =
                (0..).zip(tables).map(|(index, table)| merged(&key.item(index), table, warnings));
            Data::List(each.collect::<Result<_>>()?)
        }
        Data::Table(entries) if !key.children().is_empty() => {
            let mut kept: IndexMap<String, (Key, Entry)> = IndexMap::new();
            for mut entry in entries {
                let child = key.child(&entry.name, &entry.origin)?;
                if let Some((_, earlier)) = kept.shift_remove(&child.path) {
                    entry = joined(&child, earlier, entry, warnings);
                }
                kept.insert(child.path.clone(), (child, entry));
            }
            let each = kept.into_values().map(|(child, entry)| {
                Ok(Entry { value: merged(&child, entry.value, warnings)?, ..entry })
            });
            Data::Table(each.collect::<Result<_>>()?)
        }
        data => data,
    };
    Ok(Value { data, ..table })
}

fn joined(key: &Key, earlier: Entry, mut later: Entry, warnings: &mut Vec<String>) -> Entry {
    match (&earlier.value.data, &later.value.data) {
        _ if key.is_list_of_tables() => {
            let mut tables = [earlier.value.items(), later.value.items()].concat();
            tables.sort_by_key(|table| table.origin.offset());
            later.value.data = Data::List(tables);
        }
        (Data::Table(first), Data::Table(second)) => {
            later.value.data = Data::Table([&first[..], second].concat());
        }
        _ => {
            let [old, new] =
                [&earlier, &later].map(|entry| format!("`{}` at {}", entry.name, entry.origin));
            warnings.push(format!("{old} and {new} both set {}; the second is used", key.label()));
        }
    }
    later
}
