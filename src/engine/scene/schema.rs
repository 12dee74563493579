//! The table of keys as a JSON Schema, for editors.

use serde_json::{Map, Value as Json, json};

use super::hit::STRENGTHS;
use super::keys::{self, Key, Kind};
use super::names::{Blow, Named, Shape};
use crate::engine::units::limits;

pub fn json_schema() -> Json {
    let mut schema = object("");
    for table in keys::tables() {
        schema["properties"][table] = match table {
            "hit" => {
                json!({ "anyOf": [{ "type": "array", "maxItems": limits::HITS, "items": object(table) }, object(table)] })
            }
            _ => object(table),
        };
    }
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("glassshatter scene");
    schema
}

fn object(table: &str) -> Json {
    let properties: Map<String, Json> =
        keys::in_table(table).map(|key| (key.name().into(), property(key))).collect();
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn property(key: &Key) -> Json {
    let mut schema = of_kind(key.kind);
    schema["description"] = json!(key.about);
    // Every default is written in the part of TOML that is also JSON.
    if let Ok(default) = serde_json::from_str::<Json>(key.default) {
        schema["default"] = default;
    }
    schema
}

fn of_kind(kind: Kind) -> Json {
    let tuple = |count: usize, items: Json| json!({ "type": "array", "minItems": count, "maxItems": count, "items": items });
    match kind {
        Kind::Number(least, most) => json!({ "type": "number", "minimum": least, "maximum": most }),
        Kind::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Colour => {
            json!({ "type": "string", "pattern": "^(#?([0-9a-fA-F]{3}){1,2}|white|black)$" })
        }
        Kind::Word(names) => json!({ "type": "string", "enum": names() }),
        Kind::Words(names) => json!({ "type": "array", "items": of_kind(Kind::Word(names)) }),
        Kind::Fractions => tuple(2, of_kind(Kind::Number(0.0, 1.0))),
        Kind::Pixels => tuple(2, of_kind(Kind::Whole(1, limits::PICTURE_SIDE.into()))),
        Kind::Strength => {
            json!({ "anyOf": [of_kind(Kind::Word(Blow::names)), of_kind(STRENGTHS)] })
        }
        Kind::Corners => tuple(4, tuple(3, json!({ "type": "number" }))),
        Kind::Shape => {
            let outline =
                json!({ "type": "array", "minItems": 3, "items": of_kind(Kind::Fractions) });
            json!({ "anyOf": [of_kind(Kind::Word(Shape::names)), outline] })
        }
        Kind::List => json!({ "type": ["array", "string", "number"] }),
    }
}
