//! From what was asked for to the tasks that make it. Every scene is checked here, before any file is written.

use std::ffi::OsString;
use std::path::PathBuf;

use super::atlas_size;
use super::figure::{Cell, Figure};
use super::labels::OwnLabels;
use super::lists::{Axis, applied, check_count, combinations, needs_step, read_times, sheet_list};
use super::output_path::OutputPath;
use super::sheet::{Arrangement, arrange, check_comparable, listed_in};
use super::task::{Task, prepare};
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::picture::Headings;
use crate::engine::scene_file::{Draft, Key, Value};
use crate::engine::units::Seconds;
use crate::shell::input::{FILE_KEYS, Source};
use crate::shell::output::Format;

const DEFAULT_SHEET_YAWS: &str = "-60:60:15";
const DEFAULT_SWEEP: Seconds = Seconds(4.0);

#[derive(Debug)]
pub struct Request {
    /// Never empty.
    pub sources: Vec<Source>,
    /// In the order named. One with a single value simply overrides the scene.
    pub axes: Vec<Axis>,
    pub times: Vec<When>,
    pub outs: Vec<OsString>,
    pub format: Option<Format>,
}

impl Request {
    /// `default` is the path without an extension; `format` is the default's.
    fn paths(&self, default: &str, format: Format) -> Result<Vec<OutputPath>> {
        if self.outs.is_empty() {
            let ending = match self.format.unwrap_or(format) {
                Format::Frames => "/".into(),
                format => format!(".{}", format.extension()),
            };
            return Ok(vec![OutputPath::default(&format!("{default}{ending}"))?]);
        }
        let paths: Vec<OutputPath> = self
            .outs
            .iter()
            .map(|out| OutputPath::parse(out, self.format))
            .collect::<Result<_>>()?;
        if self.format.is_some() && !paths.iter().any(OutputPath::is_stream) {
            return Err(Error::input("--format is for standard output, -o -, or a device")
                .hint("a file's format comes from its extension"));
        }
        Ok(paths)
    }

    /// The scene files and those that they name.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let files = self.axes.iter().filter(|axis| FILE_KEYS.contains(&&*axis.key.path));
        let listed = files.flat_map(|axis| &axis.values).map(|name| name.spelling().into());
        self.sources.iter().flat_map(Source::files).chain(listed).collect()
    }

    fn checked(&self, mut tasks: Vec<Task>) -> Result<Vec<Task>> {
        prepare(&mut tasks, &self.inputs(), None)?;
        Ok(tasks)
    }
}

fn refuse_spans(axes: &[Axis]) -> Result<()> {
    axes.iter().find(|axis| axis.is_span).map_or(Ok(()), |span| Err(needs_step(&span.values[0])))
}

/// What a result's path may name.
fn fields(
    source: &Source,
    combination: &[(&Axis, &Value)],
    when: Option<When>,
) -> Vec<(String, String)> {
    let listed = combination.iter().map(|(axis, value)| (axis.name(), axis.label(value)));
    listed
        .chain([("name".into(), source.name.clone())])
        .chain(when.map(|when| ("at".into(), when.label())))
        .collect()
}

