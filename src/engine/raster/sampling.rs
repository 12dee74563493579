//! The colours of a patch's picture, a block of pixels at a time.

use glam::DVec3;

use crate::engine::drawing::colour::{Rgba, scale};
use crate::engine::drawing::packed::Packed;
use crate::engine::drawing::{Patch, Shade};

pub struct Sampler<'a> {
    patch: &'a Patch,
    /// A pixel's footprint, at a depth of 1.
    area: f64,
}

impl<'a> Sampler<'a> {
    pub fn new(patch: &'a Patch) -> Self {
        Self { patch, area: patch.to_texture.determinant() }
    }

    /// The colour of each pixel in the block that starts at `[x, y]`, of which those from `first` to `last` are in the patch.
    ///
    /// Perspective is worked out at those two, and in so few pixels a straight step between them is as good.
    #[inline]
    pub fn block(&self, [x, y]: [usize; 2], [first, last]: [usize; 2]) -> impl Fn(usize) -> Rgba {
        let Patch { texture, to_texture, shade: Shade { grey, amount }, .. } = self.patch;
        let place = |pixel: usize| {
            let place = *to_texture * DVec3::new((x + pixel) as f64 + 0.5, y as f64 + 0.5, 1.0);
            let inverse = 1.0 / place.z;
            (place.truncate() * inverse, inverse)
        };
        let ((start, inverse), (end, _)) = (place(first), place(last));
        let level = texture.level((self.area * inverse * inverse * inverse).abs());
        let (start, end) = (level.fixed(start), level.fixed(end));
        let step = (end - start) / (last - first).max(1) as i64;
        move |pixel| {
            let colour = level.bilinear(start + step * (pixel - first) as i64);
            if amount.0 == 0 {
                return colour.bytes();
            }
            let alpha = colour.bytes()[3];
            let grey = scale(*grey, alpha);
            colour.toward(Packed::of([grey, grey, grey, alpha]), amount.0).bytes()
        }
    }
}
