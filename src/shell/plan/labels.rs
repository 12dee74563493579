//! The author's own headings, from `[sheet.labels]` and `--label`.

use super::lists::Axis;
use super::when::When;
use crate::engine::error::Result;
use crate::engine::picture::Heading;
use crate::engine::scene_file::Value;
use crate::engine::words::spelling::suggestion;
use crate::shell::input::Source;

const TABLE: &str = "sheet.labels.";

/// Something that a sheet has a heading for.
#[derive(Clone, Copy)]
pub enum Listed<'a> {
    Scene(&'a Source),
    Value(&'a Axis, &'a Value),
    Time(When),
}

impl Listed<'_> {
    fn name(self) -> String {
        match self {
            Self::Scene(source) => source.name.clone(),
            Self::Value(axis, value) => axis.label(value),
            Self::Time(when) => when.label(),
        }
    }

    /// The name under which a label is for it and for no other list's value.
    pub fn full_name(self) -> String {
        match self {
            Self::Value(axis, _) => format!("{} {}", axis.name(), self.name()),
            Self::Scene(_) | Self::Time(_) => self.name(),
        }
    }

    /// Whether `name` is a way to write it. A value may have its setting before it, as in `yaw 0`.
    fn is_called(self, name: &Value) -> bool {
        match self {
            Self::Scene(source) => source.name == name.spelling(),
            Self::Value(axis, value) => {
                let spelling = name.spelling();
                let mut prefixes = [axis.name(), axis.heading_name()].into_iter();
                let bare = prefixes
                    .find_map(|name| spelling.strip_prefix(&format!("{name} ")))
                    .unwrap_or(&spelling);
                axis.label(&name.retyped(bare)) == axis.label(value)
            }
            Self::Time(when) => When::read(name).is_ok_and(|named| named == when),
        }
    }

    fn own_heading(self) -> Heading {
        let (text, source) = match self {
            Self::Scene(source) => (source.name.clone(), "the scene's name".into()),
            Self::Value(axis, value) => (axis.heading(value), axis.key.path.clone()),
            Self::Time(when) => (when.heading(), "the headings".into()),
        };
        Heading { text, source }
    }
}

/// Each entry is the value that a label is for, and the label's text.
#[derive(Default)]
pub struct OwnLabels(Vec<(Value, String)>);

impl OwnLabels {
    pub fn read(sources: &[Source]) -> Result<Self> {
        let written = sources.iter().flat_map(|source| source.draft.written());
        let labels = written.filter_map(|(path, text)| Some((path.strip_prefix(TABLE)?, text)));
        let label = |(name, text): (&str, &Value)| Ok((text.retyped(name), text.text("a label")?));
        labels.map(label).collect::<Result<_>>().map(Self)
    }

    pub fn of_flags(mut self) -> Self {
        self.0.retain(|(name, _)| name.origin.is_flag());
        self
    }

    /// The author's heading, if there is one. A flag's outranks a file's.
    pub fn of(&self, listed: Listed<'_>) -> Option<Heading> {
        let labels = self.0.iter().filter(|(name, _)| listed.is_called(name));
        let (name, text) = labels.max_by_key(|(name, _)| name.origin.is_flag())?;
        Some(Heading { text: text.clone(), source: format!("{TABLE}{}", name.spelling()) })
    }

    pub fn heading(&self, listed: Listed<'_>) -> Heading {
        self.of(listed).unwrap_or_else(|| listed.own_heading())
    }

    /// The headings of the values that tell one result of a batch from the others.
    pub fn of_batch(&self, combination: &[(&Axis, &Value)]) -> Vec<String> {
        let listed = combination.iter().filter(|(axis, _)| axis.is_list());
        listed.map(|(axis, value)| self.heading(Listed::Value(axis, value)).text).collect()
    }

    /// Refuses one that is for none of `sources`, their `axes` or their `times`.
    pub fn check(&self, sources: &[Source], axes: &[Axis], times: &[When]) -> Result<()> {
        let values = axes
            .iter()
            .filter(|axis| !axis.is_span)
            .flat_map(|axis| axis.values.iter().map(move |value| Listed::Value(axis, value)));
        let listed = Vec::from_iter(
            values
                .chain(times.iter().copied().map(Listed::Time))
                .chain(sources.iter().map(Listed::Scene)),
        );
        let Some((name, _)) =
            self.0.iter().find(|(name, _)| !listed.iter().any(|listed| listed.is_called(name)))
        else {
            return Ok(());
        };
        let names =
            indexmap::IndexSet::<String>::from_iter(listed.iter().map(|listed| listed.name()));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        Err(name
            .error(format!("there is a label for `{}`, which is not listed", name.spelling()))
            .hint(suggestion(&name.spelling(), &names)))
    }
}
