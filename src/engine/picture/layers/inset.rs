//! Flat views that show why a pane comes back wrong: the glass, the box measured, and the rebuilt pane.

use glam::{DVec2, DVec3};

use super::cell_view::CellView;
use super::ghost;
use crate::engine::drawing::{Anchor, Ink, Mark, Pixel, Points, Rect};
use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::strokes::{arc, border, dashed, dot};
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::picture::text::lettering::Lettering;
use crate::engine::scene::{GridVariant, Layer, Scene};
use crate::engine::sim::Rebuilt;
use crate::engine::units::Degrees;

/// A view that is fewer ems wide has no room for words.
const LETTERED_EMS: f32 = 12.0;
/// The share of a view's side that the farthest thing is from its middle, with words and without.
const LETTERED_REACH: f64 = 0.33;
const BARE_REACH: f64 = 0.46;

pub fn is_wanted(scene: &Scene) -> bool {
    scene.cell.switch(Layer::Inset).unwrap_or(scene.explains_a_game())
}

/// Whether it would show a fault, or was asked for by name.
pub fn has_something_to_say(scene: &Scene) -> bool {
    scene.cell.switch(Layer::Inset).unwrap_or_else(|| {
        is_wanted(scene)
            && Rebuilt::of(&scene.simulation).is_some_and(|rebuilt| rebuilt.errors().is_misplaced())
    })
}

pub fn is_lettered(side: f32, typography: &Typography) -> bool {
    side >= LETTERED_EMS * typography.small().size
}

/// Explains so many views that are too small to name themselves.
pub fn legend(views: u32) -> Option<LegendEntry> {
    let text = if views > 1 { "seen from above, and from the side" } else { "seen from above" };
    (views > 0).then(|| LegendEntry::new(Symbol::Panel, text))
}

/// A top view, and a side view too when the pane is pitched.
pub fn view_count(scene: &Scene) -> u32 {
    if scene.simulation.pane.window.plane().placement().front().z.abs() > 1e-3 { 2 } else { 1 }
}

/// Returns the metres from the pane's middle to the farthest thing that its views show.
pub fn reach(scene: &Scene) -> f64 {
    let window = &scene.simulation.pane.window;
    let rebuilt = Rebuilt::of(&scene.simulation);
    let measured = rebuilt.iter().flat_map(|rebuilt| {
        rebuilt.measured_box().into_iter().flatten().chain(rebuilt.pane.corners())
    });
    let offsets = measured
        .chain(window.corners())
        .map(|point| point - scene.simulation.pane.point(DVec2::splat(0.5)));
    let height_shown = f64::from(view_count(scene) - 1);
    offsets
        .map(|offset| offset.truncate().length().max(offset.z.abs() * height_shown))
        .fold(1e-3, f64::max)
}

pub fn draw(view: &CellView<'_>, panels: &[Rect], reach: f64, marks: &mut Vec<Mark>) {
    let backward = -view.plane.front().with_z(0.0).normalize_or(DVec3::NEG_Y);
    let views = [
        ("from above", [DVec3::X, DVec3::Y], ["X", "Y"]),
        ("from the side", [backward, DVec3::Z], ["", "Z"]),
    ];
    for (&bounds, (caption, axes, names)) in panels.iter().zip(views) {
        let side = bounds.width() as f32;
        let typography = &view.shared.typography;
        let is_lettered = is_lettered(side, typography);
        let pixels_per_metre =
            if is_lettered { LETTERED_REACH } else { BARE_REACH } * f64::from(side) / reach;
        let lettering = typography.small();
        let em = if is_lettered { lettering.size } else { 0.0 };
        let panel = Panel { view, bounds, axes, lettering, em, pixels_per_metre };
        marks.extend(border(bounds, view.pen(0.8, 1.0).width));
        marks.extend(panel.write(caption, bounds.lo() + Pixel::new(0.5, 0.95) * em, Anchor::Start));
        panel.axes(names, marks);
        if let Some(rebuilt) = &view.rebuilt {
            panel.rebuilt(rebuilt, marks);
        }
        marks.push(
            Mark::outline(
                panel.silhouette(&view.scene.simulation.pane.window.corners()),
                view.pen(2.2, 1.0),
            )
            .tinted(view.colouring.of_true_pane()),
        );
    }
}

struct Panel<'a> {
    view: &'a CellView<'a>,
    bounds: Rect,
    /// The world directions that point right and up.
    axes: [DVec3; 2],
    lettering: Lettering,
    /// The size of its words; zero where it has none.
    em: f32,
    pixels_per_metre: f64,
}

