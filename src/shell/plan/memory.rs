//! How much memory a task will take, and so how much of it can be at hand at once.

use std::ops::Range;

use super::figure::Figure;
use super::task::Task;
use crate::engine::error::{Error, Result};
use crate::engine::scene::Scene;
use crate::engine::sim::likely_shards;
use crate::engine::units::limits::{MEMORY_BYTES, MEMORY_GIGABYTES};
use crate::shell::input::loaded_bytes;
use crate::shell::output::{Content, Destination, Load};

/// It takes this much to simulate a shard and draw it, with its share of the grit.
const BYTES_PER_SHARD: usize = 5_000;
/// A shard takes this much in a frame's line of JSON.
const JSON_BYTES_PER_SHARD: usize = 1_000;
/// The cells that are simulated and drawn together take about this much.
const BYTES_PER_PART: usize = 300_000_000;
/// Frames that are made before their turn, or are shown twice, are kept up to this much.
const BYTES_OF_KEPT_FRAMES: usize = 256_000_000;
/// About this many frames are being painted or written at any time.
const FRAMES_IN_FLIGHT: usize = 6;

pub fn of_scene(scene: &Scene) -> usize {
    likely_shards(&scene.simulation) * BYTES_PER_SHARD
}

/// The bytes of one frame while it is being painted.
fn of_frame(figure: &Figure) -> usize {
    figure.composition.size().pixels() * if figure.composition.is_full_colour { 5 } else { 1 }
}

/// The bytes that a task takes while it runs.
pub fn of_task(task: &Task) -> usize {
    let figure = &task.figure;
    let of_part = |cells: &Range<usize>| {
        figure.cells[cells.clone()].iter().map(|cell| of_scene(&cell.scene)).sum()
    };
    let parts = parts(figure);
    let streams = task.plays_forward() && parts.len() == 1;
    let kept = if streams { 0 } else { most_kept_frames(task).min(task.frames.len()) };
    parts.iter().map(of_part).max().unwrap_or(0) + (FRAMES_IN_FLIGHT + kept) * of_frame(figure)
}

/// Returns how many things of `bytes` each may be in memory together. Half the limit is left for
/// all else.
pub fn side_by_side(bytes: usize) -> usize {
    (MEMORY_BYTES.saturating_sub(loaded_bytes()) / 2 / bytes.max(1)).max(1)
}

/// A figure's cells, in runs that each fit in memory. Most figures have one part.
pub fn parts(figure: &Figure) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut taken = 0;
    for (index, cell) in figure.cells.iter().enumerate() {
        let bytes = of_scene(&cell.scene);
        if index > start && taken + bytes > BYTES_PER_PART {
            parts.push(start..index);
            start = index;
            taken = 0;
        }
        taken += bytes;
    }
    parts.push(start..figure.cells.len());
    parts
}

/// How many of a task's frames may wait in memory, finished or half painted.
pub fn most_kept_frames(task: &Task) -> usize {
    let figure = &task.figure;
    if parts(figure).len() > 1 {
        // Simulating such a sheet again costs so much that it gets all the room there is.
        return side_by_side(2 * of_frame(figure));
    }
    let mut bytes = of_frame(figure);
    if task.needs(Content::State) {
        bytes += likely_shards(&figure.cells[0].scene.simulation) * JSON_BYTES_PER_SHARD;
    }
    (BYTES_OF_KEPT_FRAMES / bytes).max(1)
}

/// Refuses a figure that would pass the memory limit, counting its `shards` and the pictures and
/// fonts that are loaded.
pub(super) fn check(figure: &Figure, destinations: &[Destination], shards: usize) -> Result<()> {
    let load = Load {
        pixels: figure.composition.size().pixels(),
        shards,
        has_pictures: figure.cells.iter().any(|cell| cell.scene.cell.has_pictures()),
        is_still: figure.is_still(),
    };
    let formats = || destinations.iter().map(|destination| destination.format);
    let mut need = loaded_bytes() + formats().map(|format| (format.memory)(&load)).sum::<usize>();
    if formats().any(|format| format.content == Content::Pixels) {
        // An animation holds the frame that is being painted, the one that is being written, and
        // the one before that.
        need += of_frame(figure) * if load.is_still { 1 } else { 3 };
    }
    if need <= MEMORY_BYTES {
        return Ok(());
    }
    let gigabytes = (need as f64 / 1e8).ceil() / 10.0;
    let message = format!(
        "this would take about {gigabytes} GB of memory; the limit is {MEMORY_GIGABYTES} GB"
    );
    let largest = formats().max_by_key(|format| (format.memory)(&load));
    Err(Error::input(message).hints(largest.map(|format| format.memory_hint)))
}
