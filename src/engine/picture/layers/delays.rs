//! Rings about the impact, on each of which the glass lets go at one time.

use std::f64::consts::TAU;

use glam::DVec2;

use super::cell_view::CellView;
use super::spec::Need;
use crate::engine::drawing::{Ink, Mark, Pixel, Rect};
use crate::engine::geometry::{PanePoint, polygon};
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::strokes::dot;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::{ColourBy, Scene};
use crate::engine::sim::{self, Stagger};
use crate::engine::units::Seconds;

// These are in the line code's pixels.
const RING_WIDTH: f32 = 1.2;
const CENTRE_RADIUS: f32 = 2.2;
/// Where rings would be fewer ems apart, every other one is left out.
const CLOSEST: f64 = 3.2;
const STEPS: u32 = 120;

pub const NEED: Need = Need {
    is_met: |scene| sim::stagger(&scene.simulation).is_some(),
    reason: "only tempered glass that is struck, and a game's pane up to strength 300, lets go ring by ring",
};

pub fn legend(_: &Scene, _: &Style<'_>) -> Vec<LegendEntry> {
    vec![LegendEntry::new(Symbol::Line(RING_WIDTH), Meaning::Neutral, "equal delay")]
}

/// Rings in colour stand out from the cracks by themselves.
pub fn needs_dim_glass(scene: &Scene) -> bool {
    matches!(scene.cell.style.colour_by, ColourBy::None | ColourBy::Fault)
        && sim::stagger(&scene.simulation).is_some()
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let Some(stagger) = sim::stagger(&view.scene.simulation) else { return };
    let delays = view.style.colouring.delays;
    let lettering = view.shared.typography.numerals();
    let (mut taken, mut labels): (Vec<Rect>, _) = (Vec::new(), Vec::new());
    let mean_speed = stagger.farthest().length() / (stagger.longest() - stagger.least).0;
    let spacing = delays.step / 1000.0 * mean_speed * view.pixels_per_metre;
    let stride =
        if spacing < CLOSEST * f64::from(lettering.size) && delays.count > 2 { 2 } else { 1 };
    marks.extend(
        view.camera
            .point(stagger.plane.point(stagger.centre))
            .map(|at| dot(at, CENTRE_RADIUS * view.style.code.pixel, Ink::of(1.0))),
    );
    for milliseconds in (stride..delays.count).step_by(stride).map(|band| delays.start(band)) {
        let delay = Seconds(milliseconds / 1000.0);
        if delay <= stagger.least {
            continue;
        }
        let ring = ring(&stagger, delay);
        for stretch in arcs(&stagger, &ring) {
            let points = stretch.iter().map(|&point| stagger.plane.point(point));
            let pen = view.style.code.pen(Meaning::Neutral, RING_WIDTH);
            view.camera.polyline(points, |points| {
                marks.push(Mark::Line { points, is_closed: false, pen })
            });
        }
        let label = lettering.line(&format!("{milliseconds} ms"));
        let padding = 0.15 * lettering.size;
        let half = label.size / 2.0 + Pixel::X * padding;
        let on_glass = ring.iter().filter(|&&point| {
            polygon::depth(&stagger.outline, point) * view.pixels_per_metre > half.y.into()
        });
        let mut places =
            on_glass.filter_map(|&point| view.camera.point(stagger.plane.point(point)));
        let is_free = |&at: &Pixel| {
            taken.iter().all(|other| other.overlap(Rect::around(at - half, at + half)).is_none())
        };
        if let Some(at) = places.find(is_free) {
            taken.push(Rect::around(at - half, at + half));
            let corner = at - label.size / 2.0;
            labels.extend(label.on_plate(padding).at(corner));
        }
    }
    marks.append(&mut labels);
}

/// It starts toward the farthest corner, where all the rings' labels can stand in a line.
fn ring(stagger: &Stagger, delay: Seconds) -> Vec<PanePoint> {
    let start = stagger.farthest().normalize_or(DVec2::X);
    let heading = |step| DVec2::from_angle(TAU * f64::from(step) / f64::from(STEPS)).rotate(start);
    (0..STEPS).map(|step| stagger.reached(delay, heading(step))).collect()
}

/// The stretches of `ring` that are on the glass.
fn arcs(stagger: &Stagger, ring: &[PanePoint]) -> Vec<Vec<PanePoint>> {
    let mut arcs: Vec<Vec<PanePoint>> = Vec::new();
    for [from, to] in polygon::sides(ring)
        .filter_map(|side| polygon::segment_within(&stagger.outline, side.into()))
    {
        match arcs.last_mut().filter(|arc| arc.last() == Some(&from)) {
            Some(arc) => arc.push(to),
            None => arcs.push(vec![from, to]),
        }
    }
    arcs
}
