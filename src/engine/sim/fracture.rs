//! How the glass has been divided: its cracks, its cuts, and the seams between its shards.
//!
//! Shards stay convex, so they are divided by straight *cuts* that go right across them. A *crack*
//! is the part of a cut that shows, and may end in mid-glass; the rest is unbroken until its two
//! sides part. Each cut also has the curve that it is drawn as.

use std::sync::Arc;

use glam::DVec2;

use super::bend::Bend;
use crate::engine::geometry::{Edge, Line, LineId, Noise, PanePoint, mix};
use crate::engine::units::{Seconds, ShardId};

#[derive(Debug, Clone, Default)]
pub struct Fracture {
    pub bend: Arc<Bend>,
    pub groups: Vec<CrackGroup>,
    pub cracks: Vec<Crack>,
    /// Cuts are indexed by their lines. The frame's sides come first.
    pub cuts: Vec<Cut>,
    /// Every stretch along which two shards were once one, bonded or not.
    pub seams: Vec<Seam>,
    /// What each shard after the whole pane was cut from, in order of id.
    pub parents: Vec<ShardId>,
}

impl Fracture {
    pub fn cut(&self, line: LineId) -> &Cut {
        &self.cuts[line.index()]
    }

    /// `id`, and then each shard that it was once a part of.
    pub fn lineage(&self, id: ShardId) -> impl Iterator<Item = ShardId> + '_ {
        std::iter::successors(Some(id), |id| self.parents.get(id.index().checked_sub(1)?).copied())
    }

    /// Returns the crack that runs along `line`, or `None` for a side of the frame.
    pub fn crack_on(&self, line: LineId) -> Option<&Crack> {
        self.cut(line).crack.map(|CrackId(index)| &self.cracks[index as usize])
    }

    /// The seam along `edge`, which has `shard` on its left.
    pub fn seam(&self, shard: ShardId, other: Option<ShardId>, edge: Edge) -> Seam {
        let is_unbroken = self.unbroken_length(&edge) > 0.0;
        Seam { shard, other, edge, is_unbroken, first_line: self.first_line(edge.line) }
    }

    /// A crack may be cut through several shards, each time on a new line. This is the first of
    /// those.
    pub fn first_line(&self, line: LineId) -> LineId {
        self.crack_on(line).map_or(line, |crack| crack.first_line)
    }

    pub fn group_of(&self, crack: &Crack) -> &CrackGroup {
        &self.groups[crack.group.0 as usize]
    }

    /// The metres of `edge` that no crack runs along.
    pub fn unbroken_length(&self, edge: &Edge) -> f64 {
        /// Fewer metres than this are only the rounding at a crack's end.
        const LEAST: f64 = 1e-8;
        let Some(crack) = self.crack_on(edge.line) else { return 0.0 };
        let [from, to] = self.cut(edge.line).span_of(edge);
        let unbroken = to - from - (to.min(crack.length) - from.max(0.0)).max(0.0);
        if unbroken > LEAST { unbroken } else { 0.0 }
    }

    /// How far `crack` has run by `time`.
    pub fn length_at(&self, crack: &Crack, time: Seconds) -> f64 {
        self.front_at(crack, time).min(crack.length)
    }

    /// Returns the places between which a crack has run along `edge` by `time`, if it has reached
    /// it.
    pub fn cracked_span(&self, edge: &Edge, time: Seconds) -> Option<[f64; 2]> {
        let [from, to] = self.cut(edge.line).span_of(edge);
        let [from, to] = [from.max(0.0), to.min(self.length_at(self.crack_on(edge.line)?, time))];
        (from < to).then_some([from, to])
    }

    /// How far `crack` would have run by `time` if it had no end. Once its group has run out, that
    /// is any distance.
    pub fn front_at(&self, crack: &Crack, time: Seconds) -> f64 {
        let group = self.group_of(crack);
        if time.has_reached(group.until) {
            return f64::INFINITY;
        }
        let part = (time - group.since).0 / (group.until - group.since).0;
        (part * group.farthest - crack.lead).max(0.0)
    }

    /// When its crack has run the whole length of `edge`.
    pub fn opening_time(&self, edge: &Edge) -> Seconds {
        let Some(crack) = self.crack_on(edge.line) else { return Seconds(0.0) };
        let group = self.group_of(crack);
        let [_, end] = self.cut(edge.line).span_of(edge);
        Seconds(mix(group.since.0, group.until.0, (crack.lead + end) / group.farthest))
    }

    pub fn is_running(&self, time: Seconds) -> bool {
        self.groups.iter().any(|group| !time.has_reached(group.until))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct CrackGroupId(pub u32);

/// What the cracks of one hit, or of one landing, have in common.
#[derive(Debug, Clone, Copy)]
pub struct CrackGroup {
    /// This is the index, in order of time, of the latest hit to have landed.
    pub hit: usize,
    pub centre: PanePoint,
    /// When the cracks start, and when the last has run out.
    pub since: Seconds,
    pub until: Seconds,
    /// The longest way from the centre to a tip is this many metres.
    pub farthest: f64,
    /// The size of its details, where 1 suits a blow on the default pane.
    pub detail_size: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CrackId(pub u32);

/// A crack as the physics has it, which is straight.
#[derive(Debug, Clone, Copy)]
pub struct Crack {
    pub group: CrackGroupId,
    pub first_line: LineId,
    pub start: PanePoint,
    /// It is of unit length.
    pub along: DVec2,
    pub length: f64,
    /// Cracks ran this many metres before this one started.
    pub lead: f64,
    pub is_dead_end: bool,
    /// The farthest place at which another crack meets it. A dead end fades only beyond that.
    pub open_to: f64,
    /// A later hit may have met its faint tip and opened that, which then counts as that hit's.
    pub reopened: Option<Reopening>,
    /// How far its middle is drawn to the left, as a share of its length.
    pub bow: f64,
    /// This is how well it shows, from 0 to 1.
    pub prominence: f64,
    pub noise: Noise,
}

#[derive(Debug, Clone, Copy)]
pub struct Reopening {
    pub hit: usize,
    /// Beyond this place the crack had hardly shown.
    pub from: f64,
}

impl Crack {
    /// Notes that a crack of `hit` meets it at `place`. `own` is the group that it is in itself.
    pub fn meet(&mut self, place: f64, hit: usize, own: &CrackGroup) {
        /// A dead end is faint for this share of its length, up to this many metres at a detail
        /// size of 1.
        const FAINT_SHARE: f64 = 0.35;
        const LONGEST_FAINT: f64 = 0.15;
        let faint_from =
            self.length - (FAINT_SHARE * self.length).min(LONGEST_FAINT * own.detail_size);
        let from = faint_from.max(self.open_to);
        if self.is_dead_end && hit != own.hit && (from..self.length + 1e-6).contains(&place) {
            self.reopened.get_or_insert(Reopening { hit, from });
        }
        self.open_to = self.open_to.max(place);
    }

    /// Makes a straight crack that ends on another. It gets its group and its line when it is cut.
    pub fn new(start: PanePoint, along: DVec2, length: f64, lead: f64, noise: Noise) -> Self {
        Self {
            group: CrackGroupId(0),
            first_line: LineId(0),
            start,
            along,
            length,
            lead,
            is_dead_end: false,
            open_to: 0.0,
            reopened: None,
            bow: 0.0,
            prominence: 1.0,
            noise,
        }
    }

    pub fn at(&self, place: f64) -> PanePoint {
        self.start + self.along * place
    }

    pub fn ends(&self) -> [PanePoint; 2] {
        [self.start, self.at(self.length)]
    }
}

/// A straight line across what was then one shard. Places on it count from its crack's start.
#[derive(Debug, Clone)]
pub struct Cut {
    pub line: Line,
    pub crack: Option<CrackId>,
    /// There are at least two, in order of place. The ends lie exactly on the curves of earlier
    /// cuts.
    pub knots: Arc<[Knot]>,
}

/// A point of the curve that a cut is drawn as.
#[derive(Debug, Clone, Copy)]
pub struct Knot {
    pub place: f64,
    pub drawn: PanePoint,
    /// The part of its displacement that comes from bows, and not from the pane's bend.
    pub bowing: DVec2,
    /// Leaving the knot out could move the curve by this many metres.
    pub detail: f64,
}

impl Cut {
    /// The places of the ends of `edge`, which lies on this cut; the lesser first.
    pub fn span_of(&self, edge: &Edge) -> [f64; 2] {
        let [from, to] = [edge.from, edge.to].map(|end| self.line.place_of(end));
        [from.min(to), from.max(to)]
    }

    /// Returns the point of its curve at `place`, or at the nearer end if that is beyond it.
    pub fn knot_at(&self, place: f64) -> Knot {
        self.knot_before(self.knots.partition_point(|knot| knot.place < place), place)
    }

    /// Returns the point of its curve at `place`, given the index of the first knot `after` that
    /// place.
    #[inline]
    fn knot_before(&self, after: usize, place: f64) -> Knot {
        let after = after.clamp(1, self.knots.len() - 1);
        let (a, b) = (self.knots[after - 1], self.knots[after]);
        let part = ((place - a.place) / (b.place - a.place).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        Knot {
            place,
            drawn: a.drawn.lerp(b.drawn, part),
            bowing: a.bowing.lerp(b.bowing, part),
            detail: 0.0,
        }
    }

    /// Returns all the points of its curve, from the lesser place to the greater.
    pub fn curve(&self, span: [f64; 2]) -> impl DoubleEndedIterator<Item = PanePoint> + '_ {
        self.coarse_curve(span, 0.0)
    }

    /// Returns enough points of its curve to follow it within `tolerance` metres.
    pub fn coarse_curve(
        &self,
        [from, to]: [f64; 2],
        tolerance: f64,
    ) -> impl DoubleEndedIterator<Item = PanePoint> + '_ {
        /// A knot within this many metres of an end counts as that end.
        const SAME: f64 = 1e-9;
        let first = self.knots.partition_point(|knot| knot.place < from + SAME);
        let last = self.knots.partition_point(|knot| knot.place < to - SAME).max(first);
        let between = self.knots[first..last].iter().filter(move |knot| knot.detail >= tolerance);
        let [from, to] = [self.knot_before(first, from).drawn, self.knot_before(last, to).drawn];
        [from].into_iter().chain(between.map(|knot| knot.drawn)).chain([to])
    }
}

/// A stretch that a shard shares with a neighbour or with the frame.
#[derive(Debug, Clone, Copy)]
pub struct Seam {
    pub shard: ShardId,
    /// `None` is the frame.
    pub other: Option<ShardId>,
    /// The edge has `shard` on its left.
    pub edge: Edge,
    /// Whether some of it is whole glass, along which no crack runs.
    pub is_unbroken: bool,
    /// The first line of the crack that it lies on, which all that crack's seams share.
    pub first_line: LineId,
}

impl Seam {
    /// Its one shard, or its two.
    pub fn shards(&self) -> impl Iterator<Item = ShardId> + use<> {
        [self.shard].into_iter().chain(self.other)
    }

    pub fn touches(&self, id: ShardId) -> bool {
        self.shard == id || self.other == Some(id)
    }

    /// Returns the seam as shard `id` sees it, with that shard on the left. It must touch that
    /// shard.
    pub fn seen_from(self, id: ShardId) -> Self {
        if self.shard == id {
            self
        } else {
            Self { shard: id, other: Some(self.shard), edge: self.edge.reversed(), ..self }
        }
    }

    pub fn seen_from_lower_id(self) -> Self {
        self.seen_from(self.other.map_or(self.shard, |other| other.min(self.shard)))
    }
}

/// A seam that still holds.
pub type Bond = Seam;
