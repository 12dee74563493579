//! A picture that can be sampled at any size without shimmering.

use std::fmt;

use glam::DVec2;

use super::colour::{Rgba, premultiplied};
use crate::engine::units::Size;

pub struct Texture {
    full: Level,
    /// Each half the size of the one before, down to one pixel.
    reduced: Vec<Level>,
    is_opaque: bool,
}

struct Level {
    size: Size,
    /// Premultiplied, so that clear pixels lend no colour to their neighbours.
    texels: Vec<Rgba>,
}

impl Texture {
    /// Takes straight RGBA bytes, row by row from the top.
    pub fn new(size: Size, rgba: &[u8]) -> Self {
        let texels = rgba.as_chunks().0.iter().copied().map(premultiplied).collect();
        let full = Level { size, texels };
        let reduced = std::iter::successors(full.halved(), Level::halved).collect();
        let is_opaque = full.texels.iter().all(|texel| texel[3] == 255);
        Self { full, reduced, is_opaque }
    }

    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    pub fn size(&self) -> Size {
        self.full.size
    }

    /// The premultiplied colour at `place`, in fractions from the top left, for a pixel that
    /// covers `footprint` of the picture's area.
    pub fn sample(&self, place: DVec2, footprint: f64) -> Rgba {
        /// Bilinear filtering starts to skip texels once a pixel covers more of them than this.
        const MOST_TEXELS_PER_PIXEL: f64 = 3.0;
        let mut level = &self.full;
        for smaller in &self.reduced {
            if footprint * level.texels.len() as f64 <= MOST_TEXELS_PER_PIXEL {
                break;
            }
            level = smaller;
        }
        level.bilinear(place)
    }
}

impl Level {
    fn texel(&self, x: u32, y: u32) -> Rgba {
        let Size { width, height } = self.size;
        self.texels[y.min(height - 1) as usize * width as usize + x.min(width - 1) as usize]
    }

    fn bilinear(&self, place: DVec2) -> Rgba {
        // In 256ths of a texel. The casts saturate, which clamps to the picture's edge.
        let fixed =
            |fraction: f64, side: u32| ((fraction * f64::from(side) - 0.5) * 256.0 + 0.5) as u32;
        let (x, y) = (fixed(place.x, self.size.width), fixed(place.y, self.size.height));
        let (right, down, x, y) = (x & 255, y & 255, x >> 8, y >> 8);
        let row = |y| {
            let (a, b) = (self.texel(x, y), self.texel(x + 1, y));
            [0, 1, 2, 3].map(|c| u32::from(a[c]) * (256 - right) + u32::from(b[c]) * right)
        };
        let (top, bottom) = (row(y), row(y + 1));
        [0, 1, 2, 3].map(|c| ((top[c] * (256 - down) + bottom[c] * down + (1 << 15)) >> 16) as u8)
    }

    fn halved(&self) -> Option<Self> {
        if self.texels.len() <= 1 {
            return None;
        }
        let size =
            Size { width: self.size.width.div_ceil(2), height: self.size.height.div_ceil(2) };
        let extent = DVec2::new(size.width.into(), size.height.into());
        let centres = (0..size.height)
            .flat_map(|y| (0..size.width).map(move |x| DVec2::new(x.into(), y.into()) + 0.5));
        Some(Self { size, texels: centres.map(|centre| self.bilinear(centre / extent)).collect() })
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({})", self.size())
    }
}
