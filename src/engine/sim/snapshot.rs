//! The state of a break at one time, in the same form for every variant.

use std::sync::Arc;

use glam::DVec3;
use serde::Serialize;
use smallvec::SmallVec;

use super::face::Face;
use super::fracture::{Bond, Fracture, Reopening, Seam};
use super::grain::{Grain, Speck};
use super::projectile::Projectile;
use super::sag::Sag;
use super::turn::Turn;
use crate::engine::geometry::{Edge, PanePoint, Placement, WorldPoint};
use crate::engine::scene::Pane;
use crate::engine::units::{Seconds, ShardId};

/// The state of a break at one time.
#[derive(Debug, Clone)]
pub struct Snapshot {
    pub(crate) time: Seconds,
    /// The shards are in order of id.
    pub(crate) shards: Vec<Shard>,
    pub(crate) bonds: Arc<Vec<Bond>>,
    /// The fracture is empty in the grid variants.
    pub(crate) fracture: Arc<Fracture>,
    pub(crate) swings: Vec<Swing>,
    /// How the glass in the frame is dented, if it is.
    pub(crate) sag: Option<Sag>,
    pub(crate) impacts: Vec<Impact>,
    /// There are thousands of grains, which all snapshots share, so they are left unturned. `speck`
    /// turns one.
    pub(crate) grit: Arc<Vec<Grain>>,
    pub(crate) grit_turn: Turn,
    pub(crate) projectiles: Vec<Projectile>,
}

impl Snapshot {
    /// The time that this is the state at.
    pub fn time(&self) -> Seconds {
        self.time
    }

    /// The shards that exist, in order of id. An unbroken pane is one shard.
    pub fn shards(&self) -> &[Shard] {
        &self.shards
    }

    /// Returns one of its grains as it is now, if that can be seen.
    pub(crate) fn speck(&self, grain: &Grain) -> Option<Speck> {
        let Speck { at, velocity, presence } = grain.unturned_speck(self.time)?;
        let turn = self.grit_turn;
        Some(Speck { at: turn.point(at), velocity: turn.direction(velocity), presence })
    }

    /// Returns this state of a break that was simulated with no yaw, as it is at its scene's yaw.
    pub(crate) fn turned(mut self, turn: Turn) -> Self {
        if turn.is_none() {
            return self;
        }
        let point = |point: &mut WorldPoint| *point = turn.point(*point);
        let plane = |Placement { origin, right, up }: &mut Placement| {
            point(origin);
            (*right, *up) = (turn.direction(*right), turn.direction(*up));
        };
        // Every field is named, so that a new one cannot be left unturned.
        let Self {
            shards,
            swings,
            sag,
            impacts,
            grit_turn,
            projectiles,
            grit: _,
            time: _,
            bonds: _,
            fracture: _,
        } = &mut self;
        for shard in shards {
            plane(&mut shard.placement);
            plane(&mut shard.drawn);
            shard.velocity = turn.direction(shard.velocity);
        }
        for swing in swings {
            swing.axis.iter_mut().chain([&mut swing.centre]).for_each(point);
        }
        if let Some(sag) = sag {
            plane(&mut sag.plane);
            sag.front = turn.direction(sag.front);
        }
        impacts.iter_mut().for_each(|impact| point(&mut impact.at));
        *grit_turn = turn;
        for projectile in projectiles {
            point(&mut projectile.position);
            projectile.velocity = turn.direction(projectile.velocity);
            projectile.rotation = turn.rotation(projectile.rotation);
        }
        self
    }

    /// The share of the glass's area that has left the frame, from 0 to 1.
    pub(crate) fn fallen_share(&self) -> f64 {
        let whole: f64 = self.shards.iter().map(Shard::area).sum();
        let fallen = self.shards.iter().filter(|shard| shard.state.has_left());
        fallen.fold(0.0, |area, shard| area + shard.area()) / whole.max(f64::MIN_POSITIVE)
    }

