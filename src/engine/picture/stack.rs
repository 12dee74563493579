//! Putting marks in order of depth.
//!
//! Sorting whole shards would make two of them pop as they changed places. So marks are cut instead:
//! first into zones, each wholly before or behind each face of the frame, and then into thin slices
//! across the view. Within a slice they keep the order that they were added in. When one shard
//! overtakes another, the change sweeps over them with the cuts.

use glam::{DVec2, DVec3};

use super::camera::Camera;
use super::world_mark::WorldMark;
use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::{Group, Mark};
use crate::engine::geometry::{HalfSpace, WorldPoint, polygon};
use crate::engine::scene::Pane;

/// Slices to the pane's diagonal. A picture hides all that is behind it, so its order matters more.
const SLICES: f64 = 20.0;
const PICTURE_SLICES: f64 = 32.0;
/// No more slices are cut this many diagonals before or behind the pane.
const SLICED_DEPTH: f64 = 3.0;
// Metres, on the default pane.
/// Glass this near to the pane's plane is in it.
const IN_PLANE: f64 = 1e-7;
/// And this far into the frame is still in the opening, so that its edge is not cut off.
const REBATE: f64 = 2e-3;

/// From the back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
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
    Near,
}

/// The order within a surface, which hides nothing of itself: all its lines go over all its fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    Body,
    Wash,
    Shadow,
    Line,
}

