//! The scene of a `transition`: the shipped one, with the user's pictures in it.

use std::path::Path;

use super::args::TransitionArgs;
use super::console::Console;
use super::typed::file_name;
use crate::engine::error::Result;
use crate::engine::units::Size;
use crate::shell::input::{Source, examples};

/// Cracks are a pixel wide for every this many pixels of the picture's longer side, and never finer
/// than usual.
const PIXELS_PER_LINE_WIDTH: f64 = 1000.0;

pub fn source(
    TransitionArgs { from, to, options }: &TransitionArgs,
    console: &Console,
) -> Result<Source> {
    let mut source = Source::built_in(examples::find("transition")?)?;
    source.name =
        format!("{}-transition", Path::new(from).file_stem().unwrap_or_default().display());
    let draft = &mut source.draft;
    let file = |name| file_name("", name);
    draft.set_path("pane.image", file(from))?;
    draft.remove("style.backdrop");
    to.iter().try_for_each(|to| draft.set_path("style.backdrop", file(to)))?;

    let scene = draft.clone().resolve()?;
    let Size { width, height } = scene.cell.image.map_or(scene.figure.size, |image| image.size());
    let line_width =
        scene.cell.style.line_width.max(f64::from(width.max(height)) / PIXELS_PER_LINE_WIDTH);
    draft.set_path("output.size", file(from).retyped(&format!("{width}x{height}")))?;
    draft.set_path("style.line_width", file(from).with_number(line_width))?;
    options.settings.apply(draft)?;
    draft.take_duration_as_length()?;
    // A speed beside a playing time would cut the break short, and a transition must end on its
    // second picture.
    if draft.is_from_flag("output.length") {
        if draft.is_from_flag("output.speed") {
            console.warn("--speed has no effect: the playing time of a transition gives its speed");
        }
        draft.remove("output.speed");
    }
    Ok(source)
}
