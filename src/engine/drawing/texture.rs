//! A picture that can be sampled at any size without shimmering.

use std::fmt;

use bytemuck::cast;
use glam::DVec2;
use wide::{i16x8, i32x8};

use super::colour::{Rgba, premultiplied};
use super::lanes::{BLOCK, Rgbas};
use crate::engine::units::Size;

/// Places in a texture are fixed-point numbers of texels, with this many bits for the fraction.
const PLACE_BITS: u32 = 13;

pub struct Texture {
    full: Level,
    /// Each is half the size of the one before, down to one pixel.
    reduced: Vec<Level>,
    is_opaque: bool,
}

/// The picture at one of its sizes.
pub struct Level {
    size: Size,
    /// Texels are premultiplied, so that clear pixels lend no colour to their neighbours. A spare
    /// row and one more texel follow, so that each has neighbours to read.
    texels: Vec<Rgba>,
}

impl Texture {
    /// Takes straight RGBA, row by row from the top. They are converted in place, since a
    /// copy could take hundreds of megabytes.
    pub fn new(size: Size, mut texels: Vec<Rgba>) -> Self {
        texels.iter_mut().for_each(|texel| *texel = premultiplied(*texel));
        let full = Level::new(size, texels);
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

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.reduced.iter().chain([&self.full]).map(|level| size_of_val(&level.texels[..])).sum()
    }

    /// The premultiplied colour at `place`, in fractions from the top left.
    pub fn sample(&self, place: DVec2) -> Rgba {
        self.full.span([place; 2], [0; 2]).bytes()[0]
    }

    /// Returns the level to sample for a pixel that covers the share `footprint` of the picture's
    /// area.
    #[inline]
    pub fn level(&self, footprint: f64) -> &Level {
        /// Bilinear filtering starts to skip texels once a pixel covers more of them than this.
        const MOST_TEXELS_PER_PIXEL: f64 = 3.0;
        let mut level = &self.full;
        for smaller in &self.reduced {
            if footprint * level.size.pixels() as f64 <= MOST_TEXELS_PER_PIXEL {
                break;
            }
            level = smaller;
        }
        level
    }
}

impl Level {
    fn new(size: Size, mut texels: Vec<Rgba>) -> Self {
        texels.reserve_exact(size.width as usize + 1);
        texels.resize(texels.len() + size.width as usize + 1, [255; 4]);
        Self { size, texels }
    }

    /// A block of bilinear samples in a straight line, held to the picture's edge. The pixels
    /// `first` and `last` fall on the two `places`, which are in fractions from the top left.
    #[inline(always)]
    pub fn span(&self, places: [DVec2; 2], [first, last]: [usize; 2]) -> Rgbas {
        /// Places are held within this many texels, so that their fixed-point numbers cannot
        /// overflow.
        const FARTHEST: DVec2 = DVec2::splat(1e5);
        let Size { width, height } = self.size;
        let [start, end] = places.map(|place| {
            let texels = place * self.size.vector() - 0.5;
            texels.min(FARTHEST).max(-FARTHEST) * f64::from(1 << PLACE_BITS)
        });
        let step = (end - start) / (last - first).max(1) as f64;
        let along = |start: f64, step: f64, side: u32| {
            let steps = i32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]) - first as i32;
            let places = steps * step as i32 + start as i32;
            let in_256ths: i32x8 = (places + (1 << (PLACE_BITS - 9))) >> (PLACE_BITS - 8);
            let held = in_256ths.max(i32x8::ZERO).min(i32x8::splat((side as i32 - 1) << 8));
            let parts = i16x8::from_i32x8_saturate(held & i32x8::splat(255));
            (cast::<i32x8, [u32; BLOCK]>(held >> 8), parts.cast_unsigned())
        };
        let (columns, across) = along(start.x, step.x, width);
        let (rows, down) = along(start.y, step.y, height);
        let mut corners = [[[0; 4]; BLOCK]; 4];
        for pixel in 0..BLOCK {
            let width = width as usize;
            let texels =
                &self.texels[rows[pixel] as usize * width + columns[pixel] as usize..][..width + 2];
            for (corner, offset) in corners.iter_mut().zip([0, 1, width, width + 1]) {
                corner[pixel] = texels[offset];
            }
        }
        let row = |left: usize| Rgbas::of(corners[left]).lerp(Rgbas::of(corners[left + 1]), across);
        row(0).lerp(row(2), down)
    }

    /// Scales the picture to `whole` pixels, and returns the rectangle of `size` that starts at
    /// `corner`.
    pub fn resample(&self, whole: DVec2, corner: DVec2, size: Size) -> Vec<Rgba> {
        let width = size.width as usize;
        let mut texels = Vec::with_capacity(size.pixels());
        for y in 0..size.height {
            let place = |x: usize| (corner + DVec2::new(x as f64, y.into()) + 0.5) / whole;
            for x in (0..width).step_by(BLOCK) {
                let block = self.span([place(x), place(x + BLOCK - 1)], [0, BLOCK - 1]).bytes();
                texels.extend_from_slice(&block[..BLOCK.min(width - x)]);
            }
        }
        texels
    }

    fn halved(&self) -> Option<Self> {
        let size =
            Size { width: self.size.width.div_ceil(2), height: self.size.height.div_ceil(2) };

        (size != self.size)
            .then(|| Self::new(size, self.resample(size.vector(), DVec2::ZERO, size)))
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({})", self.size())
    }
}
