//! The glass that is still in the frame, as a projectile meets it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::body::Body;
use super::contact::{Clearance, Contact};
use super::solid::Solid;
use crate::engine::geometry::{PanePoint, Pose, polygon};
use crate::engine::sim::radial::state::State;
use crate::engine::sim::radial::step::STEP;
use crate::engine::sim::sag::Sag;
use crate::engine::sim::scale::Length;
use crate::engine::units::{ByNumber, Seconds, ShardId};

/// Glass that is bent on a hinge is looked for this far from its place in the pane.
const HINGE_SWEEP: Length = Length(0.3);
/// A dent's slope is measured over this distance to each side.
const SLOPE_SPAN: Length = Length(0.02);

/// Returns where `body` may meet that glass in the step from `time`. `side` is 1 if it is in front
/// of the glass, and −1 if it is behind.
pub fn contacts(state: &State, body: &Body<Solid>, side: f64, time: Seconds) -> Vec<Contact> {
    let mut contacts = Vec::new();
    let reach = body.travel();
    let mut touch = |clearance_of: &dyn Fn(DVec3) -> Option<Clearance>| {
        body.form.touch(body.place, clearance_of, reach, &mut contacts);
    };
    if let Some(dents) = state.dents() {
        // Laminated glass is one sheet, which stays in its frame or leaves whole.
        if state.settings().pane.is_framed {
            let sag = dents.sag(time + Seconds(STEP));
            touch(&|point| clearance_of_sheet(state, &sag, side, point));
        }
        return contacts;
    }
    let index = state.index();
    let in_pane = state.plane().unapply(body.centre());
    let near = body.radius() + reach;
    let sweep = state.scale().of(HINGE_SWEEP);
    if in_pane.z.abs() > near + sweep {
        return contacts;
    }
    let is_near = |id: &ShardId| {
        let distance = index.bounds[id.index()].distance_to(in_pane.xy());
        distance.max(in_pane.z.abs()) < near
            || (distance < near + sweep && index.hinged.contains(id))
    };
    let ahead = (time - state.now()).0.clamp(0.0, STEP);
    for id in index.solid().filter(is_near) {
        let shard = state.shard(id);
        let Some(mounting) = state.mounting(id) else { continue };
        let pose = state.mounted_pose(shard, mounting, ahead);
        let centre = pose.unapply(body.centre());
        if from_outline(&shard.face.outline, centre).length() < near {
            let side = centre.z.signum();
            touch(&|point| clearance_of_shard(&shard.face.outline, &pose, side, point));
        }
    }
    contacts
}

/// Returns the way to `point` from the nearest point of a flat convex shape, in that shape's axes.
fn from_outline(outline: &[PanePoint], point: DVec3) -> DVec3 {
    if polygon::contains(outline, point.xy()) {
        return DVec3::Z * point.z;
    }
    let ways =
        polygon::sides(outline).map(|side| point.xy() - polygon::nearest_on(side, point.xy()));
    let shortest = ways.min_by_number(|way| way.length_squared());
    shortest.unwrap_or_default().extend(point.z)
}

fn clearance_of_shard(
    outline: &[PanePoint],
    pose: &Pose,
    side: f64,
    point: DVec3,
) -> Option<Clearance> {
    let way = from_outline(outline, pose.unapply(point));
    // A point over the shard belongs on its body's side, even if it has sunk through.
    let normal = if way.xy() == DVec2::ZERO { DVec3::Z * side } else { way.try_normalize()? };
    Some(Clearance { normal: pose.rotation * normal, distance: way.dot(normal) })
}

/// Returns how `point` stands to a sagging sheet of laminated glass, or `None` beyond the frame.
fn clearance_of_sheet(state: &State, sag: &Sag, side: f64, point: DVec3) -> Option<Clearance> {
    let in_pane = state.plane().unapply(point);
    let place = in_pane.xy();
    if !polygon::contains(&state.settings().pane.outline, place) {
        return None;
    }
    let span = state.scale().of(SLOPE_SPAN);
    let depth_at = |point: PanePoint| sag.depth_at(point.clamp(DVec2::ZERO, sag.size));
    let slope =
        |way: DVec2| (depth_at(place + way * span) - depth_at(place - way * span)) / (2.0 * span);
    let normal = DVec3::new(slope(DVec2::X), slope(DVec2::Y), 1.0).normalize() * side;
    let distance = (in_pane.z + depth_at(place)) * normal.z;
    Some(Clearance { normal: state.plane().rotation * normal, distance })
}
