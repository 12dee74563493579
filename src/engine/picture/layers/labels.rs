//! The variant, the pose, and what has gone wrong with the pane, in words.

use super::cell_view::CellView;
use crate::engine::drawing::{Anchor, Mark, Pixel, Rect, text_width};
use crate::engine::picture::strokes::{Lettering, dashed};
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::{Figures, Rebuilt, Shard, Snapshot};
use crate::engine::units::{Degrees, rounded};
use crate::engine::words::numbers::counted;

const GHOST_LEGEND: &str = "where the game puts the glass";
const LONG_TALLY: &str = "1000 shards, 99.9% in the frame";

pub fn height(scene: &Scene, text_size: f32) -> f32 {
    let lines = if scene.variant.grid().is_some() { 3.0 } else { 2.0 };
    (lines + 0.35) * Lettering::new(text_size, 1.0).leading()
}

/// The room that the ghost's legend needs at the bottom.
pub fn legend_height(scene: &Scene, text_size: f32) -> f32 {
    let has_ghost = Rebuilt::of(scene).is_some_and(|rebuilt| rebuilt.figures().is_misplaced());
    if has_ghost { 1.4 * text_size } else { 0.0 }
}

/// Returns the boxes that passing glass must stay out of.
pub fn draw(view: &CellView<'_>, [lo, hi]: [Pixel; 2], marks: &mut Vec<Mark>) -> Vec<Rect> {
    let margin = 0.7 * view.text_size;
    let room = hi.x - lo.x - 2.0 * margin;
    let (bright, dim) = (Lettering::new(view.text_size, 1.0), Lettering::new(view.text_size, 0.62));
    let details = match view.rebuilt {
        Some(rebuilt) => [stretch(&rebuilt.figures()), placement(&rebuilt)].to_vec(),
        None => vec![(tally(view.snapshot), false)],
    };
    let lines = std::iter::once((pose(view.scene), view.rebuilt.is_some())).chain(details);
    let mut backing = Vec::new();
    for (index, (line, stands_out)) in lines.enumerate() {
        let at = lo + Pixel::new(margin, (index as f32 + 0.85) * bright.leading());
        // A box that followed the tally's changing length would flicker.
        let longest = if view.rebuilt.is_none() && index > 0 { LONG_TALLY } else { &line };
        let width = text_width(longest, view.text_size).min(room) + 0.4 * margin;
        let [top, bottom] =
            [0.35, 1.35].map(|edge| (lo.y + (index as f32 + edge) * bright.leading()).round());
        backing.push(Rect::around(
            Pixel::new(at.x - 0.4 * margin, top),
            Pixel::new(at.x + width, bottom),
        ));
        marks.push(if stands_out { bright } else { dim }.fitted([&line], room).write(
            &line,
            at,
            Anchor::Start,
        ));
    }

    if view.shows(Layer::Ghost)
        && view.rebuilt.is_some_and(|rebuilt| rebuilt.figures().is_misplaced())
    {
        let (start, length) =
            (Pixel::new(lo.x + margin, hi.y - 1.5 * margin), 2.0 * view.text_size);
        marks.extend(dashed(
            [start, start + Pixel::X * length],
            0.75 * view.text_size,
            view.pen(1.5, 0.85),
        ));
        let lettering = Lettering::new(0.85 * view.text_size, 0.62)
            .fitted([GHOST_LEGEND], room - length - margin);
        marks.push(lettering.write(
            GHOST_LEGEND,
            start + Pixel::X * (length + margin),
            Anchor::Start,
        ));
    }
    backing
}

pub fn angle(Degrees(angle): Degrees) -> String {
    format!("{}°", rounded(angle, 1)).replace('-', "−")
}

fn pose(scene: &Scene) -> String {
    let (attitude, size) = (scene.pane.attitude, scene.pane.size());
    let mut line = format!("{}  {}×{} m", scene.variant, rounded(size.x, 2), rounded(size.y, 2));
    for (name, degrees) in
        [("yaw", attitude.yaw), ("pitch", attitude.pitch), ("roll", attitude.roll)]
    {
        if rounded(degrees.0, 1) != 0.0 {
            line += &format!("  {name} {}", angle(degrees));
        }
    }
    line
}

/// The line, and whether it tells of a fault.
fn stretch(figures: &Figures) -> (String, bool) {
    let Some(stretch) = figures.stretch else {
        return ("no shards: the pane collapses".into(), true);
    };
    let effect = match (figures.is_stretched(), stretch < 1.0) {
        (false, _) => "",
        (true, true) => ": short shards, gaps",
        (true, false) => ": tall shards, overlap",
    };
    // Rounded twice, so that a tie such as 0.625 does not flicker with the noise in its last digits.
    let stretch = rounded(rounded(stretch, 9), 2);
    (format!("stretch ×{stretch:.2}{effect}"), figures.is_stretched())
}

fn placement(rebuilt: &Rebuilt) -> (String, bool) {
    let figures = rebuilt.figures();
    let Some(error) = figures.angle_error else { return (String::new(), false) };
    let is_upright = rebuilt.window.plane().placement().front().z.abs() < 1e-3;
    let effect = match (figures.is_misplaced(), error.0 > 0.05, is_upright) {
        (false, ..) => String::new(),
        (true, false, _) => format!(": corners {:.2} m off", figures.corner_error.0),
        (true, true, true) => ": pane mirrored".into(),
        (true, true, false) if rebuilt.pane.front().z.abs() < 1e-3 => ": stood upright".into(),
        (true, true, false) => ": pane turned".into(),
    };
    (format!("angle error {}{effect}", angle(error)), figures.is_misplaced())
}

fn tally(snapshot: &Snapshot) -> String {
    let whole: f64 = snapshot.shards.iter().map(Shard::area).sum();
    let gone: f64 =
        snapshot.shards.iter().filter(|shard| shard.state.has_left()).map(Shard::area).sum();
    format!(
        "{}, {}% in the frame",
        counted(snapshot.shards.len(), "shard"),
        rounded(100.0 * (1.0 - gone / whole), 1)
    )
}
