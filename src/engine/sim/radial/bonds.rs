//! The intact bonds between shards, and from shards to the frame.

use crate::engine::geometry::{Edge, Tile};
use crate::engine::sim::fracture::Bond;
use crate::engine::units::ShardId;

/// A shorter contact is rounding, in metres.
const SHORTEST: f64 = 1e-7;

/// One side of a possible bond.
struct OwnedEdge {
    owner: Option<ShardId>,
    edge: Edge,
}

/// A shard that has been cut, and its children.
pub type Family<'a> = (ShardId, Vec<(ShardId, &'a Tile)>);

/// Hands the bonds of each parent down to its children. `families` are in order of id.
pub fn inherit_all(bonds: &mut Vec<Bond>, families: &[Family<'_>]) {
    let family_of = |id| families.binary_search_by_key(&id, |(parent, _)| *parent).ok();
    let first_family = |bond: &Bond| {
        [family_of(bond.shard), bond.other.and_then(family_of)].into_iter().flatten().min()
    };
    // A bond between two parents waits with the first, and then with the second.
    let mut waiting = vec![Vec::new(); families.len()];
    let mut moving = Vec::from_iter(bonds.extract_if(.., |bond| first_family(bond).is_some()));
    for (index, (parent, children)) in families.iter().enumerate() {
        for bond in moving.drain(..) {
            first_family(&bond).map_or(&mut *bonds, |family| &mut waiting[family]).push(bond);
        }
        moving = std::mem::take(&mut waiting[index]);
        inherit(&mut moving, *parent, children.iter().copied());
    }
    bonds.append(&mut moving);
}

/// Replaces the bonds of `parent` with those of its children: among themselves, and to whatever
/// the parent was still joined to. A broken bond is gone for good, so old cracks never heal.
fn inherit<'a>(
    bonds: &mut Vec<Bond>,
    parent: ShardId,
    children: impl Iterator<Item = (ShardId, &'a Tile)>,
) {
    let outside =
        bonds.extract_if(.., |bond| bond.touches(parent)).map(|bond| bond.seen_from(parent));
    let mut edges: Vec<OwnedEdge> =
        outside.map(|bond| OwnedEdge { owner: bond.other, edge: bond.edge.reversed() }).collect();
    edges.extend(
        children.flat_map(|(id, tile)| {
            tile.edges().map(move |edge| OwnedEdge { owner: Some(id), edge })
        }),
    );
    edges.retain(|contact| contact.edge.length() >= SHORTEST);
    edges.sort_by_key(|contact| contact.edge.line);
    for on_one_line in edges.chunk_by(|a, b| a.edge.line == b.edge.line) {
        bond_overlaps(on_one_line, bonds);
    }
}

/// Uneven rings make T-junctions, so edges are matched as intervals and not by their ends.
fn bond_overlaps(edges: &[OwnedEdge], bonds: &mut Vec<Bond>) {
    let along = edges[0].edge.direction();
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for &OwnedEdge { owner, edge } in edges {
        if edge.direction().dot(along) > 0.0 {
            left.push((owner, edge))
        } else {
            right.push((owner, edge.reversed()))
        }
    }
    for side in [&mut left, &mut right] {
        side.sort_by(|a, b| a.1.from.dot(along).total_cmp(&b.1.from.dot(along)));
    }
    let (mut i, mut j) = (0, 0);
    while let (Some(&(on_left, a)), Some(&(on_right, b))) = (left.get(i), right.get(j)) {
        let left_ends_first = (a.to - b.to).dot(along) < 0.0;
        let from = if (a.from - b.from).dot(along) > 0.0 { a.from } else { b.from };
        let edge = Edge { line: a.line, from, to: if left_ends_first { a.to } else { b.to } };
        if (edge.to - edge.from).dot(along) >= SHORTEST {
            match (on_left, on_right) {
                (Some(shard), other) => bonds.push(Bond { shard, other, edge }),
                (None, Some(shard)) => {
                    bonds.push(Bond { shard, other: None, edge: edge.reversed() })
                }
                (None, None) => {}
            }
        }
        if left_ends_first { i += 1 } else { j += 1 }
    }
}

/// Every shard's bonds, for walking from one shard to the next.
pub struct Graph<'a> {
    bonds: &'a [Bond],
    /// Where each shard's part of `indices` starts.
    starts: Vec<u32>,
    indices: Vec<u32>,
}

