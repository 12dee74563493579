//! Where results go, and the checks on that which come before any work.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::{self, Component, Path, PathBuf, is_separator};

use rayon::prelude::*;

use super::figure::Figure;
use super::lists::check_count;
use super::template::Template;
use crate::error::{Error, Result};
use crate::output::{self, Destination, Format, Target};
use crate::scene::{Aim, Named, SETTINGS, Scene};
use crate::spelling::suggestion;

/// One `-o`, before its braces are filled.
#[derive(Debug, Clone)]
pub struct Outlet {
    /// `None` is standard output.
    template: Option<Template>,
    format: Format,
}

/// What an outlet's braces may name.
struct Fields<'a> {
    /// The scene's name and the listed values, each under its field's name.
    given: &'a [(String, String)],
    scene: &'a Scene,
}

impl Outlet {
    /// `asked` is what `--format` says.
    pub fn parse(text: &str, asked: Option<Format>) -> Result<Self> {
        if text == "-" {
            let format = asked.ok_or_else(|| {
                Error::input("-o - needs a format")
                    .hint("add --format png, apng, gif, svg, mp4, webm or jsonl")
            })?;
            return Ok(Self { template: None, format });
        }
        if text.is_empty() {
            return Err(Error::input("-o needs a path")
                .hint("give a file such as break.gif, or a folder for frames"));
        }
        let template = Template::parse(text)?;
        let outline = template.outline();
        let last = outline.rsplit(is_separator).next().unwrap_or_default();
        let format = match last.rsplit_once('.') {
            Some((_, extension)) if !extension.is_empty() && !Path::new(text).is_dir() => {
                Format::from_extension(extension).map_err(|error| {
                    error
                        .hint(format!("for a folder of frames, end the name with a slash: {text}/"))
                })?
            }
            _ => Format::Frames,
        };
        Ok(Self { template: Some(template), format })
    }

    pub fn names(&self, field: &str) -> bool {
        self.template.iter().flat_map(Template::fields).any(|name| name == field)
    }

    pub fn suits_a_still(&self) -> bool {
        matches!(self.format, Format::Png | Format::Svg)
    }

    pub fn is_standard_output(&self) -> bool {
        self.template.is_none()
    }

    fn destination(&self, fields: &Fields<'_>, figure: &Figure) -> Result<Destination> {
        let format =
            self.format.holding(figure.is_still(), figure.composition.ramp.is_transparent())?;
        if format == Format::Jsonl && !figure.is_one_scene() {
            return Err(Error::input("a .jsonl cannot hold a sheet or a sweep")
                .hint("use render, which writes one for each combination"));
        }
        let target = match &self.template {
            Some(template) => Target::Path(template.fill(|name| fields.value_of(name))?),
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
            ("variant", _) => scene.variant.name().into(),
            ("seed", _) => scene.seed.to_string(),
            ("yaw", _) => pane.attitude.yaw.0.to_string(),
            ("pitch", _) => pane.attitude.pitch.0.to_string(),
            ("roll", _) => pane.attitude.roll.0.to_string(),
            ("width", _) => pane.size().x.to_string(),
            ("height", _) => pane.size().y.to_string(),
            ("strength", Some(hit)) => hit.strength.to_string(),
            ("impact", Some(hit)) if let Aim::At(at) = hit.aim => format!("{},{}", at.x, at.y),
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

/// A figure and everywhere that it goes.
#[derive(Debug)]
pub struct Task {
    pub figure: Figure,
    pub destinations: Vec<Destination>,
    pub frames: Range<usize>,
    /// Set by `--frames`, which shares a folder with other runs.
    pub is_partial: bool,
}

impl Task {
    pub fn new(figure: Figure, outlets: &[&Outlet], given: &[(String, String)]) -> Result<Self> {
        let fields = Fields { given, scene: figure.first_scene() };
        let destinations = outlets
            .iter()
            .map(|outlet| outlet.destination(&fields, &figure))
            .collect::<Result<_>>()?;
        Ok(Self { frames: 0..figure.frames, figure, destinations, is_partial: false })
    }

    pub fn writes(&self, is_wanted: impl Fn(Format) -> bool) -> bool {
        self.destinations.iter().any(|destination| is_wanted(destination.format))
    }

    fn measure(&mut self) -> Result<()> {
        self.figure.measure()?;
        self.frames = 0..self.figure.frames;
        Ok(())
    }

    /// Keeps only the frames from `first` to `last`.
    pub fn narrow(&mut self, first: usize, last: usize) -> Result<()> {
        if self.writes(|format| !matches!(format, Format::Frames | Format::Jsonl)) {
            return Err(Error::input("--frames works for folders and .jsonl alone")
                .hint("for part of an animation, set output.start and --duration"));
        }
        let count = self.figure.frames;
        if first >= count {
            return Err(Error::input(format!(
                "--frames {first}:{last} starts past the end: the frames are 0 to {}",
                count - 1
            )));
        }
        self.frames = first..last.saturating_add(1).min(count);
        self.is_partial = true;
        Ok(())
    }
}

/// Checks where the tasks write, and then finds how long each is.
pub fn prepare(tasks: &mut [Task], inputs: &[PathBuf]) -> Result<()> {
    check_destinations(tasks, inputs)?;
    tasks.par_iter_mut().try_for_each(Task::measure)
}

/// Refuses results that would overwrite each other or one of `inputs`, or need a missing ffmpeg.
fn check_destinations(tasks: &[Task], inputs: &[PathBuf]) -> Result<()> {
    let destinations: Vec<&Destination> =
        tasks.iter().flat_map(|task| &task.destinations).collect();
    check_count(destinations.len(), "outputs")?;
    let inputs: Vec<PathBuf> = inputs.iter().map(|input| identity(input)).collect();
    let mut taken = BTreeMap::new();
    for destination in &destinations {
        let target = &destination.target;
        let place = if let Target::Path(path) = target { identity(path) } else { PathBuf::new() };
        if inputs.contains(&place) {
            return Err(Error::input(format!("{target} is an input, and would be overwritten"))
                .hint("give -o another name"));
        }
        if taken.insert(place, destination.format).is_some() {
            return Err(Error::input(format!("two results would share one path: {target}"))
                .hint("name what differs in braces, as in -o 'out/{name}-{yaw}.gif', and list no value twice"));
        }
    }
    let is_file = |path: &&Path| taken.get(*path).is_some_and(|&format| format != Format::Frames);
    if let Some(file) = taken.keys().find_map(|path| path.ancestors().skip(1).find(is_file)) {
        return Err(Error::input(format!("{} would be both a file and a folder", file.display())));
    }
    if destinations.iter().any(|destination| destination.format.is_video()) {
        output::check_ffmpeg()?;
    }
    Ok(())
}

/// One spelling for a path, whether or not it exists yet.
fn identity(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}
