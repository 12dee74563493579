//! The plan of `inspect`: a scene and a moment for each combination of values.

use serde_json::{Value as Json, json};

use super::lists::{applied, check_count, combinations, refuse_spans};
use super::request::Request;
use super::when::When;
use crate::engine::error::Result;
use crate::engine::scene::Scene;
use crate::engine::scene_file::checked;

/// One state to describe.
pub struct Case {
    pub scene: Scene,
    pub when: When,
    /// It has one for each list, and so none where it is the only case.
    pub values: Vec<ListedValue>,
}

#[derive(Clone)]
pub struct ListedValue {
    /// This is its list's name, as a path's braces take it.
    pub name: String,
    pub label: String,
    pub json: Json,
}

/// The last list that was named changes fastest, and the times faster still.
pub fn plan_inspect(request: &Request) -> Result<Vec<Case>> {
    refuse_spans(&request.axes)?;
    let combinations = combinations(&Vec::from_iter(&request.axes), "rows")?;
    check_count(combinations.len() * request.times.len(), "rows")?;
    let mut cases = Vec::new();
    for combination in combinations {
        let draft = applied(&request.sources[0].draft, &combination)?;
        let when = request.time_for(&draft)?.unwrap_or(When::Hit);
        let scene = draft.resolve()?;
        let mut values = Vec::new();
        for (axis, value) in combination.into_iter().filter(|(axis, _)| axis.is_list()) {
            let label = axis.label(value);
            // A whole table, or a key that only a command reads, has no checked form.
            let json =
                if axis.key.has_one_value() { checked(&axis.key, value)? } else { json!(label) };
            values.push(ListedValue { name: axis.name(), label, json });
        }
        if request.times.len() < 2 {
            cases.push(Case { scene, when, values });
            continue;
        }
        for &when in &request.times {
            let mut values = values.clone();
            values.push(ListedValue {
                name: "at".into(),
                label: when.label(),
                json: when.to_json(),
            });
            cases.push(Case { scene: scene.clone(), when, values });
        }
    }
    Ok(cases)
}
