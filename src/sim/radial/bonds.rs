//! The intact joins between shards, and from shards to the frame.

use crate::geometry::{Cell, Edge};
use crate::units::ShardId;

/// A shorter contact is no bond, in metres.
const SHORTEST: f64 = 1e-4;

#[derive(Debug, Clone, Copy)]
pub struct Join {
    pub shard: ShardId,
    /// `None` is the frame.
    pub other: Option<ShardId>,
    /// The shared stretch, with `shard` on its left.
    pub edge: Edge,
}

impl Join {
    pub fn touches(&self, id: ShardId) -> bool {
        self.shard == id || self.other == Some(id)
    }

    /// The same join with `id`, which it touches, as its `shard`.
    pub fn seen_from(self, id: ShardId) -> Self {
        if self.shard == id {
            self
        } else {
            Self { shard: id, other: Some(self.shard), edge: self.edge.reversed() }
        }
    }
}

/// One side of a possible join.
struct Contact {
    owner: Option<ShardId>,
    edge: Edge,
}

/// Replaces the joins of `parent` with those of its children: among themselves, and to whatever
/// the parent was still joined to. A broken join is gone for good, so old cracks never heal.
pub fn inherit<'a>(
    joins: &mut Vec<Join>,
    parent: ShardId,
    children: impl Iterator<Item = (ShardId, &'a Cell)>,
) {
    let outside =
        joins.extract_if(.., |join| join.touches(parent)).map(|join| join.seen_from(parent));
    let mut contacts: Vec<Contact> =
        outside.map(|join| Contact { owner: join.other, edge: join.edge.reversed() }).collect();
    contacts
        .extend(children.flat_map(|(id, cell)| {
            cell.edges().map(move |edge| Contact { owner: Some(id), edge })
        }));
    contacts.retain(|contact| contact.edge.length() >= SHORTEST);
    contacts.sort_by_key(|contact| contact.edge.line);
    for on_one_line in contacts.chunk_by(|a, b| a.edge.line == b.edge.line) {
        join_overlaps(on_one_line, joins);
    }
}

/// Uneven rings make T-junctions, so edges are matched as intervals and not by their ends.
fn join_overlaps(contacts: &[Contact], joins: &mut Vec<Join>) {
    let along = contacts[0].edge.direction();
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for &Contact { owner, edge } in contacts {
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
                (Some(shard), other) => joins.push(Join { shard, other, edge }),
                (None, Some(shard)) => {
                    joins.push(Join { shard, other: None, edge: edge.reversed() })
                }
                (None, None) => {}
            }
        }
        if left_ends_first { i += 1 } else { j += 1 }
    }
}

/// Every shard's joins, for walking from one shard to the next.
pub struct Graph<'a> {
    joins: &'a [Join],
    /// Where each shard's part of `indices` starts.
    starts: Vec<u32>,
    indices: Vec<u32>,
}

impl<'a> Graph<'a> {
    /// `shards` is one more than the highest id.
    pub fn new(joins: &'a [Join], shards: usize) -> Self {
        let ends = |join: &Join| [Some(join.shard), join.other].into_iter().flatten();
        let mut starts = vec![0_u32; shards + 1];
        for id in joins.iter().flat_map(ends) {
            starts[id.index()] += 1;
        }
        for shard in 0..shards {
            starts[shard + 1] += starts[shard];
        }
        let mut indices = vec![0; starts[shards] as usize];
        for (index, join) in joins.iter().enumerate().rev() {
            for id in ends(join) {
                starts[id.index()] -= 1;
                indices[starts[id.index()] as usize] = index as u32;
            }
        }
        Self { joins, starts, indices }
    }

    pub fn shard_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The joins of `id`, each seen from it.
    pub fn of(&self, id: ShardId) -> impl Iterator<Item = Join> + '_ {
        let indices =
            &self.indices[self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize];
        indices.iter().map(move |&index| self.joins[index as usize].seen_from(id))
    }

    pub fn on_frame(&self) -> impl Iterator<Item = ShardId> + '_ {
        self.joins.iter().filter(|join| join.other.is_none()).map(|join| join.shard)
    }
}
