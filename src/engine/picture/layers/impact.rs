//! A ring that spreads and fades where each hit lands.

use super::cell_view::CellView;
use crate::engine::drawing::{Mark, Pixel};
use crate::engine::picture::strokes::circle;
use crate::engine::scene::Layer;
use crate::engine::sim::{self, Snapshot};

/// A ring lasts this many seconds.
const LIFE: f64 = 0.22;
/// How far it spreads, in the units of `Pens`.
const SPREAD: f64 = 1.5;

/// How a ring starts. The radius is in the units of `Pens`.
struct Ring {
    radius: f64,
    weight: f64,
    ink: f64,
}

const PLAIN: Ring = Ring { radius: 0.5, weight: 1.6, ink: 1.0 };
/// Real glass marks the place itself, so the ring is faint and stands clear of the crushed collar.
const REAL: Ring = Ring { radius: 1.1, weight: 0.9, ink: 0.4 };

pub fn is_showing(snapshot: &Snapshot) -> bool {
    snapshot.impacts.iter().any(|impact| (snapshot.time - impact.time).0 < LIFE)
}

/// Returns the centre of each ring that shows, and the pixels from that which it may reach.
pub fn footprints<'a>(view: &'a CellView<'a>) -> impl Iterator<Item = (Pixel, f32)> + 'a {
    let reach =
        view.style.pens.unit * (REAL.radius + SPREAD) as f32 + view.pen(PLAIN.weight, 1.0).width;
    let impacts = if view.shows(Layer::Impact) { &view.snapshot.impacts[..] } else { &[] };
    let recent = impacts.iter().filter(|impact| (view.snapshot.time - impact.time).0 < LIFE);
    recent.filter_map(move |impact| Some((view.camera.point(impact.at)?, reach)))
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    // It would be taken for one of the rings of equal delay.
    if view.shows(Layer::Delays) && sim::stagger(&view.scene.simulation).is_some() {
        return;
    }
    let ring = if view.style.glass.is_outlined { PLAIN } else { REAL };
    for impact in &view.snapshot.impacts {
        let age = (view.snapshot.time - impact.time).0.max(0.0) / LIFE;
        // On a game's pattern it would be taken for a part of that.
        let is_over_pattern = view.standing_layout().is_some();
        if age >= 1.0 || (is_over_pattern && view.scene.cell.switch(Layer::Impact).is_none()) {
            continue;
        }
        let Some(centre) = view.camera.point(impact.at) else { continue };
        let radius = view.style.pens.unit * (ring.radius + SPREAD * age.sqrt()) as f32;
        let pen = view.pen(ring.weight * (1.0 - 0.625 * age), ring.ink * (1.0 - age) * (1.0 - age));
        marks.push(Mark::outline(circle(centre, radius), pen));
    }
}
