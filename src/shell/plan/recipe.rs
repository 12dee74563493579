//! The recipe of one result.

use super::figure::Figure;
use super::subjects::Subject;
use crate::engine::error::Result;
use crate::engine::scene::Settings;
use crate::engine::scene_file::{List, RecipeKeys};
use crate::shell::output::{NamedFile, Recipe};

/// Returns `None` for a sheet of several scenes, since no one scene can make it again.
pub fn of(subject: &Subject, figure: &Figure) -> Result<Option<Recipe>> {
    let Subject { sources, comparison, labels, .. } = subject;
    let [source] = &sources[..] else { return Ok(None) };
    let RecipeKeys { keys, files } = RecipeKeys::new(&source.draft, comparison, labels)?;
    let file = |(pointer, name)| Some(NamedFile { pointer, path: source.path_of(&name)? });

    let is_listed = |path: &str| comparison.lists.iter().any(|list| list.key.covers(path));
    let mut listed_words = Vec::new();
    for Settings { title, pane, note, .. } in figure.cells.iter().map(|cell| &*cell.scene.written) {
        listed_words.extend(title.clone().filter(|_| is_listed("title")));
        listed_words.extend(pane.text.clone().filter(|_| is_listed("pane.text")));
        listed_words.extend(
            note.iter().flat_map(|note| note.text.clone()).filter(|_| is_listed("note.text")),
        );
    }
    // A label is kept under the value that it stands for.
    for key in comparison.captioned.iter().filter(|key| key.is_free_text() && !key.names_a_file()) {
        let values = source.draft.value_of(key)?.into_iter().flat_map(|List { items, .. }| items);
        listed_words.extend(
            values.filter(|item| labels.of_item(key, item).is_some()).map(|item| item.label),
        );
    }
    Ok(Some(Recipe {
        keys,
        files: files.into_iter().filter_map(file).collect(),
        listed_words,
        is_carried: figure.cells[0].scene.written.output.recipe,
    }))
}
