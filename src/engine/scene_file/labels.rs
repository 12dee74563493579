//! The author's own headings, from `[sheet.labels]` and `--label`.

use super::draft::Draft;
use super::key::Key;
use super::list::{Item, List};
use super::value::Value;
use crate::engine::error::Result;
use crate::engine::words::spelling::suggestion;

#[derive(Debug, Clone, Default)]
pub struct Labels(Vec<Label>);

#[derive(Debug, Clone)]
pub struct Label {
    /// This is the listed value, or the scene's name, that the label is for.
    name: Value,
    pub text: String,
}

impl Label {
    /// What a warning about its text calls it.
    pub fn source(&self) -> String {
        format!("sheet.labels.{}", self.name.spelling())
    }

    /// Whether it labels this item of a list. Its name may have the setting before the value, as in
    /// `yaw 0`.
    fn is_for(&self, key: &Key, item: &Item) -> bool {
        let spelling = self.name.spelling();
        let mut prefixes = [key.list_name(), key.heading_name()].into_iter();
        let bare = prefixes.find_map(|name| spelling.strip_prefix(&format!("{name} ")));
        Item::new(key, self.name.retyped(bare.unwrap_or(&spelling))).label == item.label
    }
}

impl Labels {
    pub fn read<'a>(drafts: impl Iterator<Item = &'a Draft>) -> Result<Self> {
        let mut labels = Vec::new();
        for (name, text) in drafts.flat_map(|draft| draft.under("sheet.labels")) {
            labels.push(Label { name: text.retyped(name), text: text.text("a label")? });
        }
        Ok(Self(labels))
    }

    pub fn of_flags(mut self) -> Self {
        self.0.retain(|label| label.name.origin.is_flag());
        self
    }

    /// A flag's label outranks a file's, and otherwise the later one wins.
    fn best(&self, fits: impl Fn(&&Label) -> bool) -> Option<&Label> {
        self.0.iter().filter(fits).max_by_key(|label| label.name.origin.is_flag())
    }

    pub fn of_item(&self, key: &Key, item: &Item) -> Option<&Label> {
        self.best(|label| label.is_for(key, item))
    }

    pub fn of_scene(&self, name: &str) -> Option<&Label> {
        self.best(|label| label.name.spelling() == name)
    }

    /// Refuses a label that is for nothing in `lists`, and for none of the scenes that have these
    /// names.
    pub fn check(&self, lists: &[List], scene_names: &[&str]) -> Result<()> {
        let items =
            || lists.iter().flat_map(|list| list.items.iter().map(|item| (&list.key, item)));
        let is_used = |label: &&Label| {
            items().any(|(key, item)| label.is_for(key, item))
                || scene_names.contains(&&*label.name.spelling())
        };
        let Some(Label { name, .. }) = self.0.iter().find(|label| !is_used(label)) else {
            return Ok(());
        };
        let names = items().map(|(_, item)| item.label.as_str()).chain(scene_names.iter().copied());
        let names = Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(names));
        Err(name
            .error(format!("there is a label for `{}`, which is not listed", name.spelling()))
            .hint(suggestion(&name.spelling(), &names)))
    }
}
