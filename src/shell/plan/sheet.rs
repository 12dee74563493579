//! The plan of `sheet`: lists of values become the rows and the columns of one picture.

use super::arrangement::{Arrangement, squarish};
use super::figure::{Cell, Figure};
use super::grouping::{Group, divided, groups};
use super::labels::OwnLabels;
use super::lists::{Axis, SETTINGS, check_count, read_times, refuse_spans, sheet_list};
use super::prepare::{UncheckedTask, prepare};
use super::request::Request;
use super::task::Task;
use super::when::When;
use crate::engine::error::Result;
use crate::engine::picture::Headings;
use crate::engine::scene_file::{Draft, Key, Value};
use crate::shell::output::formats::PNG;

const DEFAULT_YAWS: &str = "-60:60:15";

/// `columns` is the value of `--columns`.
pub fn plan_sheet(request: &Request, columns: Option<usize>) -> Result<Vec<Task>> {
    let paths = request.paths("out/{name}-sheet", &PNG)?;
    let mut tasks = Vec::new();
    // A label may be for anything that is listed, also in a file's list that a flag has replaced.
    let mut all_axes = Vec::new();
    let mut all_times = request.times.clone();
    for by_name in divided(&Vec::from_iter(&paths), "name", &request.sources) {
        let sources = by_name.items;
        let draft = &sources[0].draft;
        let own_times = sheet_list(draft, "sheet.at").map(|list| read_times(&list));
        all_times.extend(own_times.iter().flatten().flatten());
        let times = match own_times {
            Some(own_times) if request.times.is_empty() => own_times?,
            _ => request.times.clone(),
        };
        let axes = axes(request, draft, sources.len() > 1 || times.len() > 1)?;
        refuse_spans(&axes)?;
        all_axes.extend(own_axes(draft)?);
        all_axes.extend(axes.iter().cloned());
        let columns = columns.or(draft.read(&Key::known("sheet.columns")?)?);

        for by_time in divided(&by_name.paths, "at", &times) {
            for group in groups(&by_time.paths, sources, &axes, by_time.items)? {
                let figure = figure(&group, by_time.items, columns)?;
                tasks.push(UncheckedTask::new(figure, &group.paths, &group.fields)?);
            }
            check_count(tasks.len(), "outputs")?;
        }
    }
    OwnLabels::read(&request.sources)?.check(&request.sources, &all_axes, &all_times)?;
    prepare(tasks, &request.inputs())
}

fn figure(group: &Group<'_>, times: &[When], columns: Option<usize>) -> Result<Figure> {
    // Several times make a film strip, which stays in one row.
    let preferred_columns = |cells: usize| if times.len() > 1 { cells } else { squarish(cells) };
    let arrangement =
        Arrangement::new(&group.sources, &group.axes, times, columns, preferred_columns)?;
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
    Figure::sheet(cells, &headings, &group.axes)
}

/// The scene's own lists, each replaced by its namesake among the flags, and then the other flags.
fn axes(request: &Request, draft: &Draft, has_other_list: bool) -> Result<Vec<Axis>> {
    let mut axes = own_axes(draft)?;
    let has_a_list = has_other_list || axes.iter().chain(&request.axes).any(Axis::is_list);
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

/// The lists of a scene's `[sheet]` table, in the order written.
fn own_axes(draft: &Draft) -> Result<Vec<Axis>> {
    let mut axes = Vec::new();
    for path in draft.written().keys() {
        if let Some((_, key)) =
            SETTINGS.iter().find(|(name, _)| path.strip_prefix("sheet.") == Some(name))
            && let Some(list) = sheet_list(draft, path)
        {
            axes.push(Axis::read(Key::known(key)?, &list)?);
        }
    }
    Ok(axes)
}
