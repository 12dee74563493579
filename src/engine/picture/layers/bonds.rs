//! Each intact bond as stitches across its crack, and each that a hit has broken as a dashed line.

use std::collections::BTreeSet;

use glam::DVec2;

use super::cell_view::CellView;
use super::notes::Callout;
use crate::engine::drawing::{Mark, Points};
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::strokes::{length_of, point_along};
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::{LegendEntry, Symbol, stitch};
use crate::engine::scene::Scene;
use crate::engine::sim::{self, Seam};
use crate::engine::units::{ByNumber, ShardId};

// These are in the line code's pixels.
/// A bond has a stitch for each stretch of this length, so their count shows its strength.
const STITCH_SPACING: f32 = 26.0;
const SHORTEST_MARKED: f32 = 4.0;
const BROKEN_WIDTH: f32 = 1.6;
/// Stitches would clot on a pane that is narrower than this, so there they are fewer and smaller.
const NARROW_PANE: f32 = 380.0;
const SMALLEST_STITCH: f32 = 0.55;
/// Two shards that are further apart no longer show where their bond was: metres, on the default
/// pane.
const PARTED: f64 = 0.03;

const INTACT: &str = "a bond: the longer, the stronger";
const BROKEN: &str = "a bond that the hit broke";

pub fn legend(_: &Scene, style: &Style<'_>) -> Vec<LegendEntry> {
    if style.has_callouts {
        return Vec::new();
    }
    vec![
        LegendEntry::new(Symbol::Stitches, Meaning::Sound, INTACT),
        LegendEntry::new(Symbol::Line(BROKEN_WIDTH), Meaning::Wrong, BROKEN),
    ]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let code = view.style.code;
    let pane_width =
        (view.pixels_per_metre * view.scene.simulation.pane.size().max_element()) as f32;
    let size = (pane_width / (NARROW_PANE * code.pixel)).clamp(SMALLEST_STITCH, 1.0);
    let shortest = SHORTEST_MARKED * code.pixel / (size * size);
    for line in broken(view)
        .iter()
        .filter_map(|seam| seen(view, seam))
        .filter(|line| length_of(line) >= shortest)
    {
        marks.extend(code.line(Meaning::Wrong, &line, BROKEN_WIDTH * size));
    }
    for line in intact(view).filter_map(|bond| seen(view, bond)) {
        let length = length_of(&line);
        let count = if length < shortest {
            0.0
        } else {
            (length / (STITCH_SPACING * code.pixel)).round().max(1.0)
        };
        for index in 0..count as u32 {
            let at = point_along(&line, length * (index as f32 + 0.5) / count);
            marks.push(stitch(at, line[line.len() - 1] - line[0], size, code));
        }
    }
}

pub fn callouts(view: &CellView<'_>) -> Vec<Callout> {
    let broken = broken(view);
    // Each callout points at a long bond near an upper corner, from where its leader crosses
    // little.
    let callout = |text, meaning, near: DVec2, seams: Vec<&Seam>| {
        let near = near * view.scene.simulation.pane.size();
        let cost = |seam: &&Seam| {
            seam.edge.middle().distance(near) - seam.edge.length().min(0.2 * view.pane_scale)
        };
        let seam = seams.into_iter().filter(|seam| seam.other.is_some()).min_by_number(cost)?;
        let line = seen(view, seam)?;
        Some(Callout { text, meaning, at: point_along(&line, length_of(&line) / 2.0) })
    };
    let callouts = [
        callout(INTACT, Meaning::Sound, DVec2::new(0.15, 0.85), intact(view).collect()),
        callout(BROKEN, Meaning::Wrong, DVec2::new(0.8, 0.85), broken.iter().collect()),
    ];
    callouts.into_iter().flatten().collect()
}

/// Returns the bonds to stitch. An unbroken pane has none, since it has nothing to hold together.
fn intact<'a>(view: &CellView<'a>) -> impl Iterator<Item = &'a Seam> {
    let is_whole = view.snapshot.shard(ShardId::WHOLE_PANE).is_some();
    view.snapshot.bonds.iter().filter(move |_| !is_whole)
}

/// Returns the seams whose bonds have broken. One between two shards that both fall tells nothing,
/// and is left out.
fn broken(view: &CellView<'_>) -> Vec<Seam> {
    let snapshot = view.snapshot;
    let search = sim::search_from_frame(snapshot);
    let sides = |seam: &Seam| {
        let seam = seam.seen_from_lower_id();
        (seam.shard, seam.other, seam.edge.line.index())
    };
    let intact = BTreeSet::from_iter(snapshot.bonds.iter().map(sides));
    let marked = |seam: &Seam| {
        let [shard, other] =
            [snapshot.shard(seam.shard)?, snapshot.shard(seam.other.unwrap_or(seam.shard))?];
        let held = [shard, other].into_iter().find(|shard| search.holds(shard.id))?;
        (snapshot.gap(shard, other, &seam.edge) < PARTED * view.pane_scale)
            .then(|| seam.seen_from(held.id))
    };
    snapshot
        .fracture
        .seams
        .iter()
        .filter(|seam| !intact.contains(&sides(seam)))
        .filter_map(marked)
        .collect()
}

/// The part of `seam` that shows as a crack, where it is drawn.
fn seen(view: &CellView<'_>, seam: &Seam) -> Option<Points> {
    let shard = view.snapshot.shard(seam.shard)?;
    let fracture = &view.snapshot.fracture;
    let cut = fracture.cut(seam.edge.line);
    let points = if view.style.glass.is_outlined {
        vec![seam.edge.from, seam.edge.to]
    } else if cut.crack.is_some() {
        cut.curve(fracture.cracked_span(&seam.edge, view.snapshot.time)?).collect()
    } else {
        cut.curve(cut.span_of(&seam.edge)).collect()
    };
    let mut line = None;
    view.camera.polyline(points.iter().map(|&point| view.point_on(shard, point)), |stretch| {
        line = Some(stretch)
    });
    line
}
