//! The search from the frame: each held shard's shortest path to it, and the bonds that have broken.

use std::collections::BTreeSet;

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::geometry::{PanePoint, WorldPoint};
use crate::engine::picture::colouring::Colouring;
use crate::engine::picture::symbol::{LegendEntry, Stroke, Symbol, node};
use crate::engine::scene::Scene;
use crate::engine::sim::{self, Seam, Shard};

const PATH: Stroke = Stroke { weight: 1.0, ink: 0.9 };
/// Two shards that are further apart no longer show where their bond was: metres, on the default pane.
const PARTED: f64 = 0.03;
/// A shorter bond is not marked, in the units of `Pens`.
const SHORTEST_MARKED: f64 = 0.8;

pub fn legend(_: &Scene, _: &Colouring<'_>) -> Vec<LegendEntry> {
    vec![
        LegendEntry::new(Symbol::Path(PATH), "path to the frame"),
        LegendEntry::new(Symbol::Cross, "broken bond"),
    ]
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let snapshot = view.snapshot;
    for bond in sim::paths_to_frame(snapshot) {
        let Some(shard) = snapshot.shard(bond.shard) else { continue };
        let next = bond.other.and_then(|other| snapshot.shard(other));
        let path = [view.middle_of(shard), on_crack(view, shard, &bond)]
            .into_iter()
            .chain(next.map(|next| view.middle_of(next)));
        let line = |points| Mark::Line { points, is_closed: false, pen: PATH.pen(view.pens) };
        view.camera.polyline(path, |points| marks.push(line(points)));
        marks.extend(view.camera.point(view.middle_of(shard)).map(|at| node(at, view.pens)));
    }

    let sides = |seam: &Seam| {
        let seam = seam.seen_from_lower_id();
        (seam.shard, seam.other, seam.edge.line.index())
    };
    let intact = BTreeSet::from_iter(snapshot.bonds.iter().map(sides));
    let place = |seam: &Seam| {
        let shard = snapshot.shard(seam.shard)?;
        let other = snapshot.shard(seam.other.unwrap_or(seam.shard))?;
        let is_marked = !(shard.state.has_left() && other.state.has_left())
            && seam.edge.length() * view.pixels_per_metre
                > SHORTEST_MARKED * f64::from(view.pens.unit)
            && snapshot.gap(shard, other, &seam.edge) < PARTED * view.pane_scale;
        if is_marked { view.camera.point(on_crack(view, shard, seam)) } else { None }
    };
    let broken = snapshot.fracture.seams.iter().filter(|seam| !intact.contains(&sides(seam)));
    marks.extend(broken.filter_map(place).flat_map(|at| Symbol::Cross.marks(at, view.pens)));
}

/// The middle of `seam`, where it is drawn.
fn on_crack(view: &CellView<'_>, shard: &Shard, seam: &Seam) -> WorldPoint {
    let cut = view.snapshot.fracture.cut(seam.edge.line);
    let middle: PanePoint = seam.edge.middle();
    view.point_on(
        shard,
        if view.glass.is_outlined { middle } else { cut.knot_at(cut.line.place_of(middle)).drawn },
    )
}
