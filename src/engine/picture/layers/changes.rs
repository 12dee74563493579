//! What must be drawn again from one snapshot to the next.

use super::cell_view::CellView;
use super::{glass, grit, impact, projectile};
use crate::engine::picture::region::Region;
use crate::engine::sim::{Shard, Snapshot};
use crate::engine::units::Size;

/// The part of the picture that differs from that of `before`, where only the glass has changed.
/// `None` where that glass affects the picture anywhere, as a swinging dent or a note on a shard
/// does.
pub fn changed_region(view: &CellView<'_>, before: &Snapshot, size: Size) -> Option<Region> {
    let after = view.snapshot;
    if !before.has_sag_of(after)
        || view.rebuilt.is_some()
        || view.scene.cell.followed.is_some()
        || !view.scene.cell.notes.is_empty()
    {
        return None;
    }
    let mut region = Region::empty(size);
    // Streaks follow the time, so what was drawn before is measured in a view of that moment.
    let earlier = view.of(before);
    for (then, other) in [(&earlier, after), (view, before)] {
        let one = then.snapshot;
        let has_changed =
            |shard: &Shard| !other.shard(shard.id).is_some_and(|same| same.looks_like(shard));
        let changed = Vec::from_iter(one.shards.iter().map(has_changed));
        let mut redrawn = changed.clone();
        // A still shard's edge brightens as its neighbour parts from it, and is divided afresh if
        // that breaks.
        let index = |id| one.index_of(id);
        for seam in &one.fracture.seams {
            let pair = index(seam.shard).zip(seam.other.and_then(index));
            let Some((left, right)) = pair.filter(|&(left, right)| changed[left] != changed[right])
            else {
                continue;
            };
            let [a, b] = [left, right].map(|side| &one.shards[side]);
            let is_recut = [a, b].iter().any(|shard| other.shard(shard.id).is_none());
            if is_recut || one.gap(a, b, &seam.edge) < glass::PARTED * view.pane_scale {
                [redrawn[left], redrawn[right]] = [true; 2];
            }
        }
        for (shard, _) in one.shards.iter().zip(redrawn).filter(|&(_, is_redrawn)| is_redrawn) {
            let (outline, margin) = glass::footprint(then, shard);
            region.add(&outline, margin);
        }
        for grain in
            one.grit.iter().filter(|grain| !before.time.min(after.time).has_reached(grain.until()))
        {
            if let Some(speck) = one.speck(grain) {
                let (ends, reach) = grit::footprint(then, grain, &speck);
                region.add(&ends, reach);
            }
        }
        for (centre, reach) in impact::footprints(then) {
            region.add(&[centre], reach);
        }
        for moved in one.projectiles.iter().filter(|&seen| !other.projectiles.contains(seen)) {
            let (ends, reach) = projectile::footprint(then, moved);
            region.add(&ends, reach);
        }
    }
    Some(region)
}
