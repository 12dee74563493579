//! One `-o`: its format, and the path that its braces make for each result.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::figure::Figure;
use super::template::Template;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{Aim, Scene};
use crate::engine::scene_file::{Item, Key, List};
use crate::engine::words::spelling::suggestion;
use crate::shell::input::Source;
use crate::shell::output::formats::{self, ATLAS, FOLDER, GIF, PNG};
use crate::shell::output::{self, Content, Destination, FilePurpose, Format, Target};

/// These may stand in braces with no list to give them a value.
const KNOWN_FIELDS: [&str; 13] = [
    "name",
    "ext",
    "variant",
    "yaw",
    "pitch",
    "roll",
    "width",
    "height",
    "strength",
    "impact",
    "seed",
    "theme",
    "page_width",
];

/// One `-o`, before its braces are filled.
#[derive(Clone)]
pub struct OutputPath {
    place: Place,
    /// With `None`, each figure picks its own format.
    format: Option<&'static Format>,
    is_stream: bool,
}

#[derive(Clone)]
enum Place {
    StandardOutput,
    Named(Template),
    /// The program has picked these, for want of an `-o`.
    Default {
        file: Template,
        folder: Template,
    },
}

/// What a path's braces may name, other than what the scene itself can tell.
#[derive(Clone)]
pub struct Fields {
    name: String,
    /// This is the format of the picture that carried the scene.
    carrier: Option<&'static Format>,
    /// Each listed key is here with the label of its value.
    values: Vec<(Key, String)>,
}

impl OutputPath {
    /// `asked` is what `--format` says.
    pub fn parse(text: &OsStr, asked: Option<&'static Format>) -> Result<Self> {
        if text == "-" {
            let format = asked.ok_or_else(|| {
                Error::input("-o - needs a format")
                    .hint(format!("add --format {}", formats::extensions_in_words("", |_| true)))
            })?;
            return Ok(Self {
                place: Place::StandardOutput,
                format: Some(format),
                is_stream: true,
            });
        }
        if text.is_empty() {
            return Err(Error::input("-o needs a path")
                .hint("give a file such as break.gif, or a folder for frames"));
        }
        let template = Template::parse(text)?;
        let extension = template.extension().filter(|_| !Path::new(text).is_dir());
        let shown = text.display();
        let is_stream = output::is_stream(text.as_ref());
        let format = match extension.as_deref() {
            _ if is_stream && asked.is_some() => asked,
            Some("{ext}") => asked,
            Some(extension) => Some(formats::from_extension(extension).map_err(|error| {
                error.hint(format!("for a folder of frames, end the name with a slash: {shown}/"))
            })?),
            None if is_stream => {
                return Err(Error::failure(format!(
                    "cannot write frames to {shown}: it is a device or a pipe, and not a folder"
                ))
                .hint("to write one file into it, say which with --format"));
            }
            None => Some(&FOLDER),
        };
        Ok(Self { place: Place::Named(template), format, is_stream })
    }

    /// The path for when there is no `-o`. `stem` lacks only its extension or its closing slash.
    pub fn default(stem: String, format: Option<&'static Format>) -> Result<Self> {
        let [file, folder] =
            [".{ext}", "/"].map(|ending| Template::parse(format!("{stem}{ending}").as_ref()));
        Ok(Self {
            place: Place::Default { file: file?, folder: folder? },
            format,
            is_stream: false,
        })
    }

    /// Makes it an atlas if it can be one, and says whether it could.
    pub fn make_atlas(&mut self) -> bool {
        let is_png = self.format.is_none_or(|format| format.is(&PNG)) && !self.is_stream;
        if is_png {
            self.format = Some(&ATLAS);
        }
        is_png
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        let template = match &self.place {
            Place::StandardOutput => None,
            Place::Named(template) | Place::Default { file: template, .. } => Some(template),
        };
        template.into_iter().flat_map(Template::fields)
    }

    pub fn names(&self, key: &Key) -> bool {
        self.fields().any(|field| key.is_called(field))
    }

    pub fn names_the_scene(&self) -> bool {
        self.fields().any(|field| field == "name")
    }

    pub fn suits_a_still(&self) -> bool {
        self.format.is_none_or(Format::is_for_stills)
    }

    /// Whether `--format` decides its format, as it does for a stream and for `{ext}`.
    pub fn takes_format(&self) -> bool {
        self.is_stream || self.fields().any(|field| field == "ext")
    }

