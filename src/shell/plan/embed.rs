//! The plan of `--embed`: which results are editions of one figure, and whether a browser shows
//! them.

use std::path::PathBuf;

use super::task::Task;
use super::{alt, clashes};
use crate::engine::error::{Error, Result};
use crate::shell::output::embed::{self, Edition, Embedded};
use crate::shell::output::formats::HTML;
use crate::shell::output::{Destination, Target};

/// Returns the markup to print once `tasks` have been run. `inputs` are the files that they were
/// made from.
pub fn plan_embed(tasks: &[Task], inputs: &[PathBuf]) -> Result<String> {
    let mut figures: Vec<(&Task, Embedded)> = Vec::new();
    for task in tasks {
        for destination in &task.destinations {
            let edition = edition(task, destination)?;
            let is_same_figure = |(first, figure): &&mut (&Task, Embedded)| {
                first.place.figure == task.place.figure
                    && figure.format.is(destination.format)
                    && figure.can_take(&edition)
            };
            match figures.iter_mut().find(is_same_figure) {
                Some((_, figure)) => figure.editions.push(edition),
                None => {
                    let alt = alt::of(&task.figure);
                    figures.push((
                        task,
                        Embedded { format: destination.format, alt, editions: vec![edition] },
                    ));
                }
            }
        }
    }
    let printed = Destination { target: Target::StandardOutput, format: &HTML };
    let results = tasks.iter().flat_map(|task| &task.destinations);
    clashes::check(&Vec::from_iter(results.chain([&printed])), inputs)?;
    Ok(Vec::from_iter(figures.iter().map(|(_, figure)| embed::html(figure))).join("\n"))
}

fn edition(task: &Task, Destination { target, format }: &Destination) -> Result<Edition> {
    let Some(path) = target.path().filter(|_| !target.is_stream()) else {
        return Err(Error::input(format!(
            "--embed prints to standard output, and needs files to point at, not {target}"
        ))
        .hint("give -o a path"));
    };
    if format.element().is_none() {
        return Err(Error::input(format!("--embed cannot show {target}, since no browser shows that in an article"))
            .hint("write .png, .apng, .gif, .jpg, .svg, .mp4, .webm or .html, and any others in a command of their own"));
    }
    let settings = &task.figure.settings;
    let size = task.figure.composition.size();
    let [width, height] = [size.width, size.height]
        .map(|pixels| (f64::from(pixels) / settings.canvas.scale).round() as u32);
    Ok(Edition { path: path.into(), theme: settings.style.theme, width, height })
}
