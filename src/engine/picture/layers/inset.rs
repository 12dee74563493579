//! Flat views that show why a pane comes back wrong: the glass, the box measured, and the rebuilt
//! pane.

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use super::flat_view::{Extremes, FlatView};
use super::labels::Labeller;
use crate::engine::drawing::{Anchor, Mark, Pixel, Rect};
use crate::engine::geometry::{Placement, WorldPoint};
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::strokes::border;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::Scene;
use crate::engine::sim::Rebuilt;

/// A view has room for its name and its angle from this many ems wide, and for the box's corners
/// from this many.
const LETTERED_EMS: f32 = 8.7;
const CORNERS_EMS: f32 = 12.0;
/// The share of a view's side that the farthest thing is from its middle, with words and without.
const LETTERED_REACH: f64 = 0.33;
const BARE_REACH: f64 = 0.46;
// These are in the line code's pixels.
const LETTERED_LINE: f32 = 2.0;
const BARE_LINE: f32 = 1.3;
const DOT_RADIUS: f32 = 2.6;

pub fn is_lettered(side: f32, typography: &Typography) -> bool {
    side >= LETTERED_EMS * typography.small().size
}

/// Returns the legend's entry for insets that are too small to name themselves. `views` counts
/// them.
pub fn legend(views: u32) -> Option<LegendEntry> {
    let text = if views > 1 { "seen from above, and from the side" } else { "seen from above" };
    (views > 0).then(|| LegendEntry::new(Symbol::Panel, Meaning::Construction, text))
}

/// A top view, and a side view too when the pane is pitched.
pub fn view_count(scene: &Scene) -> u32 {
    if scene.simulation.pane.placement().front().z.abs() > 1e-3 { 2 } else { 1 }
}

/// Returns the metres from the pane's middle to the farthest thing that its views show.
pub fn reach(scene: &Scene) -> f64 {
    let window = &scene.simulation.pane.window;
    let rebuilt = Rebuilt::of(&scene.simulation);
    let measured = rebuilt.iter().flat_map(|rebuilt| {
        rebuilt.measured_box().into_iter().flatten().chain(rebuilt.pane.corners())
    });
    let offsets =
        measured.chain(window.corners()).map(|point| point - scene.simulation.pane.middle());
    let height_shown = f64::from(view_count(scene) - 1);
    offsets
        .map(|offset| offset.truncate().length().max(offset.z.abs() * height_shown))
        .fold(1e-3, f64::max)
}

pub fn draw(view: &CellView<'_>, panels: &[Rect], reach: f64, marks: &mut Vec<Mark>) {
    let backward = -view.plane.front().with_z(0.0).normalize_or(DVec3::NEG_Y);
    let views = [("from above", [DVec3::X, DVec3::Y]), ("from the side", [backward, DVec3::Z])];
    let lettering = view.shared.typography.small();
    for (&bounds, (caption, [right, up])) in panels.iter().zip(views) {
        let side = bounds.width() as f32;
        let is_lettered = is_lettered(side, &view.shared.typography);
        let (share, line_width, em) = if is_lettered {
            (LETTERED_REACH, LETTERED_LINE, lettering.size)
        } else {
            (BARE_REACH, BARE_LINE, 0.0)
        };
        let plane = Placement { origin: view.scene.simulation.pane.middle(), right, up };
        let centre = bounds.lo().midpoint(bounds.hi()) + Pixel::Y * 0.45 * em;
        let pixels_per_metre = DVec2::new(1.0, -1.0) * share * f64::from(side) / reach;
        let pixel = move |point: WorldPoint| {
            centre + (plane.measure(point).truncate() * pixels_per_metre).as_vec2()
        };
        let flat = FlatView { view, plane, pixel: Box::new(pixel), line_width };
        let drawn = flat.marks();
        let mut labeller = Labeller::new(
            view,
            Rect { top: bounds.top + (1.5 * em) as u32, ..bounds },
            drawn.iter(),
        );
        marks.extend(border(bounds, view.pen(0.8, 1.0).width).into_iter().chain(drawn));
        if !is_lettered {
            continue;
        }
        marks.push(lettering.write(
            caption,
            bounds.lo() + Pixel::new(0.5, 0.95) * em,
            Anchor::Start,
        ));
        let mut labels = Vec::from_iter(flat.angle());
        let names_corners = up == DVec3::Y && side >= CORNERS_EMS * em;
        if let Some(extremes) = Extremes::of(view, pixel).filter(|_| names_corners) {
            marks.extend(extremes.dots(DOT_RADIUS * view.style.code.pixel));
            labels.extend(extremes.labels(Meaning::Construction));
        }
        marks.extend(labels.iter().flat_map(|label| labeller.place(label)));
    }
}
