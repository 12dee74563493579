//! A scale bar, true at the middle of the pane.

use super::cell_view::CellView;
use crate::engine::drawing::{Mark, Pixel};
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::units::{round_above, rounded};

/// The least share of its cell's width that the bar has.
const SHORTEST: f64 = 0.1;
/// How far its ends stand up and down, in ems.
const TICK: f32 = 0.3;

pub fn height(typography: &Typography) -> f32 {
    typography.numerals().leading() + typography.margin()
}

pub fn block(view: &CellView<'_>, cell_width: f32) -> LayoutBox {
    let lettering = view.shared.typography.numerals();
    let metres = round_above(SHORTEST * f64::from(cell_width) / view.pixels_per_metre);
    let text = match metres {
        1.0.. => format!("{} m", rounded(metres, 1)),
        0.01.. => format!("{} cm", rounded(100.0 * metres, 1)),
        _ => format!("{} mm", rounded(1000.0 * metres, 6)),
    };
    let size = Pixel::new((metres * view.pixels_per_metre) as f32, lettering.leading());
    let left = Pixel::Y * size.y / 2.0;
    let right = size.with_y(size.y / 2.0);
    let tick = Pixel::Y * TICK * lettering.size;
    let lines = [[left, right], [left - tick, left + tick], [right - tick, right + tick]];
    let mut block =
        LayoutBox::new(size, lines.map(|ends| Mark::segment(ends, view.pen(1.2, 1.0))).into());
    block.put(lettering.line(&text), Pixel::X * (size.x + 0.6 * lettering.size));
    block.on_plate(0.3 * lettering.size)
}
