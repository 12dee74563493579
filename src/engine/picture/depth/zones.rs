//! Dividing space into zones, each of which is wholly before or behind every face of the frame and
//! the wall. Those faces then hide exactly what they should.

use glam::DVec3;

use super::world_mark::WorldMark;
use super::world_marks::WorldMarks;
use crate::engine::geometry::{HalfSpace, WorldPoint, box_round, polygon};
use crate::engine::scene::{Pane, Scene};

// These are in metres, on the default pane.
/// Glass this near to the pane's plane is in it.
const IN_PLANE: f64 = 1e-7;
/// Glass this far into the frame is still in the opening, so that its edge is not cut off.
const REBATE: f64 = 2e-3;

/// The zones are in order from the back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    /// This has the layers that are not sorted, such as the floor.
    Ground,
    Far,
    /// Level with the frame, and inside it or on its hidden side.
    Buried,
    /// The frame's faces that look into the opening.
    Reveal,
    BehindPane,
    Pane,
    BeforePane,
    /// The frame's front and its outside.
    Face,
    /// Level with the frame, on its visible side.
    Beside,
    /// The wall's faces that look into the opening.
    WallReveal,
    /// This is the space in the opening, between the frame and the wall's face.
    InReveal,
    WallFace,
    UnderSill,
    Sill,
    Near,
}

pub struct Zones {
    /// Each cut takes its part of what those before it have left. The rest is in the pane.
    cuts: Vec<(HalfSpace, Zone)>,
    /// This holds all that is in front of the wall.
    before_wall: HalfSpace,
}

impl Zones {
    /// `is_framed` says whether the picture has a solid frame.
    pub fn new(scene: &Scene, eye: WorldPoint, is_framed: bool) -> Self {
        let pane = &scene.simulation.pane;
        let front = pane.placement().front();
        let wall_face = pane.middle() + front * pane.wall.as_ref().map_or(0.0, |wall| wall.front);
        Self {
            cuts: cuts(pane, eye, is_framed, scene.shows_wall()),
            before_wall: HalfSpace { through: wall_face, inward: front },
        }
    }

    pub fn of(&self, point: WorldPoint) -> Zone {
        match self.cuts.iter().find(|(half, _)| half.depth(point) > 0.0) {
            Some((_, Zone::UnderSill)) if self.before_wall.depth(point) <= 0.0 => Zone::Buried,
            Some(&(_, zone)) => zone,
            None => Zone::Pane,
        }
    }

    /// Cuts `marks` where they cross from zone to zone, and hands `take` each part.
    pub fn divide(&self, marks: &WorldMarks, mut take: impl FnMut(Zone, WorldMark<'_>)) {
        // Most cuts miss the box round the marks, and need not be tried on each mark.
        let mut crossing = Vec::new();
        let mut rest = Zone::Pane;
        let (lo, hi) = box_round(marks.points().iter().map(|point| point.0));
        for &(half, zone) in &self.cuts {
            let depth = half.depth(WorldPoint(lo.midpoint(hi)));
            let reach = half.inward.abs().dot(hi - lo) / 2.0;
            if depth > reach {
                rest = zone;
                break;
            } else if depth >= -reach {
                crossing.push((half, zone));
            }
        }
        for mark in marks.marks() {
            zoned(mark, &crossing, rest, &mut |zone, part| match zone {
                // Glass that leans on the wall's back reaches a little way into it, and must not
                // show through.
                Zone::UnderSill => part.split(&self.before_wall, &mut |part, is_before| {
                    take(if is_before { zone } else { Zone::Buried }, part)
                }),
                _ => take(zone, part),
            });
        }
    }
}

/// Each of `cuts` takes its part of `mark` in turn, and what they leave is in the zone `rest`.
fn zoned(
    mark: WorldMark<'_>,
    cuts: &[(HalfSpace, Zone)],
    rest: Zone,
    take: &mut dyn FnMut(Zone, WorldMark<'_>),
) {
    let Some(((half, zone), later)) = cuts.split_first() else { return take(rest, mark) };
    mark.split(half, &mut |part, is_inside| {
        if is_inside { take(*zone, part) } else { zoned(part, later, rest, take) }
    });
}

fn cuts(pane: &Pane, eye: WorldPoint, is_framed: bool, has_wall: bool) -> Vec<(HalfSpace, Zone)> {
    let plane = pane.placement();
    let toward_eye = plane.front() * plane.front().dot(eye - plane.origin).signum();
    let past =
        |inward: DVec3, metres: f64| HalfSpace { through: plane.origin + inward * metres, inward };
    let mut cuts = Vec::new();
    // From behind, the wall is flush with the frame, and the frame's cuts serve for both.
    if has_wall && let Some(wall) = &pane.wall {
        let face = past(plane.front(), wall.front);
        if face.depth(eye) > 0.0 {
            if let Some(sill) = &wall.sill {
                let below = plane.beyond(sill.ends.into());
                let below = HalfSpace {
                    through: below.through + below.inward * (sill.thickness / 2.0),
                    ..below
                };
                cuts.extend([
                    (past(plane.front(), sill.nose), Zone::Near),
                    (past(-plane.front(), wall.back), Zone::Far),
                ]);
                cuts.extend((below.depth(eye) < 0.0).then_some((below, Zone::UnderSill)));
            }
            cuts.extend([
                (face, Zone::Near),
                (past(plane.front(), pane.moulding.half_depth), Zone::InReveal),
            ]);
        } else if !is_framed {
            let back = past(-plane.front(), wall.back);
            cuts.extend((back.depth(eye) > 0.0).then_some((back, Zone::Near)));
        }
    }
    if is_framed {
        let [front, back] =
            [toward_eye, -toward_eye].map(|way| past(way, pane.moulding.half_depth));
        // Seen edge-on, the frame can hide what is on either side of it.
        cuts.extend([
            (front, if front.depth(eye) > 0.0 { Zone::Near } else { Zone::Far }),
            (back, Zone::Far),
        ]);
        let outside = polygon::sides(&pane.moulding.coarse_outer).map(|side| plane.beyond(side));
        cuts.extend(outside.filter(|half| half.depth(eye) > 0.0).map(|half| (half, Zone::Beside)));
        let opening = polygon::inflated(&pane.moulding.coarse_inner, REBATE * pane.scale());
        cuts.extend(polygon::sides(&opening).map(|side| (plane.beyond(side), Zone::Buried)));
    }
    let thin = IN_PLANE * pane.scale();
    cuts.extend([
        (past(toward_eye, thin), Zone::BeforePane),
        (past(-toward_eye, thin), Zone::BehindPane),
    ]);
    cuts
}