impl<'a> Graph<'a> {
    /// `shards` is one more than the highest id.
    pub fn new(bonds: &'a [Bond], shards: usize) -> Self {
        let ends = |bond: &Bond| [Some(bond.shard), bond.other].into_iter().flatten();
        let mut starts = vec![0_u32; shards + 1];
        for id in bonds.iter().flat_map(ends) {
            starts[id.index()] += 1;
        }
        for shard in 0..shards {
            starts[shard + 1] += starts[shard];
        }
        let mut indices = vec![0; starts[shards] as usize];
        for (index, bond) in bonds.iter().enumerate().rev() {
            for id in ends(bond) {
                starts[id.index()] -= 1;
                indices[starts[id.index()] as usize] = index as u32;
            }
        }
        Self { bonds, starts, indices }
    }

    pub fn shard_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The bonds of `id`, each seen from it.
    pub fn of(&self, id: ShardId) -> impl Iterator<Item = Bond> + '_ {
        let indices =
            &self.indices[self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize];
        indices.iter().map(move |&index| self.bonds[index as usize].seen_from(id))
    }

    pub fn frame_bonds(&self) -> impl Iterator<Item = Bond> + '_ {
        self.bonds.iter().filter(|bond| bond.other.is_none()).copied()
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::engine::geometry::{Line, LineId};

    /// A unit square as shard 0, and the tiles that have been cut from it, by id.
    struct Square {
        tiles: Vec<Tile>,
        bonds: Vec<Bond>,
    }

    impl Square {
        fn new() -> Self {
            let mut lines = (100..).map(LineId);
            let corners = vec![DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
            let tile = Tile::new(corners, || lines.next().unwrap());
            let bonds = tile.edges().map(|edge| Bond { shard: ShardId(0), other: None, edge });
            Self { bonds: bonds.collect(), tiles: vec![tile] }
        }

        /// The part on the left gets the next id, and the part on the right the one after.
        fn cut(&mut self, parent: u32, through: [f64; 2], along: DVec2) {
            let line = Line { id: LineId(parent), through: through.into(), along };
            let halves: [Tile; 2] = self.tiles[parent as usize].split(&line, 0.0).unwrap().into();
            let ids = (self.tiles.len() as u32..).map(ShardId);
            inherit(&mut self.bonds, ShardId(parent), ids.zip(&halves));
            self.tiles.extend(halves);
        }

        /// The length that `id` shares with the frame, and then with each shard.
        fn shared(&self, id: u32) -> Vec<(Option<u32>, f64)> {
            let mut lengths = std::collections::BTreeMap::new();
            for bond in Graph::new(&self.bonds, self.tiles.len()).of(ShardId(id)) {
                *lengths.entry(bond.other.map(|other| other.0)).or_default() += bond.edge.length();
            }
            lengths.into_iter().collect()
        }
    }

    #[test]
    fn children_share_the_cut_and_divide_the_frame() {
        let mut square = Square::new();
        square.cut(0, [0.25, 0.0], DVec2::Y);
        assert_eq!(square.shared(0), []);
        assert_eq!(square.shared(1), [(None, 1.5), (Some(2), 1.0)]);
        assert_eq!(square.shared(2), [(None, 2.5), (Some(1), 1.0)]);
    }

    #[test]
    fn staggered_cuts_are_joined_along_their_overlaps() {
        let mut square = Square::new();
        square.cut(0, [0.5, 0.0], DVec2::Y);
        square.cut(1, [0.0, 0.25], DVec2::X);
        square.cut(2, [0.0, 0.75], DVec2::X);
        assert_eq!(
            square.shared(3),
            [(None, 1.25), (Some(4), 0.5), (Some(5), 0.25), (Some(6), 0.5)]
        );
    }

    #[test]
    fn what_has_broken_is_not_healed_by_a_later_cut() {
        let mut square = Square::new();
        square.cut(0, [0.5, 0.0], DVec2::Y);
        square.bonds.retain(|bond| bond.other.is_none());
        square.cut(1, [0.0, 0.5], DVec2::X);
        assert_eq!(square.shared(2), [(None, 2.0)]);
        assert_eq!(square.shared(3), [(None, 1.0), (Some(4), 0.5)]);
    }
}
