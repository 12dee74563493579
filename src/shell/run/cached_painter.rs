//! Painting the frames of a sequence, in which much stands still from one to the next.

use rayon::prelude::*;

use super::moments::Moment;
use crate::engine::drawing::{Drawing, Latest};
use crate::engine::picture::KeptMarks;
use crate::engine::raster::{Frame, Painter, Rasterised};
use crate::shell::plan::Figure;

pub struct CachedPainter {
    cells: Vec<(Latest<KeptMarks>, Latest<Rasterised>)>,
    painter: Painter,
    last_frame: Option<Frame>,
}

impl CachedPainter {
    pub fn new(figure: &Figure) -> Self {
        let cells = figure.cells.iter().map(|_| Default::default()).collect();
        Self { cells, painter: Painter::default(), last_frame: None }
    }

    /// Returns the frame of each of `moments`, and what `read` finds in the drawing of each cell.
    ///
    /// One task draws a cell, rasterises it and frees its marks, while those are still in the
    /// processor's cache.
    pub fn paint<T: Send>(
        &mut self,
        figure: &Figure,
        moments: &[Moment],
        read: impl Fn(&Moment, usize, &Drawing) -> T + Sync,
    ) -> (Vec<Option<Frame>>, Vec<T>) {
        let new = Vec::from_iter(moments.iter().filter(|moment| !moment.is_repeat));
        // One cell's moments come together, since each reuses much of the one before.
        let part = |task: usize| {
            let (cell, moment) = (task / new.len(), new[task % new.len()]);
            let (marks, sprites) = &self.cells[cell];
            let drawing = figure.composition.draw_reusing(cell, moment.cells[cell].shown(), marks);
            let found = read(moment, cell, &drawing);
            let sprites = Rasterised::new(&drawing, sprites);
            ((Drawing { sections: Vec::new(), ..drawing }, sprites), found)
        };
        let tasks = (0..self.cells.len() * new.len()).into_par_iter().with_max_len(1);
        let ((emptied, parts), found): ((Vec<_>, Vec<_>), _) = tasks.map(part).unzip();

        let of_frame = |frame: usize| parts[frame..].iter().step_by(new.len()).cloned().collect();
        let parts = Vec::from_iter((0..new.len()).map(of_frame));
        let mut painted =
            emptied.first().map(|kind| self.painter.paint(kind, &parts)).into_iter().flatten();
        let frame = |moment: &Moment| {
            if !moment.is_repeat {
                self.last_frame = painted.next();
            }
            self.last_frame.clone()
        };
        (moments.iter().map(frame).collect(), found)
    }
}
