//! The JSON Schema of the settings, by which a scene is read and an editor checks one.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, json_schema};
use serde_json::{Value as Json, json};

use crate::engine::scene::Settings;

pub fn schema_of<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings
        .with_transform(RecursiveTransform(fit_toml))
        .with_transform(RecursiveTransform(join_description))
        .into_generator()
        .into_root_schema_for::<T>()
}

/// TOML has no null, and a scene has no keys but its own.
fn fit_toml(schema: &mut Schema) {
    if let Some(Json::Array(kinds)) = schema.get_mut("type") {
        kinds.retain(|kind| kind != "null");
        if let [only] = &kinds[..] {
            let only = only.clone();
            schema.insert("type".into(), only);
        }
    }
    if let Some(Json::Array(forms)) = schema.get_mut("anyOf") {
        forms.retain(|form| form["type"] != "null");
        if let [only] = &forms[..]
            && let Some(inner) = only["anyOf"].as_array()
        {
            *forms = inner.clone();
        }
    }
    match schema.remove("default") {
        Some(Json::Null | Json::Object(_)) | None => None,
        Some(Json::Array(items)) if items.is_empty() => None,
        Some(default) => {
            let whole = default.as_f64().filter(|number| number.fract() == 0.0);
            schema.insert("default".into(), whole.map_or(default, |whole| json!(whole as i64)))
        }
    };
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".into(), false.into());
    }
}

/// A description is a doc comment, whose line breaks mean nothing in a hint or an editor's tooltip.
fn join_description(schema: &mut Schema) {
    if let Some(Json::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// Returns the schema without the words that only our own messages use.
pub fn published_schema() -> Json {
    let mut schema = schema_of::<Settings>();
    let is_ours = |word: &str| word.starts_with("x-") || ["title", "format"].contains(&word);
    let strip = |part: &mut Schema| {
        part.as_object_mut().into_iter().for_each(|part| part.retain(|word, _| !is_ours(word)));
    };
    RecursiveTransform(strip).transform(&mut schema);
    for part in schema.get_mut("properties").and_then(Json::as_object_mut).into_iter().flatten() {
        // One table will do for a list of them.
        if let (_, list) = part
            && list["items"]["type"] == "object"
        {
            *list = json_schema!({ "anyOf": [list, list["items"]] }).into();
        }
    }
    schema.insert("title".into(), "glassshatter scene".into());
    schema.into()
}
