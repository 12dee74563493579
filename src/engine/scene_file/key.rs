//! Finding the key that a name in a file or a flag means.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value as Json;

use super::schema::schema_of;
use crate::engine::error::{Error, Origin, Result};
use crate::engine::scene::{Flag, Need, Settings};
use crate::engine::words::spelling::{key_spelling, nearest, suggestion};

static SCHEMA: LazyLock<Json> = LazyLock::new(|| schema_of::<Settings>().into());

/// A place in a scene: a value, a table or a list of tables.
#[derive(Debug, Clone, PartialEq)]
pub struct Key {
    /// Properly spelt, as in `camera.zoom` or `hit.1.time`. Empty for the whole scene.
    pub path: String,
    pub schema: &'static Json,
}

impl Key {
    pub fn root() -> Self {
        Self { path: String::new(), schema: &SCHEMA }
    }

    /// A path that the program itself spells out.
    pub fn known(path: &str) -> Result<Self> {
        Self::root().find(path, &Origin::Flag(path.into()))
    }

    /// Follows a dotted path such as `camera.azimuth`, `hit.0.time` or `hit.time`.
    pub fn find(self, path: &str, origin: &Origin) -> Result<Self> {
        let mut steps = path.split('.').peekable();
        let mut key = self;
        while let Some(step) = steps.next() {
            if key.takes_any_name() {
                return key
                    .child(&Vec::from_iter([step].into_iter().chain(steps)).join("."), origin);
            }
            let index = if key.is_list_of_tables() { step.parse().ok() } else { None };
            key = match index {
                Some(index) if steps.peek().is_some() => key.item(index),
                Some(_) => {
                    let list = &key.path;
                    let first = key.children().swap_remove(0);
                    let hint = format!("a {list}'s keys look like {list}.0.{}", first.name());
                    return Err(origin.error(format!("unknown key `{path}`")).hint(hint));
                }
                None if key.children().is_empty() => {
                    return Err(origin.error(format!("`{}` has no keys under it", key.path)));
                }
                None => key.child(step, origin)?,
            };
        }
        Ok(key)
    }

    pub fn child(&self, name: &str, origin: &Origin) -> Result<Self> {
        if self.takes_any_name() {
            return Ok(Self {
                path: format!("{}.{name}", self.path),
                schema: &self.schema["additionalProperties"],
            });
        }
        let spelling = key_spelling(name);
        let found = self.children().into_iter().find(|child| child.name() == spelling);
        found.ok_or_else(|| self.unknown_child(name, origin))
    }

    pub fn item(&self, index: usize) -> Self {
        Self { path: format!("{}.{index}", self.path), schema: &self.schema["items"] }
    }

    /// The keys of a table, or of each table in a list.
    pub fn children(&self) -> Vec<Self> {
        let table = if self.is_list_of_tables() { &self.schema["items"] } else { self.schema };
        let dot = if self.path.is_empty() { "" } else { "." };
        let child = |(name, schema)| Self { path: format!("{}{dot}{name}", self.path), schema };
        table["properties"].as_object().into_iter().flatten().map(child).collect()
    }

    /// Every key that names a file.
    pub fn naming_files() -> Vec<Self> {
        Self::root().leaves().into_iter().filter(Self::names_a_file).collect()
    }

    pub fn names_a_file(&self) -> bool {
        self.schema["x-file"] == true
    }

    fn leaves(self) -> Vec<Self> {
        let children = self.children();
        if children.is_empty() {
            vec![self]
        } else {
            children.into_iter().flat_map(Self::leaves).collect()
        }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// Where it is in the settings as JSON.
    pub fn pointer(&self) -> String {
        format!("/{}", self.path.replace('.', "/"))
    }

    /// The path without its places in lists, as the reference has it.
    pub fn label(&self) -> String {
        let names = self.path.split('.').filter(|step| step.parse::<usize>().is_err());
        names.collect::<Vec<_>>().join(".")
    }

    /// What it and the tables above it need in order to have any effect.
    pub fn needs(&self) -> Vec<Need> {
        let above =
            self.path.match_indices('.').flat_map(|(end, _)| Self::known(&self.path[..end]));
        let declared =
            above.chain([self.clone()]).map(|key| Vec::deserialize(&key.schema["x-needs"]));
        declared.flatten().flatten().collect()
    }

    /// Every key that declares a flag, with that flag. Two keys may share one.
    pub fn with_flags() -> Vec<(Self, Flag)> {
        Self::root()
            .leaves()
            .into_iter()
            .filter_map(|key| Some((key.clone(), key.flag()?)))
            .collect()
    }

    pub fn flag(&self) -> Option<Flag> {
        Flag::deserialize(&self.schema["x-flag"]).ok()
    }

    /// What follows its number in a heading.
    pub fn unit(&self) -> &'static str {
        self.schema["x-unit"].as_str().unwrap_or_default()
    }

