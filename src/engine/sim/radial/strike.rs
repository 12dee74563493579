//! What a hit does: it cracks the glass, then breaks bonds and throws what comes loose.

use glam::DVec3;

use super::aim::{self, Target};
use super::blow::Blow;
use super::burst::Burst;
use super::cracking::laminated;
use super::falling::contact::Motion;
use super::falling::plate::{Cluster, clusters};
use super::falling::{fall, grit};
use super::frame::dent::Dent;
use super::frame::held;
use super::frame::leaving::Cause;
use super::frame::releases::Release;
use super::frame::slump::Slump;
use super::hit_cracks;
use super::state::State;
use super::throw::Outcome;
use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::scene::Glass;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::random::Purpose;
use crate::engine::units::ShardId;

/// The length of bond that the damage radius is measured on, in metres on the default pane.
const TYPICAL_BOND: f64 = 0.05;
/// A crack grips equally well along this many metres, on the default pane. Were each bond to draw
/// its own luck, glass would hold better for being divided by cuts that do not show.
const GRIP_LENGTH: f64 = 0.2;
/// How likely a bond to the frame is to break, next to one between shards.
const FRAME_FRAILTY: f64 = 0.15;

/// The frame has a corner where its sides turn by more radians than this.
const CORNER_TURN: f64 = 0.8;

/// What a hit gives a shard that is already loose, in multiples of its push.
struct Knock {
    back: f64,
    up: f64,
}

const KNOCK_IN_AIR: Knock = Knock { back: 0.5, up: 0.0 };
/// The floor takes most of the blow, and the shard hops.
const KNOCK_ON_FLOOR: Knock = Knock { back: 0.15, up: 0.3 };
/// How fast the pieces of a loose shard part, in multiples of the push.
const KNOCK_SCATTER: f64 = 0.3;

/// A hit whose cracks are cut, and which has yet to move the glass.
#[derive(Debug, Clone, Copy)]
pub struct LandedHit {
    /// This is its index among the scene's hits.
    pub place: usize,
    centre: PanePoint,
    pub blow: Blow,
    /// Whether it has cut out a plug of glass, as a bullet does.
    pub has_hole: bool,
}

impl LandedHit {
    /// What the glass has done, by now, to a projectile of this `radius`.
    pub fn outcome(&self, state: &State, radius: f64) -> Outcome {
        let gives_way = match state.glass() {
            Glass::Annealed => aim::is_open(state, self.centre, radius),
            Glass::Tempered => true,
            Glass::Laminated => false,
        };
        let dent = state.dents().map_or(0.0, |dents| dents.first_swing(self.centre));
        if gives_way { Outcome::Pierces } else { Outcome::Rebounds { dent } }
    }
}

/// `place` is the hit's among the scene's. A loose shard breaks at once, and leaves nothing to do.
pub fn land(state: &mut State, place: usize, target: Target, blow: Blow) -> Option<LandedHit> {
    let Some(mounting) = state.mounting(target.shard) else {
        strike_loose(state, place, target, &blow);
        return None;
    };
    let pose = state.mounted_pose(state.shard(target.shard), mounting, 0.0);
    let at = pose.placement().point(target.drawn);
    state.record_hit(place, blow.from, target.shard, at);
    grit::spray(state, target.drawn, at, &blow);
    hit_cracks::crack_pane(state, target, &blow);
    let has_hole =
        blow.hole.is_some() && state.index().in_frame().any(|id| state.index().is_plug(id));
    Some(LandedHit { place, centre: target.centre, blow, has_hole })
}

/// What follows once the cracks have run out.
pub fn follow_through(state: &mut State, LandedHit { centre, blow, .. }: LandedHit) {
    let mut broken = Vec::new();
    match state.glass() {
        Glass::Tempered if state.slump().is_none() => start_slump(state, centre, &blow),
        Glass::Laminated => {
            let multiplier = state.settings().laminated.dent;
            state.add_dent(&Dent::new(centre, laminated::web_radius(&blow), &blow, multiplier));
        }
        // A bullet is through before the glass around it has felt much.
        _ if blow.hole.is_some() => {}
        _ => broken = damage(state, centre, &blow),
    }
    // Tempered glass has timed its own release.
    if !state.settings().pane.is_framed && state.slump().is_none() {
        state.break_bonds(|bond, _| bond.other.is_none());
    }
    state.break_bonds(|bond, index| bond.shards().any(|id| index.is_plug(id)));
    let burst = Burst::new(centre, &blow, &mut state.random(ShardId::WHOLE_PANE, Purpose::Burst));
    held::settle(state, 0, Cause::Blow { burst: &burst, broken: &broken });
    state.kick_hinges(centre, &blow);
}

