//! One `-o`: its format, and the path that its braces make for each result.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::{Path, is_separator};

use super::figure::Figure;
use super::lists::SETTINGS;
use super::template::Template;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{Aim, Scene};
use crate::engine::words::spelling::suggestion;
use crate::shell::output::{self, Destination, FilePurpose, Format, Target};

/// One `-o`, before its braces are filled.
#[derive(Debug, Clone)]
pub struct OutputPath {
    /// `None` is standard output.
    template: Option<Template>,
    format: Format,
    is_stream: bool,
    /// Whether the program picked it, for want of an `-o`.
    is_default: bool,
}

/// What a path's braces may name.
struct Fields<'a> {
    given: &'a [(String, String)],
    scene: &'a Scene,
}

impl OutputPath {
    /// `asked` is what `--format` says.
    pub fn parse(text: &OsStr, asked: Option<Format>) -> Result<Self> {
        if text == "-" {
            let format = asked.ok_or_else(|| {
                Error::input("-o - needs a format").hint(
                    "add --format png, apng, gif, jpg, svg, pdf, mp4, webm, mov, glb, html or jsonl",
                )
            })?;
            return Ok(Self { template: None, format, is_stream: true, is_default: false });
        }
        if text.is_empty() {
            return Err(Error::input("-o needs a path")
                .hint("give a file such as break.gif, or a folder for frames"));
        }
        let template = Template::parse(text)?;
        let outline = template.outline();
        let last = outline.rsplit(is_separator).next().unwrap_or_default();
        let extension = last
            .rsplit_once('.')
            .map(|(_, extension)| extension)
            .filter(|extension| !extension.is_empty());
        let (shown, is_stream) = (text.display(), output::is_stream(text.as_ref()));
        let format = match (extension.filter(|_| !Path::new(text).is_dir()), asked) {
            (_, Some(format)) if is_stream => format,
            (Some(extension), _) => Format::from_extension(extension).map_err(|error| {
                error.hint(format!("for a folder of frames, end the name with a slash: {shown}/"))
            })?,
            (None, _) if is_stream => {
                return Err(Error::failure(format!(
                    "cannot write frames to {shown}: it is a device or a pipe, and not a folder"
                ))
                .hint("to write one file into it, say which with --format"));
            }
            (None, _) => Format::Frames,
        };
        Ok(Self { template: Some(template), format, is_stream, is_default: false })
    }

    /// The path for when there is no `-o`.
    pub fn default(text: &str) -> Result<Self> {
        Ok(Self { is_default: true, ..Self::parse(text.as_ref(), None)? })
    }

    /// Makes it an atlas, and says so, if it is a PNG file.
    pub fn make_atlas(&mut self) -> bool {
        let is_png = self.format == Format::Png && !self.is_stream;
        if is_png {
            self.format = Format::Atlas;
        }
        is_png
    }

    pub fn is_atlas(&self) -> bool {
        self.format == Format::Atlas
    }

    pub fn names(&self, field: &str) -> bool {
        self.template.iter().flat_map(Template::fields).any(|name| name == field)
    }

    pub fn suits_a_still(&self) -> bool {
        matches!(self.format, Format::Png | Format::Jpeg | Format::Svg | Format::Pdf)
    }

    /// Whether it is standard output, a device or a pipe.
    pub fn is_stream(&self) -> bool {
        self.is_stream
    }

    /// `given` holds the scene's name and the listed values, each under its field's name.
    pub fn destination(&self, figure: &Figure, given: &[(String, String)]) -> Result<Destination> {
        let fields = Fields { given, scene: figure.first_scene() };
        let format =
            self.format.holding(figure.is_still(), figure.composition.ramp.is_transparent())?;
        if !format.is_picture() && !figure.is_one_scene() {
            return Err(Error::input(format!(
                "a .{} cannot hold a sheet or a sweep",
                format.extension()
            ))
            .hint("use render, which writes one for each combination"));
        }
        let target = match &self.template {
            Some(template) => {
                let path = template.fill(|name| fields.value_of(name))?;
                if self.is_default {
                    Target::Chosen(path, FilePurpose::Picture)
                } else {
                    Target::Named(path)
                }
            }
            None if !format.is_text() && io::stdout().is_terminal() => {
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

impl Fields<'_> {
    fn value_of(&self, name: &str) -> Result<String> {
        if let Some((_, value)) = self.given.iter().find(|(field, _)| field == name) {
            return Ok(value.clone());
        }
        let (scene, pane) = (self.scene, &self.scene.pane);
        Ok(match (name, scene.hits.first()) {
            ("variant", _) => scene.variant.to_string(),
            ("seed", _) => scene.seed.to_string(),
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
