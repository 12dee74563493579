//! What the frame still holds, and what hangs from what.
//!
//! One depth-first search from the frame answers both. A piece that it never reaches is loose. A
//! branch of the search that has no bond to the frame, nor to anything that was reached before its
//! parent, would fall if that parent were taken away: it hangs from the parent. These are the
//! articulation points of the graph, and each branch is one stretch of the order of the search.

use std::ops::Range;

use super::graph::{Graph, Link};
use super::pieces::Pieces;
use crate::engine::sim::snapshot::Snapshot;
use crate::engine::units::ShardId;

pub struct Support {
    /// Every held piece, each before all that hang from it.
    visits: Vec<Visit>,
    /// Each held piece has its place in `visits` here, under its id.
    places: Vec<Option<u32>>,
}

struct Visit {
    piece: ShardId,
    /// The place just after the last piece of the branch that starts here.
    branch_end: u32,
    hangs_from_parent: bool,
    has_hanging_branch: bool,
}

/// A piece whose links the search is still going through.
struct OpenVisit<'a> {
    place: u32,
    links: std::slice::Iter<'a, Link>,
    /// The earliest place that its branch is joined to. `None` is the frame, which comes before
    /// all.
    earliest: Option<u32>,
}

impl Support {
    pub fn new(graph: &Graph<'_>) -> Self {
        let mut support = Self { visits: Vec::new(), places: vec![None; graph.pieces.id_count()] };
        for &(root, _) in &graph.on_frame {
            if !support.holds(root) {
                support.search(graph, root);
            }
        }
        support
    }

    /// Visits all that is joined to `root`. The search keeps its own stack, since a chain of shards
    /// can be far deeper than the program's.
    fn search(&mut self, graph: &Graph<'_>, root: ShardId) {
        let mut path = vec![self.enter(graph, root)];
        while let Some(open) = path.last_mut() {
            if let Some(link) = open.links.next() {
                match link.other.map(|other| (other, self.places[other.index()])) {
                    None => open.earliest = None,
                    Some((_, Some(place))) => open.earliest = open.earliest.min(Some(place)),
                    Some((other, None)) => path.push(self.enter(graph, other)),
                }
                continue;
            }
            let OpenVisit { place, earliest, .. } = *open;
            path.pop();
            self.visits[place as usize].branch_end = self.visits.len() as u32;
            if let Some(parent) = path.last_mut() {
                let hangs = earliest >= Some(parent.place);
                self.visits[place as usize].hangs_from_parent = hangs;
                self.visits[parent.place as usize].has_hanging_branch |= hangs;
                parent.earliest = parent.earliest.min(earliest);
            }
        }
    }

    fn enter<'a>(&mut self, graph: &'a Graph<'_>, piece: ShardId) -> OpenVisit<'a> {
        let place = self.visits.len() as u32;
        self.places[piece.index()] = Some(place);
        self.visits.push(Visit {
            piece,
            branch_end: place,
            hangs_from_parent: false,
            has_hanging_branch: false,
        });
        OpenVisit { place, links: graph.links(piece).iter(), earliest: Some(place) }
    }

    pub fn holds(&self, piece: ShardId) -> bool {
        self.places[piece.index()].is_some()
    }

    /// Returns the pieces that the frame holds, each before all those that hang from it.
    pub fn held_pieces(&self) -> impl Iterator<Item = ShardId> + '_ {
        self.visits.iter().map(|visit| visit.piece)
    }

    /// The stretches of the search that hang from `piece`.
    fn hanging_branches(&self, piece: ShardId) -> Vec<Range<u32>> {
        let mut branches = Vec::new();
        let Some(place) = self.places[piece.index()] else { return branches };
        let visit = &self.visits[place as usize];
        let mut start = place + 1;
        while visit.has_hanging_branch && start < visit.branch_end {
            let child = &self.visits[start as usize];
            if child.hangs_from_parent {
                branches.push(start..child.branch_end);
            }
            start = child.branch_end;
        }
        branches
    }

    /// The pieces that would fall if `piece` were taken away.
    pub fn hanging_from(&self, piece: ShardId) -> impl Iterator<Item = ShardId> + '_ {
        self.hanging_branches(piece)
            .into_iter()
            .flatten()
            .map(|place| self.visits[place as usize].piece)
    }

    /// The links that hold `piece` up, without those to whatever only hangs from it.
    pub fn supporting_links<'a>(
        &'a self,
        graph: &'a Graph<'_>,
        piece: ShardId,
    ) -> impl Iterator<Item = &'a Link> {
        let branches = self.hanging_branches(piece);
        graph.links(piece).iter().filter(move |link| {
            let place = link.other.and_then(|other| self.places[other.index()]);
            !place.is_some_and(|place| branches.iter().any(|branch| branch.contains(&place)))
        })
    }
}

/// Runs the search on a snapshot, with each shard as a piece of its own.
pub fn search_from_frame(snapshot: &Snapshot) -> Support {
    let id_count = snapshot.shards.last().map_or(0, |shard| shard.id.index() + 1);
    Support::new(&Graph::new(&snapshot.bonds, Pieces::new(&[], id_count)))
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::geometry::{Edge, LineId};
    use crate::engine::sim::fracture::Bond;

    const SHARDS: u32 = 8;

    fn bond(shard: u32, other: Option<u32>) -> Bond {
        let edge = Edge { line: LineId(0), from: DVec2::ZERO, to: DVec2::X };
        Bond {
            shard: ShardId(shard),
            other: other.map(ShardId),
            edge,
            is_unbroken: false,
            first_line: edge.line,
        }
    }

    fn graph(bonds: &[Bond]) -> Graph<'_> {
        Graph::new(bonds, Pieces::new(bonds, SHARDS as usize))
    }

    fn held(bonds: &[Bond]) -> Vec<ShardId> {
        let support = Support::new(&graph(bonds));
        (0..SHARDS).map(ShardId).filter(|&id| support.holds(id)).collect()
    }

    #[test]
    fn a_chain_to_the_frame_is_held_and_an_island_is_not() {
        let bonds = [bond(0, None), bond(1, Some(0)), bond(1, Some(2)), bond(3, Some(4))];
        assert_eq!(held(&bonds), [0, 1, 2].map(ShardId));
    }

    #[test]
    fn what_hangs_from_a_shard_does_not_support_it() {
        let bonds = [bond(0, None), bond(1, Some(0)), bond(1, Some(2))];
        let graph = graph(&bonds);
        let middle = ShardId(1);
        let support = Support::new(&graph);
        let supporters =
            Vec::from_iter(support.supporting_links(&graph, middle).map(|link| link.other));
        assert_eq!(supporters, [Some(ShardId(0))]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_hangs_from_a_shard_is_what_falls_when_it_is_taken_away(
            pairs in prop::collection::vec((0..SHARDS, 0..SHARDS), 0..14),
        ) {
            let bonds: Vec<Bond> = pairs.iter().map(|&(a, b)| bond(a, (a != b).then_some(b))).collect();
            let support = Support::new(&graph(&bonds));
            for id in held(&bonds) {
                let rest: Vec<Bond> = bonds.iter().copied().filter(|bond| !bond.touches(id)).collect();
                let mut fallen = held(&bonds);
                fallen.retain(|other| *other != id && !held(&rest).contains(other));
                let mut hanging: Vec<ShardId> = support.hanging_from(id).collect();
                hanging.sort();
                prop_assert_eq!(hanging, fallen);
            }
        }
    }
}
