//! What has been written for each key. A later value replaces an earlier one, and tables merge.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::check::checked;
use super::key::Key;
use super::syntax::parse_typed;
use super::value::{Data, Value};
use crate::engine::error::Result;

/// Each value, and each table of a list, under its key's path and in the order written.
#[derive(Debug, Clone, Default)]
pub struct Entries(pub IndexMap<String, Value>);

impl Entries {
    pub fn set(&mut self, key: &Key, value: Value) -> Result<()> {
        if !key.is_freely_named() {
            self.add_tables_above(&key.path, &value)?;
        } else if let Data::Table(entries) = value.data {
            // TOML reads the name 22.5 as a table with a key in it.
            let dotted = |name: &str| Key { path: format!("{}.{name}", key.path), ..*key };
            return entries
                .into_iter()
                .try_for_each(|entry| self.set(&dotted(&entry.name), entry.value));
        }
        if key.is_list_of_tables() {
            self.0.retain(|path, _| !path.starts_with(&format!("{}.", key.path)));
            let mut tables = (0..).zip(parse_typed(value)?.items());
            return tables.try_for_each(|(index, table)| self.set(&key.item(index), table));
        }
        if key.is("object") {
            let table = key.label();
            let value = parse_typed(value)?;
            let Data::Table(entries) = value.data else {
                let error = value.error(format!("`{table}` must be a table"));
                return Err(error.hint(format!("put its keys under one [{table}] heading")));
            };
            let mut entries = entries.into_iter();
            return entries.try_for_each(|entry| {
                self.set(&key.child(&entry.name, &entry.origin)?, entry.value)
            });
        }
        self.0.shift_remove(&key.path);
        self.0.insert(key.path.clone(), value);
        Ok(())
    }

    /// A list grows by one table at a time, so that it never has a gap.
    fn add_tables_above(&mut self, path: &str, value: &Value) -> Result<()> {
        let Some((above, last)) = path.rsplit_once('.') else { return Ok(()) };
        self.add_tables_above(above, value)?;
        if let Ok(index) = last.parse::<usize>()
            && !self.0.contains_key(path)
        {
            let count = self.count(above);
            if index > count {
                let hint = format!("{above}s count from 0, and {above}.{count} adds one");
                return Err(value.error(format!("the scene has no {above} {index}")).hint(hint));
            }
            self.0.insert(path.into(), value.retyped(""));
        }
        Ok(())
    }

    pub fn count(&self, list: &str) -> usize {
        (0..).take_while(|index| self.0.contains_key(&format!("{list}.{index}"))).count()
    }

    /// Checks all that is under `key`. Keys marked `x-on-demand` are left to whoever uses them.
    pub fn checked(&self, key: &Key) -> Result<Option<Json>> {
        if key.is_list_of_tables() {
            return (0..self.count(&key.path))
                .map(|index| self.checked(&key.item(index)))
                .collect();
        }
        if !key.is("object") {
            return self.0.get(&key.path).map(|value| checked(key, value)).transpose();
        }
        let mut table = serde_json::Map::new();
        for child in key.children().iter().filter(|child| child.schema["x-on-demand"] != true) {
            table.extend(self.checked(child)?.map(|value| (child.name().into(), value)));
        }
        Ok(Some(table.into()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, LazyLock};

    use serde_json::json;

    use super::*;
    use crate::engine::error::SourceText;
    use crate::engine::scene_file::{schema::schema_of, syntax::parse_document};

    #[derive(schemars::JsonSchema)]
    #[expect(dead_code, reason = "only its schema is used")]
    struct Outer<T> {
        key: Vec<T>,
        zoom: Option<f64>,
    }

    #[test]
    fn lists_of_tables_nest_and_take_overrides() {
        static SCHEMA: LazyLock<Json> =
            LazyLock::new(|| schema_of::<Outer<Outer<Outer<u8>>>>().into());
        let root = Key { path: String::new(), schema: &SCHEMA };
        let text = "[[key]]\nzoom = 2\n[[key]]\n[[key.Key]]\nZOOM = 3".into();
        let mut entries = Entries::default();
        let source = Arc::new(SourceText { name: "a.toml".into(), text });
        entries.set(&root, parse_document(&source).unwrap()).unwrap();

        let value = Value::typed("4", "--set");
        let find = |path| root.clone().find(path, &value.origin).unwrap();
        entries.set(&find("key.1.key.1.zoom"), value.clone()).unwrap();
        let inner = json!([{ "zoom": 3.0 }, { "zoom": 4.0 }]);
        assert_eq!(
            entries.checked(&root).unwrap().unwrap(),
            json!({ "key": [{ "key": [], "zoom": 2.0 }, { "key": inner }] })
        );
        let gap = entries.set(&find("key.3.zoom"), value.clone()).unwrap_err();
        assert!(gap.to_string().contains("key.2 adds one"));
    }
}
