//! A sheet from top to bottom: its title, what its cells share, the cells with their headings, and
//! its legend.
//!
//! Columns wrap as a whole, each band with all its rows, so that cells to be compared stay
//! together. Where they would wrap, the sheet is tried transposed too, and the shorter is kept.

use std::ops::Range;

use super::captions::{Captions, worded};
use super::cell::{Bands, CellBox, CellLayout};
use super::columns::Columns;
use super::figure::FigureLayout;
use super::legend;
use super::slider::Slider;
use crate::engine::drawing::{Anchor, Group, Ink, Mark, Pixel, Rect};
use crate::engine::error::{Error, Result};
use crate::engine::picture::contents::{FigureContents, Heading, HeadingList, Headings};
use crate::engine::picture::layers::inset;
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::strokes::border;
use crate::engine::picture::text::fact::Fact;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::Layer;
use crate::engine::units::Size;

/// Off a page, a wide sheet is seen from further away: its words grow by this for each column, up
/// to twelve.
const GROWTH_PER_COLUMN: f32 = 0.07;
/// The strip behind a row's heading has this much ink.
const STRIP_INK: f64 = 0.1;

pub fn lay_out_sheet(contents: &FigureContents<'_>, headings: &Headings) -> Result<FigureLayout> {
    let captions = Captions::new(contents);
    let candidates = Columns::candidates(headings, contents.settings)?;
    let layouts =
        candidates.into_iter().map(|columns| lay_out(contents, headings, &captions, columns));
    let height = |layout: &Result<FigureLayout>| {
        layout.as_ref().map_or(u32::MAX, |layout| layout.size.height)
    };
    layouts.min_by_key(height).unwrap_or_else(|| Err(Error::input("the sheet has no cells")))
}

fn lay_out(
    contents: &FigureContents<'_>,
    headings: &Headings,
    captions: &Captions,
    columns: Columns,
) -> Result<FigureLayout> {
    let typography = Typography::new(contents.settings, columns.cell);
    let growth = if contents.settings.page_width().is_some() { 0.0 } else { GROWTH_PER_COLUMN };
    let cell_layout = CellLayout::new(contents, typography.clone(), columns.cell);
    let bands = |(scenes, topics): (&Vec<_>, _)| cell_layout.bands(scenes, topics);
    let listed = headings.columns.headings.len();
    let of_rows = Axis {
        list: headings.rows.as_ref(),
        facts: &captions.rows,
        stride: listed,
        count: contents.cells.len() / listed,
    };
    let of_columns =
        Axis { list: Some(&headings.columns), facts: &captions.columns, stride: 1, count: listed };
    let [down, across] =
        if columns.is_transposed { [of_columns, of_rows] } else { [of_rows, of_columns] };
    // Panes that hold still need nothing between them. Glass that flies is cut off at a cell's
    // edge, which must then show.
    let framing = cell_layout.shared.framing;
    let holds_still = framing.latest.is_some_and(|latest| latest.0 <= 0.0)
        && !contents.scenes().iter().any(|scene| scene.cell.camera.zoom > 1.0);
    let mut sheet = Sheet {
        contents,
        down,
        across,
        is_ruled: !(framing.is_of_games && (holds_still || contents.is_plan())),
        bands: contents.cells.iter().zip(&captions.cells).map(bands).collect(),
        captions,
        cell_layout: &cell_layout,
        typography: typography.enlarged(1.0 + growth * columns.count.min(12) as f32),
        columns,
        top: 0.0,
        cells: Vec::new(),
        rules: Vec::new(),
        heading_marks: Vec::new(),
    };
    let (title, shared) = sheet.head();
    for first in (0..across.count).step_by(columns.count) {
        sheet.band(first..across.count.min(first + columns.count));
    }
    let legend = sheet.legend();
    let foot =
        contents.slider().map_or(sheet.typography.margin(), |_| Slider::height(&sheet.typography));

    let size = Size::checked(columns.width.into(), (sheet.top + foot).into()).map_err(|size| {
        Error::input(format!("the whole sheet is {size}"))
            .hint("list fewer values, or make the cells smaller with --size")
    })?;
    let Sheet { mut cells, rules, heading_marks, typography, top, .. } = sheet;
    cells.sort_by_key(|&(index, _)| index);
    let surround = [
        ("rules", rules),
        ("title", title),
        ("labels", shared),
        ("headings", heading_marks),
        ("legend", legend),
    ];
    Ok(FigureLayout {
        size,
        cells: cells.into_iter().map(|(_, cell)| cell).collect(),
        surround: surround.map(|(layer, marks)| Group { layer, marks }).into(),
        slider: contents
            .slider()
            .map(|_| (Rect { top: top as u32, ..Rect::at(0, 0, size) }, typography)),
        cell_layout,
    })
}

