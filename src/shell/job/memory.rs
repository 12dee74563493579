//! How much memory a job will take, known before it is taken.

use std::ops::Range;

use crate::engine::error::{Error, Result};
use crate::engine::picture::Composition;
use crate::engine::scene::Scene;
use crate::engine::sim::likely_shards;
use crate::engine::units::limits::{MEMORY_BYTES, MEMORY_GIGABYTES};
use crate::shell::input::loaded_bytes;
use crate::shell::output::Format;

/// To simulate one and draw it, with its share of the grit.
const BYTES_PER_SHARD: usize = 5_000;
/// A shard in a glTF file, while that is being made.
const BYTES_PER_STILL_MESH: usize = 17_500;
const BYTES_PER_ANIMATED_MESH: usize = 50_000;
/// The cells that are simulated and drawn together take about this much.
const BYTES_PER_PART: usize = 300_000_000;

pub fn of_scene(scene: &Scene) -> usize {
    likely_shards(scene) * BYTES_PER_SHARD
}

/// While it is being painted.
pub fn of_frame(composition: &Composition) -> usize {
    composition.size().pixels() * if composition.is_full_colour { 5 } else { 1 }
}

/// How many things of so many bytes may be at hand together. It leaves half the room for all else.
pub fn side_by_side(bytes: usize) -> usize {
    (MEMORY_BYTES.saturating_sub(loaded_bytes()) / 2 / bytes.max(1)).max(1)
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

/// What a task's need of memory follows from.
pub struct Demand<'a> {
    pub composition: &'a Composition,
    pub formats: Vec<Format>,
    pub is_still: bool,
    pub has_pictures: bool,
    /// In all its cells together.
    pub shards: usize,
}

impl Demand<'_> {
    /// Refuses a task that would pass the limit, with the pictures and fonts that are loaded.
    pub fn check(&self) -> Result<()> {
        let of_outputs: usize = self.formats.iter().map(|&format| self.of_output(format)).sum();
        let need = loaded_bytes() + self.of_frames() + of_outputs;
        let largest = self.formats.iter().max_by_key(|&&format| self.of_output(format));
        let Some(&largest) = largest.filter(|_| need > MEMORY_BYTES) else { return Ok(()) };
        let way_out = match largest {
            Format::Pdf => {
                "write .png or .svg, which are made a few cells at a time, or list fewer values"
            }
            Format::Glb => {
                "make fewer shards, as with a larger tempered.fragment_size or a lower radial.crack_density"
            }
            _ => "lower --size or --scale, or use smaller pictures",
        };
        let gigabytes = (need as f64 / 1e8).ceil() / 10.0;
        let message = format!(
            "this would take about {gigabytes} GB of memory; the limit is {MEMORY_GIGABYTES} GB"
        );
        Err(Error::input(message).hint(way_out))
    }

    /// An animation holds the frame that is being painted, the one that is being written, and the one before that.
    fn of_frames(&self) -> usize {
        if !self.formats.iter().any(|format| format.is_raster()) {
            return 0;
        }
        of_frame(self.composition) * if self.is_still { 1 } else { 3 }
    }

    /// What writing one format takes beside the frames, as measured on large outputs.
    fn of_output(&self, format: Format) -> usize {
        let pixels = self.composition.size().pixels();
        match format {
            // A photograph hardly compresses, so each copy of the compressed frame is large too.
            Format::Frames | Format::Png | Format::Apng if self.has_pictures => 14 * pixels,
            Format::Gif if self.has_pictures => 9 * pixels,
            Format::Gif => 4 * pixels,
            Format::Jpeg | Format::Atlas | Format::Mp4 | Format::Webm | Format::Mov => 8 * pixels,
            // These two are held whole until they are written.
            Format::Pdf => self.shards * BYTES_PER_SHARD,
            Format::Glb if self.is_still => self.shards * BYTES_PER_STILL_MESH,
            Format::Glb => self.shards * BYTES_PER_ANIMATED_MESH,
            _ => 0,
        }
    }
}
