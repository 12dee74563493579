//! What the reader has chosen, laid over the author's scene as flags would be.

use std::collections::BTreeMap;

use crate::engine::error::Result;
use crate::engine::scene::{Aim, Layer, Scene, Strength, Variant};
use crate::engine::scene_file::{Draft, Key, Value};
use crate::engine::units::Seconds;

#[derive(Debug, Clone, Copy)]
pub struct Screen {
    /// The sides are in CSS pixels.
    pub width: u32,
    pub height: u32,
    pub density: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct ReadersHit {
    pub time: Seconds,
    pub aim: Aim,
    pub strength: Strength,
}

#[derive(Debug, Clone, Default)]
pub struct Choices {
    /// Each key's path, and its value as it would be typed.
    pub keys: BTreeMap<String, String>,
    pub shows_bonds: Option<bool>,
    /// Whether the author's hits are left out.
    pub is_new_pane: bool,
    /// They are in order of time.
    pub hits: Vec<ReadersHit>,
    pub screen: Option<Screen>,
}

pub fn typed(text: &str) -> Value {
    Value::typed(text, "the page")
}

impl Choices {
    /// Makes the scene with no more than the first `hits` of the reader's.
    pub fn scene(&self, authors: &Draft, hits: usize) -> Result<Scene> {
        let mut draft = authors.clone();
        self.keys.iter().try_for_each(|(path, text)| draft.set_path(path, typed(text)))?;
        if draft.read::<Option<Variant>>(&Key::known("variant")?)?.and_then(Variant::grid).is_some()
        {
            draft.remove("pane.shape");
        }
        if let Some(is_shown) = self.shows_bonds {
            for (path, has_bonds) in [("style.show", is_shown), ("style.hide", false)] {
                let mut layers =
                    draft.read::<Option<Vec<Layer>>>(&Key::known(path)?)?.unwrap_or_default();
                layers.retain(|&layer| layer != Layer::Bonds);
                layers.extend(has_bonds.then_some(Layer::Bonds));
                draft.set_path(path, typed(&serde_json::json!(layers).to_string()))?;
            }
        }
        if self.is_new_pane {
            draft.set_path("hit", typed("[]"))?;
        }
        for (index, hit) in (draft.count("hit")..).zip(self.hits.iter().take(hits)) {
            let aim = match hit.aim {
                Aim::At([u, v]) => ("at", format!("{u},{v}")),
                Aim::Shard(id) => ("shard", id.0.to_string()),
            };
            for (name, text) in
                [("time", hit.time.0.to_string()), aim, ("strength", hit.strength.to_string())]
            {
                draft.set_path(&format!("hit.{index}.{name}"), typed(&text))?;
            }
        }
        draft.resolve()
    }
}
