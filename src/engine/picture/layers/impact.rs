//! A ring that spreads and fades where each hit lands.

use std::f64::consts::TAU;

use glam::DVec2;

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::picture::strokes::arc;
use crate::engine::sim::Snapshot;

/// Seconds.
const LIFE: f64 = 0.22;

pub fn is_showing(snapshot: &Snapshot) -> bool {
    snapshot.impacts.iter().any(|impact| (snapshot.time - impact.time).0 < LIFE)
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    for impact in &view.snapshot.impacts {
        let age = (view.snapshot.time - impact.time).0.max(0.0) / LIFE;
        let Some(centre) = view.camera.point(impact.at).filter(|_| age < 1.0) else { continue };
        let radius = view.text_size * (0.5 + 1.5 * age.sqrt() as f32);
        let pen = view.pen(1.6 - age, (1.0 - age) * (1.0 - age));
        marks.push(Mark::outline(arc(centre, radius, DVec2::X, TAU), pen));
    }
}
