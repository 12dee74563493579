//! A faint grid along the world's axes, which fades outward. A wall has `paving` in its place.

use glam::DVec2;

use super::cell_view::CellView;
use super::paving;
use crate::engine::drawing::Mark;
use crate::engine::geometry::{WorldPoint, polygon, smoothstep};
use crate::engine::picture::camera::extent;

const INK: f64 = 0.2;

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    if view.scene.shows_wall() {
        return paving::draw(view, marks);
    }
    let pane = &view.scene.simulation.pane;
    let throw = extent::throw(view.scene).truncate();
    let middle = throw * 0.7;
    let radius = view.shared.floor_radius;
    let spacing = round_length(radius / 6.0);
    let first = (middle / spacing).round();
    let count = (radius / spacing).ceil() as i32;
    let steps = (-count..=count)
        .flat_map(|x| (-count..=count).map(move |y| DVec2::new(x.into(), y.into())));
    for (step, axis) in steps.flat_map(|step| [(step, DVec2::X), (step, DVec2::Y)]) {
        let ends = [first + step, first + step + axis].map(|end| end * spacing);
        let ink =
            INK * smoothstep(radius, 0.15 * radius, ends[0].midpoint(ends[1]).distance(middle));
        if ink > 0.01 {
            let seen = view.camera.segment(ends.map(|end| WorldPoint(end.extend(0.0))));
            marks.extend(seen.map(|ends| Mark::segment(ends, view.pen(0.8, ink))));
        }
    }
    if !view.shared.framing.holds_floor(view.scene) {
        return;
    }
    // The pane's footprint shows how it is turned and how high it stands.
    let feet = polygon::hull(&pane.window.corners().map(|corner| corner.0.truncate()));
    let footprint = view.camera.polygon(feet.into_iter().map(|foot| WorldPoint(foot.extend(0.0))));
    marks.push(Mark::outline(
        footprint,
        view.pen(1.0, if view.style.glass.is_outlined { 0.32 } else { INK }),
    ));
}

/// The 1, 2.5 or 5 times a power of ten that is near `length`.
fn round_length(length: f64) -> f64 {
    let power = libm::exp10(libm::log10(length).floor());
    power
        * [(1.6, 1.0), (3.5, 2.5), (7.0, 5.0)]
            .into_iter()
            .find(|(below, _)| length / power < *below)
            .map_or(10.0, |(_, round)| round)
}
