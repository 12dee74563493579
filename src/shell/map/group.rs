//! Faulty panes gathered by model and fault, since one fix usually mends them all.

use std::collections::BTreeMap;

use super::audit::{Audit, AuditedPane, Fault};
use crate::engine::scene::GridVariant;

#[derive(Debug)]
pub struct FaultGroup<'a> {
    pub worst: &'a AuditedPane,
    /// The panes are in the order of the map.
    pub panes: Vec<&'a AuditedPane>,
    /// The oldest version of their own game under which none of them has a fault.
    pub fixed_by: Option<GridVariant>,
}

/// Returns the groups with the worst first.
pub fn groups(audit: &Audit) -> Vec<FaultGroup<'_>> {
    let mut alike: BTreeMap<(&str, &[Fault]), Vec<&AuditedPane>> = BTreeMap::new();
    for pane in audit.faulty() {
        alike.entry((&pane.listing.model, &pane.faults)).or_default().push(pane);
    }
    let mut groups: Vec<FaultGroup<'_>> =
        alike.into_values().filter_map(|panes| group(panes, audit.game)).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(severity(group.worst)));
    groups
}

fn group(panes: Vec<&AuditedPane>, game: GridVariant) -> Option<FaultGroup<'_>> {
    let worst = panes.iter().copied().max_by_key(|pane| severity(pane))?;
    let versions: &[GridVariant] = match game {
        GridVariant::Gta3 => &[GridVariant::Gta3, GridVariant::Re3, GridVariant::Silentpatch],
        _ => &[game],
    };
    let fixed_by = versions
        .iter()
        .copied()
        .find(|&variant| panes.iter().all(|pane| pane.collision.faults(variant).is_empty()));
    Some(FaultGroup { worst, panes, fixed_by })
}

/// No shards at all is worst, then millimetres out of place, then the factor of stretch.
fn severity(pane: &AuditedPane) -> (bool, u64, u64) {
    let misplacement = if pane.errors.is_misplaced() { pane.errors.corner_error.0 } else { 0.0 };
    let stretch = pane.errors.stretch.map_or(1.0, |stretch| stretch.max(1.0 / stretch));
    (pane.faults.contains(&Fault::NoShards), (misplacement * 1e3) as u64, (stretch * 1e3) as u64)
}
