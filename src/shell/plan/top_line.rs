//! How a sheet names itself: its moment, and what tells it from the others of its batch.

use indexmap::IndexSet;
use serde_json::json;

use super::labels::{Listed, OwnLabels};
use super::lists::{Axis, sheet_list};
use super::when::When;
use crate::engine::error::Result;
use crate::engine::picture::{Heading, TopLine};
use crate::engine::scene::earliest_hit;
use crate::engine::scene_file::{Draft, Key, Value};

/// What a top line gives beside the moment.
pub struct Caption {
    pub scene_name: Option<String>,
    /// Each has the one value that all the cells share.
    pub values: Vec<Axis>,
}

impl Caption {
    /// Reads `sheet.name` and `sheet.caption`, and adds the keys that the batch varies. Those that
    /// are `listed` within the sheet have headings instead.
    ///
    /// The values are taken from the scene and not from the batch's lists, so that they are worded
    /// in the same way when the sheet is made again from its recipe.
    pub fn new(draft: &Draft, batch: &[&Axis], listed: &[&Axis]) -> Result<Self> {
        let mut paths = IndexSet::new();
        for name in sheet_list(draft, "sheet.caption").iter().flat_map(Value::items) {
            paths.insert(Key::root().find(&name.spelling(), &name.origin)?.path);
        }
        paths.extend(batch.iter().map(|axis| axis.key.path.clone()));
        // A title is on the sheet already.
        paths.retain(|path| path != "title" && listed.iter().all(|axis| axis.key.path != *path));

        let mut values = Vec::new();
        for path in paths {
            let key = Key::known(&path)?;
            values.extend(value_of(&key, draft)?.map(|value| Axis::single(key, value)));
        }
        Ok(Self { scene_name: draft.read(&Key::known("sheet.name")?)?, values })
    }

    pub fn top_line(&self, times: &[When], labels: &OwnLabels) -> TopLine {
        let name =
            self.scene_name.clone().map(|text| Heading { text, source: "sheet.name".into() });
        let values =
            self.values.iter().map(|axis| labels.heading(Listed::Value(axis, &axis.values[0])));
        let mut moment = None;
        if let [when] = *times {
            let phrase = Heading { text: when.phrase(), source: "the headings".into() };
            moment = Some(labels.of(Listed::Time(when)).unwrap_or(phrase));
        }
        TopLine {
            names: name.into_iter().chain(values).collect(),
            keys: self.values.iter().map(|axis| axis.key.path.clone()).collect(),
            moment,
        }
    }
}

/// Returns `None` for a key that is left to be worked out.
fn value_of(key: &Key, draft: &Draft) -> Result<Option<Value>> {
    let settings = draft.settings()?;
    // A path with no index means what it does in `--set`.
    let pointer = match key.path.split_once('.') {
        Some(("hit", rest)) if !rest.contains('.') => {
            format!("/hit/{}/{rest}", earliest_hit(&settings.hit))
        }
        Some((list @ ("note" | "key"), rest)) if !rest.starts_with(char::is_numeric) => {
            format!("/{list}/0/{}", rest.replace('.', "/"))
        }
        _ => key.pointer(),
    };
    let origin = Value::typed("", "sheet.caption").origin;
    Ok(json!(settings).pointer(&pointer).and_then(|json| Value::from_json(json, &origin)))
}
