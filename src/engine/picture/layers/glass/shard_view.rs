//! One shard as the picture has it: where its points are, and how far it has strayed.

use crate::engine::drawing::Pixel;
use crate::engine::geometry::{PanePoint, Placement, WorldPoint, smoothstep};
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::picture::strokes::simplified;
use crate::engine::sim::Shard;

// Metres from its place, on the default pane.
/// A shard goes from looking like part of the pane to looking like debris.
const STRAYING: (f64, f64) = (0.1, 0.8);
/// A crumb comes into sight as it leaves a bullet's hole.
const EMERGING: (f64, f64) = (0.01, 0.08);

pub struct ShardView<'a> {
    view: &'a CellView<'a>,
    pub shard: &'a Shard,
    /// From 0 in its place to 1 far from it. It depends on the pose alone, so starting or stopping
    /// changes nothing.
    pub strayed: f64,
    /// From 0 to 1. Under 1 only in and near a bullet's hole.
    pub presence: f64,
    pub is_in_place: bool,
}

impl<'a> ShardView<'a> {
    pub fn new(view: &'a CellView<'a>, shard: &'a Shard) -> Self {
        let moved = |point| (shard.placement.point(point) - view.plane.point(point)).length();
        let distance = moved(shard.face.centroid) / view.pane_scale;
        let is_plug = shard.face.finish.is_plug && !view.is_plain();
        Self {
            view,
            shard,
            strayed: if view.rebuilt.is_some() {
                0.0
            } else {
                smoothstep(STRAYING.0, STRAYING.1, distance)
            },
            presence: if is_plug { smoothstep(EMERGING.0, EMERGING.1, distance) } else { 1.0 },
            is_in_place: shard.face.outline.iter().all(|&point| moved(point) < 1e-9),
        }
    }

    /// Whether it is one surface with the rest of the pane, flat or dented.
    pub fn is_part_of_pane(&self) -> bool {
        self.is_in_place || (self.view.snapshot.sag.is_some() && !self.shard.state.has_left())
    }

    pub fn outline(&self) -> &'a [PanePoint] {
        if self.view.is_plain() { &self.shard.face.outline } else { self.shard.face.rim() }
    }

    /// The plane that it lies in, or nearest to.
    pub fn placement(&self) -> &'a Placement {
        if self.view.is_plain() { &self.shard.placement } else { &self.shard.drawn }
    }

    pub fn point(&self, point: PanePoint) -> WorldPoint {
        if self.view.is_plain() {
            self.shard.placement.point(point)
        } else {
            self.view.snapshot.drawn_point(self.shard, point)
        }
    }

    /// A polygon that lies on it; empty if that is out of view.
    pub fn polygon(&self, points: &[PanePoint]) -> Vec<Pixel> {
        self.view.camera.polygon(points.iter().map(|&point| self.point(point)))
    }

    /// The stretches in view of a line that lies on it.
    pub fn polyline(
        &self,
        points: impl Iterator<Item = PanePoint>,
    ) -> impl Iterator<Item = Vec<Pixel>> {
        self.view.camera.polyline(points.map(|point| self.point(point))).into_iter().map(simplified)
    }
}
