//! Pieces of glass: the shards that unbroken seams join, which hinge and creak as one.

use super::state::State;
use crate::engine::geometry::{Edge, polygon};
use crate::engine::sim::fracture::Bond;
use crate::engine::units::ShardId;

/// Each piece goes by the lowest id among its shards.
pub struct Pieces {
    /// The bonds between pieces, and to the frame. Those along one crack share one line.
    pub bonds: Vec<Bond>,
    /// Each shard in the frame after its piece, in order.
    shards: Vec<(ShardId, ShardId)>,
    /// By id: the length of the seams within a piece.
    inner_lengths: Vec<f64>,
}

impl Pieces {
    pub fn new(state: &State) -> Self {
        let fracture = state.fracture();
        let mut leaders = Vec::from_iter((0..state.id_count() as u32).map(ShardId));
        for bond in state.bonds().iter().filter(|bond| fracture.unbroken_length(&bond.edge) > 0.0) {
            let [a, b] =
                [bond.shard, bond.other.unwrap_or(bond.shard)].map(|id| leader(&mut leaders, id));
            leaders[a.max(b).index()] = a.min(b);
        }
        let (mut bonds, mut inner_lengths) = (Vec::new(), vec![0.0; leaders.len()]);
        for bond in state.bonds().iter() {
            let (shard, other) =
                (leader(&mut leaders, bond.shard), bond.other.map(|id| leader(&mut leaders, id)));
            let line = fracture.first_line(bond.edge.line);
            match other == Some(shard) {
                true => inner_lengths[shard.index()] += bond.edge.length(),
                false => bonds.push(Bond { shard, other, edge: Edge { line, ..bond.edge } }),
            }
        }
        let mut shards =
            Vec::from_iter(state.in_frame().map(|(id, ..)| (leader(&mut leaders, id), id)));
        shards.sort_unstable();
        Self { bonds, shards, inner_lengths }
    }

    pub fn all(&self) -> impl Iterator<Item = ShardId> + '_ {
        self.shards.iter().filter(|(piece, shard)| piece == shard).map(|&(piece, _)| piece)
    }

    /// Its own id comes first.
    pub fn shards_of(&self, piece: ShardId) -> impl Iterator<Item = ShardId> + '_ {
        let rest = &self.shards[self.shards.partition_point(|&(other, _)| other < piece)..];
        rest.iter().take_while(move |&&(other, _)| other == piece).map(|&(_, shard)| shard)
    }

    pub fn perimeter(&self, state: &State, piece: ShardId) -> f64 {
        let each =
            self.shards_of(piece).map(|id| polygon::perimeter(&state.shard(id).face.outline));
        each.sum::<f64>() - 2.0 * self.inner_lengths[piece.index()]
    }
}

/// Union–find, with path halving.
fn leader(leaders: &mut [ShardId], mut id: ShardId) -> ShardId {
    while leaders[id.index()] != id {
        leaders[id.index()] = leaders[leaders[id.index()].index()];
        id = leaders[id.index()];
    }
    id
}
