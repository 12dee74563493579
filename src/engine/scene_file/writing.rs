//! A scene as the text of a file that stands alone.

use serde_json::{Value as Json, json};

use super::key::Key;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{FORMAT_VERSION, Scene};

/// Writes a scene with its flags worked in, and without its defaults or its `[sheet]`. It names
/// files without their folders.
pub fn to_toml(scene: &Scene) -> Result<String> {
    let failed =
        |cause: &dyn std::fmt::Display| Error::failure(format!("cannot write the scene: {cause}"));
    let mut settings = serde_json::to_value(&*scene.written).map_err(|cause| failed(&cause))?;
    let pane = &scene.written.pane;
    let size = scene.simulation.pane.size();
    if pane.corners.is_some() {
        settings["pane"]["corners"] =
            json!(scene.simulation.pane.window.quad.vertices.map(|vertex| vertex.0.to_array()));
        (settings["pane"]["width"], settings["pane"]["height"]) = (Json::Null, Json::Null);
    }
    settings["sheet"] = Json::Null;
    let mut written = pruned(&Key::root(), &settings).unwrap_or_else(|| json!({}));
    if pane.corners.is_none() && scene.cell.image.is_some() {
        // They may have followed the picture, and a copy of that may have other proportions.
        (written["pane"]["width"], written["pane"]["height"]) = (json!(size.x), json!(size.y));
    }
    if scene.simulation.hits.is_empty() {
        written["hit"] = json!([]);
    }
    let text = toml::to_string(&written).map_err(|cause| failed(&cause))?;
    Ok(format!("version = {FORMAT_VERSION}\n{text}"))
}

/// `None` where leaving it out would say the same.
fn pruned(key: &Key, value: &Json) -> Option<Json> {
    let table = |value: &Json| {
        let entries = key
            .children()
            .into_iter()
            .filter_map(|child| Some((child.name().into(), pruned(&child, &value[child.name()])?)));
        serde_json::Map::from_iter(entries)
    };
    let default = &key.schema["default"];
    let is_default =
        value == default || value.as_f64().is_some_and(|number| default.as_f64() == Some(number));
    match value {
        Json::Null => None,
        Json::String(path) if key.names_a_file() => path.rsplit(['/', '\\']).next().map(Json::from),
        Json::Array(items) if items.is_empty() => None,
        Json::Array(items) if key.is_list_of_tables() => Some(items.iter().map(table).collect()),
        Json::Object(_) => Some(table(value)).filter(|table| !table.is_empty()).map(Json::from),
        _ => (!is_default).then(|| value.clone()),
    }
}
