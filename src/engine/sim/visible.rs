//! The cracks that can be seen at one time, as curves.

use serde::Serialize;

use super::fracture::Cut;
use super::snapshot::Snapshot;
use crate::engine::geometry::PanePoint;

#[derive(Debug, Serialize)]
pub struct VisibleCrack {
    pub hit: usize,
    /// The points run from the crack's start to its tip.
    pub points: Vec<[f64; 2]>,
}

/// Returns the cracks that have run, and then the unbroken stretches whose sides have parted.
pub fn visible_cracks(snapshot: &Snapshot) -> Vec<VisibleCrack> {
    let fracture = &*snapshot.fracture;
    let mut cuts: Vec<&Cut> = fracture.cuts.iter().filter(|cut| cut.crack.is_some()).collect();
    cuts.sort_by(|a, b| a.crack.cmp(&b.crack).then(a.knots[0].place.total_cmp(&b.knots[0].place)));
    let mut visible = Vec::new();
    let mut add = |hit: usize, mut points: Vec<PanePoint>| {
        points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-9));
        if points.len() > 1 {
            visible.push(VisibleCrack {
                hit,
                points: points.iter().map(PanePoint::to_array).collect(),
            });
        }
    };
    for cuts in cuts.chunk_by(|a, b| a.crack == b.crack) {
        let Some(crack) = fracture.crack_on(cuts[0].line.id) else { continue };
        let length = fracture.length_at(crack, snapshot.time);
        let curves = cuts.iter().filter_map(|cut| {
            let from = cut.knots[0].place.max(0.0);
            let to = cut.knots.last()?.place.min(length);
            (from < to).then(|| cut.curve([from, to]))
        });
        add(fracture.group_of(crack).hit, curves.flatten().collect());
    }
    for seam in fracture.seams.iter().filter(|seam| seam.is_unbroken) {
        let sides = snapshot.shard(seam.shard).zip(seam.other.and_then(|id| snapshot.shard(id)));
        let has_parted = sides.is_some_and(|(a, b)| snapshot.gap(a, b, &seam.edge) > 0.0);
        if !has_parted {
            continue;
        }
        let Some(crack) = fracture.crack_on(seam.edge.line) else { continue };
        let cut = fracture.cut(seam.edge.line);
        let [from, to] = cut.span_of(&seam.edge);
        let hit = snapshot.hit_that_parts(seam).max(fracture.group_of(crack).hit);
        if to > crack.length {
            add(hit, cut.curve([from.max(crack.length), to]).collect());
        }
        if from < 0.0 {
            add(hit, cut.curve([from, to.min(0.0)]).rev().collect());
        }
    }
    visible
}
