//! The slider under a sweep, which shows the number being dragged.

use super::strokes::{Lettering, dot};
use crate::engine::drawing::{Anchor, Ink, Mark, Pen, Pixel, Rect};

#[derive(Debug, Clone)]
pub struct Slider {
    pub caption: String,
    /// From 0 at the left to 1 at the right.
    pub position: f64,
}

impl Slider {
    pub fn height(text_size: f32) -> u32 {
        (3.6 * text_size) as u32
    }

    pub fn marks(&self, strip: Rect, text_size: f32) -> [Mark; 4] {
        let (middle, width) = (strip.lo().midpoint(strip.hi()), strip.width() as f32);
        let [left, right] =
            [-0.3, 0.3].map(|side| middle + Pixel::new(side * width, 0.7 * text_size));
        let knob = left.lerp(right, self.position as f32);
        let pen = |ink| Pen { width: 0.16 * text_size, ink: Ink::of(ink) };
        let lettering = Lettering::new(1.1 * text_size, 1.0).fitted([&self.caption], 0.9 * width);
        [
            Mark::segment([left, right], pen(0.3)),
            Mark::segment([left, knob], pen(0.8)),
            dot(knob, 0.42 * text_size, Ink::of(1.0)),
            lettering.write(&self.caption, middle - Pixel::Y * 0.85 * text_size, Anchor::Middle),
        ]
    }
}