impl Pass {
    fn of(mark: &Mark) -> Self {
        match mark {
            Mark::Patch(_) | Mark::Veil { .. } => Self::Body,
            Mark::Wash { .. } => Self::Wash,
            Mark::Tinted(Rgb::BLACK | Rgb::WHITE, _) => Self::Shadow,
            Mark::Tinted(_, mark) => Self::of(mark),
            _ => Self::Line,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    zone: Zone,
    /// Its place among the layers, which stay apart so that an illustrator can pick one.
    layer: usize,
    /// Higher is nearer.
    slice: i32,
    pass: Pass,
}

pub struct Stack<'a> {
    camera: &'a Camera,
    /// Each takes its part of what those before it have left. The rest is in the pane.
    cuts: Vec<(HalfSpace, Zone)>,
    /// All that is nearer than the pane's middle.
    nearer: HalfSpace,
    /// Metres.
    slice_depth: f64,
    last_slice: f64,
    /// Marks are added to the last.
    layers: Vec<&'static str>,
    marks: Vec<(Rank, Mark)>,
}

impl<'a> Stack<'a> {
    pub fn new(camera: &'a Camera, pane: &Pane, is_framed: bool) -> Self {
        let slices = if pane.image.is_some() { PICTURE_SLICES } else { SLICES };
        let (through, inward) = (pane.point(DVec2::splat(0.5)), camera.eye.direction(DVec3::NEG_Z));
        let slice_depth = pane.size().length() / slices;
        Self {
            camera,
            cuts: cuts(pane, camera.eye.position, is_framed),
            // Half a slice off, so that a pane that faces the camera does not lie on a cut.
            nearer: HalfSpace { through: through + inward * (slice_depth / 2.0), inward },
            slice_depth,
            last_slice: SLICED_DEPTH * slices,
            layers: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Within a zone, what follows is drawn over the layers before it.
    pub fn begin(&mut self, layer: &'static str) {
        self.layers.push(layer);
    }

    /// Adds something that hides what is behind it, and is hidden by what is nearer.
    pub fn add_body(&mut self, marks: impl IntoIterator<Item = WorldMark> + AsRef<[WorldMark]>) {
        for (zone, mark) in self.zoned(marks) {
            match zone {
                Zone::Pane => self.add_in(zone, &mark),
                _ => self.slice(zone, mark),
            }
        }
    }

    /// Adds something that is too small to be cut, by the zone of its place.
    pub fn add_speck(&mut self, at: WorldPoint, mark: &WorldMark) {
        let zone = self
            .cuts
            .iter()
            .find(|(half, _)| half.depth(at) > 0.0)
            .map_or(Zone::Pane, |&(_, zone)| zone);
        self.add_in(zone, mark);
    }

    /// Adds to the one surface that is sorted against the frame alone: a dented pane, or a diagram.
    pub fn add_surface(&mut self, marks: impl IntoIterator<Item = WorldMark> + AsRef<[WorldMark]>) {
        for (zone, mark) in self.zoned(marks) {
            self.add_in(zone, &mark);
        }
    }

    /// Adds to that surface something whose zone is known.
    pub fn add_in(&mut self, zone: Zone, mark: &WorldMark) {
        mark.project(self.camera, |mark| self.add_projected(zone, mark));
    }

    pub fn add_projected(&mut self, zone: Zone, mark: Mark) {
        let pass = Pass::of(&mark);
        // In each zone the surface is what lies next to the pane.
        let slice = if zone < Zone::Pane { i32::MAX } else { i32::MIN };
        self.marks.push((Rank { zone, layer: self.layers.len(), slice, pass }, mark));
    }

    /// From the back.
    pub fn into_groups(mut self) -> Vec<Group> {
        // Marks are large, and this way each is moved once.
        self.marks.sort_by_cached_key(|&(rank, _)| rank);
        let mut groups: Vec<Group> = Vec::new();
        for (rank, mark) in self.marks {
            let layer = self.layers[rank.layer - 1];
            match groups.last_mut().filter(|group| group.layer == layer) {
                Some(group) => group.marks.push(mark),
                None => groups.push(Group { layer, marks: vec![mark] }),
            }
        }
        groups
    }

    fn zoned(
        &self,
        marks: impl IntoIterator<Item = WorldMark> + AsRef<[WorldMark]>,
    ) -> Vec<(Zone, WorldMark)> {
        let points = marks.as_ref().iter().flat_map(WorldMark::points);
        let (lo, hi) = points
            .fold((DVec3::MAX, DVec3::MIN), |(lo, hi), point| (lo.min(point.0), hi.max(point.0)));
        let mut rest = Vec::from_iter(marks);
        let mut zoned = Vec::with_capacity(rest.len());
        for (half, zone) in &self.cuts {
            let reach = half.inward.abs().dot(hi - lo) / 2.0;
            if rest.is_empty() {
                break;
            } else if half.depth(WorldPoint(lo.midpoint(hi))) < -reach {
                continue;
            }
            if half.depth(WorldPoint(lo.midpoint(hi))) > reach {
                zoned.extend(rest.drain(..).map(|mark| (*zone, mark)));
            }
            for mark in std::mem::take(&mut rest) {
                mark.split(half, |part, is_inside| {
                    if is_inside { zoned.push((*zone, part)) } else { rest.push(part) }
                });
            }
        }
        zoned.extend(rest.into_iter().map(|mark| (Zone::Pane, mark)));
        zoned
    }

    fn slice(&mut self, zone: Zone, mark: WorldMark) {
        let depths =
            mark.points().map(|point| DVec2::splat(self.nearer.depth(point) / self.slice_depth));
        let [first, last] = <[DVec2; 2]>::from(polygon::bounds(depths))
            .map(|depth| depth.x.floor().clamp(-self.last_slice, self.last_slice) as i32);
        self.slice_within(zone, mark, [first, last]);
    }

    fn slice_within(&mut self, zone: Zone, mark: WorldMark, [first, last]: [i32; 2]) {
        if first >= last {
            let rank = Rank { zone, layer: self.layers.len(), slice: first, pass: Pass::Body };
            return mark.project(self.camera, |mark| self.marks.push((rank, mark)));
        }
        let middle = first + (last - first + 1) / 2;
        let through =
            self.nearer.through + self.nearer.inward * (f64::from(middle) * self.slice_depth);
        mark.split(&HalfSpace { through, ..self.nearer }, |part, is_nearer| {
            self.slice_within(
                zone,
                part,
                if is_nearer { [middle, last] } else { [first, middle - 1] },
            );
        });
    }
}

fn cuts(pane: &Pane, eye: WorldPoint, is_framed: bool) -> Vec<(HalfSpace, Zone)> {
    let plane = pane.window.plane().placement();
    let toward_eye = plane.front() * plane.front().dot(eye - plane.origin).signum();
    let past =
        |inward: DVec3, metres: f64| HalfSpace { through: plane.origin + inward * metres, inward };
    let mut cuts = Vec::new();
    if is_framed {
        let [front, back] =
            [toward_eye, -toward_eye].map(|way| past(way, pane.moulding.half_depth));
        // Seen edge-on, the frame can hide what is on either side of it.
        cuts.extend([
            (front, if front.depth(eye) > 0.0 { Zone::Near } else { Zone::Far }),
            (back, Zone::Far),
        ]);
        let outside = polygon::sides(&pane.moulding.outer).map(|side| plane.beyond(side));
        cuts.extend(outside.filter(|half| half.depth(eye) > 0.0).map(|half| (half, Zone::Beside)));
        let opening = polygon::inflated(&pane.outline, REBATE * pane.scale());
        cuts.extend(polygon::sides(&opening).map(|side| (plane.beyond(side), Zone::Buried)));
    }
    let thin = IN_PLANE * pane.scale();
    cuts.extend([
        (past(toward_eye, thin), Zone::BeforePane),
        (past(-toward_eye, thin), Zone::BehindPane),
    ]);
    cuts
}
