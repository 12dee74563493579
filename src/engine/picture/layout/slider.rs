//! The slider under a sweep, which shows the number being dragged.

use crate::engine::drawing::{Anchor, Ink, Mark, Pen, Pixel, Rect};
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::strokes::dot;

#[derive(Debug, Clone)]
pub struct Slider {
    pub caption: String,
    /// It runs from 0 at the left to 1 at the right.
    pub position: f64,
}

impl Slider {
    pub fn height(typography: &Typography) -> f32 {
        (3.6 * typography.size).floor()
    }

    pub fn marks(&self, strip: Rect, typography: &Typography) -> Vec<Mark> {
        let middle = strip.lo().midpoint(strip.hi());
        let width = strip.width() as f32;
        let em = typography.size;
        let [left, right] = [-0.3, 0.3].map(|side| middle + Pixel::new(side * width, 0.7 * em));
        let knob = left.lerp(right, self.position as f32);
        let pen = |ink| Pen { width: 0.16 * em, ink: Ink::of(ink) };
        let lettering = typography.heading();
        // Where the whole will not fit, the value matters more than the key.
        let value = self.caption.split_once(' ').map_or("", |(_, value)| value);
        let caption =
            [&self.caption, value].into_iter().find(|text| lettering.width(text) <= width);
        let mut marks = vec![
            Mark::segment([left, right], pen(0.3)),
            Mark::segment([left, knob], pen(0.8)),
            dot(knob, 0.42 * em, Ink::of(1.0)),
        ];
        marks.extend(caption.map(|caption| {
            lettering.write(caption, middle - Pixel::Y * 0.85 * em, Anchor::Middle)
        }));
        marks
    }
}
