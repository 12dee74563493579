//! What every layer is given to draw from.

use glam::DVec3;

use crate::engine::drawing::{Pen, Points, Rect};
use crate::engine::geometry::{PanePoint, Placement, WorldPoint, polygon};
use crate::engine::picture::camera::Camera;
use crate::engine::picture::region::Region;
use crate::engine::picture::style::{SharedStyle, Style};
use crate::engine::scene::{Layer, Scene, Side};
use crate::engine::sim::{Rebuilt, Sag, Shard, Snapshot};

/// The light is over the viewer's left shoulder: (right, down, ahead).
const LIGHT: DVec3 = DVec3::new(-0.62, -0.62, -0.48);
/// Where a picture has less alpha than this, there is no glass to draw.
const LEAST_ALPHA: u8 = 64;
/// With fewer pixels than this to a metre of the default pane, small details would be clutter.
const DETAILED: f64 = 130.0;
/// Thin dark lines on paper look fainter than light ones on black, so they get this many times the
/// ink.
const PAPER_GAIN: f64 = 1.15;

pub struct CellView<'a> {
    pub scene: &'a Scene,
    pub snapshot: &'a Snapshot,
    pub camera: Camera,
    /// These are the cell's pixels.
    pub bounds: Rect,
    /// Where the unbroken glass is.
    pub plane: Placement,
    /// The pane's size relative to the default one.
    pub pane_scale: f64,
    /// This is the scale in the middle of the pane.
    pub pixels_per_metre: f64,
    /// This points toward the light.
    pub light: DVec3,
    pub rebuilt: Option<Rebuilt>,
    pub shared: &'a SharedStyle,
    /// The only part of the picture that must be right, where not all of it is wanted.
    pub focus: Option<&'a Region>,
    pub style: Style<'a>,
}

impl<'a> CellView<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        snapshot: &'a Snapshot,
        camera: Camera,
        bounds: Rect,
        shared: &'a SharedStyle,
        style: Style<'a>,
    ) -> Self {
        let window = &scene.simulation.pane.window;
        Self {
            scene,
            snapshot,
            pixels_per_metre: camera.pixels_per_metre(scene.simulation.pane.middle()),
            light: camera.eye.direction(LIGHT),
            camera,
            bounds,
            plane: window.placement(),
            pane_scale: scene.simulation.pane.scale(),
            rebuilt: Rebuilt::of(&scene.simulation),
            shared,
            focus: None,
            style,
        }
    }

    /// Returns the view of another snapshot through the same camera.
    pub fn of(&self, snapshot: &'a Snapshot) -> Self {
        Self::new(
            self.scene,
            snapshot,
            self.camera.clone(),
            self.bounds,
            self.shared,
            self.style.clone(),
        )
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.style.shows(layer)
    }

    /// `weight` is relative to a crack's width, and `ink` is from 0 to 1.
    pub fn pen(&self, weight: f64, ink: f64) -> Pen {
        self.style.pens.pen(weight, ink)
    }

    /// Returns the plane in which this look draws `shard`.
    pub fn placement_of<'s>(&self, shard: &'s Shard) -> &'s Placement {
        if self.style.glass.is_outlined { &shard.placement } else { &shard.drawn }
    }

    /// Returns where a point of `shard`'s outline, as this look has it, is in the world.
    pub fn point_on(&self, shard: &Shard, point: PanePoint) -> WorldPoint {
        self.placement_of(shard).point(point)
    }

    /// Returns the curved surface that `shard` is drawn on, if it is part of a dented pane.
    pub fn dent_under(&self, shard: &Shard) -> Option<&'a Sag> {
        self.snapshot
            .sag
            .as_ref()
            .filter(|_| !self.style.glass.is_outlined && !shard.state.has_left())
    }

    /// Returns `shard`'s outline as this look has it.
    pub fn outline_of<'s>(&self, shard: &'s Shard) -> &'s [PanePoint] {
        if self.style.glass.is_outlined { &shard.face.outline } else { shard.face.rim() }
    }

    /// Returns as much of `shard`'s outline as is in the picture.
    pub fn seen_outline(&self, shard: &Shard) -> Points {
        self.camera.polygon(self.outline_of(shard).iter().map(|&point| self.point_on(shard, point)))
    }

    pub fn middle_of(&self, shard: &Shard) -> WorldPoint {
        self.point_on(shard, polygon::centroid(self.outline_of(shard)))
    }

    /// The share of its ink that glass keeps, in the frame and out of it.
    pub fn share_of_ink(&self, has_left: bool) -> f64 {
        if has_left && self.style.glass.makes_debris() {
            self.style.ink_of_debris
        } else {
            self.style.ink_in_frame
        }
    }

    /// A game's rebuilt pane, from its hit until any of its shards has moved.
    pub fn standing_layout(&self) -> Option<Rebuilt> {
        let is_waiting = |shard: &Shard| {
            shard.release.is_some_and(|release| release.has_reached(self.snapshot.time))
        };
        self.rebuilt.filter(|rebuilt| {
            !rebuilt.has_collapsed()
                && !self.snapshot.shards.is_empty()
                && self.snapshot.shards.iter().all(is_waiting)
        })
    }

    /// Whether ink is darker than its ground, so that light is drawn by leaving it out.
    pub fn is_on_paper(&self) -> bool {
        self.scene.figure.ramp().darkens()
    }

    /// Returns the ink that looks on this theme as `ink` does on black.
    pub fn faint(&self, ink: f64) -> f64 {
        if self.is_on_paper() { (PAPER_GAIN * ink).min(1.0) } else { ink }
    }

    /// Whether the pane is too small in the picture for bricks, paving and dust.
    pub fn is_small(&self) -> bool {
        self.pixels_per_metre * self.pane_scale < DETAILED * self.scene.figure.canvas.scale
    }

    /// The side of the pane that the camera is on.
    pub fn side(&self) -> Side {
        if self.plane.front().dot(self.camera.eye.position - self.plane.origin) < 0.0 {
            Side::Behind
        } else {
            Side::Front
        }
    }

    /// Whether the picture on the glass is clear in places, as a logo is.
    pub fn is_cut_out(&self) -> bool {
        self.scene.cell.image.as_ref().is_some_and(|image| !image.is_opaque())
    }

    /// There is no glass where the picture on it is clear.
    pub fn has_glass_at(&self, point: PanePoint) -> bool {
        let fractions = point / self.scene.simulation.pane.size();
        let image = self.scene.cell.image.as_ref().filter(|image| !image.is_opaque());
        image
            .is_none_or(|image| image.sample(fractions.with_y(1.0 - fractions.y))[3] >= LEAST_ALPHA)
    }
}
