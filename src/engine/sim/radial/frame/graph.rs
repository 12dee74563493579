//! The bonds between pieces, arranged for walking from one piece to the next.

use super::pieces::Pieces;
use crate::engine::geometry::{Edge, LineId};
use crate::engine::sim::fracture::Bond;
use crate::engine::units::ShardId;

/// A bond as one of its two pieces has it. It holds just what a search needs, to keep searches quick.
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
    /// The links of each piece in turn, in the order of their bonds.
    links: Vec<Link>,
    /// A piece's links start at its id's entry. The next id's start is where they end.
    starts: Vec<u32>,
}

impl<'a> Graph<'a> {
    pub fn new(bonds: &'a [Bond], pieces: Pieces) -> Self {
        let mut starts = vec![0_u32; pieces.id_count() + 1];
        let mut between_pieces = Vec::with_capacity(bonds.len());
        for (index, bond) in (0..).zip(bonds) {
            let piece = pieces.piece_of(bond.shard);
            let other = bond.other.map(|other| pieces.piece_of(other));
            if other == Some(piece) {
                continue;
            }
            between_pieces.push((piece, Link { other, line: bond.first_line, bond: index }));
            starts[piece.index()] += 1;
            if let Some(other) = other {
                starts[other.index()] += 1;
            }
        }
        // This is a counting sort. The sums are where each piece's links end, and filling them in
        // from the back brings each sum down to where they start.
        for id in 1..starts.len() {
            starts[id] += starts[id - 1];
        }
        let blank = Link { other: None, line: LineId(0), bond: 0 };
        let mut links = vec![blank; starts[pieces.id_count()] as usize];
        let mut insert = |piece: ShardId, link: Link| {
            starts[piece.index()] -= 1;
            links[starts[piece.index()] as usize] = link;
        };
        for &(piece, link) in between_pieces.iter().rev() {
            insert(piece, link);
            if let Some(other) = link.other {
                insert(other, Link { other: Some(piece), ..link });
            }
        }
        between_pieces.retain(|(_, link)| link.other.is_none());
        Self { pieces, on_frame: between_pieces, bonds, links, starts }
    }

    pub fn links(&self, piece: ShardId) -> &[Link] {
        &self.links[self.starts[piece.index()] as usize..self.starts[piece.index() + 1] as usize]
    }

    /// The bond that one of `piece`'s links stands for, with that piece on its left. Bonds along one
    /// crack come with one line, so that they can share a hinge.
    pub fn bond(&self, piece: ShardId, link: &Link) -> Bond {
        let bond = self.bonds[link.bond as usize];
        let is_on_left = self.pieces.piece_of(bond.shard) == piece;
        let edge = if is_on_left { bond.edge } else { bond.edge.reversed() };
        Bond { shard: piece, other: link.other, edge: Edge { line: link.line, ..edge }, ..bond }
    }
}
