//! The search from the frame: the shards that it reaches, and those that it does not.

use glam::DVec2;

use super::cell_view::CellView;
use super::notes::Callout;
use crate::engine::drawing::{Ink, Mark, Pen};
use crate::engine::geometry::smoothstep;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol};
use crate::engine::scene::Scene;
use crate::engine::sim::{self, Shard};
use crate::engine::units::ByNumber;

const HELD_FILL: f64 = 0.16;
const LOOSE_FILL: f64 = 0.45;
/// This is in the line code's pixels.
const CRACK_WIDTH: f32 = 1.0;
/// A loose shard loses its fill between these distances from its place: metres, on the default
/// pane.
const FADING: (f64, f64) = (0.05, 0.5);

const HELD: &str = "reached from the frame: held";
const LOOSE: &str = "never reached: falls";

pub fn legend(_: &Scene, style: &Style<'_>) -> Vec<LegendEntry> {
    if style.has_callouts {
        return Vec::new();
    }
    vec![
        LegendEntry::new(Symbol::Tile(HELD_FILL), Meaning::Sound, HELD),
        LegendEntry::new(Symbol::Swatch(LOOSE_FILL), Meaning::Wrong, LOOSE),
    ]
}

/// Returns the shards that are held, and then the others.
fn searched<'a>(view: &CellView<'a>) -> (Vec<&'a Shard>, Vec<&'a Shard>) {
    let search = sim::search_from_frame(view.snapshot);
    view.snapshot.shards.iter().partition(|shard| search.holds(shard.id))
}

/// Returns 1 for a shard in its place, falling to 0 for one that has gone.
fn nearness(view: &CellView<'_>, shard: &Shard) -> f64 {
    let distance = (shard.centre() - view.plane.point(shard.face.centroid)).length();
    smoothstep(FADING.1, FADING.0, distance / view.pane_scale)
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let code = view.style.code;
    let (held, loose) = searched(view);
    marks.extend(
        held.iter().map(|shard| code.fill(Meaning::Sound, view.seen_outline(shard), HELD_FILL)),
    );
    let loose = loose.iter().map(|shard| (view.seen_outline(shard), nearness(view, shard)));
    let loose =
        Vec::from_iter(loose.filter(|(outline, nearness)| outline.len() > 2 && *nearness > 0.0));
    marks.extend(loose.iter().map(|(outline, nearness)| {
        code.fill(Meaning::Wrong, outline.clone(), LOOSE_FILL * nearness)
    }));
    if let Some(ground) = code.grey(Ink(0)) {
        // Their cracks take the ground's colour, so that the loose glass reads as one piece that is
        // about to be a hole.
        let pen = Pen { width: CRACK_WIDTH * code.pixel, ink: Ink::of(1.0) };
        let in_place = loose.into_iter().filter(|&(_, nearness)| nearness == 1.0);
        marks.extend(in_place.map(|(outline, _)| Mark::outline(outline, pen).tinted(Some(ground))));
    }
}

pub fn callouts(view: &CellView<'_>) -> Vec<Callout> {
    let (held, mut loose) = searched(view);
    loose.retain(|shard| nearness(view, shard) == 1.0);
    // Each callout points at a broad shard near a lower corner.
    let callout = |text, meaning, near: DVec2, shards: Vec<&Shard>| {
        let near = near * view.scene.simulation.pane.size();
        let cost = |shard: &&Shard| {
            shard.face.centroid.distance(near)
                - 2.0 * shard.area().sqrt().min(0.15 * view.pane_scale)
        };
        let shard = shards.into_iter().min_by_number(cost)?;
        Some(Callout { text, meaning, at: view.camera.point(view.middle_of(shard))? })
    };
    let callouts = [
        callout(HELD, Meaning::Sound, DVec2::new(0.2, 0.1), held),
        callout(LOOSE, Meaning::Wrong, DVec2::new(0.75, 0.2), loose),
    ];
    callouts.into_iter().flatten().collect()
}
