//! The plan of `sheet`: lists of values become the rows and the columns of one picture.

use super::arrangement::{Arrangement, scene_headings, squarish};
use super::figure::{Cell, Figure};
use super::grouping::{Group, divided, groups};
use super::labels::OwnLabels;
use super::lists::{Axis, SETTINGS, check_count, own_time, read_times, refuse_spans, sheet_list};
use super::prepare::{UncheckedTask, prepare};
use super::recipe::SheetParts;
use super::request::Request;
use super::task::Task;
use super::top_line::Caption;
use super::when::When;
use crate::engine::error::Result;
use crate::engine::picture::{Heading, Headings, TopLine};
use crate::engine::scene_file::{Draft, Key, Value};
use crate::shell::output::formats::PNG;

const DEFAULT_YAWS: &str = "-60:60:15";

/// `columns` is the value of `--columns`.
pub fn plan_sheet(request: &Request, columns: Option<usize>) -> Result<Vec<Task>> {
    let paths = request.paths("out/{name}-sheet", &PNG)?;
    let all_labels = OwnLabels::read(&request.sources)?;
    let scene_headings = scene_headings(&request.sources, &all_labels);
    let mut tasks = Vec::new();
    // A label may be for anything that is listed, also in a file's list that a flag has replaced.
    let mut all_axes = Vec::new();
    let mut all_times = request.times.clone();
    for by_name in divided(&Vec::from_iter(&paths), "name", &request.sources) {
        let sources = by_name.items;
        let draft = &sources[0].draft;
        all_times.extend(sheet_list(draft, "sheet.at").iter().flat_map(read_times).flatten());
        let times = times(request, draft)?;
        all_times.extend(&times);
        let axes = axes(request, draft, sources.len() > 1 || times.len() > 1)?;
        refuse_spans(&axes)?;
        all_axes.extend(own_axes(draft)?);
        all_axes.extend(Caption::new(draft, &[], &[])?.values);
        all_axes.extend(axes.iter().cloned());
        let is_one_of_several = sources.len() < request.sources.len();
        let place = request.sources.element_offset(&sources[0]).unwrap_or(0);

        for by_time in divided(&by_name.paths, "at", &times) {
            for group in groups(&by_time.paths, sources, &axes, by_time.items)? {
                let sheet = OneSheet {
                    group: &group,
                    times: by_time.items,
                    columns,
                    scene_heading: is_one_of_several.then(|| &scene_headings[place]),
                    is_one_of_several_times: by_time.items.len() < times.len(),
                };
                tasks.push(sheet.task()?);
            }
            check_count(tasks.len(), "outputs")?;
        }
    }
    all_labels.check(&request.sources, &all_axes, &all_times)?;
    prepare(tasks, &request.inputs())
}

/// One sheet of a batch, or the only one.
struct OneSheet<'a> {
    group: &'a Group<'a>,
    times: &'a [When],
    /// This is the value of `--columns`.
    columns: Option<usize>,
    /// Its scene's title or name, where the batch has a sheet for each of several scenes.
    scene_heading: Option<&'a Heading>,
    is_one_of_several_times: bool,
}

