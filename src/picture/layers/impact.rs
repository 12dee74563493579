//! A ring that spreads and fades where each hit lands.

use std::f64::consts::TAU;

use glam::DVec2;

use super::shot::Shot;
use crate::drawing::Mark;
use crate::picture::strokes::arc;
use crate::sim::Snapshot;

/// Seconds.
const LIFE: f64 = 0.22;

pub fn is_showing(snapshot: &Snapshot) -> bool {
    snapshot.impacts.iter().any(|impact| (snapshot.time - impact.time).0 < LIFE)
}

pub fn draw(shot: &Shot<'_>, marks: &mut Vec<Mark>) {
    for impact in &shot.snapshot.impacts {
        let age = (shot.snapshot.time - impact.time).0.max(0.0) / LIFE;
        let Some(centre) = shot.camera.point(impact.at).filter(|_| age < 1.0) else { continue };
        let radius = shot.text_size * (0.5 + 1.5 * age.sqrt() as f32);
        let pen = shot.pen(1.6 - age, (1.0 - age) * (1.0 - age));
        marks.push(Mark::outline(arc(centre, radius, DVec2::X, TAU), pen));
    }
}
