//! Sizes past which input is refused before any memory is taken for it.

pub const SCENE_MEBIBYTES: u64 = 1;
/// A pane's sides are in metres.
pub const PANE_SIDE_MIN: f64 = 0.01;
pub const PANE_SIDE_MAX: f64 = 100.0;
/// No vertex is more metres than this from its model's origin.
pub const FARTHEST_VERTEX: f64 = 1e6;
/// No picture has a side of more pixels.
pub const PICTURE_SIDE: u32 = 16_384;
pub const PICTURE_MEGAPIXELS: u32 = 100;
pub const FRAMES: usize = 100_000;
pub const CLOCK_SECONDS: f64 = 3600.0;
/// Glass is given this many seconds past the last hit to come to rest.
pub const AFTERMATH_SECONDS: f64 = 30.0;
pub const HITS: usize = 1000;
pub const STRENGTH_MIN: f64 = 1.0;
pub const STRENGTH_MAX: f64 = 10_000.0;
/// A sheet has at most this many cells, and a batch this many results.
pub const CELLS: usize = 1024;
pub const SHARDS: usize = 200_000;
/// A command may take about this much memory.
pub const MEMORY_GIGABYTES: usize = 2;
pub const MEMORY_BYTES: usize = MEMORY_GIGABYTES * 1_000_000_000;
pub const SHAPE_POINTS: usize = 1000;
pub const THREADS: usize = 1024;
pub const NOTES: usize = 100;
/// No cell could be read on a page of fewer pixels than this.
pub const NARROWEST_PAGE: u32 = 120;
pub const FONT_MEBIBYTES: u64 = 128;
/// A title, a label or a note has at most this many characters. The rest is left out.
pub const TEXT_CHARACTERS: usize = 1000;
pub const KEYS: usize = 1000;
