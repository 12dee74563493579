//! The intact bonds between shards, and from shards to the frame.

use crate::engine::geometry::{Edge, Tile};
use crate::engine::sim::fracture::{Bond, Fracture};
use crate::engine::units::{ShardId, sort_by_number};

/// Two shards that touch along fewer metres than this do so only by rounding.
const SHORTEST: f64 = 1e-7;

/// One side of a possible bond.
struct OwnedEdge {
    owner: Option<ShardId>,
    edge: Edge,
}

/// A shard that has been cut, and the shards that it has been cut into.
pub struct Family<'a> {
    pub parent: ShardId,
    pub children: Vec<(ShardId, &'a Tile)>,
}

/// Hands the bonds of each parent down to its children. `families` are in order of id. Returns
/// every shard that had a bond to one of the parents.
///
/// All the bonds are looked through only once, to take out those of any parent. A bond between two
/// parents goes to the first one's children, and the bonds that come of that then go to the
/// second's.
pub fn inherit_all(
    bonds: &mut Vec<Bond>,
    families: &[Family<'_>],
    fracture: &Fracture,
) -> Vec<ShardId> {
    let Some(last) = families.last() else { return Vec::new() };
    let mut family_of = vec![None; last.parent.index() + 1];
    for (index, family) in (0_u32..).zip(families) {
        family_of[family.parent.index()] = Some(index);
    }
    let family_of = |id: ShardId| family_of.get(id.index()).copied().flatten();
    let first_family = |bond: &Bond| match (family_of(bond.shard), bond.other.and_then(family_of)) {
        (Some(one), Some(other)) => Some(one.min(other)),
        (one, other) => one.or(other),
    };

    let mut waiting = vec![Vec::new(); families.len()];
    let mut moving = Vec::from_iter(bonds.extract_if(.., |bond| first_family(bond).is_some()));
    let neighbours = moving.iter().flat_map(Bond::shards).collect();
    for (index, family) in families.iter().enumerate() {
        for bond in moving.drain(..) {
            match first_family(&bond) {
                Some(family) => waiting[family as usize].push(bond),
                None => bonds.push(bond),
            }
        }
        moving = std::mem::take(&mut waiting[index]);
        inherit(&mut moving, family, fracture);
    }
    bonds.append(&mut moving);
    neighbours
}

/// Replaces the bonds of a parent with those of its children: among themselves, and to whatever
/// the parent was still joined to. A broken bond is gone for good, so old cracks never heal.
fn inherit(bonds: &mut Vec<Bond>, Family { parent, children }: &Family<'_>, fracture: &Fracture) {
    let mut edges = Vec::new();
    for bond in bonds.extract_if(.., |bond| bond.touches(*parent)) {
        let bond = bond.seen_from(*parent);
        edges.push(OwnedEdge { owner: bond.other, edge: bond.edge.reversed() });
    }
    for &(id, tile) in children {
        edges.extend(tile.edges().map(|edge| OwnedEdge { owner: Some(id), edge }));
    }
    edges.retain(|owned| owned.edge.length() >= SHORTEST);
    edges.sort_by_key(|owned| owned.edge.line);
    for on_one_line in edges.chunk_by(|a, b| a.edge.line == b.edge.line) {
        bond_overlaps(on_one_line, bonds, fracture);
    }
}

/// Bonds the `edges` on one side of a line to those on the other. Uneven rings make T-junctions, so
/// edges are matched as intervals and not by their ends.
fn bond_overlaps(edges: &[OwnedEdge], bonds: &mut Vec<Bond>, fracture: &Fracture) {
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
        sort_by_number(side, |(_, edge)| edge.from.dot(along));
    }
    let mut i = 0;
    let mut j = 0;
    while let (Some(&(on_left, a)), Some(&(on_right, b))) = (left.get(i), right.get(j)) {
        let left_ends_first = (a.to - b.to).dot(along) < 0.0;
        let from = if (a.from - b.from).dot(along) > 0.0 { a.from } else { b.from };
        let edge = Edge { line: a.line, from, to: if left_ends_first { a.to } else { b.to } };
        if (edge.to - edge.from).dot(along) >= SHORTEST {
            match (on_left, on_right) {
                (Some(shard), other) => bonds.push(fracture.seam(shard, other, edge)),
                (None, Some(shard)) => bonds.push(fracture.seam(shard, None, edge.reversed())),
                (None, None) => {}
            }
        }
        if left_ends_first { i += 1 } else { j += 1 }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::engine::geometry::{Line, LineId};
    use crate::engine::sim::fracture::Cut;
    use crate::engine::sim::radial::cracking::cutter::Cutter;
    use crate::engine::sim::scale::Scale;

    /// A unit square as shard 0, and the tiles that have been cut from it, by id.
    struct Square {
        tiles: Vec<Tile>,
        bonds: Vec<Bond>,
        fracture: Fracture,
    }

    impl Square {
        fn new() -> Self {
            let (cutter, tile) =
                Cutter::new(&[DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y], Scale::default());
            let fracture = Fracture::clone(cutter.fracture());
            let bonds = tile.edges().map(|edge| fracture.seam(ShardId(0), None, edge)).collect();
            Self { bonds, tiles: vec![tile], fracture }
        }

        /// The part on the left gets the next id, and the part on the right the one after.
        fn cut(&mut self, parent: u32, through: [f64; 2], along: DVec2) {
            let id = LineId(self.fracture.cuts.len() as u32);
            let line = Line { id, through: through.into(), along };
            self.fracture.cuts.push(Cut { line, crack: None, knots: [].into() });
            let halves: [Tile; 2] = self.tiles[parent as usize].split(&line, 0.0).unwrap().into();
            let ids = (self.tiles.len() as u32..).map(ShardId);
            let family = Family { parent: ShardId(parent), children: ids.zip(&halves).collect() };
            inherit(&mut self.bonds, &family, &self.fracture);
            self.tiles.extend(halves);
        }

        /// The length that `id` shares with the frame, and then with each shard.
        fn shared(&self, id: u32) -> Vec<(Option<u32>, f64)> {
            let mut lengths = std::collections::BTreeMap::new();
            for bond in self.bonds.iter().filter(|bond| bond.touches(ShardId(id))) {
                let bond = bond.seen_from(ShardId(id));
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
