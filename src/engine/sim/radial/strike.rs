//! What a hit does: it cracks the glass, then breaks bonds and throws what comes loose.

use super::aim::{self, Target};
use super::blast::Blast;
use super::blow::Blow;
use super::burst::Burst;
use super::cracking::laminated;
use super::falling::spray;
use super::frame::damage::damage;
use super::frame::dent::Dent;
use super::frame::held;
use super::frame::leaving::Cause;
use super::frame::releases::Release;
use super::frame::slump::Slump;
use super::hit_cracks;
use super::knock::strike_loose;
use super::state::State;
use super::throw::Outcome;
use crate::engine::geometry::PanePoint;
use crate::engine::scene::Glass;
use crate::engine::sim::random::Purpose;
use crate::engine::units::ShardId;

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
        if gives_way { Outcome::Pierces } else { Outcome::Rebounds { dent: self.dent(state) } }
    }

    /// Returns the metres by which the glass that it struck will stand off the pane's plane, away
    /// from it, at the deepest of the first swing.
    fn dent(&self, state: &State) -> f64 {
        state.dents().map_or(0.0, |dents| dents.first_swing(self.centre) * self.blow.from.sign())
    }
}

/// Cracks the glass under the scene's hit number `place`. Returns `None` for a loose shard, which
/// breaks at once and leaves nothing to follow.
pub fn land(state: &mut State, place: usize, target: Target, blow: Blow) -> Option<LandedHit> {
    let Some(mounting) = state.mounting(target.shard) else {
        strike_loose(state, place, target, &blow);
        return None;
    };
    let pose = state.mounted_pose(state.shard(target.shard), mounting, 0.0);
    let at = pose.placement().point(target.drawn);
    state.record_hit(place, blow.from, target.shard, at);
    if !blow.is_blast {
        spray::from_impact(state, target.drawn, at, &blow);
    }
    hit_cracks::crack_pane(state, target, &blow);
    let has_hole =
        blow.hole.is_some() && state.index().in_frame().any(|id| state.index().is_plug(id));
    Some(LandedHit { place, centre: target.centre, blow, has_hole })
}

/// What follows once the cracks have run out.
pub fn follow_through(state: &mut State, LandedHit { centre, blow, .. }: LandedHit) {
    if blow.is_blast {
        return blow_out(state, centre, &blow);
    }
    let mut broken = Vec::new();
    match state.glass() {
        Glass::Tempered if state.slump().is_none() => start_slump(state, centre, &blow),
        Glass::Laminated => {
            let dent = Dent::new(centre, laminated::web_radius(&blow), &blow);
            state.add_dent(|point| dent.depth_at(point));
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

/// Knocks out the hole in tempered glass, and times the release of all that the frame does not
/// grip.
fn start_slump(state: &mut State, centre: PanePoint, blow: &Blow) {
    let slump = new_slump(state, centre, blow);
    let is_in_hole = state.marked(|_, die| slump.is_in_hole(die));
    let releases = state.index().in_frame().filter_map(|shard| {
        let centroid = state.shard(shard).face.centroid;
        (!slump.is_gripped(centroid)).then(|| Release { time: slump.release(centroid), shard })
    });
    state.schedule(&Vec::from_iter(releases));
    state.break_bonds(|bond, _| bond.shards().any(|id| is_in_hole[id.index()]));
    state.start_slump(slump);
}

fn new_slump(state: &State, centre: PanePoint, blow: &Blow) -> Slump {
    let noise = state.random(ShardId::WHOLE_PANE, Purpose::Damage).noise();
    Slump::new(centre, state.now(), blow, &state.settings().pane, noise)
}

/// A blast breaks every bond but those of the stubs that it leaves, unless an interlayer holds the
/// glass.
fn blow_out(state: &mut State, centre: PanePoint, blow: &Blow) {
    let pane = state.settings().pane.clone();
    let blast = Blast::new(centre, blow, &pane);
    spray::from_blast(state, &blast);
    match state.glass() {
        Glass::Annealed => {
            let noise = state.random(ShardId::WHOLE_PANE, Purpose::Damage).noise();
            let is_stub =
                state.marked(|id, face| blast.leaves_as_stub(face, noise.keyed(id.0.into())));
            state.break_bonds(|bond, _| bond.other.is_some() || !is_stub[bond.shard.index()]);
        }
        Glass::Tempered => {
            let slump = state.slump().cloned().unwrap_or_else(|| new_slump(state, centre, blow));
            let is_gripped = state.marked(|_, die| slump.is_gripped(die.centroid));
            state.break_bonds(|bond, _| !bond.shards().all(|id| is_gripped[id.index()]));
            state.start_slump(slump);
        }
        Glass::Laminated => {
            state.add_dent(|point| blast.bulge_at(point));
            state.break_bonds(|bond, _| bond.other.is_none() && !pane.is_framed);
        }
    }
    held::settle(state, 0, Cause::Blast(&blast));
}
