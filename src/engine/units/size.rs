//! The size of a picture.

use std::fmt;

use glam::DVec2;

use super::limits::{PICTURE_MEGAPIXELS, PICTURE_SIDE};
use crate::engine::words::text::grouped;

/// A picture's size in pixels, within the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// A size past the limits. It displays as the end of a sentence that starts "the picture is".
#[derive(Debug, Clone, Copy)]
pub struct Oversize {
    width: f64,
    height: f64,
}

impl Size {
    /// Rounds to whole pixels, at least one each way.
    pub fn checked(width: f64, height: f64) -> Result<Self, Oversize> {
        let (width, height) = (width.round().max(1.0), height.round().max(1.0));
        let fits = width.max(height) <= f64::from(PICTURE_SIDE)
            && width * height <= 1e6 * f64::from(PICTURE_MEGAPIXELS);
        if !fits {
            return Err(Oversize { width, height });
        }
        Ok(Self { width: width as u32, height: height as u32 })
    }

    pub fn vector(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }

    pub fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

impl fmt::Display for Oversize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height } = self;
        let side = grouped(PICTURE_SIDE as usize);
        write!(f, "{width} × {height} pixels; ")?;
        write!(f, "the limit is {side} a side and {PICTURE_MEGAPIXELS} megapixels")
    }
}
