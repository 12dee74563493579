//! What an interactive page is made from.

use std::sync::Arc;

use serde_json::json;

use super::reporter::{Warnings, warn_of_unseen_notes};
use crate::engine::drawing::{Passage, WordsShown};
use crate::engine::ending::latest_end;
use crate::engine::error::{Error, Result};
use crate::engine::picture::{Composition, description};
use crate::engine::renderer::Renderer;
use crate::engine::scene::{Scene, Settings, When, hit_times};
use crate::engine::scene_file::withhold_unseen;
use crate::engine::sim::{Simulation, Snapshot};
use crate::engine::units::{Seconds, limits, sort_by_number};
use crate::shell::output::{Content, PageContent, png_bytes};
use crate::shell::plan::{Cell, Simulations, Task, warnings};

/// A page's still is laid out to be read on a phone this many pixels wide.
const STILL_WIDTH: u32 = 360;
/// The still's longer side is tried at these counts of pixels, until its file is small enough.
const STILL_SIDES: [f64; 4] = [720.0, 540.0, 360.0, 240.0];
/// A page is to stay under a megabyte, and the engine leaves this many bytes of that.
const MOST_STILL_BYTES: usize = 50_000;

pub fn content(
    task: &Task,
    Cell { scene, when }: &Cell,
    simulations: &Simulations,
    warnings: &mut Warnings,
) -> Result<PageContent> {
    let mut simulation = Simulation::new(scene);
    let shown = when.unwrap_or(When::Hit);
    let snapshot = simulations.snapshot(&mut simulation, scene, shown);
    if scene.figure.timing.reverse {
        warnings
            .insert("a page cannot play backward, so output.reverse has no effect on it".into());
    }
    // Frames go further than this simulation, so where there are some, their warnings are the
    // fuller.
    if task.frames.is_empty() && !task.needs(Content::Solid) {
        warnings.extend(warnings::of_moment(scene, shown, &mut simulation));
    }
    let words_shown = words_shown(scene, &task.figure.composition, warnings);
    let scene = &without_unseen_words(scene, &words_shown)?;
    Ok(PageContent {
        scene: scene.clone(),
        still: still(scene, &snapshot)?,
        description: description(scene, &snapshot),
        backdrop_shape: task.figure.composition.cell_size(),
        words_shown,
        paused_at: when.is_some().then_some(snapshot.time()),
    })
}

/// Returns the PNG file that shows until the engine has started.
fn still(scene: &Scene, snapshot: &Snapshot) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for side in STILL_SIDES {
        bytes = png_bytes(&Renderer::new(&for_a_phone(scene, side)?).draw(snapshot))?;
        if bytes.len() <= MOST_STILL_BYTES {
            break;
        }
    }
    Ok(bytes)
}

fn for_a_phone(scene: &Scene, longer_side: f64) -> Result<Scene> {
    let mut settings = Settings::clone(&scene.written);
    let shape = settings.output.size.vector();
    let canvas = &mut settings.output.canvas;
    canvas.page_width = Some(STILL_WIDTH);
    canvas.scale = longer_side / f64::from(STILL_WIDTH) * shape.x / shape.max_element();
    scene.with_settings(settings)
}

fn words_shown(scene: &Scene, composition: &Composition, warnings: &mut Warnings) -> WordsShown {
    let mut shown = WordsShown::default();
    // The browser shows the whole title, as the page's own.
    let title = scene
        .cell
        .title
        .iter()
        .map(|title| Passage { written: title.trim().into(), cut_short: None });
    shown.passages.extend(title.map(Arc::new));
    if scene.cell.notes.is_empty() && scene.cell.text.is_none() {
        return shown;
    }
    let mut simulation = Simulation::new(scene);
    for time in telling_times(scene) {
        let snapshot = simulation.at(time);
        let drawing = composition.draw(0, &[(scene, &snapshot)], None);
        shown.add(&drawing.words_shown());
        if let Some(text) = &scene.written.pane.text {
            shown.add_lettering(text, composition.legibility(0, scene, &snapshot));
        }
        warnings.extend(drawing.omissions);
        // A shard that is not there yet may come later, but nothing else needs more simulating.
        if shown.notes.len() == scene.cell.notes.len()
            && time >= scene.cell.camera_moves.still_since()
        {
            break;
        }
    }
    warn_of_unseen_notes([scene].into_iter(), &shown, warnings);
    shown
}

fn without_unseen_words(scene: &Scene, shown: &WordsShown) -> Result<Scene> {
    let mut keys = json!(*scene.written);
    withhold_unseen(&mut keys, shown);
    // Without its words, the pane would be hit sooner.
    if scene.cell.text.is_some()
        && let Some(first) = keys.pointer_mut("/hit/0/time")
    {
        *first = json!(hit_times(&scene.written).next());
    }
    scene.with_settings(
        serde_json::from_value(keys).map_err(|cause| Error::failure(cause.to_string()))?,
    )
}

/// The times, in order, at which a page shows all the words that it ever will.
fn telling_times(scene: &Scene) -> Vec<Seconds> {
    let start = scene.figure.playback.start;
    let mut times = vec![start, scene.simulation.first_cracked()];
    times.extend(scene.cell.camera_moves.sample_times());
    for note in &scene.cell.notes {
        times.extend([note.from, note.until.min(latest_end(scene))]);
    }
    times.retain(|&time| time >= start && time.0 < limits::CLOCK_SECONDS);
    sort_by_number(&mut times, |time| time.0);
    times.dedup();
    times
}