    /// Whether it takes a time as `--at` does.
    pub fn is_time(&self) -> bool {
        self.schema["x-time"] == true
    }

    /// This is the key of the one moment that a still shows.
    pub fn moment() -> Result<Self> {
        Self::known("output.at")
    }

    pub fn is_the_moment(&self) -> bool {
        self.path == "output.at"
    }

    /// Whether it describes the whole figure, so that its cells cannot differ in it.
    pub fn is_of_the_figure(&self) -> bool {
        matches!(self.path.split('.').next(), Some("output" | "sheet" | "sweep"))
            && !self.is_the_moment()
    }

    /// Whether results that differ only in it are editions of one figure, for different readers.
    pub fn makes_editions(&self) -> bool {
        self.schema["x-edition"] == true
    }

    /// The name of its list in `[sheet]`, if it has one of its own there.
    pub fn sheet_name(&self) -> Option<&'static str> {
        let lists = SCHEMA["properties"]["sheet"]["properties"].as_object()?;
        lists.iter().find(|(_, list)| list["x-lists"] == *self.path).map(|(name, _)| name.as_str())
    }

    /// The key that a list or a span is of, by its name in `[sheet]` or by its path.
    pub fn listed_as(name: &str, origin: &Origin) -> Result<Self> {
        let list = &SCHEMA["properties"]["sheet"]["properties"][key_spelling(name)];
        Self::root().find(list["x-lists"].as_str().unwrap_or(name), origin)
    }

    /// Whether `other` is this key, or one under it. Places in lists are not told apart.
    pub fn covers(&self, other: &str) -> bool {
        let own = self.label();
        other == own || other.starts_with(&format!("{own}."))
    }

    /// The words that it takes, alone or in a list.
    pub fn words(&self) -> Vec<&'static str> {
        let forms = [self.schema, &self.schema["items"], &self.schema["anyOf"][0]];
        let words = forms.into_iter().filter_map(|form| form["enum"].as_array()).flatten();
        words.filter_map(Json::as_str).collect()
    }

    /// Whether its value is of `kind`, which is one of JSON Schema's types.
    pub fn is(&self, kind: &str) -> bool {
        self.schema["type"] == kind
    }

    pub fn is_list_of_tables(&self) -> bool {
        self.schema["items"]["type"] == "object"
    }

    /// Whether it takes a value that is checked with the scene, and not a table or a command's own
    /// list.
    pub fn has_one_value(&self) -> bool {
        self.children().is_empty() && self.schema["x-on-demand"] != true && !self.is_freely_named()
    }

    fn takes_any_name(&self) -> bool {
        self.schema["additionalProperties"].is_object()
    }

    /// Whether its name is the author's own, in a table that takes any.
    pub fn is_freely_named(&self) -> bool {
        self.schema["x-freely-named"] == true
    }

    /// Whether it takes any text, and not just certain words or a colour.
    pub fn is_free_text(&self) -> bool {
        self.is("string") && self.schema["enum"].is_null() && self.schema["pattern"].is_null()
    }

    fn unknown_child(&self, name: &str, origin: &Origin) -> Error {
        let place =
            if self.path.is_empty() { "".into() } else { format!(" in [{}]", self.label()) };
        let children = self.children();
        let all = Self::root().leaves();
        let [siblings, names] =
            [&children, &all].map(|keys| Vec::from_iter(keys.iter().map(Self::name)));
        let near = if nearest(name, &siblings).is_none() { nearest(name, &names) } else { None };
        let named = |wanted: &str| all.iter().find(|key| key.name() == wanted);
        let hint = match named(&key_spelling(name)).or_else(|| named(near?)) {
            Some(Self { path, .. }) => match path.rsplit_once('.') {
                Some((table, name)) => {
                    format!("did you mean `{path}`? In a file, `{name}` goes under [{table}]")
                }
                None => format!("did you mean `{path}`? It goes above the first [table]"),
            },
            None => suggestion(name, &siblings),
        };
        origin.error(format!("unknown key `{name}`{place}")).hint(hint)
    }
}
