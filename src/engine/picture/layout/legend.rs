//! The legend, which stands once under a figure.

use crate::engine::drawing::{Anchor, Pixel};
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::layers;
use crate::engine::picture::line_code::{LineCode, Meaning};
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::style::SharedStyle;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::Layer;

/// Returns each entry once. Colours mean nothing without their legend, so hiding the labels leaves
/// that.
pub fn entries(contents: &FigureContents<'_>, shared: &SharedStyle) -> Vec<LegendEntry> {
    let mut entries = Vec::new();
    let mut colours = Vec::new();
    for scene in contents.scenes() {
        let style = layers::style(scene, shared);
        let mut own = style.colouring.legend();
        colours.extend(own.clone());
        if !scene.cell.hides(Layer::Labels) {
            own.extend(layers::legend(scene, &style));
        }
        for entry in own {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
    }
    // The colours stay together whichever scene brought them. Then come lines, fills and remarks.
    entries.sort_by_key(|entry| match entry.symbol {
        _ if colours.contains(entry) => 0,
        Some(Symbol::Swatch(_) | Symbol::Tile(_)) => 2,
        Some(_) => 1,
        None => 3,
    });
    entries
}

pub fn block(
    entries: &[LegendEntry],
    typography: &Typography,
    code: LineCode,
    width: f32,
) -> LayoutBox {
    let code = LineCode { pixel: typography.magnification(), ..code };
    let entry = |&LegendEntry { symbol, meaning, tint, ref text }: &LegendEntry| {
        // Words that have no colour to take stand back.
        let lettering = code.lettering(
            if code.tint(meaning).is_some() { meaning } else { Meaning::Construction },
            typography.small(),
        );
        let mut block = LayoutBox::default();
        if let Some(symbol) = symbol {
            let size = Pixel::new(symbol.width(code), lettering.leading());
            let marks =
                symbol.at(size / 2.0, meaning, code).into_iter().map(|mark| mark.tinted(tint));
            block = LayoutBox::new(size + Pixel::X * 0.45 * lettering.size, marks.collect());
        }
        let corner = block.size.with_y(0.0);
        block.put(lettering.paragraph(text, width - corner.x, Anchor::Start), corner);
        block.size.y += typography.ems(0.15);
        block
    };
    LayoutBox::flow(entries.iter().map(entry), width, typography.gap(), Anchor::Start)
}
