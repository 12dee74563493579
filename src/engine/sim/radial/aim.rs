//! Finding the glass that a hit is aimed at.

use std::f64::consts::TAU;

use super::blow::Blow;
use super::shard::Location;
use super::state::State;
use crate::engine::geometry::{PanePoint, polygon};
use crate::engine::scene::Aim;
use crate::engine::sim::scale::Length;
use crate::engine::units::{ByNumber, ShardId};

/// A hit this near to glass still lands. It takes in a hit right on a crack or on the frame, and
/// the gap between an ellipse and the polygon that stands for it.
const SLACK: Length = Length(1e-3);
/// The radius of whatever strikes a heavy blow, which is too wide to pass through a bullet hole.
const HEAVY_RADIUS: Length = Length(0.04);

/// The glass that a hit finds.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    pub shard: ShardId,
    /// Where cracks start, as the physics has it. For a heavy blow it may be in a hole.
    pub centre: PanePoint,
    /// This is where that point is drawn.
    pub drawn: PanePoint,
}

/// Returns the glass that a hit strikes, or `None` for a miss. A hit is aimed at the glass as it is
/// drawn, and not as the physics has it.
pub fn target(state: &State, aim: Aim, blow: &Blow) -> Option<Target> {
    let cutter = state.cutter();
    let at = |shard, centre| {
        Some(Target { shard, centre, drawn: cutter.drawn(&state.shard(shard).tile, centre) })
    };
    let aimed = match aim {
        Aim::Shard(id) => {
            let shard = (id.index() < state.id_count()).then(|| state.shard(id))?;
            let exists = !matches!(shard.location, Location::Split);
            return at(id, exists.then_some(shard.face.centroid)?);
        }
        Aim::At(fractions) => PanePoint::from(fractions) * state.settings().pane.size(),
    };
    // A blast finds whatever glass is left.
    let reach = if blow.is_blast { f64::INFINITY } else { state.scale().of(HEAVY_RADIUS) };
    let (id, distance) = nearest_glass(state, aimed, reach)?;
    let tile = &state.shard(id).tile;
    let centre = cutter.undrawn(tile, aimed);
    if distance < state.scale().of(SLACK) {
        return at(id, cutter.well_inside(tile, centre));
    }
    let is_in_opening = polygon::depth(&state.settings().pane.outline, centre) > 0.0;
    let is_within_reach = blow.is_heavy() && distance < reach;
    if is_in_opening && is_within_reach { at(id, centre) } else { None }
}

/// Whether so little glass is left within `radius` of `centre` that a projectile gets through.
pub fn is_open(state: &State, centre: PanePoint, radius: f64) -> bool {
    /// This many points are tried round the hole.
    const POINTS: u32 = 10;
    /// A projectile still gets through with this many of them on glass.
    const MOST_BLOCKED: usize = 4;
    let point = |index: u32| {
        centre + PanePoint::from_angle(TAU * f64::from(index) / f64::from(POINTS)) * radius
    };
    let is_glass = |&point: &PanePoint| {
        nearest_glass(state, point, 0.0).is_some_and(|(_, distance)| distance == 0.0)
    };
    (0..POINTS).map(point).filter(is_glass).count() <= MOST_BLOCKED
}

/// The shard in the frame that is drawn at `point`, or else the nearest of those within about
/// `reach`, with its distance.
fn nearest_glass(state: &State, point: PanePoint, reach: f64) -> Option<(ShardId, f64)> {
    let index = state.index();
    let near = Vec::from_iter(
        index.solid().filter(|id| index.rim_bounds[id.index()].distance_to(point) <= reach),
    );
    let rim = |id: ShardId| state.shard(id).face.rim();
    if let Some(&under) = near.iter().find(|&&id| polygon::contains(rim(id), point)) {
        return Some((under, 0.0));
    }
    let distances = near.into_iter().map(|id| (id, polygon::distance_to_edge(rim(id), point)));
    distances.min_by_number(|&(_, distance)| distance)
}
