//! One picture, with its title above and its legend below.

use super::captions::Captions;
use super::cell::{CellBox, CellLayout};
use super::figure::FigureLayout;
use super::legend;
use super::slider::Slider;
use crate::engine::drawing::{Anchor, Group, Pixel, Rect};
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::style::SharedStyle;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::picture::text::lettering::Lettering;
use crate::engine::units::Size;

/// In a picture of a given size, the title, the legend and the slider may take these shares of its
/// height. A title shrinks to fit, and the others are left out.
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
    // A diagram on a page is as high as its subject needs, unless it is given proportions.
    let is_height_free = is_on_page && scene.is_diagram() && !scene.written.output.has_own_size();
    let wanted = given.with_y(if is_height_free { f32::INFINITY } else { given.y });
    let shared = SharedStyle::new(contents, typography.clone(), wanted);
    let legend =
        legend::block(&legend::entries(contents, &shared), &typography, shared.code, width);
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

    let topics = captions.cells.swap_remove(0);
    let lay_out_cell = |size: Pixel| {
        let layout = CellLayout::new(contents, typography.clone(), size);
        let (viewport, height) =
            layout.row(layout.bands(&contents.cells[0], &topics), &contents.cells[0]);
        (layout, viewport, height)
    };
    let grown = is_on_page.then(|| lay_out_cell(wanted)).and_then(|cell| {
        Some((Size::checked(given.x.into(), (cell.2 + above + below + foot).into()).ok()?, cell))
    });
    let size = grown.as_ref().map_or(contents.settings.size, |(size, _)| *size);
    let whole = Rect::at(0, 0, size);
    let slider_top = size.height.saturating_sub(foot as u32);
    let bottom = slider_top.saturating_sub(below as u32).max(1);
    let bounds = Rect { top: (above as u32).min(bottom - 1), bottom, ..whole };
    let (cell_layout, viewport, _) =
        grown.map_or_else(|| lay_out_cell(bounds.hi() - bounds.lo()), |(_, cell)| cell);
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

/// Sets a title no higher than `most`, shrinking its letters if it must. It is empty if no size
/// will do.
fn title(text: &str, lettering: Lettering, width: f32, most: f32) -> LayoutBox {
    const SHRINKING: f32 = 0.88;
    const MOST_TRIES: usize = 24;
    let sizes =
        std::iter::successors(Some(lettering.size), |size| Some(size * SHRINKING)).take(MOST_TRIES);
    let mut blocks = sizes
        .map(|size| Lettering { size, ..lettering.clone() }.paragraph(text, width, Anchor::Middle));
    blocks.find(|block| block.size.y <= most).unwrap_or_default()
}