    /// The format that is asked for, which is the figure's own unless the path or a flag says.
    fn format_for(&self, figure: &Figure, fields: &Fields) -> Result<&'static Format> {
        let own = figure.cells[0]
            .scene
            .written
            .output
            .format
            .map(|format| formats::from_extension(&format.to_string()));
        let usual = match self.place {
            _ if figure.sweep.is_some() => &GIF,
            Place::Default { .. } if figure.only_cell().is_some() && !figure.is_still() => &FOLDER,
            _ => &PNG,
        };
        Ok(self.format.or(own.transpose()?).or(fields.carrier).unwrap_or(usual))
    }

    pub fn destination(&self, figure: &Figure, fields: &Fields) -> Result<Destination> {
        let asked = self.format_for(figure, fields)?;
        let format =
            asked.for_figure(figure.is_still(), figure.composition.ramp.is_transparent())?;
        if !format.content.suits_a_sheet() && figure.only_cell().is_none() {
            return Err(Error::input(format!(
                "a .{} cannot hold a sheet or a sweep",
                format.extension()
            ))
            .hint("use render, which writes one for each value of a flag's list")
            .hint("where the scene itself is a sheet or a sweep, add --set sheet= --set sweep="));
        }
        let fill = |template: &Template| {
            template.fill(|name| fields.value_of(name, &figure.cells[0].scene, asked))
        };
        let target = match &self.place {
            Place::StandardOutput if !format.is_text && io::stdout().is_terminal() => {
                return Err(Error::input(
                    "standard output is a terminal, which cannot show a picture",
                )
                .hint("redirect it to a file or a pipe"));
            }
            Place::StandardOutput => Target::StandardOutput,
            // A scene file is the user's own work more often than not, whoever names it.
            Place::Named(path) | Place::Default { file: path, .. }
                if format.content == Content::Recipe && !self.is_stream =>
            {
                Target::Chosen(fill(path)?, FilePurpose::Recipe)
            }
            Place::Named(path) => Target::Named(fill(path)?),
            Place::Default { file, folder } => Target::Chosen(
                fill(if format.is(&FOLDER) { folder } else { file })?,
                FilePurpose::Picture,
            ),
        };
        Ok(Destination { target, format })
    }
}

impl Fields {
    pub fn new(source: &Source, combination: &[(&List, &Item)]) -> Self {
        let values = combination.iter().map(|(list, item)| (list.key.clone(), item.label.clone()));
        let carrier =
            source.carrier.and_then(|format| formats::from_extension(&format.to_string()).ok());
        Self { name: source.name.clone(), carrier, values: values.collect() }
    }

    pub fn named(name: &str) -> Self {
        Self { name: name.into(), carrier: None, values: Vec::new() }
    }

    fn value_of(&self, field: &str, scene: &Scene, format: &Format) -> Result<String> {
        if let Some((_, label)) = self.values.iter().find(|(key, _)| key.is_called(field)) {
            return Ok(label.clone());
        }
        let pane = &scene.simulation.pane;
        let output = &scene.written.output;
        Ok(match (field, scene.simulation.hits.first()) {
            ("name", _) => self.name.clone(),
            ("ext", _) => format.extension().into(),
            ("variant", _) => scene.simulation.variant.to_string(),
            ("seed", _) => scene.simulation.seed.to_string(),
            ("yaw", _) => pane.attitude.yaw.0.to_string(),
            ("pitch", _) => pane.attitude.pitch.0.to_string(),
            ("roll", _) => pane.attitude.roll.0.to_string(),
            ("width", _) => pane.size().x.to_string(),
            ("height", _) => pane.size().y.to_string(),
            ("strength", Some(hit)) => hit.strength.to_string(),
            ("impact", Some(hit)) if let Aim::At([u, v]) = hit.aim => format!("{u},{v}"),
            ("theme", _) => scene.figure.style.theme.to_string(),
            ("page_width", _) if let Some(width) = output.canvas.page_width => width.to_string(),
            ("at", _) if let Some(when) = output.at => when.label(),
            _ => {
                let others =
                    Vec::from_iter(KNOWN_FIELDS.into_iter().filter(|&known| known != field));
                return Err(Error::input(format!(
                    "-o names {{{field}}}, which is neither the scene's name nor a listed setting"
                ))
                .hint(suggestion(field, &others))
                .hint("write {{ and }} for braces in a file name"));
            }
        })
    }
}
