//! Sizes past which input is refused before any memory is taken for it.

pub const SCENE_BYTES: u64 = 1 << 20;
pub const PANE_SIDE_MIN: f64 = 0.01;
pub const PANE_SIDE_MAX: f64 = 100.0;
pub const PICTURE_SIDE: u32 = 16_384;
pub const PICTURE_PIXELS: u64 = 100_000_000;
pub const FRAMES: usize = 100_000;
pub const CLOCK_SECONDS: f64 = 3600.0;
pub const HITS: usize = 1000;
/// Cells of one sheet, and results of one batch.
pub const CELLS: usize = 1024;
pub const SHARDS: usize = 200_000;
pub const SHAPE_POINTS: usize = 1000;
