//! One picture, with its title above and its legend below.

use super::captions::Captions;
use super::cell::{CellBox, CellLayout};
use super::figure::FigureLayout;
use super::legend;
use super::slider::Slider;
use crate::engine::drawing::{Anchor, Group, Pixel, Rect};
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::sizes::{Pens, Typography};
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::picture::text::lettering::Lettering;
use crate::engine::units::Size;

/// The most of a picture of a given size that each may take. A title shrinks to fit, and the others go.
const MOST_TITLE: f32 = 0.3;
const MOST_LEGEND: f32 = 0.2;
const MOST_SLIDER: f32 = 0.3;

pub fn lay_out_single(contents: &FigureContents<'_>) -> FigureLayout {
    let scene = contents.cells[0][0];
    let mut captions = Captions::new(contents);
    let given = Rect::at(0, 0, contents.settings.size).hi();
    let typography = Typography::new(contents.settings, given);
    let margin = typography.margin();
    // On a page the picture grows to hold its words, and the cell keeps the size.
    let is_on_page = contents.settings.page_width().is_some();
    let most = |share: f32| if is_on_page { f32::INFINITY } else { share * given.y };

    let width = given.x - 2.0 * margin;
    let title = title(
        captions.title.as_deref().unwrap_or_default(),
        typography.title(),
        width,
        most(MOST_TITLE),
    );
    let legend = legend::block(
        &legend::entries(contents),
        &typography,
        Pens::new(scene, given, false),
        width,
    );
    let legend = if legend.size.y <= most(MOST_LEGEND) { legend } else { LayoutBox::default() };
    let slider = contents
        .slider()
        .map(|_| Slider::height(&typography))
        .filter(|&height| height <= most(MOST_SLIDER));
    let strip = |block: &LayoutBox| {
        if block.is_empty() { 0.0 } else { (block.size.y + margin.min(block.size.y)).ceil() }
    };
    let above = strip(&title);
    let below = strip(&legend);
    let foot = slider.unwrap_or(0.0);

    let grown = Size::checked(given.x.into(), (given.y + above + below + foot).into());
    let size = match grown {
        Ok(grown) if is_on_page => grown,
        _ => contents.settings.size,
    };
    let whole = Rect::at(0, 0, size);
    let slider_top = size.height.saturating_sub(foot as u32);
    let bottom = slider_top.saturating_sub(below as u32).max(1);
    let bounds = Rect { top: (above as u32).min(bottom - 1), bottom, ..whole };

    let cell_layout = CellLayout::new(contents, typography.clone(), bounds.hi() - bounds.lo());
    let topics = captions.cells.swap_remove(0);
    let (viewport, _) =
        cell_layout.row(cell_layout.header(&contents.cells[0], &topics), &contents.cells[0]);
    let title_corner = Pixel::new((given.x - title.size.x) / 2.0, above - title.size.y);
    let surround = vec![
        Group { layer: "title", marks: title.at(title_corner) },
        Group {
            layer: "legend",
            marks: legend.at(Pixel::new(margin, bounds.hi().y + typography.ems(0.3))),
        },
    ];
    FigureLayout {
        size,
        cell_layout,
        cells: vec![CellBox { name: "picture".into(), bounds, viewport, topics }],
        surround,
        slider: slider.map(|_| (Rect { top: slider_top, ..whole }, typography)),
    }
}

/// No higher than `most`, if any size of lettering will do that.
fn title(text: &str, lettering: Lettering, width: f32, most: f32) -> LayoutBox {
    const SHRINKING: f32 = 0.88;
    const MOST_TRIES: usize = 24;
    let sizes =
        std::iter::successors(Some(lettering.size), |size| Some(size * SHRINKING)).take(MOST_TRIES);
    let mut blocks = sizes
        .map(|size| Lettering { size, ..lettering.clone() }.paragraph(text, width, Anchor::Middle));
    blocks.find(|block| block.size.y <= most).unwrap_or_default()
}
