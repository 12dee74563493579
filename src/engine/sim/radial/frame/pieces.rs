//! Pieces of glass: the shards that unbroken bonds join, which hinge and creak as one.

use crate::engine::sim::fracture::Bond;
use crate::engine::units::ShardId;

/// A piece goes by the lowest id among its shards. Both lists are indexed by id.
pub struct Pieces {
    piece_of: Vec<ShardId>,
    /// The next higher id in the same piece.
    next_in_piece: Vec<Option<ShardId>>,
}

impl Pieces {
    /// Makes each of `id_count` shards a piece by itself.
    pub fn single(id_count: usize) -> Self {
        Self {
            piece_of: (0..id_count as u32).map(ShardId).collect(),
            next_in_piece: vec![None; id_count],
        }
    }

    /// This is a union–find in which the lower id always becomes the root.
    pub fn new(bonds: &[Bond], id_count: usize) -> Self {
        let Self { mut piece_of, mut next_in_piece } = Self::single(id_count);
        for bond in bonds.iter().filter(|bond| bond.is_unbroken) {
            let Some(other) = bond.other else { continue };
            let [a, b] = [bond.shard, other].map(|id| root(&mut piece_of, id));
            piece_of[a.max(b).index()] = a.min(b);
        }
        // Every id points to a lower one, which by its turn points to its root.
        for id in 0..id_count {
            piece_of[id] = piece_of[piece_of[id].index()];
        }
        // From the highest down, each shard goes in straight after its root, which leaves them in order.
        for id in (0..id_count as u32).rev().map(ShardId) {
            let piece = piece_of[id.index()];
            if piece != id {
                next_in_piece[id.index()] = next_in_piece[piece.index()].replace(id);
            }
        }
        Self { piece_of, next_in_piece }
    }

    pub fn id_count(&self) -> usize {
        self.piece_of.len()
    }

    pub fn piece_of(&self, shard: ShardId) -> ShardId {
        self.piece_of[shard.index()]
    }

    /// They come in order of id, so the piece's own is first.
    pub fn shards_of(&self, piece: ShardId) -> impl Iterator<Item = ShardId> + '_ {
        std::iter::successors(Some(piece), |shard| self.next_in_piece[shard.index()])
    }
}

/// It halves the path as it goes, so that the next search is shorter.
fn root(parents: &mut [ShardId], mut id: ShardId) -> ShardId {
    while parents[id.index()] != id {
        parents[id.index()] = parents[parents[id.index()].index()];
        id = parents[id.index()];
    }
    id
}