/// Breaks each cracked bond with a chance that falls with its distance and its length.
fn damage(state: &mut State, centre: PanePoint, blow: &Blow) -> Vec<Bond> {
    let noise = state.random(ShardId::WHOLE_PANE, Purpose::Damage).noise();
    let bond_strength = state.settings().radial.bond_strength;
    let fracture = state.fracture().clone();
    state.break_bonds(|bond, _| {
        if bond.is_unbroken {
            return false;
        }
        let nearness = blow.effect.damage / bond.edge.middle().distance(centre).max(1e-9);
        let frailty = if bond.other.is_none() { FRAME_FRAILTY } else { 1.0 } / bond_strength;
        let load =
            nearness * nearness * (TYPICAL_BOND * blow.scale / bond.edge.length()).sqrt() * frailty;
        let cut = fracture.cut(bond.edge.line);
        let crack = bond.first_line.0.into();
        let stretch = (cut.line.place_of(bond.edge.middle()) / (GRIP_LENGTH * blow.scale)) as u64;
        let grip = 0.5 + 0.5 * noise.keyed(crack).keyed(stretch).value();
        grip > libm::exp(-load)
    })
}

fn start_slump(state: &mut State, centre: PanePoint, blow: &Blow) {
    let mut random = state.random(ShardId::WHOLE_PANE, Purpose::Damage);
    let slump = Slump::new(centre, state.now(), blow, &mut random);
    state.start_slump(slump);
    let corners = frame_corners(state);
    let mut is_in_hole = vec![false; state.id_count()];
    let mut releases = Vec::new();
    for shard in state.index().in_frame() {
        let face = &state.shard(shard).face;
        let centroid = face.centroid;
        is_in_hole[shard.index()] = slump.is_in_hole(face);
        if !slump.is_in_corner(centroid, &corners) {
            releases.push(Release { time: slump.release(centroid), shard });
        }
    }
    state.schedule(&releases);
    state.break_bonds(|bond, _| bond.shards().any(|id| is_in_hole[id.index()]));
}

fn frame_corners(state: &State) -> Vec<PanePoint> {
    let pane = &state.settings().pane;
    let sides = Vec::from_iter(polygon::sides(&pane.outline));
    let mut corners = Vec::new();
    for ((before, corner), (_, after)) in polygon::sides(&sides) {
        if pane.is_framed && (corner - before).angle_to(after - corner) > CORNER_TURN {
            corners.push(corner);
        }
    }
    corners
}

/// A hit on a shard in the air or on the floor. It knocks that shard out of its plate.
fn strike_loose(state: &mut State, place: usize, target: Target, blow: &Blow) {
    let id = target.shard;
    let Some(mut plate) = state.take_plate(id) else { return };
    let at = plate.body.pose(0.0).apply(state.shard(id).face.centroid.extend(0.0));
    state.record_hit(place, blow.from, id, WorldPoint(at));

    let knock = if plate.has_landed { KNOCK_ON_FLOOR } else { KNOCK_IN_AIR };
    let hop = DVec3::Z * knock.up * blow.push.abs();
    let back = state.plane().rotation * DVec3::NEG_Z * blow.push * knock.back;
    plate.body.knock(Motion { velocity: back + hop, spin: DVec3::ZERO });

    // An interlayer holds a plate together, whatever is done to it.
    if state.glass() == Glass::Laminated && plate.shards.len() > 1 {
        state.add_loose([plate]);
        return;
    }
    let children = hit_cracks::crack_loose(state, target, blow);
    let pieces = if children.is_empty() { vec![id] } else { children };
    let others = Vec::from_iter(plate.shards.iter().copied().filter(|&other| other != id));
    let joints = if state.glass() == Glass::Tempered { &[] } else { &plate.joints[..] };
    let mut parts = clusters(&others, joints, |_| 0.0, f64::INFINITY);
    parts.extend(pieces.into_iter().map(Cluster::single));
    let scatter = if parts.len() > 1 { KNOCK_SCATTER * blow.push.abs() } else { 0.0 };
    state.add_loose(fall::scattered(state, &plate, parts, scatter));
}