impl Panel<'_> {
    fn write(&self, text: &str, at: Pixel, anchor: Anchor) -> Option<Mark> {
        (self.em > 0.0 && !text.is_empty()).then(|| self.lettering.write(text, at, anchor))
    }

    fn centre(&self) -> Pixel {
        self.bounds.lo().midpoint(self.bounds.hi()) + Pixel::Y * 0.45 * self.em
    }

    /// A world direction on the page, where y is down.
    fn flat(&self, direction: DVec3) -> DVec2 {
        DVec2::new(direction.dot(self.axes[0]), -direction.dot(self.axes[1]))
    }

    fn pixel(&self, point: WorldPoint) -> Pixel {
        self.centre()
            + (self.flat(point - self.view.scene.simulation.pane.point(DVec2::splat(0.5)))
                * self.pixels_per_metre)
                .as_vec2()
    }

    /// Two points for a shape that is seen edge-on.
    fn silhouette(&self, points: &[WorldPoint]) -> Points {
        let seen: Vec<DVec2> = points.iter().map(|&point| self.pixel(point).as_dvec2()).collect();
        let mut hull = polygon::hull(&seen);
        if polygon::area(&hull) < 0.05 * polygon::perimeter(&hull) {
            let farthest = |from: DVec2| {
                seen.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
            };
            hull = std::iter::successors(farthest(self.centre().as_dvec2()), |&end| farthest(end))
                .take(2)
                .collect();
        }
        hull.into_iter().map(|point| point.as_vec2()).collect()
    }

    fn axes(&self, [across, up]: [&str; 2], marks: &mut Vec<Mark>) {
        let centre = self.centre();
        let length = 0.37 * self.bounds.width() as f32;
        let size = self.em;

        for (name, direction, offset) in
            [(across, Pixel::X, Pixel::X * 0.9), (up, Pixel::NEG_Y, Pixel::new(0.6, 0.4))]
        {
            marks.push(Mark::segment(
                [centre - direction * length, centre + direction * length],
                self.view.pen(0.8, 0.24),
            ));
            marks.extend(self.write(
                name,
                centre + direction * length + offset * size,
                Anchor::Middle,
            ));
        }
    }

    fn rebuilt(&self, rebuilt: &Rebuilt, marks: &mut Vec<Mark>) {
        let is_from_above = self.axes[1] == DVec3::Y;
        if let Some(corners) = rebuilt.measured_box() {
            let outline = self.silhouette(&corners);
            marks.push(Mark::Wash { points: outline.clone(), ink: Ink::of(0.09) });
            marks.push(Mark::outline(outline, self.view.pen(0.8, 0.42)));
        }
        if !rebuilt.errors().is_misplaced() {
            return;
        }
        let outline = self.silhouette(&rebuilt.pane.corners());
        let pen = ghost::STROKE.pen(self.view.pens);
        let sides =
            polygon::sides(&outline).take(if outline.len() == 2 { 1 } else { outline.len() });
        let dashes = sides.flat_map(|side| dashed(side.into(), 0.6 * self.view.pens.unit, pen));
        marks.extend(dashes.map(|dash| dash.tinted(self.view.colouring.of_rebuilt_pane())));
        if self.em == 0.0 {
            return;
        }
        if is_from_above && matches!(rebuilt.variant, GridVariant::Gta3 | GridVariant::Re3) {
            self.box_corners(rebuilt, marks);
        }
        let (true_side, rebuilt_side) = if is_from_above {
            (self.view.plane.right, rebuilt.pane.right)
        } else {
            (self.view.plane.up, rebuilt.pane.up)
        };
        let middle = self.pixel(rebuilt.pane.point(DVec2::splat(0.5)));
        self.angle_between(self.flat(true_side), self.flat(rebuilt_side), middle, marks);
    }

    /// GTA III always lays the pane from the box's least corner to its greatest.
    fn box_corners(&self, rebuilt: &Rebuilt, marks: &mut Vec<Mark>) {
        let [least, greatest, ..] = rebuilt.pane.corners().map(|corner| self.pixel(corner));
        let size = self.em;
        for (name, corner, outward) in
            [("min", least, Pixel::new(-0.6, 0.85)), ("max", greatest, Pixel::new(0.6, -0.85))]
        {
            marks.push(dot(corner, 0.24 * size, Ink::of(1.0)));
            // The word is kept off the Y axis and its name when the pane runs nearly along it.
            let clear_of_axis = (2.3 * size - (corner.x - self.centre().x).abs()).max(0.6 * size)
                * outward.x.signum();
            marks.extend(self.write(
                name,
                corner + Pixel::new(clear_of_axis, outward.y * size),
                Anchor::Middle,
            ));
        }
    }

    /// Marks the angle between the line along `a` through the centre, and the one along `b` through
    /// `other`.
    fn angle_between(&self, a: DVec2, b: DVec2, other: Pixel, marks: &mut Vec<Mark>) {
        let Some((a, b)) = a.try_normalize().zip(b.try_normalize()) else { return };
        let sweep = a.angle_to(if a.dot(b) < -1e-9 { -b } else { b });
        if sweep.abs() < 0.005 {
            return;
        }
        let side = self.bounds.width() as f32;
        let to_crossing = ((other - self.centre()).as_dvec2().perp_dot(b) / a.perp_dot(b)) as f32;
        if to_crossing.abs() < 0.35 * side {
            // The arc opens toward the centre, where both lines are.
            let start = if to_crossing > 1.0 { -a } else { a };
            let points = arc(
                self.centre() + a.as_vec2() * to_crossing,
                (0.15 * side).max(to_crossing.abs()),
                start,
                sweep,
            );
            marks.push(Mark::Line { points, is_closed: false, pen: self.view.pen(0.9, 0.85) });
        }
        let corner = self.bounds.hi() - Pixel::new(0.5, 0.95) * self.em;
        let label = Degrees::from_radians(sweep.abs()).label();
        marks.push(Lettering { ink: Ink::of(1.0), ..self.lettering.clone() }.write(
            &label,
            corner,
            Anchor::End,
        ));
    }
}
