//! Short words that stand beside their subjects, off the lines and off each other.

use std::f32::consts::PI;

use super::cell_view::CellView;
use crate::engine::drawing::{Anchor, Mark, Pixel, Rect};
use crate::engine::geometry::polygon;
use crate::engine::picture::area::Area;
use crate::engine::picture::line_code::Meaning;
use crate::engine::units::ByNumber;

/// A label stands this many ems from its point.
const GAPS: [f32; 2] = [0.5, 1.1];
/// It is tried in this many directions to each side of the one that it prefers.
const TURNS: i8 = 6;
/// Lying on a line is as bad as turning by this many radians.
const ON_A_LINE: f32 = 10.0;

pub struct Label {
    pub text: String,
    pub meaning: Meaning,
    pub at: Pixel,
    /// This is the side of its point that it prefers. With none, it stands on the point or is left
    /// out.
    pub toward: Option<Pixel>,
}

impl Label {
    pub fn beside(text: impl Into<String>, meaning: Meaning, at: Pixel, toward: Pixel) -> Self {
        Self { text: text.into(), meaning, at, toward: Some(toward.normalize_or(Pixel::NEG_Y)) }
    }

    pub fn on(text: impl Into<String>, meaning: Meaning, at: Pixel) -> Self {
        Self { text: text.into(), meaning, at, toward: None }
    }
}

/// Places the labels of one part of a picture, in the order that they come.
pub struct Labeller<'a> {
    view: &'a CellView<'a>,
    room: Area,
    lines: Vec<[Pixel; 2]>,
    taken: Vec<Area>,
}

impl<'a> Labeller<'a> {
    pub fn new<'m>(
        view: &'a CellView<'a>,
        room: Rect,
        drawn: impl Iterator<Item = &'m Mark>,
    ) -> Self {
        let mut lines = Vec::new();
        for mark in drawn {
            if let Mark::Line { points, is_closed, .. } = mark.untinted().1 {
                lines.extend(polygon::stretches(points, *is_closed).map(<[Pixel; 2]>::from));
            }
        }
        Self {
            view,
            room: Area::from(room).grown(-2.0 * view.style.code.pixel),
            lines,
            taken: Vec::new(),
        }
    }

    /// Returns no marks for a label that has no room.
    pub fn place(&mut self, label: &Label) -> Vec<Mark> {
        let typography = &self.view.shared.typography;
        let size =
            if self.view.style.is_labelled { typography.bright() } else { typography.small() };
        let em = size.size;
        let lettering = self.view.style.code.lettering(label.meaning, size);
        let block = lettering.paragraph(&label.text, f32::INFINITY, Anchor::Middle);
        // Its letters leave the top and the bottom of its line empty.
        let inked = |area: Area| area.grown(-0.15 * em);
        let crosses = |area: Area| self.lines.iter().any(|&line| inked(area).is_crossed_by(line));

        let mut candidates = Vec::new();
        match label.toward {
            None => candidates.extend(
                Some((0.0, self.room.holding(label.at, block.size)))
                    .filter(|&(_, area)| !crosses(area)),
            ),
            Some(toward) => {
                for (turn, gap) in (-TURNS..=TURNS).flat_map(|turn| GAPS.map(|gap| (turn, gap))) {
                    let angle = PI * f32::from(turn) / f32::from(TURNS);
                    let way = Pixel::from_angle(angle).rotate(toward);
                    let area = self.room.holding_beyond(
                        label.at + way * gap * em * Pixel::new(1.2, 0.6),
                        way,
                        block.size,
                    );
                    let is_on_its_point =
                        inked(area).nearest(label.at).distance(label.at) < 0.3 * em;
                    candidates.push((
                        angle.abs() + gap + ON_A_LINE * f32::from(crosses(area) || is_on_its_point),
                        area,
                    ));
                }
            }
        }
        let fits = block.size.cmple(self.room.hi - self.room.lo).all();
        candidates.retain(|&(_, area)| {
            fits && self.taken.iter().all(|other| other.shared_with(inked(area)) == 0.0)
        });
        let Some((cost, area)) = candidates.into_iter().min_by_number(|&(cost, _)| cost.into())
        else {
            return Vec::new();
        };
        self.taken.push(area);
        if cost >= ON_A_LINE { block.on_plate(0.0) } else { block }.at(area.lo)
    }
}
