//! How much memory a job will take, going by its scenes alone.

use std::ops::Range;

use crate::engine::error::{Error, Result};
use crate::engine::picture::Composition;
use crate::engine::scene::Scene;
use crate::engine::sim::likely_shards;
use crate::engine::units::limits::{MEMORY_BYTES, MEMORY_GIGABYTES};
use crate::shell::output::Format;

/// To simulate one and draw it, with its share of the grit.
const BYTES_PER_SHARD: usize = 5_000;
/// A glTF file's meshes take so many times that, and so many with their animation.
const STILL_GLB_FACTOR: f64 = 3.5;
const ANIMATED_GLB_FACTOR: f64 = 10.0;
/// The cells that are simulated and drawn together take about this much.
const BYTES_PER_PART: usize = 300_000_000;

pub fn of_scene(scene: &Scene) -> usize {
    likely_shards(scene) * BYTES_PER_SHARD
}

/// While it is being painted.
pub fn of_frame(composition: &Composition) -> usize {
    composition.size().pixels() * if composition.is_full_colour { 5 } else { 1 }
}

/// How many things of so many bytes may be at hand together. It leaves half the limit for all else.
pub fn side_by_side(bytes: usize) -> usize {
    (MEMORY_BYTES / 2 / bytes.max(1)).max(1)
}

/// Cells of so many `bytes` each, in runs that fit in memory. Most figures are one run.
pub fn parts(bytes: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let (mut parts, mut taken) = (Vec::<Range<usize>>::new(), 0);
    for (index, bytes) in bytes.enumerate() {
        match parts.last_mut().filter(|_| taken + bytes <= BYTES_PER_PART) {
            Some(part) => (part.end, taken) = (index + 1, taken + bytes),
            None => {
                parts.push(index..index + 1);
                taken = bytes;
            }
        }
    }
    parts
}

/// Refuses a format that is held whole until it is written, where cells of so many `bytes` make that too much.
pub fn check(format: Format, is_still: bool, bytes: usize) -> Result<()> {
    let (factor, way_out) = match format {
        Format::Pdf => {
            (1.0, "write .png or .svg, which are made a few cells at a time, or list fewer values")
        }
        Format::Glb => (
            if is_still { STILL_GLB_FACTOR } else { ANIMATED_GLB_FACTOR },
            "make fewer shards, as with a larger tempered.fragment_size",
        ),
        _ => return Ok(()),
    };
    let (need, extension) = (factor * bytes as f64, format.extension());
    if need <= MEMORY_BYTES as f64 {
        return Ok(());
    }
    Err(Error::input(format!(
        "this .{extension} would take about {:.1} GB of memory; the limit is {MEMORY_GIGABYTES} GB",
        need / 1e9
    ))
    .hint(way_out))
}
