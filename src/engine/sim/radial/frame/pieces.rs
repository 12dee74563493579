//! Pieces of glass: the shards that unbroken bonds join, which hinge and creak as one.

use crate::engine::sim::connected::Connected;
use crate::engine::sim::fracture::Bond;
use crate::engine::units::ShardId;

/// A piece goes by the lowest id among its shards. Both lists are indexed by id.
pub struct Pieces {
    piece_of: Vec<ShardId>,
    /// The next higher id in the same piece.
    next_in_piece: Vec<Option<ShardId>>,
}

impl Pieces {
    pub fn new(bonds: &[Bond], id_count: usize) -> Self {
        let mut connected = Connected::new(id_count);
        for bond in bonds.iter().filter(|bond| bond.is_unbroken) {
            if let Some(other) = bond.other {
                connected.join(bond.shard.index(), other.index());
            }
        }
        let piece_of = Vec::from_iter(connected.into_roots().into_iter().map(ShardId));
        let mut next_in_piece = vec![None; id_count];
        // From the highest down, each shard goes in straight after its root, which leaves them in
        // order.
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

    /// Returns a piece's shards in order of id, so the piece's own is first.
    pub fn shards_of(&self, piece: ShardId) -> impl Iterator<Item = ShardId> + '_ {
        std::iter::successors(Some(piece), |shard| self.next_in_piece[shard.index()])
    }
}