/// One of a sheet's two lists.
#[derive(Clone, Copy)]
struct Axis<'a> {
    /// There is no list here where the other one gives all the cells.
    list: Option<&'a HeadingList>,
    /// These are what the cells of each of its values share.
    facts: &'a [Vec<Fact>],
    /// A cell's index grows by this from one of its values to the next.
    stride: usize,
    count: usize,
}

impl<'a> Axis<'a> {
    fn heading(self, index: usize) -> Option<(&'a Heading, &'a [Fact])> {
        Some((&self.list?.headings[index], self.facts.get(index).map_or(&[], Vec::as_slice)))
    }
}

/// A sheet as far as it has been laid out.
struct Sheet<'a> {
    contents: &'a FigureContents<'a>,
    down: Axis<'a>,
    across: Axis<'a>,
    is_ruled: bool,
    captions: &'a Captions,
    cell_layout: &'a CellLayout,
    /// What each cell needs.
    bands: Vec<Bands>,
    typography: Typography,
    columns: Columns,
    /// Where the next thing goes, in whole pixels.
    top: f32,
    cells: Vec<(usize, CellBox)>,
    rules: Vec<Mark>,
    heading_marks: Vec<Mark>,
}

impl Sheet<'_> {
    fn width(&self) -> f32 {
        self.columns.span(self.columns.count)
    }

    /// Puts `block` at the left, with a space over it.
    fn add(&mut self, block: LayoutBox, space: f32) -> Vec<Mark> {
        let corner = Pixel::new(self.columns.left(0), self.top + space);
        if !block.is_empty() {
            self.top = (corner.y + block.size.y).ceil();
        }
        block.at(corner)
    }

    /// The title, and under it what names the sheet and the facts that all its cells share.
    fn head(&mut self) -> (Vec<Mark>, Vec<Mark>) {
        let width = self.width();
        let margin = self.typography.margin();
        let title = self.captions.title.as_deref().unwrap_or_default();
        let title =
            self.add(self.typography.title().paragraph(title, width, Anchor::Start), margin);
        let mut blocks = Vec::new();
        let fact =
            |fact: &Fact| worded(fact, &self.typography, self.cell_layout.shared.code, width);
        let (settings, outcomes): (Vec<&Fact>, Vec<&Fact>) =
            self.captions.shared.iter().partition(|fact| fact.topic.is_setting());
        let top_line = self.contents.shown_top_line().cloned().unwrap_or_default();
        for name in &top_line.names {
            blocks.push(self.typography.bright().paragraph(&name.text, width, Anchor::Start));
        }
        blocks.extend(settings.into_iter().map(fact));
        // A plan is the same at every moment.
        if let Some(moment) = top_line.moment.as_ref().filter(|_| !self.contents.is_plan()) {
            blocks.push(self.typography.dim().paragraph(&moment.text, width, Anchor::Start));
        }
        blocks.extend(outcomes.into_iter().map(fact));
        let shared = LayoutBox::flow(blocks, width, self.typography.gap(), Anchor::Start);
        let shared =
            self.add(shared, if title.is_empty() { margin } else { self.typography.ems(0.2) });
        (title, shared)
    }

    fn heading(&self, heading: &Heading, facts: &[Fact], room: f32, anchor: Anchor) -> LayoutBox {
        let name = self.typography.heading().paragraph(&heading.text, room, anchor);
        let facts = facts
            .iter()
            .map(|fact| worded(fact, &self.typography, self.cell_layout.shared.code, room));
        let gap = self.typography.gap();
        match anchor {
            Anchor::Start => LayoutBox::flow([name].into_iter().chain(facts), room, gap, anchor),
            _ => LayoutBox::column(vec![name, LayoutBox::flow(facts, room, gap, anchor)], anchor),
        }
    }

    /// Every row's cells in `columns`. Each band says its rows' facts again, so that it can be read
    /// by itself.
    fn band(&mut self, columns: Range<usize>) {
        let margin = self.typography.margin();
        self.top += if columns.start == 0 { margin } else { 2.0 * margin };
        let has_headings = self.contents.shown_headings().is_some();
        if has_headings {
            self.column_headings(columns.clone());
        }
        self.top += self.columns.gutter;
        for row in 0..self.down.count {
            if let Some((heading, facts)) = self.down.heading(row).filter(|_| has_headings) {
                self.row_heading(heading, facts, columns.len(), row);
            }
            self.row(&Vec::from_iter(
                columns.clone().map(|column| row * self.down.stride + column * self.across.stride),
            ));
        }
    }

    /// The first list is headed on strips, whichever way it runs.
    fn strip(&mut self, corner: Pixel, size: Pixel) {
        let strip = Rect::around(corner, corner + size);
        self.rules
            .push(Mark::Wash { points: strip.corners(0.0)[..].into(), ink: Ink::of(STRIP_INK) });
        if self.is_ruled {
            self.rules.extend(border(strip, self.columns.gutter));
        }
    }

    fn column_headings(&mut self, columns: Range<usize>) {
        let side = self.columns.cell.x;
        let padding = if self.columns.is_transposed { self.typography.ems(0.2) } else { 0.0 };
        let mut height = 0.0_f32;
        for (place, (heading, facts)) in
            columns.clone().filter_map(|column| self.across.heading(column)).enumerate()
        {
            let block =
                self.heading(heading, facts, side - self.typography.margin(), Anchor::Middle);
            // In a cell that is narrower than a letter, headings would run into each other.
            if !block.is_empty() && block.size.x <= side {
                height = height.max(block.size.y + padding + self.typography.ems(0.3));
                let corner = Pixel::new(
                    self.columns.left(place) + (side - block.size.x) / 2.0,
                    self.top + padding,
                );
                self.heading_marks.extend(block.at(corner));
            }
        }
        let gap = if self.is_ruled { 0.0 } else { self.typography.ems(0.1) };
        for place in (0..columns.len()).filter(|_| padding > 0.0 && height > 0.0) {
            self.strip(
                Pixel::new(self.columns.left(place) + gap, self.top),
                Pixel::new(side - 2.0 * gap, height.ceil()),
            );
        }
        self.top += height.ceil();
    }

    fn row_heading(&mut self, heading: &Heading, facts: &[Fact], cells: usize, row: usize) {
        let span = self.columns.span(cells);
        let margin = self.typography.margin();
        let block = self.heading(heading, facts, span - 2.0 * margin, Anchor::Start);
        let corner = Pixel::new(self.columns.left(0), self.top);
        let padding = self.typography.ems(0.2);
        let mut size = Pixel::new(span, (block.size.y + 2.0 * padding).ceil());
        let mut left = margin;
        if !self.columns.is_transposed {
            self.strip(corner, size);
        } else {
            left = (span - block.size.x) / 2.0;
            if !self.is_ruled {
                let [above, ..] = border(Rect::around(corner, corner + size), self.columns.gutter);
                self.rules.extend((row > 0).then_some(above));
                // It stands over the gap between two panes, and so needs less than a whole line.
                size.y = self.typography.ems(1.1);
            }
        }
        self.heading_marks.extend(block.at(corner + Pixel::new(left, padding)));
        self.top += size.y + self.columns.gutter;
    }

    fn row(&mut self, cells: &[usize]) {
        // Cells of one size need the same bands, or their glass would differ in scale.
        let bands = if self.columns.cell.y.is_finite() {
            self.bands.clone()
        } else {
            cells.iter().map(|&index| self.bands[index]).collect()
        };
        let scenes =
            Vec::from_iter(cells.iter().flat_map(|&index| &self.contents.cells[index]).copied());
        let (viewport, height) =
            self.cell_layout.row(bands.into_iter().fold(Bands::default(), Bands::max), &scenes);
        let size = self.columns.cell.with_y(height);
        for (place, &index) in cells.iter().enumerate() {
            let corner = Pixel::new(self.columns.left(place), self.top);
            let bounds = Rect::around(corner, corner + size);
            let name = self.cell_name(index);
            let topics = self.captions.cells[index].clone();
            if self.is_ruled {
                self.rules.extend(border(bounds, self.columns.gutter));
            }
            self.cells.push((index, CellBox { name, bounds, viewport, topics }));
        }
        self.top += size.y + self.columns.gutter;
    }

    /// A cell's name in a vector file. It gives away no heading that the picture hides.
    fn cell_name(&self, index: usize) -> String {
        const MOST_CHARACTERS: usize = 120;
        let side = self.columns.cell.x;
        let is_whole = |heading: &Heading| {
            let block = self.heading(heading, &[], side - self.typography.margin(), Anchor::Middle);
            !block.is_cut_short() && block.size.x <= side
        };
        let shown = self.contents.shown_headings();
        let Some(headings) = shown.filter(|headings| headings.of_cell(index).all(is_whole)) else {
            return format!("cell {}", index + 1);
        };
        let texts = Vec::from_iter(headings.of_cell(index).map(|heading| heading.text.as_str()));
        texts.join(", ").chars().take(MOST_CHARACTERS).collect()
    }

    fn legend(&mut self) -> Vec<Mark> {
        let mut entries = legend::entries(self.contents, &self.cell_layout.shared);
        if !self.contents.hides(Layer::Labels) {
            entries.extend(inset::legend(
                self.cell_layout.insets.unlettered_views(&self.cell_layout.shared.typography),
            ));
        }
        let block =
            legend::block(&entries, &self.typography, self.cell_layout.shared.code, self.width());
        self.add(block, self.typography.margin())
    }
}
