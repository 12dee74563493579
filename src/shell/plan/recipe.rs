//! Working a command's flags, lists, labels and moment into the one scene that makes its figure again.

use serde_json::{Map, Value as Json, json};

use super::figure::Figure;
use super::labels::{Listed, OwnLabels};
use super::lists::{Axis, SETTINGS};
use super::top_line::Caption;
use super::when::When;
use crate::engine::error::Result;
use crate::engine::scene::Settings;
use crate::engine::scene_file::{Data, Draft, Key, Value, given_keys, remove_key};
use crate::shell::input::Source;
use crate::shell::output::{NamedFile, Recipe};

/// The recipe of one result of `render`, whose scene is `draft`.
pub fn of_render(source: &Source, draft: &Draft, when: Option<When>) -> Result<Recipe> {
    let mut recipe = of_scene(source, draft)?;
    remove_key(&mut recipe.keys, "sheet");
    if let Some(when) = when {
        recipe.keys["output"]["at"] = when.to_json();
    }
    Ok(recipe)
}

fn of_scene(source: &Source, draft: &Draft) -> Result<Recipe> {
    let mut settings = draft.settings()?;
    settings.title.take_if(|title| title.trim().is_empty());
    let mut files = Vec::new();
    for key in Key::naming_files() {
        let path = draft.written().get(&key.path).and_then(|name| source.path_of(name));
        files.extend(path.map(|path| NamedFile { pointer: key.pointer(), path }));
    }
    Ok(Recipe {
        keys: given_keys(&settings)?,
        files,
        listed_words: Vec::new(),
        counts_on_notes: false,
        is_carried: settings.output.recipe,
    })
}

/// All that a sheet of one scene is made from.
pub struct SheetParts<'a> {
    pub source: &'a Source,
    /// It has every setting that the cells share.
    pub draft: &'a Draft,
    /// Each has several values.
    pub lists: &'a [&'a Axis],
    pub times: &'a [When],
    pub columns: Option<usize>,
    pub caption: &'a Caption,
    pub labels: &'a OwnLabels,
}

