//! The colours of a patch's picture, a block of pixels at a time.

use glam::DVec3;

use crate::engine::drawing::lanes::{Amounts, Rgbas};
use crate::engine::drawing::{Patch, Shade};

pub struct Sampler<'a> {
    patch: &'a Patch,
    /// A pixel covers this share of the picture, where its homogeneous coordinate is 1.
    area: f64,
}

impl<'a> Sampler<'a> {
    pub fn new(patch: &'a Patch) -> Self {
        Self { patch, area: patch.to_texture.determinant() }
    }

    pub fn is_opaque(&self) -> bool {
        self.patch.texture.is_opaque()
    }

    /// The block that starts at `[x, y]`, of which the pixels from `first` to `last` are in the
    /// patch.
    ///
    /// Perspective is worked out at those two, and in so few pixels a straight step between them is
    /// as good.
    #[inline]
    pub fn block(&self, [x, y]: [u16; 2], [first, last]: [usize; 2]) -> Rgbas {
        let Patch { texture, to_texture, shade: Shade { grey, amount }, .. } = self.patch;
        let place = |pixel: usize| {
            let centre = DVec3::new(f64::from(x + pixel as u16) + 0.5, f64::from(y) + 0.5, 1.0);
            let place = *to_texture * centre;
            let inverse = 1.0 / place.z;
            (place.truncate() * inverse, inverse)
        };
        let (start, inverse) = place(first);
        let (end, _) = place(last);
        let level = texture.level((self.area * inverse * inverse * inverse).abs());
        let colours = level.span([start, end], [first, last]);
        if amount.0 == 0 {
            return colours;
        }
        let grey = Rgbas::all([*grey, *grey, *grey, 255]);
        let grey = if self.is_opaque() { grey } else { grey.scale(colours.alphas()) };
        colours.toward(grey, Amounts::all(amount.0))
    }
}
