//! A picture that can be sampled at any size without shimmering.

use std::fmt;

use glam::{DVec2, I64Vec2};

use super::colour::{Rgba, premultiplied};
use super::packed::Packed;
use crate::engine::units::Size;

pub struct Texture {
    full: Level,
    /// Each half the size of the one before, down to one pixel.
    reduced: Vec<Level>,
    is_opaque: bool,
}

/// The picture at one of its sizes.
pub struct Level {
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
        let level = self.level(footprint);
        level.bilinear(level.fixed(place)).bytes()
    }

    /// The one that suits a pixel of this `footprint`.
    #[inline]
    pub fn level(&self, footprint: f64) -> &Level {
        /// Bilinear filtering starts to skip texels once a pixel covers more of them than this.
        const MOST_TEXELS_PER_PIXEL: f64 = 3.0;
        let mut level = &self.full;
        for smaller in &self.reduced {
            if footprint * level.texels.len() as f64 <= MOST_TEXELS_PER_PIXEL {
                break;
            }
            level = smaller;
        }
        level
    }
}

impl Level {
    /// A place in fractions, as 65,536ths of a texel from the middle of the first.
    #[inline]
    pub fn fixed(&self, place: DVec2) -> I64Vec2 {
        /// Texels. Any place further out is as far as this.
        const FARTHEST: f64 = 1e6;
        let texels = place * DVec2::new(self.size.width.into(), self.size.height.into()) - 0.5;
        (texels.min(DVec2::splat(FARTHEST)).max(DVec2::splat(-FARTHEST)) * 65_536.0).as_i64vec2()
    }

    /// Held to the picture's edge.
    #[inline]
    pub fn bilinear(&self, fixed: I64Vec2) -> Packed {
        let between = |at: i64, side: u32| {
            let at = ((at + 128) >> 8).clamp(0, i64::from(side - 1) << 8) as usize;
            (at >> 8, (at + 255) >> 8, at as u32 & 255)
        };
        let ((left, right, across), (top, bottom, down)) =
            (between(fixed.x, self.size.width), between(fixed.y, self.size.height));
        let row = |y: usize| {
            let start = y * self.size.width as usize;
            Packed::of(self.texels[start + left])
                .lerp(Packed::of(self.texels[start + right]), across)
        };
        row(top).lerp(row(bottom), down)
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
        Some(Self {
            size,
            texels: centres
                .map(|centre| self.bilinear(self.fixed(centre / extent)).bytes())
                .collect(),
        })
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({})", self.size())
    }
}
