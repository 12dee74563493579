//! What a scene compares: its `[sheet]` and its `[sweep]`, read once into types.

use super::draft::Draft;
use super::key::Key;
use super::list::{List, Several, Span};
use super::value::{Data, Value};
use crate::engine::error::{Error, Result};

#[derive(Debug, Clone, Default)]
pub struct Comparison {
    /// Whether its figure has cells and headings, as even a list of one value gives it.
    pub is_sheet: bool,
    /// Of two lists, the first gives the rows. The list of moments is kept apart.
    pub lists: Vec<List>,
    /// One moment makes a still, and several go across as a film strip.
    pub moments: Option<List>,
    /// This many moments are to be picked.
    pub strip: Option<usize>,
    pub span: Option<Span>,
    pub columns: Option<usize>,
    /// The top line gives the values of these keys.
    pub captioned: Vec<Key>,
    /// The top line gives this name.
    pub name: Option<String>,
}

impl Comparison {
    pub fn read(draft: &Draft) -> Result<Self> {
        let (moments, lists): (Vec<List>, Vec<List>) =
            sheet_lists(draft)?.into_iter().partition(|list| list.key.is_the_moment());
        let moments = moments.into_iter().next();
        let strip: Option<usize> = draft.read(&Key::known("sheet.strip")?)?;
        let mut captioned = Vec::new();
        for name in draft.written().get("sheet.caption").into_iter().flat_map(Value::items) {
            captioned.push(Key::root().find(&name.spelling(), &name.origin)?);
        }
        let mut comparison = Self {
            is_sheet: !lists.is_empty()
                || strip.is_some()
                || moments.as_ref().is_some_and(List::is_several),
            lists,
            moments,
            strip,
            span: span(draft)?,
            columns: draft.read(&Key::known("sheet.columns")?)?,
            captioned,
            name: draft.read(&Key::known("sheet.name")?)?,
        };
        if let (Some(_), Some(moments)) = (comparison.strip, &comparison.moments) {
            match (draft.is_from_flag("sheet.strip"), moments.is_from_flag()) {
                (true, false) => comparison.moments = None,
                (false, true) => comparison.strip = None,
                _ => return Err(strip_and_moments(moments)),
            }
        }
        Ok(comparison)
    }

    /// Drops each of the file's lists whose key a flag has given one value, as `--image` or `--set`
    /// does.
    pub fn drop_overridden(&mut self, draft: &Draft) {
        let stands =
            |key: &Key, value: &Value| value.origin.is_flag() || !draft.is_from_flag(&key.path);
        self.lists.retain(|list| stands(&list.key, &list.items[0].value));
        self.moments.take_if(|list| !stands(&list.key, &list.items[0].value));
        self.span.take_if(|span| !stands(&span.key, &span.from));
        if draft.is_from_flag("output.at") && !draft.is_from_flag("sheet.strip") {
            self.strip = None;
        }
    }

    /// Puts `list` in place of its namesake, or else after the others.
    pub fn add_list(&mut self, list: List) {
        self.is_sheet |= list.is_several();
        match self.lists.iter_mut().find(|own| own.key == list.key) {
            Some(namesake) => *namesake = list,
            None if list.key.is_the_moment() => self.moments = Some(list),
            None => self.lists.push(list),
        }
    }

    /// Returns every list. The moments come last, so that they go across.
    pub fn all_lists(&self) -> impl Iterator<Item = &List> {
        self.lists.iter().chain(&self.moments)
    }

    /// Takes out the lists that are `wanted`.
    pub fn take_lists(&mut self, wanted: impl Fn(&List) -> bool) -> Vec<List> {
        let mut taken = Vec::from_iter(self.lists.extract_if(.., |list| wanted(list)));
        taken.extend(self.moments.take_if(|list| wanted(list)));
        taken
    }

    /// Takes the moments of `--at` in place of its own.
    pub fn set_moments(&mut self, moments: List, draft: &Draft) -> Result<()> {
        if draft.is_from_flag("sheet.strip") {
            return Err(strip_and_moments(&moments));
        }
        self.strip = None;
        self.moments = Some(moments);
        Ok(())
    }
}

fn strip_and_moments(moments: &List) -> Error {
    let error =
        moments.items[0].value.error("a strip picks its own moments, and others are given too");
    error.hint("leave out either the strip or the times")
}

/// The lists of `[sheet]` and `[sheet.vary]`, in the order written.
fn sheet_lists(draft: &Draft) -> Result<Vec<List>> {
    let mut lists: Vec<List> = Vec::new();
    for (name, written) in draft.under("sheet") {
        let name = match name.strip_prefix("vary.") {
            Some(path) => path,
            None if Key::known(&format!("sheet.{name}"))?.schema["x-lists"].is_string() => name,
            None => continue,
        };
        let key = Key::listed_as(name, &written.origin)?;
        if lists.iter().any(|list| list.key == key) {
            return Err(key.listed_twice(written));
        }
        // A flag's `[a, b]` is the list that it would be in a file.
        let mut written = written.clone();
        if matches!(&written.data, Data::Typed(text) if text.starts_with('[')) {
            written.data = Data::List(written.items());
        }
        lists.push(Several::read(key, &written)?.into_list()?);
    }
    Ok(lists)
}

fn span(draft: &Draft) -> Result<Option<Span>> {
    let mut entries = draft.under("sweep");
    let Some((name, written)) = entries.next() else { return Ok(None) };
    if let Some((second, other)) = entries.next() {
        return Err(other
            .error(format!("a sweep drags one setting, and this has both {name} and {second}"))
            .hint("a list in [sheet] puts the values of the other side by side"));
    }
    match Several::read(Key::listed_as(name, &written.origin)?, written)? {
        Several::Span(span) => Ok(Some(span)),
        Several::List(_) => Err(written
            .wrong(&format!("sweep.{name}"), "two ends, FROM:TO")
            .hint("for example, yaw = \"-60:60\"")),
    }
}
