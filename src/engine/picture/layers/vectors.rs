//! The three vectors that the game gives its shatter code, as labelled arrows.

use glam::DVec2;

use super::cell_view::CellView;
use super::labels::Label;
use super::measured_box::{DOT_RADIUS, names_pos};
use crate::engine::drawing::{Ink, Mark, Pixel};
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::strokes::dot;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::Scene;

const ARROW: Symbol = Symbol::Arrow(1.4);
/// An arrow runs this many of the line code's pixels outside its edge, which has a line of its own.
const OFFSET: f32 = 10.0;

pub fn legend(_: &Scene, style: &Style<'_>) -> Vec<LegendEntry> {
    let entry = LegendEntry::new(ARROW, Meaning::Neutral, "what the shatter code is given");
    Vec::from_iter((!style.is_labelled).then_some(entry))
}

struct Vector {
    name: &'static str,
    ends: [Pixel; 2],
    outward: Pixel,
}

fn vectors(view: &CellView<'_>) -> Vec<Vector> {
    let Some(pane) = view.rebuilt.map(|rebuilt| rebuilt.pane) else { return Vec::new() };
    let middle = view.camera.pixel(pane.point(DVec2::splat(0.5))).as_vec2();
    let offset = OFFSET * view.style.code.pixel;
    let vector = |(name, side)| {
        let [from, to] = view.camera.segment([pane.origin, pane.origin + side])?;
        let along = (to - from).try_normalize()?;
        let outward = along.perp() * along.perp().dot(from - middle).signum();
        let start = from + along * (0.8 * offset).min(from.distance(to) / 4.0);
        Some(Vector { name, ends: [start, to].map(|end| end + outward * offset), outward })
    };
    [("right", pane.right), ("up", pane.up)].into_iter().filter_map(vector).collect()
}

/// `pos` starts at the world's origin, far outside the picture, so only its end is drawn.
fn pos(view: &CellView<'_>) -> Option<Pixel> {
    view.camera.point(view.rebuilt?.pane.origin).filter(|_| !names_pos(view))
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let code = view.style.code;
    marks.extend(
        vectors(view).iter().flat_map(|vector| ARROW.between(vector.ends, Meaning::Neutral, code)),
    );
    marks.extend(pos(view).map(|at| dot(at, DOT_RADIUS * code.pixel, Ink::of(1.0))));
}

pub fn labels(view: &CellView<'_>) -> Vec<Label> {
    let vectors = vectors(view);
    let away = vectors.iter().map(|vector| vector.outward).sum();
    let name = |&Vector { name, ends: [from, to], outward }: &Vector| {
        Label::beside(name, Meaning::Neutral, from.lerp(to, 0.45), outward)
    };
    vectors
        .iter()
        .map(name)
        .chain(pos(view).map(|at| Label::beside("pos", Meaning::Neutral, at, away)))
        .collect()
}
