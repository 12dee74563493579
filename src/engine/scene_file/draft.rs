//! A scene as written: known keys with unchecked values, open to overrides.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::json;

use super::entries::Entries;
use super::key::Key;
use super::list::List;
use super::repeated_keys;
use super::syntax;
use super::value::Value;
use crate::engine::drawing::font::Font;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::{Error, Origin, Result, SourceText};
use crate::engine::scene::{
    FORMAT_VERSION, Letters, NamedFiles, Scene, Settings, WITHHELD, earliest_hit,
};
use crate::engine::units::Size;
use crate::engine::words::spelling::key_spelling;

/// Where the files that a scene names come from.
pub trait Assets: Debug + Send + Sync {
    /// Loads the picture that `name` names. That is the value of `key`.
    fn image(&self, key: &str, name: &Value) -> Result<Arc<Texture>>;
    /// With no name, it gives the built-in font.
    fn font(&self, name: Option<&Value>) -> Result<Font>;
}

#[derive(Debug, Clone)]
pub struct Draft {
    entries: Entries,
    /// Overrides for whichever hit turns out to come first, each under its key's name.
    earliest_hit: Vec<(String, Value)>,
    /// These are the paths of the keys that a flag has set or cleared.
    flagged: BTreeSet<String>,
    /// Whether a flag or a list has set `style.show`.
    has_new_show: bool,
    assets: Arc<dyn Assets>,
    warnings: Vec<String>,
}

impl Draft {
    pub fn parse(source: &Arc<SourceText>, assets: Arc<dyn Assets>) -> Result<Self> {
        let document = syntax::parse_document(source)?;
        // A newer file's new keys would otherwise be reported as slips.
        let version =
            document.entries().iter().find(|entry| key_spelling(&entry.name) == "version");
        version.map_or(Ok(()), |version| refuse_newer(&version.value))?;
        let mut warnings = Vec::new();
        let document = repeated_keys::merged(&Key::root(), document, &mut warnings)?;
        let mut draft = Self {
            entries: Entries::default(),
            earliest_hit: Vec::new(),
            flagged: BTreeSet::new(),
            has_new_show: false,
            assets,
            warnings,
        };
        draft.set_path("hit", document.retyped("{}"))?;
        draft.set(&Key::root(), document)?;
        Ok(draft)
    }

    pub fn set(&mut self, key: &Key, value: Value) -> Result<()> {
        if value.origin.is_flag() {
            self.flagged.insert(key.path.clone());
        }
        match key.path.split('.').collect::<Vec<_>>()[..] {
            ["hit", name] => {
                self.earliest_hit.push((name.into(), value));
                return Ok(());
            }
            [list @ ("note" | "key"), name, ..] if name.parse::<usize>().is_err() => {
                return self.set_path(&key.path.replacen(list, &format!("{list}.0"), 1), value);
            }
            // A new `at` takes the place of an old `shard`, which would otherwise win.
            [list @ ("hit" | "note"), index, "at"] => self.remove(&format!("{list}.{index}.shard")),
            ["style", "show"] => self.has_new_show = true,
            _ => {}
        }
        self.entries.set(key, value)
    }

    pub fn set_path(&mut self, path: &str, value: Value) -> Result<()> {
        self.set(&Key::root().find(path, &value.origin)?, value)
    }

    /// Takes away a key or a whole table, as a flag that gives it no value asks.
    pub fn clear(&mut self, key: &Key) {
        self.flagged.insert(key.path.clone());
        self.remove(&key.path);
    }

    /// Removes the key at `path`, and any under it.
    pub fn remove(&mut self, path: &str) {
        let inside = format!("{path}.");
        self.entries.0.retain(|own, _| own != path && !own.starts_with(&inside));
        self.earliest_hit.retain(|(name, _)| path.strip_prefix("hit.") != Some(name));
    }

    /// Every value with its key's path, in the order written.
    pub fn written(&self) -> &indexmap::IndexMap<String, Value> {
        &self.entries.0
    }

