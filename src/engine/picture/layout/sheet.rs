//! A sheet from top to bottom: its title, what its cells share, the cells with their headings, and its legend.
//!
//! Columns wrap as a whole, each band with all its rows, so that cells to be compared stay together.

use std::ops::Range;

use super::captions::{Captions, worded};
use super::cell::{CellBox, CellLayout};
use super::columns::Columns;
use super::figure::FigureLayout;
use super::legend;
use super::slider::Slider;
use crate::engine::drawing::{Anchor, Group, Ink, Mark, Pixel, Rect};
use crate::engine::error::{Error, Result};
use crate::engine::picture::contents::{FigureContents, Heading, Headings};
use crate::engine::picture::layers::inset;
use crate::engine::picture::sizes::{Pens, Typography};
use crate::engine::picture::strokes::border;
use crate::engine::picture::text::facts::Fact;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::Layer;
use crate::engine::units::Size;

/// Off a page, a wide sheet is seen from further away: its words grow by this for each column, up to twelve.
const GROWTH_PER_COLUMN: f32 = 0.07;
/// The strip behind a row's heading has this much ink.
const STRIP_INK: f64 = 0.1;

pub fn lay_out_sheet(contents: &FigureContents<'_>, headings: &Headings) -> Result<FigureLayout> {
    let captions = Captions::new(contents);
    let columns = Columns::new(headings, contents.settings)?;
    let typography = Typography::new(contents.settings, columns.cell);
    let growth = if contents.settings.page_width().is_some() { 0.0 } else { GROWTH_PER_COLUMN };
    let cell_layout = CellLayout::new(contents, typography.clone(), columns.cell);
    let header = |(scenes, topics): (&Vec<_>, _)| cell_layout.header(scenes, topics);
    let mut sheet = Sheet {
        contents,
        headings,
        headers: contents.cells.iter().zip(&captions.cells).map(header).collect(),
        captions: &captions,
        cell_layout: &cell_layout,
        typography: typography.enlarged(1.0 + growth * columns.count.min(12) as f32),
        columns,
        top: 0.0,
        cells: Vec::new(),
        rules: Vec::new(),
        heading_marks: Vec::new(),
    };
    let (title, shared) = sheet.head();
    let listed = headings.columns.headings.len();
    for first in (0..listed).step_by(columns.count) {
        sheet.band(first..listed.min(first + columns.count));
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

/// A sheet as far as it has been laid out.
struct Sheet<'a> {
    contents: &'a FigureContents<'a>,
    headings: &'a Headings,
    captions: &'a Captions,
    cell_layout: &'a CellLayout,
    /// What each cell needs.
    headers: Vec<f32>,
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
        let fact = |fact: &Fact| worded(fact, &self.typography, width);
        let (settings, outcomes): (Vec<&Fact>, Vec<&Fact>) =
            self.captions.shared.iter().partition(|fact| fact.topic.is_setting());
        let top_line = self.contents.shown_top_line().cloned().unwrap_or_default();
        for name in &top_line.names {
            blocks.push(self.typography.bright().paragraph(&name.text, width, Anchor::Start));
        }
        blocks.extend(settings.into_iter().map(fact));
        if let Some(moment) = &top_line.moment {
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
        let facts = facts.iter().map(|fact| worded(fact, &self.typography, room));
        let gap = self.typography.gap();
        match anchor {
            Anchor::Start => LayoutBox::flow([name].into_iter().chain(facts), room, gap, anchor),
            _ => LayoutBox::column(vec![name, LayoutBox::flow(facts, room, gap, anchor)], anchor),
        }
    }

    /// Every row's cells in `columns`.
    fn band(&mut self, columns: Range<usize>) {
        let margin = self.typography.margin();
        self.top += if columns.start == 0 { margin } else { 2.0 * margin };
        let shown = self.contents.shown_headings();
        if shown.is_some() {
            self.column_headings(columns.clone());
        }
        self.top += self.columns.gutter;
        let listed = self.headings.columns.headings.len();
        for row in 0..self.contents.cells.len() / listed {
            if let Some(rows) = shown.and_then(|headings| headings.rows.as_ref()) {
                // A row's facts are said in the first band alone.
                let facts = if columns.start == 0 { &self.captions.rows[row][..] } else { &[] };
                self.row_heading(&rows.headings[row], facts, columns.len());
            }
            self.row(row * listed + columns.start..row * listed + columns.end);
        }
    }

    fn column_headings(&mut self, columns: Range<usize>) {
        let side = self.columns.cell.x;
        let margin = self.typography.margin();
        let mut height = 0.0_f32;
        for (place, column) in columns.enumerate() {
            let facts = self.captions.columns.get(column).map_or(&[][..], Vec::as_slice);
            let block = self.heading(
                &self.headings.columns.headings[column],
                facts,
                side - margin,
                Anchor::Middle,
            );
            // In a cell that is narrower than a letter, headings would run into each other.
            if !block.is_empty() && block.size.x <= side {
                height = height.max(block.size.y + self.typography.ems(0.3));
                let corner =
                    Pixel::new(self.columns.left(place) + (side - block.size.x) / 2.0, self.top);
                self.heading_marks.extend(block.at(corner));
            }
        }
        self.top += height.ceil();
    }

    fn row_heading(&mut self, heading: &Heading, facts: &[Fact], cells: usize) {
        let span = self.columns.span(cells);
        let margin = self.typography.margin();
        let block = self.heading(heading, facts, span - 2.0 * margin, Anchor::Start);
        let corner = Pixel::new(self.columns.left(0), self.top);
        let padding = self.typography.ems(0.2);
        let strip = Rect::around(corner, corner + Pixel::new(span, block.size.y + 2.0 * padding));
        self.rules
            .push(Mark::Wash { points: strip.corners(0.0)[..].into(), ink: Ink::of(STRIP_INK) });
        self.rules.extend(border(strip, self.columns.gutter));
        self.heading_marks.extend(block.at(corner + Pixel::new(margin, padding)));
        self.top = strip.hi().y + self.columns.gutter;
    }

    fn row(&mut self, cells: Range<usize>) {
        // Cells of one size need one header, or their glass would differ in scale.
        let alike = if self.columns.cell.y.is_finite() {
            &self.headers[..]
        } else {
            &self.headers[cells.clone()]
        };
        let header = alike.iter().copied().fold(0.0, f32::max);
        let (viewport, height) =
            self.cell_layout.row(header, &self.contents.cells[cells.clone()].concat());
        let size = self.columns.cell.with_y(height);
        for (place, index) in cells.enumerate() {
            let corner = Pixel::new(self.columns.left(place), self.top);
            let bounds = Rect::around(corner, corner + size);
            let name = self.cell_name(index);
            let topics = self.captions.cells[index].clone();
            self.rules.extend(border(bounds, self.columns.gutter));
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
        let mut entries = legend::entries(self.contents);
        if !self.contents.hides(Layer::Labels) {
            entries.extend(inset::legend(
                self.cell_layout.insets.unlettered_views(&self.cell_layout.shared.typography),
            ));
        }
        // The legend stands once, so its signs have the first cell's line width.
        let pens = self.cell_layout.pens(self.contents.cells[0][0]);
        let pens = Pens { unit: self.typography.small().size, ..pens };
        self.add(
            legend::block(&entries, &self.typography, pens, self.width()),
            self.typography.margin(),
        )
    }
}
