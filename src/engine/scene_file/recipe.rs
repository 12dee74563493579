//! The keys of the one scene that makes a figure again: its flags, lists, labels and moment, worked
//! in.

use serde_json::{Value as Json, json};

use super::comparison::Comparison;
use super::draft::Draft;
use super::key::Key;
use super::labels::Labels;
use super::list::List;
use super::value::Value;
use super::writing::{given_keys, remove_key};
use crate::engine::error::Result;
use crate::engine::scene::hit_times;

pub struct RecipeKeys {
    /// These differ from their defaults, and are in their tables.
    pub keys: Json,
    /// Each file that they name is here, under the JSON pointer of its name.
    pub files: Vec<(String, Value)>,
}

impl RecipeKeys {
    /// `draft` has every setting that the figure's cells share, and each list of `comparison` has
    /// several values.
    pub fn new(draft: &Draft, comparison: &Comparison, labels: &Labels) -> Result<Self> {
        let mut recipe = Self::shared_by_cells(draft, &comparison.lists)?;
        let cell = recipe.keys["sheet"].get("cell").cloned();
        remove_key(&mut recipe.keys, "sheet");
        if let Some(span) = &comparison.span {
            recipe.keys["sweep"][span.key.list_name()] = span.written();
        }
        if !comparison.is_sheet {
            return Ok(recipe);
        }
        recipe.add_lists(&comparison.lists);
        let moments = match &comparison.moments {
            _ if comparison.strip.is_some() => None,
            Some(moments) => Some(moments.written()),
            None => recipe.keys["output"].get("at").cloned(),
        };
        remove_key(&mut recipe.keys, "output.at");
        // It takes a list to make a sheet, if only one of a single value.
        if comparison.lists.is_empty() && comparison.moments.is_none() {
            recipe.keys["sheet"]["yaw"] = json!([draft.settings()?.pane.yaw]);
        }
        let captioned = Vec::from_iter(comparison.captioned.iter().map(|key| &key.path));
        let others = [
            ("at", moments),
            ("strip", comparison.strip.map(Json::from)),
            ("columns", comparison.columns.map(Json::from)),
            ("cell", cell),
            ("caption", (!captioned.is_empty()).then(|| json!(captioned))),
            ("name", comparison.name.clone().map(Json::from)),
        ];
        for (name, value) in others {
            if let Some(value) = value {
                recipe.keys["sheet"][name] = value;
            }
        }
        recipe.add_labels(draft, comparison, labels)?;
        Ok(recipe)
    }

    /// No cell shows the scene's own value of a listed key, so that is left out.
    fn shared_by_cells(draft: &Draft, lists: &[List]) -> Result<Self> {
        let is_side = |list: &&List| matches!(&*list.key.path, "pane.width" | "pane.height");
        let mut draft = draft.clone();
        for list in lists {
            // Where a side comes from decides whether it stretches the pane's corners.
            if is_side(&list) {
                draft.set(&list.key, list.items[0].value.clone())?;
            } else if list.key.has_one_value() {
                draft.remove(&list.key.path);
            }
        }
        let mut settings = draft.settings()?;
        settings.title.take_if(|title| title.trim().is_empty());
        // Words on the glass delay the first hit, which must not move if a picture leaves them out.
        let first_time = hit_times(&settings).next();
        if settings.pane.has_text()
            && let Some(first) = settings.hit.first_mut()
        {
            first.time = first_time;
        }
        let mut keys = given_keys(&settings)?;
        for list in lists.iter().filter(is_side) {
            remove_key(&mut keys, &list.key.path);
        }
        let file = |key: Key| Some((key.pointer(), draft.written().get(&key.path)?.clone()));
        Ok(Self { keys, files: Key::naming_files().into_iter().filter_map(file).collect() })
    }

    /// The first list gives the rows. To keep their order, they all go in one table.
    fn add_lists(&mut self, lists: &[List]) {
        let have_names = lists.iter().all(|list| list.key.sheet_name().is_some());
        for list @ List { key, items } in lists {
            if have_names {
                self.keys["sheet"][key.list_name()] = list.written();
            } else {
                self.keys["sheet"]["vary"][&key.path] = list.written();
            }
            for (index, item) in items.iter().enumerate().filter(|_| key.names_a_file()) {
                self.files.push((format!("/sheet/vary/{}/{index}", key.path), item.value.clone()));
            }
        }
    }

    /// Adds the labels that this sheet has a use for.
    fn add_labels(
        &mut self,
        draft: &Draft,
        comparison: &Comparison,
        labels: &Labels,
    ) -> Result<()> {
        // Of two labels that fit one value, the later wins. A time's name is the less exact, so it
        // goes first.
        let mut lists =
            Vec::from_iter(comparison.moments.clone().or(draft.value_of(&Key::moment()?)?));
        lists.extend(comparison.lists.iter().cloned());
        for key in &comparison.captioned {
            lists.extend(draft.value_of(key)?);
        }
        // A label for a file goes by its path, which a recipe changes.
        for List { key, items } in lists.iter().filter(|list| !list.key.names_a_file()) {
            let setting = if key.is_the_moment() { String::new() } else { key.list_name() + " " };
            for item in items {
                if let Some(label) = labels.of_item(key, item) {
                    self.keys["sheet"]["labels"][format!("{setting}{}", item.label)] =
                        json!(label.text);
                }
            }
        }
        Ok(())
    }
}
