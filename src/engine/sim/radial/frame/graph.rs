//! The bonds between pieces, arranged for walking from one piece to the next.

use super::pieces::Pieces;
use crate::engine::geometry::{Edge, LineId};
use crate::engine::sim::buckets::Buckets;
use crate::engine::sim::fracture::Bond;
use crate::engine::units::ShardId;

/// A bond as one of its two pieces has it. It holds just what a search needs, to keep searches
/// quick.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    /// `None` is the frame.
    pub other: Option<ShardId>,
    /// The first line of the crack that it lies on.
    pub line: LineId,
    /// This is its index among the bonds.
    pub bond: u32,
}

pub struct Graph<'a> {
    pub pieces: Pieces,
    /// Each piece that is bonded to the frame, once for each such bond.
    pub on_frame: Vec<(ShardId, Link)>,
    bonds: &'a [Bond],
    /// Each piece's links are under its id, in the order of their bonds.
    links: Buckets<Link>,
}

impl<'a> Graph<'a> {
    pub fn new(bonds: &'a [Bond], pieces: Pieces) -> Self {
        let mut between_pieces = Vec::with_capacity(bonds.len());
        for (index, bond) in (0..).zip(bonds) {
            let piece = pieces.piece_of(bond.shard);
            let other = bond.other.map(|other| pieces.piece_of(other));
            if other == Some(piece) {
                continue;
            }
            between_pieces.push((piece, Link { other, line: bond.first_line, bond: index }));
        }
        let both_ends = between_pieces.iter().flat_map(|&(piece, link)| {
            let back = link.other.map(|other| (other.index(), Link { other: Some(piece), ..link }));
            [(piece.index(), link)].into_iter().chain(back)
        });
        let links = Buckets::new(pieces.id_count(), both_ends);
        between_pieces.retain(|(_, link)| link.other.is_none());
        Self { pieces, on_frame: between_pieces, bonds, links }
    }

    pub fn links(&self, piece: ShardId) -> &[Link] {
        self.links.get(piece.index())
    }

    /// The bond that one of `piece`'s links stands for, with that piece on its left. Bonds along
    /// one crack come with one line, so that they can share a hinge.
    pub fn bond(&self, piece: ShardId, link: &Link) -> Bond {
        let bond = self.bonds[link.bond as usize];
        let is_on_left = self.pieces.piece_of(bond.shard) == piece;
        let edge = if is_on_left { bond.edge } else { bond.edge.reversed() };
        Bond { shard: piece, other: link.other, edge: Edge { line: link.line, ..edge }, ..bond }
    }
}
