//! One `-o`: its format, and the path that its braces make for each result.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::figure::Figure;
use super::lists::{Axis, SETTINGS};
use super::template::Template;
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{Aim, Scene};
use crate::engine::scene_file::Value;
use crate::engine::words::spelling::suggestion;
use crate::shell::input::Source;
use crate::shell::output::formats::{self, ATLAS, FOLDER, PNG};
use crate::shell::output::{self, Content, Destination, FilePurpose, Format, Target};

/// One `-o`, before its braces are filled.
pub struct OutputPath {
    /// `None` is standard output.
    template: Option<Template>,
    format: &'static Format,
    is_stream: bool,
    /// Whether the program picked it, for want of an `-o`.
    is_default: bool,
}

/// The values of the names in a path's braces, other than those that the scene itself can tell.
pub struct Fields(BTreeMap<String, String>);

impl OutputPath {
    /// `asked` is what `--format` says.
    pub fn parse(text: &OsStr, asked: Option<&'static Format>) -> Result<Self> {
        if text == "-" {
            let format = asked.ok_or_else(|| {
                Error::input("-o - needs a format")
                    .hint(format!("add --format {}", formats::extensions_in_words("", |_| true)))
            })?;
            return Ok(Self { template: None, format, is_stream: true, is_default: false });
        }
        if text.is_empty() {
            return Err(Error::input("-o needs a path")
                .hint("give a file such as break.gif, or a folder for frames"));
        }
        let template = Template::parse(text)?;
        let extension = template.extension().filter(|_| !Path::new(text).is_dir());
        let shown = text.display();
        let is_stream = output::is_stream(text.as_ref());
        let format = match (extension, asked) {
            (_, Some(format)) if is_stream => format,
            (Some(extension), _) => formats::from_extension(&extension).map_err(|error| {
                error.hint(format!("for a folder of frames, end the name with a slash: {shown}/"))
            })?,
            (None, _) if is_stream => {
                return Err(Error::failure(format!(
                    "cannot write frames to {shown}: it is a device or a pipe, and not a folder"
                ))
                .hint("to write one file into it, say which with --format"));
            }
            (None, _) => &FOLDER,
        };
        Ok(Self { template: Some(template), format, is_stream, is_default: false })
    }

    /// The path for when there is no `-o`.
    pub fn default(text: &str) -> Result<Self> {
        Ok(Self { is_default: true, ..Self::parse(text.as_ref(), None)? })
    }

    pub fn make_atlas_if_png(&mut self) {
        if self.format.is(&PNG) && !self.is_stream {
            self.format = &ATLAS;
        }
    }

    pub fn is_atlas(&self) -> bool {
        self.format.is(&ATLAS)
    }

    pub fn names(&self, field: &str) -> bool {
        self.template.iter().flat_map(Template::fields).any(|name| name == field)
    }

    pub fn suits_a_still(&self) -> bool {
        self.format.is_for_stills()
    }

    /// Whether it is standard output, a device or a pipe.
    pub fn is_stream(&self) -> bool {
        self.is_stream
    }

    pub fn destination(&self, figure: &Figure, fields: &Fields) -> Result<Destination> {
        let format =
            self.format.for_figure(figure.is_still(), figure.composition.ramp.is_transparent())?;
        if !format.content.suits_a_sheet() && figure.only_cell().is_none() {
            return Err(Error::input(format!(
                "a .{} cannot hold a sheet or a sweep",
                format.extension()
            ))
            .hint("use render, which writes one for each combination"));
        }
        let target = match &self.template {
            Some(template) => {
                let path = template.fill(|name| fields.value_of(name, &figure.cells[0].scene))?;
                // A scene file is the user's own work more often than not, whoever names it.
                if format.content == Content::Recipe && !self.is_stream {
                    Target::Chosen(path, FilePurpose::Recipe)
                } else if self.is_default {
                    Target::Chosen(path, FilePurpose::Picture)
                } else {
                    Target::Named(path)
                }
            }
            None if !format.is_text && io::stdout().is_terminal() => {
                return Err(Error::input(
                    "standard output is a terminal, which cannot show a picture",
                )
                .hint("redirect it to a file or a pipe"));
            }
            None => Target::StandardOutput,
        };
        Ok(Destination { target, format })
    }
}

impl Fields {
    /// The fields of one result: its scene's name, the values from the lists, and its time if it has one.
    pub fn new(source: &Source, combination: &[(&Axis, &Value)], when: Option<When>) -> Self {
        let mut fields = Self::named(&source.name);
        fields.0.extend(combination.iter().map(|(axis, value)| (axis.name(), axis.label(value))));
        fields.0.extend(when.map(|when| ("at".into(), when.label())));
        fields
    }

    pub fn named(name: &str) -> Self {
        Self(BTreeMap::from([("name".into(), name.into())]))
    }

    fn value_of(&self, name: &str, scene: &Scene) -> Result<String> {
        if let Some(value) = self.0.get(name) {
            return Ok(value.clone());
        }
        let pane = &scene.simulation.pane;
        Ok(match (name, scene.simulation.hits.first()) {
            ("variant", _) => scene.simulation.variant.to_string(),
            ("seed", _) => scene.simulation.seed.to_string(),
            ("yaw", _) => pane.attitude.yaw.0.to_string(),
            ("pitch", _) => pane.attitude.pitch.0.to_string(),
            ("roll", _) => pane.attitude.roll.0.to_string(),
            ("width", _) => pane.size().x.to_string(),
            ("height", _) => pane.size().y.to_string(),
            ("strength", Some(hit)) => hit.strength.to_string(),
            ("impact", Some(hit)) if let Aim::At([u, v]) = hit.aim => format!("{u},{v}"),
            _ => {
                let known: Vec<&str> = std::iter::once("name")
                    .chain(SETTINGS.iter().map(|(setting, _)| *setting))
                    .collect();
                return Err(Error::input(format!(
                    "-o names {{{name}}}, which is neither the scene's name nor a listed setting"
                ))
                .hint(suggestion(name, &known))
                .hint("write {{ and }} for braces in a file name"));
            }
        })
    }
}