    /// Returns the metres by which two shards have parted along the `edge` that they share.
    pub(crate) fn gap(&self, a: &Shard, b: &Shard, edge: &Edge) -> f64 {
        /// A gap of fewer metres than this is only rounding.
        const LEAST: f64 = 1e-9;
        if self.sag.is_some() && !a.state.has_left() && !b.state.has_left() {
            return 0.0;
        }
        let gap = |point| (a.placement.point(point) - b.placement.point(point)).length();
        (gap(edge.from).max(gap(edge.to)) - LEAST).max(0.0)
    }

    pub(crate) fn has_sag_of(&self, other: &Self) -> bool {
        match (&self.sag, &other.sag) {
            (Some(own), Some(others)) => own.is(others),
            (own, others) => own.is_none() && others.is_none(),
        }
    }

    /// The shard `id`, or what it has broken into.
    pub(crate) fn pieces_of(&self, id: ShardId) -> impl Iterator<Item = &Shard> {
        self.shards
            .iter()
            .filter(move |shard| self.fracture.lineage(shard.id).any(|forebear| forebear == id))
    }

    /// Where the shard is that holds another, or the unbroken pane where the frame does.
    pub(crate) fn placement_of_holder(&self, holder: Option<ShardId>, pane: &Pane) -> Placement {
        let piece = holder.and_then(|id| self.pieces_of(id).next());
        piece.map_or_else(|| pane.placement(), |piece| piece.placement)
    }

    /// The last hit to land before `shard` leaves or left the frame.
    pub(crate) fn cause_of_release(&self, shard: &Shard) -> Option<&Impact> {
        let release = shard.release?;
        self.impacts[..self.impacts.partition_point(|impact| release.has_reached(impact.time))]
            .last()
    }

    /// Divides the places along `seam` by the hit that opened each stretch. A side of the frame has
    /// none.
    pub(crate) fn hits_along(&self, seam: &Seam) -> SmallVec<[([f64; 2], usize); 2]> {
        let mut stretches = SmallVec::new();
        let Some(crack) = self.fracture.crack_on(seam.edge.line) else { return stretches };
        let own = self.fracture.group_of(crack).hit;
        let tip = crack.reopened.unwrap_or(Reopening { hit: own, from: crack.length });
        let parting = if seam.is_unbroken { self.hit_that_parts(seam).max(own) } else { own };
        let [from, to] = self.fracture.cut(seam.edge.line).span_of(&seam.edge);
        let mut start = from;
        for (end, hit) in [(0.0, parting), (tip.from, own), (crack.length, tip.hit), (to, parting)]
        {
            let end = end.min(to);
            match stretches.last_mut() {
                _ if end <= start => continue,
                Some(([_, last_end], last_hit)) if *last_hit == hit => *last_end = end,
                _ => stretches.push(([start, end], hit)),
            }
            start = end;
        }
        stretches
    }

    /// Unbroken glass parts when the first of its two shards leaves the frame, or else as it bends.
    pub(crate) fn hit_that_parts(&self, seam: &Seam) -> usize {
        let causes = seam.shards().filter_map(|id| self.cause_of_release(self.shard(id)?));
        causes
            .map(|impact| impact.hit)
            .min()
            .or(self.impacts.last().map(|impact| impact.hit))
            .unwrap_or(0)
    }

    /// Where the hit with this index landed, if it has.
    pub(crate) fn impact_of(&self, hit: usize) -> Option<&Impact> {
        self.impacts.get(self.impacts.binary_search_by_key(&hit, |impact| impact.hit).ok()?)
    }

    pub(crate) fn shard(&self, id: ShardId) -> Option<&Shard> {
        self.shards.get(self.index_of(id)?)
    }

    pub(crate) fn index_of(&self, id: ShardId) -> Option<usize> {
        self.shards.binary_search_by_key(&id, Shard::id).ok()
    }
}

