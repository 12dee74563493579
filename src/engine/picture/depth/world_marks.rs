//! The marks of one thing, gathered in buffers that serve again for the next.

use std::ops::Range;

use super::world_mark::{Paint, Pass, WorldMark};
use crate::engine::drawing::colour::Rgb;
use crate::engine::geometry::WorldPoint;

#[derive(Default)]
pub struct WorldMarks {
    points: Vec<WorldPoint>,
    marks: Vec<(Range<usize>, Paint, Option<Rgb>)>,
    tint: Option<Rgb>,
}

impl WorldMarks {
    pub fn add(&mut self, points: impl IntoIterator<Item = WorldPoint>, paint: Paint) {
        let first = self.points.len();
        points.into_iter().for_each(|point| self.points.push(point));
        let takes_tint = matches!(paint.pass(), Pass::Backing | Pass::Wash | Pass::Line);
        let tint = self.tint.filter(|_| takes_tint);
        self.marks.push((first..self.points.len(), paint, tint));
    }

    /// Gives a colour to the lines and washes that `draw` adds, unless it gives them one itself.
    pub fn tinted(&mut self, colour: Option<Rgb>, draw: impl FnOnce(&mut Self)) {
        let outer = self.tint;
        self.tint = colour.or(outer);
        draw(self);
        self.tint = outer;
    }

    /// Returns the points of all its marks.
    pub fn points(&self) -> &[WorldPoint] {
        &self.points
    }

    pub fn marks(&self) -> impl Iterator<Item = WorldMark<'_>> {
        self.marks.iter().map(|(span, paint, tint)| WorldMark {
            points: &self.points[span.clone()],
            paint,
            tint: *tint,
        })
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.marks.clear();
    }
}
