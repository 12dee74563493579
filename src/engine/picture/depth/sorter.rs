//! Putting marks in order of depth.
//!
//! Sorting whole shards would make two of them pop as they changed places, and a depth buffer would
//! be of no use to SVG and PDF. So marks are cut instead, and the result is a plain list.
//!
//! They are first cut into *zones*, each of which is wholly before or behind every face of the
//! frame and the wall, so that those hide exactly what they should. Within a zone they are cut into thin
//! *slices* across the view, and a nearer slice is drawn over a farther one. Within a slice, marks
//! keep the order in which they were added, which may be wrong by no more than a slice's depth. When
//! one shard overtakes another, the change of order sweeps over them with the cuts, and nothing pops.
//!
//! Making and cutting marks is most of the cost of a frame, and most of a picture stands still. So the
//! marks of a still thing are *kept* for the next frame, under a hash of all that they were made from.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::quality::{FixedState, FoldHasher};
use foldhash::{HashMap, HashMapExt};
use glam::{DVec2, DVec3};

use super::world_mark::{Pass, WorldMark};
use super::world_marks::WorldMarks;
use crate::engine::drawing::{Bundle, Group, Latest, Mark};
use crate::engine::geometry::{HalfSpace, WorldPoint, polygon};
use crate::engine::picture::camera::Camera;
use crate::engine::scene::{Pane, Scene};

/// Slices to the pane's diagonal. A picture hides all that is behind it, so its order matters more.
const SLICES: f64 = 10.0;
const PICTURE_SLICES: f64 = 32.0;
/// No more slices are cut this many diagonals before or behind the pane.
const SLICED_DEPTH: f64 = 3.0;
// These are in metres, on the default pane.
/// Glass this near to the pane's plane is in it.
const IN_PLANE: f64 = 1e-7;
/// And this far into the frame is still in the opening, so that its edge is not cut off.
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    zone: Zone,
    /// Layers stay apart within a zone, so that an illustrator can pick one out.
    layer: usize,
    /// Higher is nearer.
    slice: i32,
    pass: Pass,
}

/// The marks of a cell's still things, each under the hash of its inputs.
#[derive(Default)]
pub struct KeptMarks(HashMap<u64, StillThing>);

/// A still thing has one bundle for each rank that it has marks in.
type StillThing = Arc<[(Rank, Arc<Bundle>)]>;

/// It takes the inputs of a still thing.
pub type Inputs = FoldHasher<'static>;

struct Keeping<'a> {
    latest: &'a Latest<KeptMarks>,
    /// These were kept by an earlier frame, and these will be by this one.
    known: Arc<KeptMarks>,
    used: KeptMarks,
    /// Every hash starts from the camera's.
    seed: FixedState,
}

pub struct DepthSorter<'a> {
    camera: &'a Camera,
    /// Each takes its part of what those before it have left. The rest is in the pane.
    cuts: Vec<(HalfSpace, Zone)>,
    /// This holds all that is in front of the wall.
    before_wall: HalfSpace,
    /// This holds all that is nearer than the pane's middle.
    nearer: HalfSpace,
    /// A slice is this many metres deep.
    slice_depth: f64,
    last_slice: f64,
    /// Marks are added to the last.
    layers: Vec<&'static str>,
    marks: BTreeMap<Rank, Vec<Mark>>,
    keeping: Option<Keeping<'a>>,
    /// While this is set, marks are added that no other frame will have.
    is_fleeting: bool,
}

