//! The legend, which stands once under a figure.

use crate::engine::drawing::{Anchor, Pixel};
use crate::engine::picture::colouring::{Colouring, Delays};
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::layers;
use crate::engine::picture::sizes::{Pens, Typography};
use crate::engine::picture::symbol::LegendEntry;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::Layer;

/// Returns each entry once. Colours mean nothing without their legend, so hiding the labels leaves that.
pub fn entries(contents: &FigureContents<'_>) -> Vec<LegendEntry> {
    let scenes = contents.scenes();
    let mut entries = Vec::new();
    let mut colours = Vec::new();
    let delays = Delays::new(&scenes);
    for scene in scenes {
        let colouring = Colouring::new(scene, delays);
        let mut own = colouring.legend();
        colours.extend(own.clone());
        if !scene.cell.hides(Layer::Labels) {
            own.extend(layers::legend(scene, &colouring, contents.is_sheet()));
        }
        for entry in own {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
    }
    // The colours stay together, whichever scene brought them.
    entries.sort_by_key(|entry| !colours.contains(entry));
    entries
}

pub fn block(
    entries: &[LegendEntry],
    typography: &Typography,
    pens: Pens,
    width: f32,
) -> LayoutBox {
    let lettering = typography.small();
    let entry = |LegendEntry { symbol, tint, text }: &LegendEntry| {
        let mut block = LayoutBox::default();
        if let Some(symbol) = symbol {
            let size = Pixel::new(symbol.width(pens), lettering.leading());
            let marks = symbol.marks(size / 2.0, pens).into_iter().map(|mark| mark.tinted(*tint));
            block = LayoutBox::new(size + Pixel::X * 0.45 * lettering.size, marks.collect());
        }
        let corner = block.size.with_y(0.0);
        block.put(lettering.paragraph(text, width - corner.x, Anchor::Start), corner);
        block.size.y += typography.ems(0.15);
        block
    };
    LayoutBox::flow(entries.iter().map(entry), width, typography.gap(), Anchor::Start)
}
