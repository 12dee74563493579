//! Taking out of a scene's keys the words that its picture does not show.
//!
//! A picture or a page is passed on without a thought for what is inside it. What is left still
//! makes the same picture, unless the words on the glass show in scraps and have to be given again.

use serde_json::Value as Json;

use super::writing::remove_key;
use crate::engine::drawing::{Legibility, WordsShown};
use crate::engine::scene::WITHHELD;

pub fn withhold_unseen(keys: &mut Json, shown: &WordsShown) {
    let labels = keys["sheet"]["labels"].as_object().into_iter().flat_map(|labels| labels.keys());
    let mut paths = vec!["title".to_owned(), "sheet.name".into()];
    paths.extend(labels.map(|name| format!("sheet.labels.{name}")));
    for path in paths {
        let mut steps = path.splitn(3, '.');
        let text = steps.try_fold(&mut *keys, |table, name| table.get_mut(name));
        if text.is_some_and(|text| !cut_to_shown(text, shown)) {
            remove_key(keys, &path);
        }
    }

    // A picture makes room for its notes, so one that is unseen loses only its words.
    let notes = keys.get_mut("note").and_then(Json::as_array_mut).into_iter().flatten();
    for (index, note) in notes.enumerate() {
        if let Some(text) = note.get_mut("text")
            && !(shown.notes.contains(&index) && cut_to_shown(text, shown))
        {
            *text = WITHHELD.into();
        }
    }

    if let Some(text) = keys["pane"]["text"].as_str().filter(|text| !shown.has_all_of(text)) {
        match shown.lettering(text) {
            Legibility::Unseen => remove_key(keys, "pane.text"),
            _ => keys["pane"]["text"] = WITHHELD.into(),
        }
    }
}

/// Returns whether any of `text` is left.
fn cut_to_shown(text: &mut Json, shown: &WordsShown) -> bool {
    let Some(written) = text.as_str() else { return true };
    let Some(part) = shown.part_of(written) else { return false };
    *text = part.into();
    true
}
