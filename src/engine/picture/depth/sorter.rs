//! Putting marks in order of depth.
//!
//! Sorting whole shards would make two of them pop as they changed places, and a depth buffer would
//! be of no use to SVG and PDF. So marks are cut instead, and the result is a plain list.
//!
//! They are first cut into *zones*, each of which is wholly before or behind every face of the
//! frame and the wall, so that those hide exactly what they should. Within a zone they are cut into
//! thin *slices* across the view, and a nearer slice is drawn over a farther one. Within a slice,
//! marks keep the order in which they were added, which may be wrong by no more than a slice's
//! depth. When one shard overtakes another, the change of order sweeps over them with the cuts, and
//! nothing pops.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use glam::DVec3;

use super::kept::{Inputs, Keeping, KeptMarks};
use super::rank::Rank;
use super::world_mark::{Pass, WorldMark};
use super::world_marks::WorldMarks;
use super::zones::{Zone, Zones};
use crate::engine::drawing::{Bundle, Group, Latest, Mark};
use crate::engine::geometry::{HalfSpace, WorldPoint};
use crate::engine::picture::camera::Camera;
use crate::engine::scene::Scene;
use crate::engine::units::extremes;

/// Slices to the pane's diagonal. A picture hides all that is behind it, so its order matters more.
const SLICES: f64 = 10.0;
const PICTURE_SLICES: f64 = 32.0;
/// No more slices are cut this many diagonals before or behind the pane.
const SLICED_DEPTH: f64 = 3.0;

pub struct DepthSorter<'a> {
    camera: &'a Camera,
    /// The zones are shared so that marks can be added while they are being divided.
    zones: Rc<Zones>,
    /// This holds all that is nearer than the pane's middle.
    nearer: HalfSpace,
    /// A slice is this many metres deep.
    slice_depth: f64,
    last_slice: f64,
    /// These are the names of the layers so far. Marks are added to the last.
    layers: Vec<&'static str>,
    marks: BTreeMap<Rank, Vec<Mark>>,
    keeping: Option<Keeping<'a>>,
    /// While this is set, marks are added that no other frame will have.
    is_fleeting: bool,
}

impl<'a> DepthSorter<'a> {
    /// `kept` is given only for a drawing that goes straight to pixels, and must serve no other
    /// cell.
    pub fn new(
        camera: &'a Camera,
        scene: &Scene,
        is_framed: bool,
        kept: Option<&'a Latest<KeptMarks>>,
    ) -> Self {
        let pane = &scene.simulation.pane;
        let slices = if scene.cell.image.is_some() { PICTURE_SLICES } else { SLICES };
        let through = pane.middle();
        let inward = camera.eye.direction(DVec3::NEG_Z);
        let slice_depth = pane.size().length() / slices;

        Self {
            camera,
            zones: Rc::new(Zones::new(scene, camera.eye.position, is_framed)),
            // It is half a slice off, so that a pane that faces the camera does not lie on a cut.
            nearer: HalfSpace { through: through + inward * (slice_depth / 2.0), inward },
            slice_depth,
            last_slice: SLICED_DEPTH * slices,
            layers: Vec::new(),
            marks: BTreeMap::new(),
            keeping: kept.map(|latest| Keeping::new(latest, camera)),
            is_fleeting: false,
        }
    }

    /// Adds what `draw` does, or what it did in an earlier frame. That must depend on nothing but
    /// the scene, the camera, and what `inputs` hashes.
    pub fn add_still(&mut self, inputs: impl FnOnce(&mut Inputs), draw: impl FnOnce(&mut Self)) {
        let Some(mut keeping) = self.keeping.take() else { return draw(self) };
        let mut hasher = keeping.hasher();
        self.layers.len().hash(&mut hasher);
        inputs(&mut hasher);
        let kept = keeping.fetch(hasher.finish(), || {
            let others = std::mem::take(&mut self.marks);
            draw(self);
            let own = std::mem::replace(&mut self.marks, others);
            own.into_iter().map(|(rank, marks)| (rank, Bundle::still(marks))).collect()
        });
        for (rank, bundle) in kept.iter() {
            self.marks.entry(*rank).or_default().push(Mark::Bundle(Arc::clone(bundle)));
        }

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
        Rc::clone(&self.zones).divide(marks, |zone, mark| match zone {
            Zone::Pane => self.add_in(zone, mark),
            _ if depths[0] == depths[1] => self.slice(zone, mark, depths),
            _ => self.slice(zone, mark, self.slices_of(mark.points)),
        });
    }

    /// Adds something that is too small to be cut, by the zone of its place.
    pub fn add_speck(&mut self, at: WorldPoint, mark: WorldMark<'_>) {
        self.add_in(self.zone_of(at), mark);
    }

    pub fn zone_of(&self, point: WorldPoint) -> Zone {
        self.zones.of(point)
    }

    /// Adds to the one surface that is sorted against the frame alone: a dented pane, or a diagram.
    pub fn add_surface(&mut self, marks: &WorldMarks) {
        Rc::clone(&self.zones).divide(marks, |zone, mark| self.add_in(zone, mark));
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
        if let Some(keeping) = self.keeping {
            keeping.finish();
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

    /// Returns the farthest and the nearest slice that `points` reach into.
    fn slices_of(&self, points: &[WorldPoint]) -> [i32; 2] {
        let slice = |depth: f64| {
            (depth / self.slice_depth).floor().clamp(-self.last_slice, self.last_slice) as i32
        };
        extremes(points.iter().map(|&point| self.nearer.depth(point))).map(slice)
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