impl<'a> DepthSorter<'a> {
    /// `kept` is given only for a drawing that goes straight to pixels, and must serve no other cell.
    pub fn new(
        camera: &'a Camera,
        scene: &Scene,
        is_framed: bool,
        kept: Option<&'a Latest<KeptMarks>>,
    ) -> Self {
        let keeping = kept.map(|latest| {
            let known = latest.get();
            let used = KeptMarks(HashMap::with_capacity(known.0.len()));
            let seed = FixedState::with_seed(FixedState::default().hash_one(camera));
            Keeping { latest, known, used, seed }
        });
        let pane = &scene.simulation.pane;
        let slices = if scene.cell.image.is_some() { PICTURE_SLICES } else { SLICES };
        let through = pane.point(DVec2::splat(0.5));
        let inward = camera.eye.direction(DVec3::NEG_Z);
        let slice_depth = pane.size().length() / slices;
        let front = pane.window.plane().placement().front();
        let wall_face = through + front * pane.wall.as_ref().map_or(0.0, |wall| wall.front);
        Self {
            camera,
            cuts: cuts(pane, camera.eye.position, is_framed, scene.shows_wall()),
            before_wall: HalfSpace { through: wall_face, inward: front },
            // It is half a slice off, so that a pane that faces the camera does not lie on a cut.
            nearer: HalfSpace { through: through + inward * (slice_depth / 2.0), inward },
            slice_depth,
            last_slice: SLICED_DEPTH * slices,
            layers: Vec::new(),
            marks: BTreeMap::new(),
            keeping,
            is_fleeting: false,
        }
    }

    /// Adds what `draw` does, or what it did in an earlier frame. That must depend on nothing but the
    /// scene, the camera, and what `inputs` hashes.
    pub fn add_still(&mut self, inputs: impl FnOnce(&mut Inputs), draw: impl FnOnce(&mut Self)) {
        let Some(mut keeping) = self.keeping.take() else { return draw(self) };
        let mut hasher = keeping.seed.build_hasher();
        self.layers.len().hash(&mut hasher);
        inputs(&mut hasher);
        let key = hasher.finish();
        let kept = keeping.known.0.get(&key).cloned().unwrap_or_else(|| {
            let others = std::mem::take(&mut self.marks);
            draw(self);
            let own = std::mem::replace(&mut self.marks, others);
            own.into_iter().map(|(rank, marks)| (rank, Bundle::still(marks))).collect()
        });
        for (rank, bundle) in kept.iter() {
            self.marks.entry(*rank).or_default().push(Mark::Bundle(Arc::clone(bundle)));
        }
        keeping.used.0.insert(key, kept);
        self.keeping = Some(keeping);
    }

    /// Adds what `draw` does, which no other frame is likely to have.
    pub fn add_moving(&mut self, draw: impl FnOnce(&mut Self)) {
        self.is_fleeting = self.keeping.is_some();
        draw(self);
        self.is_fleeting = false;
    }

    /// Adds marks that lie under all that is sorted.
    pub fn add_under(&mut self, marks: Vec<Mark>) {
        let rank =
            Rank { zone: Zone::Ground, layer: self.layers.len(), slice: 0, pass: Pass::Body };
        self.marks.entry(rank).or_default().extend(marks);
    }

    /// Within a zone, what follows is drawn over the layers before it.
    pub fn begin(&mut self, layer: &'static str) {
        self.layers.push(layer);
    }

    /// Adds something that hides what is behind it, and is hidden by what is nearer.
    pub fn add_body(&mut self, marks: &WorldMarks) {
        let depths = self.slices_of(marks.points());
        self.add_zoned(marks, |sorter, zone, mark| match zone {
            Zone::Pane => sorter.add_in(zone, mark),
            _ if depths[0] == depths[1] => sorter.slice(zone, mark, depths),
            _ => sorter.slice(zone, mark, sorter.slices_of(mark.points)),
        });
    }

    /// Adds something that is too small to be cut, by the zone of its place.
    pub fn add_speck(&mut self, at: WorldPoint, mark: WorldMark<'_>) {
        self.add_in(self.zone_of(at), mark);
    }

    pub fn zone_of(&self, point: WorldPoint) -> Zone {
        match self.cuts.iter().find(|(half, _)| half.depth(point) > 0.0) {
            Some((_, Zone::UnderSill)) if self.before_wall.depth(point) <= 0.0 => Zone::Buried,
            Some(&(_, zone)) => zone,
            None => Zone::Pane,
        }
    }