impl SheetParts<'_> {
    pub fn recipe(&self, figure: &Figure) -> Result<Recipe> {
        let mut recipe = self.without_lists()?;
        let cell = recipe.keys["sheet"].get("cell").cloned();
        remove_key(&mut recipe.keys, "sheet");
        self.add_lists(&mut recipe);

        let sheet = &mut recipe.keys["sheet"];
        // With no list at all, a sheet would be of the default yaws.
        if self.lists.is_empty() && self.times.len() < 2 {
            sheet["yaw"] = json!([figure.cells[0].scene.written.pane.yaw]);
        }
        match self.times {
            [] => {}
            [when] => sheet["at"] = when.to_json(),
            times => sheet["at"] = times.iter().copied().map(When::to_json).collect(),
        }
        let captioned = Vec::from_iter(self.caption.values.iter().map(|axis| &axis.key.path));
        let optional = [
            ("columns", self.columns.map(Json::from)),
            ("cell", cell),
            ("caption", (!captioned.is_empty()).then(|| json!(captioned))),
            ("name", self.caption.scene_name.clone().map(Json::from)),
        ];
        for (name, value) in optional {
            if let Some(value) = value {
                sheet[name] = value;
            }
        }
        self.add_labels(&mut recipe);
        recipe.listed_words = self.listed_words(figure);
        let mut axes = self.lists.iter().copied().chain(&self.caption.values);
        recipe.counts_on_notes = axes.any(|axis| axis.key.path.starts_with("note"));
        Ok(recipe)
    }

    /// No cell shows the scene's own value of a listed key, so that is left out.
    fn without_lists(&self) -> Result<Recipe> {
        let is_side = |axis: &Axis| matches!(&*axis.key.path, "pane.width" | "pane.height");
        let mut draft = self.draft.clone();
        for axis in self.lists {
            // Where a side comes from decides whether it stretches the pane's corners.
            if is_side(axis) {
                draft.set(&axis.key, axis.values[0].clone())?;
            } else {
                draft.remove(&axis.key.path);
            }
        }
        let mut recipe = of_scene(self.source, &draft)?;
        for axis in self.lists.iter().filter(|axis| is_side(axis)) {
            remove_key(&mut recipe.keys, &axis.key.path);
        }
        Ok(recipe)
    }

    /// The first list gives the rows. To keep their order, they all go in one table.
    fn add_lists(&self, recipe: &mut Recipe) {
        let have_names =
            self.lists.iter().all(|axis| SETTINGS.iter().any(|(_, path)| *path == axis.key.path));
        for axis in self.lists {
            if have_names {
                recipe.keys["sheet"][axis.name()] = list(axis);
                continue;
            }
            recipe.keys["sheet"]["vary"][&axis.key.path] = list(axis);
            if axis.key.names_a_file() {
                for (index, name) in axis.values.iter().enumerate() {
                    let pointer = format!("/sheet/vary/{}/{index}", axis.key.path);
                    recipe
                        .files
                        .extend(self.source.path_of(name).map(|path| NamedFile { pointer, path }));
                }
            }
        }
    }

    /// Adds the labels that this sheet has a use for.
    fn add_labels(&self, recipe: &mut Recipe) {
        // Of two labels that fit one value, the later wins. A time's name is the less exact, so it goes first.
        let mut things = Vec::from_iter(self.times.iter().copied().map(Listed::Time));
        let axes = self.lists.iter().copied().chain(&self.caption.values);
        // A label for a file goes by its path, which a recipe changes.
        for axis in axes.filter(|axis| !axis.key.names_a_file()) {
            things.extend(axis.values.iter().map(|value| Listed::Value(axis, value)));
        }
        for thing in things {
            if let Some(label) = self.labels.of(thing) {
                recipe.keys["sheet"]["labels"][thing.full_name()] = label.text.into();
            }
        }
    }

    /// The cells' words that are in a list, alone or in a table, and the values that name its labels.
    fn listed_words(&self, figure: &Figure) -> Vec<String> {
        let is_listed = |path: &str| {
            let mut listed = self.lists.iter().map(|axis| axis.key.label());
            listed.any(|key| key == path || path.starts_with(&format!("{key}.")))
        };
        let mut words = Vec::new();
        for Settings { title, pane, note, .. } in
            figure.cells.iter().map(|cell| &*cell.scene.written)
        {
            words.extend(title.clone().filter(|_| is_listed("title")));
            words.extend(pane.text.clone().filter(|_| is_listed("pane.text")));
            words.extend(
                note.iter().flat_map(|note| note.text.clone()).filter(|_| is_listed("note.text")),
            );
        }
        let captioned = self.caption.values.iter().filter(|axis| axis.key.is_free_text());
        let labelled =
            captioned.filter(|axis| self.labels.of(Listed::Value(axis, &axis.values[0])).is_some());
        words.extend(
            labelled.filter(|axis| !axis.key.names_a_file()).map(|axis| axis.values[0].spelling()),
        );
        words
    }
}

/// A list as an array, or as a flag spells it where an array would change its headings.
fn list(axis: &Axis) -> Json {
    let items: Option<Json> = axis.values.iter().map(|value| item(&axis.key, value)).collect();
    let spelt = || Vec::from_iter(axis.values.iter().map(Value::spelling)).join(",").into();
    items.unwrap_or_else(spelt)
}

fn item(key: &Key, value: &Value) -> Option<Json> {
    let spelling = value.spelling();
    match &value.data {
        _ if key.is_free_text() => Some(spelling.into()),
        Data::Typed(_) if key.schema["items"]["type"] == "number" => {
            Some(value.items().iter().map(plain).collect())
        }
        Data::Typed(_) if key.is_list_of_tables() || spelling.contains(['[', '{', ',']) => None,
        _ => Some(plain(value)),
    }
}

fn plain(value: &Value) -> Json {
    match &value.data {
        Data::Text(text) => text.as_str().into(),
        Data::List(items) => items.iter().map(plain).collect(),
        Data::Table(entries) => {
            Map::from_iter(entries.iter().map(|entry| (entry.name.clone(), plain(&entry.value))))
                .into()
        }
        _ => scalar(value),
    }
}

fn scalar(value: &Value) -> Json {
    if let Some(whole) = value.integer() {
        // Only a seed is too large for a signed number.
        i64::try_from(whole).map_or_else(|_| json!(whole as u64), Json::from)
    } else if let Some(number) = value.number() {
        number.into()
    } else if let Ok(is_on) = value.spelling().parse::<bool>() {
        is_on.into()
    } else {
        value.spelling().into()
    }
}
