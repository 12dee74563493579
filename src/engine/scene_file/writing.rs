//! Settings as the text of a scene file.

use serde_json::{Map, Value as Json, json};

use super::key::Key;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{FORMAT_VERSION, Scene, Settings};

/// Returns every key of a scene as a page holds it: with none that says what figure to make, and
/// naming files without their folders.
pub fn keys_for_a_page(scene: &Scene) -> Json {
    let mut keys = json!(*scene.written);
    for path in ["sheet", "sweep", "output.at", "output.format"] {
        remove_key(&mut keys, path);
    }
    for key in Key::naming_files() {
        if let Some(Json::String(path)) = keys.pointer_mut(&key.pointer()) {
            *path = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
        }
    }
    if scene.written.pane.corners.is_none() && scene.cell.image.is_some() {
        // They may have followed the picture, and a copy of that may have other proportions.
        let size = scene.simulation.pane.size();
        keys["pane"]["width"] = json!(size.x);
        keys["pane"]["height"] = json!(size.y);
    }
    keys
}

/// Returns the keys that differ from their defaults, in their tables.
pub fn given_keys(settings: &Settings) -> Result<Json> {
    let one_of_each: Settings =
        serde_json::from_value(json!({ "hit": [{}], "note": [{}], "key": [{}] }))
            .map_err(failed)?;
    let mut keys = without_defaults(&json!(settings), &json!(one_of_each));
    // An empty list says something only of hits, since a scene has one unless it says otherwise.
    keys.retain(|name, value| name == "hit" || *value != json!([]));
    Ok(keys.into())
}

fn without_defaults(table: &Json, defaults: &Json) -> Map<String, Json> {
    let mut given = Map::new();
    for (name, value) in table.as_object().into_iter().flatten() {
        let default = &defaults[name];
        if value == default {
            continue;
        }
        let value = match value {
            Json::Object(_) => without_defaults(value, default).into(),
            Json::Array(tables) if default[0].is_object() => {
                tables.iter().map(|table| without_defaults(table, &default[0])).collect()
            }
            _ => value.clone(),
        };
        given.insert(name.clone(), value);
    }
    given
}

/// Removes the key at a dotted `path`, and its table if that is left empty.
pub fn remove_key(keys: &mut Json, path: &str) {
    let Some(table) = keys.as_object_mut() else { return };
    // A label's own name may have a dot in it.
    if table.shift_remove(path).is_some() {
        return;
    }
    let Some((name, rest)) = path.split_once('.') else { return };
    if let Some(inner) = table.get_mut(name) {
        remove_key(inner, rest);
        if *inner == json!({}) {
            table.shift_remove(name);
        }
    }
}

pub fn toml_text(keys: &Json) -> Result<String> {
    let text = toml::to_string(keys).map_err(failed)?;
    let gap = if text.starts_with('[') { "\n" } else { "" };
    Ok(format!("version = {FORMAT_VERSION}\n{gap}{text}"))
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot write the scene: {cause}"))
}
