//! The plan of `sweep`: time is held, and one number is dragged there and back.

use super::arrangement::{Arrangement, check_can_vary, squarish};
use super::figure::Figure;
use super::grouping::groups;
use super::labels::OwnLabels;
use super::lists::Axis;
use super::prepare::{UncheckedTask, prepare};
use super::request::Request;
use super::span::Span;
use super::task::Task;
use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::units::Seconds;
use crate::shell::output::formats::GIF;

const DEFAULT_DURATION: Seconds = Seconds(4.0);
/// Up to so many cells stand in one row.
const LONGEST_ROW: usize = 4;

/// `duration` is the length of the loop.
pub fn plan_sweep(request: &Request, duration: Option<Seconds>) -> Result<Vec<Task>> {
    let (spans, axes): (Vec<Axis>, Vec<Axis>) =
        request.axes.iter().cloned().partition(|axis| axis.is_span);
    let [swept] = &spans[..] else {
        let message =
            format!("a sweep needs exactly one setting as FROM:TO, and {} were given", spans.len());
        return Err(
            Error::input(message).hint("for example, --yaw -60:60 or --vary camera.azimuth=-40:40")
        );
    };
    check_can_vary(swept)?;
    OwnLabels::read(&request.sources)?.of_flags().check(&request.sources, &axes, &[])?;
    let when = request.time_for(&request.sources[0].draft)?.unwrap_or(When::Hit);
    let paths = request.paths("out/{name}-sweep", &GIF)?;
    let preferred_columns =
        |cells: usize| if cells <= LONGEST_ROW { cells } else { squarish(cells) };

    let labels = OwnLabels::read(&request.sources)?;
    let mut tasks = Vec::new();
    for group in groups(&Vec::from_iter(&paths), &request.sources, &axes, &[when])? {
        let Arrangement { drafts, headings } =
            Arrangement::new(&group.sources, &group.axes, &[], None, preferred_columns)?;
        let span =
            Span { axis: swept.clone(), drafts, duration: duration.unwrap_or(DEFAULT_DURATION) };
        let figure = Figure::sweep(span, when, headings.as_ref(), &group.axes)?;
        let task = UncheckedTask::new(figure, &group.paths, &group.fields, None)?;
        tasks.push(task.in_batch(labels.of_batch(&group.named)));
    }
    prepare(tasks, &request.inputs())
}