/// One result for each scene and each combination of values.
pub fn plan_render(
    request: &Request,
    frames: Option<(usize, usize)>,
    is_atlas: bool,
) -> Result<Vec<Task>> {
    refuse_spans(&request.axes)?;
    let when = request.times.first().copied();
    let suffix: String = request
        .axes
        .iter()
        .filter(|axis| axis.is_list())
        .map(|axis| format!("-{{{}}}", axis.name()))
        .collect();
    let format = if when.is_some() || is_atlas { Format::Png } else { Format::Frames };
    let mut paths = request.paths(&format!("out/{{name}}{suffix}"), format)?;
    if is_atlas
        && paths.iter_mut().map(OutputPath::make_atlas).filter(|&is_made| is_made).count() == 0
    {
        return Err(Error::input("--atlas needs a .png file to write")
            .hint("give -o sprites.png; sprites.json is written beside it"));
    }
    let combinations = combinations(&Vec::from_iter(&request.axes), "outputs")?;
    check_count(combinations.len() * request.sources.len(), "outputs")?;

    let mut tasks = Vec::new();
    for source in &request.sources {
        for combination in &combinations {
            let draft = applied(&source.draft, combination)?;
            let fields = fields(source, combination, when);
            // An atlas that is left to find its own size is drawn apart from the other outputs.
            let (shrunk, full): (Vec<&OutputPath>, Vec<&OutputPath>) =
                paths.iter().partition(|path| path.is_atlas() && !atlas_size::is_given(&draft));
            if !shrunk.is_empty() {
                tasks.push(Task::new(atlas_size::fitted(&draft, when)?, &shrunk, &fields)?);
            }
            if !full.is_empty() {
                let figure = Figure::new(vec![Cell::new(draft.resolve()?, when)], None)?;
                tasks.push(Task::new(figure, &full, &fields)?);
            }
        }
    }
    prepare(&mut tasks, &request.inputs(), frames)?;
    Ok(tasks)
}

pub fn plan_sheet(request: &Request, columns: Option<usize>) -> Result<Vec<Task>> {
    let paths = request.paths("out/{name}-sheet", Format::Png)?;
    let (mut tasks, mut all_axes, mut all_times) = (Vec::new(), Vec::new(), request.times.clone());
    for (paths, sources) in divided(&Vec::from_iter(&paths), "name", &request.sources) {
        let draft = &sources[0].draft;
        let times = match sheet_list(draft, "sheet.at") {
            Some(list) if request.times.is_empty() => read_times(&list)?,
            _ => request.times.clone(),
        };
        let axes = sheet_axes(request, draft, sources.len().max(times.len()) > 1)?;
        refuse_spans(&axes)?;
        // A file's labels may be for its own lists, where flags have replaced those.
        all_axes.extend(listed_in(draft)?.into_iter().chain(axes.iter().cloned()));
        all_times.extend(
            sheet_list(draft, "sheet.at").into_iter().flat_map(|list| read_times(&list)).flatten(),
        );
        let columns = columns.or(draft.read(&Key::known("sheet.columns")?)?);
        for (paths, times) in divided(&paths, "at", &times) {
            let preferred = |cells: usize| if times.len() > 1 { cells } else { squarish(cells) };
            let when = times.first().copied().filter(|_| times.len() == 1);
            tasks.extend(plan_pictures(&paths, sources, &axes, when, |sources, axes| {
                sheet(arrange(sources, axes, times, columns, preferred)?)
            })?);
            check_count(tasks.len(), "outputs")?;
        }
    }
    OwnLabels::read(&request.sources)?.check(&request.sources, &all_axes, &all_times)?;
    request.checked(tasks)
}

fn sheet(Arrangement { cells, headings }: Arrangement) -> Result<Figure> {
    let cell = |(draft, when): (Draft, _)| Ok(Cell::new(draft.resolve()?, when));
    let lone_cell = Headings::wrapped(vec![String::new()], 1);
    Figure::new(
        cells.into_iter().map(cell).collect::<Result<_>>()?,
        Some(&headings.unwrap_or(lone_cell)),
    )
}

/// The scene's own lists, each replaced by its namesake among the flags, and then the other flags.
fn sheet_axes(request: &Request, draft: &Draft, has_other_list: bool) -> Result<Vec<Axis>> {
    let mut axes = listed_in(draft)?;
    let is_replaced = |axis: &Axis| request.axes.iter().any(|flag| flag.key == axis.key);
    let had_list = has_other_list || axes.iter().chain(&request.axes).any(Axis::is_list);
    if axes.iter().all(is_replaced) {
        axes.clear();
    }
    for flag in &request.axes {
        match axes.iter_mut().find(|axis| axis.key == flag.key) {
            Some(namesake) => *namesake = flag.clone(),
            None => axes.push(flag.clone()),
        }
    }
    let yaw = Key::known("pane.yaw")?;
    if !had_list && axes.iter().all(|axis| axis.key != yaw) {
        axes.push(Axis::read(yaw, &Value::typed(DEFAULT_SHEET_YAWS, "--yaw"))?);
    }
    Ok(axes)
}