/// One flat, convex piece of glass.
#[derive(Debug, Clone)]
pub struct Shard {
    pub(crate) id: ShardId,
    pub(crate) state: ShardState,
    pub(crate) release: Option<Seconds>,
    pub(crate) face: Arc<Face>,
    pub(crate) placement: Placement,
    /// This places its drawn rim, which turns about its own middle and not about the outline's.
    pub(crate) drawn: Placement,
    /// The direction in the world that a grid shard spins about, and swells square to.
    pub(crate) spin_axis: Option<DVec3>,
    /// How far its cracks have opened, from 0 to 1. Under 1 only ahead of tempered glass's front.
    pub(crate) openness: f64,
    /// The velocity is its centre's, in m/s. It is zero in the frame and in the grid variants.
    pub(crate) velocity: DVec3,
    /// A shard is part of a plate if it has left the frame still joined to others.
    pub(crate) plate: Option<PlateMark>,
    /// Once it has been given its place in the pile, this counts the plates that were laid before.
    pub(crate) landing: Option<u32>,
}

/// What the shards of one plate have in common.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlateMark {
    /// This is the lowest id among them.
    pub id: ShardId,
    pub centre: PanePoint,
}

impl Shard {
    /// The id that `inspect` lists.
    pub fn id(&self) -> ShardId {
        self.id
    }

    /// What the shard is doing.
    pub fn state(&self) -> ShardState {
        self.state
    }

    /// Its corners in the world as `[x, y, z]`, in metres. Z is up and the floor is z = 0.
    pub fn vertices(&self) -> impl Iterator<Item = [f64; 3]> + '_ {
        self.corners().map(|corner| corner.0.to_array())
    }

    /// The area of the pane that it came from, in square metres.
    pub fn area(&self) -> f64 {
        self.face.area
    }

    /// Whether it is the same shard as `other`, and would be drawn just as that is.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.id == other.id
            && self.state == other.state
            && self.release == other.release
            && self.placement == other.placement
            && self.drawn == other.drawn
            && self.openness == other.openness
            && self.velocity == other.velocity
            && self.plate == other.plate
            && self.landing == other.landing
    }

    /// The radians by which it has turned about `axis` toward the front of `holder`.
    pub(crate) fn bend_from(&self, holder: &Placement, axis: &Edge) -> f64 {
        let outward = axis.direction().perp();
        let now = self.placement.direction(outward);
        libm::atan2(now.dot(holder.front()), now.dot(holder.direction(outward)))
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = WorldPoint> + Clone + '_ {
        self.face.outline.iter().map(|&point| self.placement.point(point))
    }

    pub(crate) fn centre(&self) -> WorldPoint {
        self.placement.point(self.face.centroid)
    }
}

/// What a shard is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ShardState {
    /// It is in the frame.
    Held,
    /// It is in the frame, and free to swing about one line.
    Hinged,
    /// It is in the frame, with its release timed but not yet due.
    Waiting,
    /// It is in the air, or still moving on the floor.
    Falling,
    /// It lies still: on the floor, on other glass, on the sill or against the wall.
    Resting,
}

impl ShardState {
    pub(crate) fn has_left(self) -> bool {
        matches!(self, Self::Falling | Self::Resting)
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Event {
    pub time: Seconds,
    pub kind: EventKind,
    /// `None` for a miss.
    pub shard: Option<ShardId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Hit,
    Miss,
    Release,
    Creak,
    Snap,
    Tear,
    Land,
    Split,
    Rest,
}

/// Where a hit landed.
#[derive(Debug, Clone, Copy)]
pub struct Impact {
    /// This is its index among the scene's hits, in order of time.
    pub hit: usize,
    pub time: Seconds,
    pub at: WorldPoint,
}

/// A hinge, and the glass that swings on it.
#[derive(Debug, Clone, Copy)]
pub struct Swing {
    pub axis: [WorldPoint; 2],
    /// This is the axis in the pane, with the glass that swings on its left.
    pub edge: Edge,
    pub centre: WorldPoint,
    /// It leans this many radians toward the pane's front.
    pub angle: f64,
}