    /// The values in the table at `path`, each with its path from there.
    pub fn under<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let inside = move |own: &'a str| own.strip_prefix(path)?.strip_prefix('.');
        self.written().iter().filter_map(move |(own, value)| Some((inside(own)?, value)))
    }

    /// Every value with its key's path, and then the overrides that wait for the earliest hit to be
    /// known.
    pub fn values(&self) -> impl Iterator<Item = (String, &Value)> {
        let written = self.written().iter().map(|(path, value)| (path.clone(), value));
        written.chain(self.earliest_hit.iter().map(|(name, value)| (format!("hit.{name}"), value)))
    }

    pub fn title(&self) -> Option<String> {
        self.written().get("title").map(Value::spelling).filter(|title| !title.trim().is_empty())
    }

    pub fn gives_a_size(&self) -> bool {
        ["output.size", "output.scale", "output.page_width"]
            .into_iter()
            .any(|key| self.written().contains_key(key))
    }

    /// Sets the picture's size. An error about it will blame `flag`.
    pub fn set_size(&mut self, size: Size, flag: &str) -> Result<()> {
        self.set_path("output.size", Value::typed(&size.to_string(), flag))
    }

    /// In version 0.2, words on the glass did not delay the first hit, and its recipes leave that
    /// time out. Later ones give it, so this makes a picture's recipe mean what it did when it was
    /// written.
    pub fn keep_time_of_first_hit(&mut self) -> Result<()> {
        match self.written().get("pane.text") {
            Some(text) if self.count("hit") > 0 && !self.written().contains_key("hit.0.time") => {
                self.set_path("hit.0.time", text.retyped("0.2"))
            }
            _ => Ok(()),
        }
    }

    /// How many tables the list at `path` has.
    pub fn count(&self, path: &str) -> usize {
        self.entries.count(path)
    }

    pub fn is_from_flag(&self, path: &str) -> bool {
        self.written().get(path).map_or(self.flagged.contains(path), |value| value.origin.is_flag())
    }

    /// Makes a duration that a flag has given the playing time, as it is in a sweep and a
    /// transition.
    pub fn take_duration_as_length(&mut self) -> Result<()> {
        let Some(duration) =
            self.written().get("output.duration").filter(|value| value.origin.is_flag()).cloned()
        else {
            return Ok(());
        };
        if self.is_from_flag("output.length") {
            return Err(duration
                .error("here this is the playing time, which --length gives too")
                .hint("leave out either"));
        }
        self.remove("output.duration");
        self.set_path("output.length", duration)
    }

    /// The value that `key` has, as a list of one. There is none for a key that is left to be
    /// worked out.
    pub fn value_of(&self, key: &Key) -> Result<Option<List>> {
        let settings = self.settings()?;
        // A path with no index means what it does in `--set`.
        let pointer = match key.path.split_once('.') {
            Some(("hit", rest)) if !rest.contains('.') => {
                format!("/hit/{}/{rest}", earliest_hit(&settings))
            }
            Some((list @ ("note" | "key"), rest)) if !rest.starts_with(char::is_numeric) => {
                format!("/{list}/0/{}", rest.replace('.', "/"))
            }
            _ => key.pointer(),
        };
        let origin = Origin::Flag(key.path.as_str().into());
        let value =
            json!(settings).pointer(&pointer).and_then(|json| Value::from_json(json, &origin));
        Ok(value.map(|value| List::new(key.clone(), vec![value])))
    }

    pub fn read<T: DeserializeOwned>(&self, key: &Key) -> Result<T> {
        let json = self.entries.checked(key)?.unwrap_or_default();
        serde_json::from_value(json).map_err(|cause| Error::input(cause.to_string()))
    }

    /// Returns its keys with every override worked in. Each has been checked, but not against the
    /// others.
    pub fn settings(&self) -> Result<Settings> {
        self.clone().apply_overrides()
    }

    fn apply_overrides(&mut self) -> Result<Settings> {
        self.written().get("version").map_or(Ok(()), refuse_newer)?;
        if !self.earliest_hit.is_empty() {
            let index = earliest_hit(&self.read(&Key::root())?);
            for (name, value) in std::mem::take(&mut self.earliest_hit) {
                self.set_path(&format!("hit.{index}.{name}"), value)?;
            }
        }
        let mut settings: Settings = self.read(&Key::root())?;
        // A flag wins over the file, where `corners` would win over `width`, and `hide` over
        // `show`.
        let pane = &mut settings.pane;
        if pane.corners.is_some() && !pane.stretch_corners {
            for (path, side) in [("pane.width", &mut pane.width), ("pane.height", &mut pane.height)]
            {
                if self.is_from_flag(path) {
                    pane.stretch_corners = true;
                } else {
                    *side = None;
                }
            }
        }
        if (self.has_new_show || self.is_from_flag("style.show"))
            && !self.is_from_flag("style.hide")
        {
            let style = &mut settings.style.cell;
            style.hide.retain(|layer| !style.show.contains(layer));
        }
        Ok(settings)
    }

    pub fn resolve(&mut self) -> Result<Scene> {
        let settings = self.apply_overrides()?;
        if settings.pane.text.as_deref() == Some(WITHHELD) {
            let message = "this picture was made with words on the glass that cannot be read in it, so its recipe does not hold them";
            return Err(
                self.located(Error::in_key("pane.text", message).hint("give them with --text"))
            );
        }
        let picture = |path: &str| {
            self.written().get(path).map(|name| self.assets.image(path, name)).transpose()
        };
        let font = self.assets.font(self.written().get("style.font"))?;
        let letters =
            settings.pane.text.as_ref().map(|text| Letters::of(text, &font).map(Arc::new));
        let letters = letters.transpose().map_err(|error| self.located(error))?;
        let files = NamedFiles {
            letters: letters.filter(|letters| !letters.parts.is_empty()),
            image: picture("pane.image")?,
            backdrop: picture("style.backdrop")?,
            font,
        };
        let scene = Scene::new(settings, files).map_err(|error| self.located(error))?;
        let mut warnings = self.outranked_keys()?;
        warnings.extend(self.warnings.iter().cloned());
        Ok(Scene { warnings, ..scene })
    }

    /// A warning for each key that is given beside another that takes its place.
    fn outranked_keys(&self) -> Result<Vec<String>> {
        let stretches =
            self.read::<Option<bool>>(&Key::known("pane.stretch_corners")?)? == Some(true);
        let mut warnings = Vec::new();
        for (path, value) in self.written() {
            let winner = match path.split('.').collect::<Vec<_>>()[..] {
                // A flag's width or height stretches the corners.
                ["pane", "width" | "height"] if !stretches && !value.origin.is_flag() => {
                    "pane.corners".into()
                }
                [list @ ("hit" | "note"), index, "at"] => format!("{list}.{index}.shard"),
                _ => continue,
            };
            if self.written().contains_key(&winner) {
                let place = &value.origin;
                warnings.push(format!("{path} ({place}) has no effect: {winner} takes its place"));
            }
        }
        Ok(warnings)
    }

    /// Points `error` at the value that it is about, which may be an item of a list.
    pub fn located(&self, error: Error) -> Error {
        let value = error.subject().and_then(|(path, item)| {
            let value = self.written().get(path)?;
            item.map_or(Some(value.clone()), |index| value.items().into_iter().nth(index))
        });
        match value {
            Some(value) => error.at(&value.origin),
            None => error,
        }
    }
}

fn refuse_newer(version: &Value) -> Result<()> {
    if version.finite("version")? <= FORMAT_VERSION as f64 {
        return Ok(());
    }
    let message = format!("scene format version {} is newer than this program", version.spelling());
    let hint = format!("it reads up to version {FORMAT_VERSION}; update glassshatter");
    Err(version.error(message).hint(hint))
}
