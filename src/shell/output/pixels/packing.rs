//! Where the frames of an atlas go.

use crate::engine::drawing::Rect;
use crate::engine::error::{Error, Result};
use crate::engine::units::Size;

/// The pixels around each frame. Sprites are filtered, so without them a frame would show the edge
/// of the next.
pub const BORDER: u32 = 1;
/// The longest side, in pixels, of a texture that every phone can load.
const PORTABLE_SIDE: u32 = 4096;

/// Frames in rows from the top left, each inside its border.
#[derive(Debug, Clone, Copy)]
pub struct Packing {
    pub frame: Size,
    pub columns: usize,
    pub size: Size,
}

impl Packing {
    /// Of the packings within the limits, it picks the one whose longer side is shortest.
    pub fn new(frame: Size, frames: usize) -> Result<Self> {
        let cell = with_border(frame);
        let width = |columns: usize| columns as f64 * f64::from(cell.width);
        let height = |columns: usize| frames.div_ceil(columns) as f64 * f64::from(cell.height);
        let checked = |columns: usize| Size::checked(width(columns), height(columns));
        let rank = |&columns: &usize| {
            (checked(columns).is_err(), width(columns).max(height(columns)) as u64)
        };
        let columns = (1..=frames).min_by_key(rank).unwrap_or(1);
        let size = checked(columns).map_err(|size| {
            Error::input(format!("an atlas of {frames} frames of {frame} is {size}"))
                .hint("lower --size, --fps or --duration")
        })?;
        Ok(Self { frame, columns, size })
    }

    /// Shrinks `frame`, keeping its proportions, until an atlas of this many `frames` is one that
    /// every phone can load.
    pub fn portable_frame(frame: Size, frames: usize) -> Size {
        let fits = |frame: &Size| {
            let cell = with_border(*frame);
            ((PORTABLE_SIDE / cell.width) * (PORTABLE_SIDE / cell.height)) as usize >= frames
        };
        let with_width = |width: u32| {
            let height = f64::from(width) * f64::from(frame.height) / f64::from(frame.width);
            Size { width, height: (height.round() as u32).max(1) }
        };
        (1..=frame.width).rev().map(with_width).find(fits).unwrap_or(with_width(1))
    }

    /// A frame's own pixels, inside its border.
    pub fn place(&self, index: usize) -> Rect {
        let (column, row) = ((index % self.columns) as u32, (index / self.columns) as u32);
        let cell = with_border(self.frame);
        Rect::at(column * cell.width + BORDER, row * cell.height + BORDER, self.frame)
    }
}

fn with_border(frame: Size) -> Size {
    Size { width: frame.width + 2 * BORDER, height: frame.height + 2 * BORDER }
}