    /// Adds to the one surface that is sorted against the frame alone: a dented pane, or a diagram.
    pub fn add_surface(&mut self, marks: &WorldMarks) {
        self.add_zoned(marks, Self::add_in);
    }

    /// Adds to that surface something whose zone is known.
    pub fn add_in(&mut self, zone: Zone, mark: WorldMark<'_>) {
        mark.project(self.camera, &mut |seen| self.add_projected(zone, mark.paint.pass(), seen));
    }

    pub fn add_projected(&mut self, zone: Zone, pass: Pass, mark: Mark) {
        // In each zone the surface is what lies next to the pane.
        let slice = if zone < Zone::Pane { i32::MAX } else { i32::MIN };
        self.push(Rank { zone, layer: self.layers.len(), slice, pass }, mark);
    }

    /// Returns all the marks, in order from the back.
    pub fn into_groups(self) -> Vec<Group> {
        if let Some(Keeping { latest, used, .. }) = self.keeping {
            latest.set(Arc::new(used));
        }
        let mut ranks = Vec::from_iter(
            self.marks.into_iter().map(|(rank, marks)| (self.layers[rank.layer - 1], marks)),
        );
        let group = |ranks: &mut [(&'static str, Vec<Mark>)]| {
            let mut marks = Vec::with_capacity(ranks.iter().map(|(_, marks)| marks.len()).sum());
            ranks.iter_mut().for_each(|(_, some)| marks.extend(std::mem::take(some)));
            Group { layer: ranks[0].0, marks }
        };
        ranks.chunk_by_mut(|a, b| a.0 == b.0).map(group).collect()
    }

    /// Cuts marks into their zones, and has `add` add each part.
    fn add_zoned(&mut self, marks: &WorldMarks, add: impl Fn(&mut Self, Zone, WorldMark<'_>)) {
        let mut crossing = Vec::new();
        let mut rest = Zone::Pane;
        let (lo, hi) = marks
            .points()
            .iter()
            .fold((DVec3::MAX, DVec3::MIN), |(lo, hi), point| (lo.min(point.0), hi.max(point.0)));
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
        // Glass that leans on the wall's back reaches a little way into it, and must not show through.
        let before_wall = self.before_wall;
        for mark in marks.marks() {
            zoned(mark, &crossing, rest, &mut |zone, part| match zone {
                Zone::UnderSill => part.split(&before_wall, &mut |part, is_before| {
                    add(self, if is_before { zone } else { Zone::Buried }, part)
                }),
                _ => add(self, zone, part),
            });
        }
    }

    /// The farthest and the nearest that `points` reach into.
    fn slices_of(&self, points: &[WorldPoint]) -> [i32; 2] {
        let depths = points.iter().map(|&point| DVec2::splat(self.nearer.depth(point)));
        let (lo, hi) = polygon::bounds(depths);
        let slice = |depth: f64| {
            (depth / self.slice_depth).floor().clamp(-self.last_slice, self.last_slice) as i32
        };
        [slice(lo.x), slice(hi.x)]
    }

    fn slice(&mut self, zone: Zone, mark: WorldMark<'_>, [first, last]: [i32; 2]) {
        if first >= last {
            let rank = Rank { zone, layer: self.layers.len(), slice: first, pass: Pass::Body };
            return mark.project(self.camera, &mut |mark| self.push(rank, mark));
        }
        let middle = first + (last - first + 1) / 2;
        let through =
            self.nearer.through + self.nearer.inward * (f64::from(middle) * self.slice_depth);
        mark.split(&HalfSpace { through, ..self.nearer }, &mut |part, is_nearer| {
            self.slice(zone, part, if is_nearer { [middle, last] } else { [first, middle - 1] });
        });
    }

    fn push(&mut self, rank: Rank, mark: Mark) {
        if mark.is_unseen() {
            return;
        }
        let marks = self.marks.entry(rank).or_default();
        if self.is_fleeting { mark.add_to_bundle(marks) } else { mark.add_to(marks) }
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
    let plane = pane.window.plane().placement();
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