impl OneSheet<'_> {
    fn task(&self) -> Result<UncheckedTask> {
        let Group { sources, axes, named, .. } = self.group;
        let lists = Vec::from_iter(axes.iter().copied().filter(|axis| axis.is_list()));
        let batch =
            Vec::from_iter(named.iter().map(|&(axis, _)| axis).filter(|axis| axis.is_list()));
        let mut draft = sources[0].draft.clone();
        for axis in axes.iter().filter(|axis| !axis.is_list()) {
            draft.set(&axis.key, axis.values[0].clone())?;
        }
        if sources.len() > 1 {
            // What the first scene says of itself need not hold for the others.
            draft.remove("sheet.caption");
            draft.remove("sheet.name");
        }
        let varies_time = batch.iter().any(|axis| axis.key.path == "output.at");
        let times =
            if varies_time { Vec::from_iter(own_time(&draft)?) } else { self.times.to_vec() };
        let columns = self.columns.or(draft.read(&Key::known("sheet.columns")?)?);
        let labels = OwnLabels::read(sources)?;

        let mut caption = Caption::new(&draft, &batch, &lists)?;
        let mut batch_values = Vec::new();
        if let Some(Heading { text, source }) = self.scene_heading {
            caption.scene_name = (source != "title").then(|| text.clone());
            batch_values.push(text.clone());
        }
        let top_line = caption.top_line(&times, &labels);
        batch_values.extend(labels.of_batch(named));
        if self.is_one_of_several_times {
            batch_values.extend(top_line.moment.iter().map(|moment| moment.text.clone()));
        }

        let figure = self.figure(&times, columns, top_line)?;
        let mut recipe = None;
        if let [source] = &sources[..] {
            let parts = SheetParts {
                source,
                draft: &draft,
                lists: &lists,
                times: &times,
                columns,
                caption: &caption,
                labels: &labels,
            };
            recipe = Some(parts.recipe(&figure)?);
        }
        Ok(UncheckedTask::new(figure, &self.group.paths, &self.group.fields, recipe)?
            .in_batch(batch_values))
    }

    fn figure(&self, times: &[When], columns: Option<usize>, top_line: TopLine) -> Result<Figure> {
        let Group { sources, axes, .. } = self.group;
        // Several times make a film strip, which stays in one row.
        let preferred_columns =
            |cells: usize| if times.len() > 1 { cells } else { squarish(cells) };
        let arrangement = Arrangement::new(sources, axes, times, columns, preferred_columns)?;
        let mut cells = Vec::new();
        for draft in arrangement.drafts {
            let scene = draft.resolve()?;
            if times.is_empty() {
                cells.push(Cell::new(scene, None));
            } else {
                cells.extend(times.iter().map(|&when| Cell::new(scene.clone(), Some(when))));
            }
        }
        let headings =
            arrangement.headings.unwrap_or_else(|| Headings::wrapped(vec![String::new()], 1));
        Figure::sheet(cells, &Headings { top_line, ..headings }, axes)
    }
}

/// The times of `--at`, or else the scene's own. With none, the sheet is animated.
fn times(request: &Request, draft: &Draft) -> Result<Vec<When>> {
    if !request.times.is_empty() {
        return Ok(request.times.clone());
    }
    match sheet_list(draft, "sheet.at") {
        Some(list) if !draft.is_from_flag("output.at") => read_times(&list),
        _ => Ok(Vec::from_iter(own_time(draft)?)),
    }
}

/// The scene's own lists, each replaced by its namesake among the flags, and then the other flags.
fn axes(request: &Request, draft: &Draft, has_other_list: bool) -> Result<Vec<Axis>> {
    let mut axes = own_axes(draft)?;
    let has_a_list = has_other_list || axes.iter().chain(&request.axes).any(Axis::is_list);
    // A flag that gives one value, such as --image, overrides the file's list of that key too.
    axes.retain(|axis| axis.values[0].origin.is_flag() || !draft.is_from_flag(&axis.key.path));
    // Where the flags replace every list, they say which gives the rows too.
    if axes.iter().all(|axis| request.axes.iter().any(|flag| flag.key == axis.key)) {
        axes.clear();
    }
    for flag in &request.axes {
        match axes.iter_mut().find(|axis| axis.key == flag.key) {
            Some(namesake) => *namesake = flag.clone(),
            None => axes.push(flag.clone()),
        }
    }
    let yaw = Key::known("pane.yaw")?;
    if !has_a_list && axes.iter().all(|axis| axis.key != yaw) {
        axes.push(Axis::read(yaw, &Value::typed(DEFAULT_YAWS, "--yaw"))?);
    }
    Ok(axes)
}

/// The lists of a scene's `[sheet]` and `[sheet.vary]` tables, in the order written.
fn own_axes(draft: &Draft) -> Result<Vec<Axis>> {
    let mut axes: Vec<Axis> = Vec::new();
    for path in draft.written().keys() {
        let (Some(name), Some(list)) = (path.strip_prefix("sheet."), sheet_list(draft, path))
        else {
            continue;
        };
        let setting = SETTINGS.iter().find(|(setting, _)| *setting == name).map(|&(_, key)| key);
        let Some(listed_path) = setting.or(name.strip_prefix("vary.")) else { continue };
        let key = Key::root().find(listed_path, &list.origin)?;
        if let Some(given) = axes.iter().find(|axis| axis.key == key) {
            return Err(given.listed_twice(&list));
        }
        axes.push(Axis::read(key, &list)?);
    }
    Ok(axes)
}