pub fn plan_sweep(request: &Request, duration: Option<Seconds>) -> Result<Vec<Task>> {
    let (spans, others): (Vec<Axis>, Vec<Axis>) =
        request.axes.iter().cloned().partition(|axis| axis.is_span);
    let [span] = &spans[..] else {
        let message =
            format!("a sweep needs exactly one setting as FROM:TO, and {} were given", spans.len());
        return Err(
            Error::input(message).hint("for example, --yaw -60:60 or --vary camera.azimuth=-40:40")
        );
    };
    check_comparable(span)?;
    OwnLabels::read(&request.sources)?.of_flags().check(&request.sources, &others, &[])?;
    let when = request.times.first().copied().unwrap_or(When::Hit);
    let paths = request.paths("out/{name}-sweep", Format::Gif)?;
    request.checked(plan_pictures(
        &Vec::from_iter(&paths),
        &request.sources,
        &others,
        Some(when),
        |sources, axes| {
            let Arrangement { cells, headings } = arrange(sources, axes, &[], None, |cells| {
                if cells <= 4 { cells } else { squarish(cells) }
            })?;
            let cells = cells
                .into_iter()
                .map(|(draft, _)| Cell::swept(draft, span, when))
                .collect::<Result<_>>()?;
            Figure::sweep(cells, headings.as_ref(), span, duration.unwrap_or(DEFAULT_SWEEP))
        },
    )?)
}

/// A path that names `field` gets each of `items` alone, and any other gets them all together.
fn divided<'a, T>(
    paths: &[&'a OutputPath],
    field: &str,
    items: &'a [T],
) -> Vec<(Vec<&'a OutputPath>, &'a [T])> {
    let (apart, together): (Vec<&OutputPath>, Vec<&OutputPath>) =
        paths.iter().partition(|path| items.len() > 1 && path.names(field));
    let groups = items.chunks(1).map(|item| (apart.clone(), item)).chain([(together, items)]);
    groups.filter(|(paths, _)| !paths.is_empty()).collect()
}

/// One picture for each value of the lists that a path names; the other lists make its cells.
fn plan_pictures(
    paths: &[&OutputPath],
    sources: &[Source],
    axes: &[Axis],
    when: Option<When>,
    figure: impl Fn(&[Source], &[&Axis]) -> Result<Figure>,
) -> Result<Vec<Task>> {
    let named_by =
        |path: &OutputPath| axes.iter().map(|axis| path.names(&axis.name())).collect::<Vec<bool>>();
    let mut paths = paths.to_vec();
    paths.sort_by_key(|path| named_by(path));
    let mut tasks = Vec::new();
    for alike in paths.chunk_by(|a, b| named_by(a) == named_by(b)) {
        let (outer, inner): (Vec<&Axis>, Vec<&Axis>) =
            axes.iter().partition(|axis| alike[0].names(&axis.name()));
        inner.iter().try_for_each(|axis| check_comparable(axis))?;
        for combination in combinations(&outer, "outputs")? {
            let fixed = |source: &Source| {
                let mut fixed = source.clone();
                fixed.draft = applied(&source.draft, &combination)?;
                Ok(fixed)
            };
            let fixed: Vec<Source> = sources.iter().map(fixed).collect::<Result<_>>()?;
            tasks.push(Task::new(
                figure(&fixed, &inner)?,
                alike,
                &fields(&sources[0], &combination, when),
            )?);
        }
    }
    Ok(tasks)
}

/// Columns for one list: up to three side by side, then near a square, with full rows where it can.
pub fn squarish(cells: usize) -> usize {
    let least = ((cells as f64).sqrt().ceil() as usize).max(cells.min(3));
    (least.saturating_sub(usize::from(cells == 4))..=least + 1)
        .find(|&columns| cells.is_multiple_of(columns))
        .unwrap_or(least)
}
