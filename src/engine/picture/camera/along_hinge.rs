//! The camera of one shard on its hinge.
//!
//! Seen from the front, a shard that bends by 25° hardly changes. Seen squarely along its hinge, it
//! is a line. So the camera looks almost along the hinge, with the shard hanging down from it. It
//! rides with whatever holds the shard until the hinge lets go, so that the hinge stays in one
//! place.

use glam::DVec2;

use super::{Camera, Eye, ORTHOGRAPHIC_DISTANCE};
use crate::engine::drawing::{Pixel, Rect};
use crate::engine::geometry::{Placement, polygon};
use crate::engine::scene::{HingeStory, Scene};
use crate::engine::sim::Snapshot;
use crate::engine::units::extremes;

/// The camera is turned off the hinge until the shard looks this share as wide as it is long.
const WIDTH_SHARE: f64 = 0.8;
/// The sine of that turn is never more than this.
const MOST_TURN: f64 = 0.6;
/// All that the shard goes through fills this share of the viewport.
const FILL: f64 = 0.9;
/// The holder shows above the hinge by this share of the shard's reach.
const HEADROOM: f64 = 0.25;

/// The plane that the shard bends away from.
pub fn holder_at(story: &HingeStory, scene: &Scene, snapshot: &Snapshot) -> Placement {
    match story.parting {
        Some(parting) if snapshot.time.has_reached(parting.time) => parting.holder,
        _ => snapshot.placement_of_holder(story.holder, &scene.simulation.pane),
    }
}

pub fn camera(
    story: &HingeStory,
    holder: &Placement,
    viewport: [Pixel; 2],
    zoom: f64,
    clip: Rect,
) -> Camera {
    let from_axis = story.tip() - story.axis.middle();
    let reach = from_axis.dot(story.outward());
    let along = story.axis.direction() * from_axis.dot(story.axis.direction()).signum();
    let [first, last] = extremes(story.outline.iter().map(|corner| corner.dot(along)));
    let sine = (WIDTH_SHARE * reach / (last - first)).min(MOST_TURN);
    let backward =
        holder.direction(along) * (1.0 - sine * sine).sqrt() + holder.front() * story.way * sine;
    let distance = ORTHOGRAPHIC_DISTANCE * reach.max(last - first);
    let eye = Eye::new(
        holder.point(story.axis.middle()) + backward * distance,
        backward,
        -holder.direction(story.outward()),
    );

    let overhead = (story.axis.middle() - story.outward() * HEADROOM * reach).extend(0.0);
    let (lo, hi) = polygon::bounds(
        story.reach.iter().chain([&overhead]).map(|&point| eye.project(holder.raised_point(point))),
    );
    let room = (viewport[1] - viewport[0]).as_dvec2().max(DVec2::ONE);
    let focal = FILL * zoom * (room / (hi - lo)).min_element();
    let centre = viewport[0].midpoint(viewport[1]).as_dvec2() - lo.midpoint(hi) * focal;
    Camera::new(eye, focal, centre, 0.5 * distance, clip, room.max_element()).without_floor()
}
