//! What the frame still holds, and what hangs from what.

use std::collections::VecDeque;
use std::ops::Range;

use super::bonds::Graph;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::snapshot::Snapshot;
use crate::engine::units::ShardId;

/// For each id, the first bond of a shortest chain to the frame, if there is one. Breadth-first.
pub fn search_from_frame(graph: &Graph<'_>) -> Vec<Option<Bond>> {
    let mut ways = vec![None; graph.shard_count()];
    let mut queue: VecDeque<Bond> = graph.frame_bonds().collect();
    while let Some(way) = queue.pop_front() {
        if ways[way.shard.index()].is_none() {
            ways[way.shard.index()] = Some(way);
            let onward = graph.of(way.shard).filter_map(|bond| Some(bond.seen_from(bond.other?)));
            queue.extend(onward.filter(|bond| ways[bond.shard.index()].is_none()));
        }
    }
    ways
}

/// The bond by which the search reaches each held shard, seen from that shard.
pub fn paths_to_frame(snapshot: &Snapshot) -> Vec<Bond> {
    let ids = snapshot.shards.last().map_or(0, |shard| shard.id.index() + 1);
    search_from_frame(&Graph::new(&snapshot.bonds, ids)).into_iter().flatten().collect()
}

/// Which shards would lose the frame if a given one were taken away.
///
/// These are the articulation points of the graph of bonds, found by one depth-first search.
pub struct Dependants {
    /// Every held shard, each before all that hang from it.
    pub order: Vec<ShardId>,
    /// Each id's place in `order`.
    place: Vec<usize>,
    /// For each id, the stretches of `order` that hang from it.
    hanging: Vec<Vec<Range<usize>>>,
}

impl Dependants {
    pub fn new(graph: &Graph<'_>) -> Self {
        const UNSEEN: usize = usize::MAX;
        let count = graph.shard_count();
        let mut found = Self {
            order: Vec::new(),
            place: vec![UNSEEN; count],
            hanging: vec![Vec::new(); count],
        };
        // The earliest place that each shard's subtree is joined to. The frame, `None`, is before all.
        let mut earliest: Vec<Option<usize>> = vec![None; count];
        let mut path = Vec::new();
        for Bond { shard: root, .. } in graph.frame_bonds() {
            let mut entering = (found.place[root.index()] == UNSEEN).then_some(root);
            loop {
                if let Some(id) = entering.take() {
                    found.place[id.index()] = found.order.len();
                    earliest[id.index()] = Some(found.order.len());
                    found.order.push(id);
                    path.push((id, graph.of(id)));
                }
                let Some((id, bonds)) = path.last_mut() else { break };
                let id = id.index();
                match bonds.next().map(|bond| bond.other) {
                    Some(Some(other)) if found.place[other.index()] == UNSEEN => {
                        entering = Some(other)
                    }
                    Some(other) => {
                        earliest[id] =
                            earliest[id].min(other.map(|other| found.place[other.index()]))
                    }
                    None => {
                        path.pop();
                        let Some(parent) = path.last().map(|(parent, _)| parent.index()) else {
                            break;
                        };
                        if earliest[id] >= Some(found.place[parent]) {
                            found.hanging[parent].push(found.place[id]..found.order.len());
                        }
                        earliest[parent] = earliest[parent].min(earliest[id]);
                    }
                }
            }
        }
        found
    }

    pub fn hanging_from(&self, id: ShardId) -> impl Iterator<Item = ShardId> + '_ {
        self.hanging[id.index()]
            .iter()
            .flat_map(|places| self.order[places.clone()].iter().copied())
    }

    /// Whether `bond` holds its shard up, and is not just something that hangs from it.
    pub fn supports(&self, bond: &Bond) -> bool {
        let hangs = |other: ShardId| {
            self.hanging[bond.shard.index()]
                .iter()
                .any(|places| places.contains(&self.place[other.index()]))
        };
        !bond.other.is_some_and(hangs)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::geometry::{Edge, LineId};

    const SHARDS: u32 = 8;

    fn bond(shard: u32, other: Option<u32>) -> Bond {
        let edge = Edge { line: LineId(0), from: DVec2::ZERO, to: DVec2::X };
        Bond { shard: ShardId(shard), other: other.map(ShardId), edge }
    }

    fn held(bonds: &[Bond]) -> Vec<ShardId> {
        let reached = search_from_frame(&Graph::new(bonds, SHARDS as usize));
        (0..SHARDS).map(ShardId).filter(|id| reached[id.index()].is_some()).collect()
    }

    #[test]
    fn a_chain_to_the_frame_is_held_and_an_island_is_not() {
        let bonds = [bond(0, None), bond(1, Some(0)), bond(1, Some(2)), bond(3, Some(4))];
        assert_eq!(held(&bonds), [0, 1, 2].map(ShardId));
    }

    #[test]
    fn what_hangs_from_a_shard_does_not_support_it() {
        let bonds = [bond(0, None), bond(1, Some(0)), bond(1, Some(2))];
        let dependants = Dependants::new(&Graph::new(&bonds, 3));
        assert_eq!(bonds.map(|bond| dependants.supports(&bond)), [true, true, false]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn dependants_are_those_that_fall_when_a_shard_is_taken_away(
            pairs in prop::collection::vec((0..SHARDS, 0..SHARDS), 0..14),
        ) {
            let bonds: Vec<Bond> = pairs.iter().map(|&(a, b)| bond(a, (a != b).then_some(b))).collect();
            let dependants = Dependants::new(&Graph::new(&bonds, SHARDS as usize));
            for id in held(&bonds) {
                let rest: Vec<Bond> = bonds.iter().copied().filter(|bond| !bond.touches(id)).collect();
                let mut fallen = held(&bonds);
                fallen.retain(|other| *other != id && !held(&rest).contains(other));
                let mut hanging: Vec<ShardId> = dependants.hanging_from(id).collect();
                hanging.sort();
                prop_assert_eq!(hanging, fallen);
            }
        }
    }
}
