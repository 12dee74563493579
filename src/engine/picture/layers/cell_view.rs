//! What every layer is given to draw from.

use glam::{DVec2, DVec3};

use crate::engine::drawing::{Pen, Pixel, Points};
use crate::engine::geometry::{PanePoint, Placement, WorldPoint, polygon};
use crate::engine::picture::camera::Camera;
use crate::engine::picture::colouring::{Colouring, Delays};
use crate::engine::picture::extent::Framing;
use crate::engine::picture::region::Region;
use crate::engine::picture::sizes::{Pens, Typography};
use crate::engine::scene::{Fit, Layer, Look, Scene};
use crate::engine::sim::{self, Rebuilt, Shard, Snapshot};

/// The light is over the viewer's left shoulder: (right, down, ahead).
const LIGHT: DVec3 = DVec3::new(-0.62, -0.62, -0.48);
/// The share of its ink that glass keeps under a layer that explains it: in the frame, and as debris.
const UNDER_DIAGRAM: (f64, f64) = (0.58, 0.3);
/// Where a picture has less alpha than this, there is no glass to draw.
const LEAST_ALPHA: u8 = 64;

/// How all the cells of a figure are drawn.
#[derive(Debug, Clone)]
pub struct Manner {
    pub typography: Typography,
    pub delays: Delays,
    /// A cell's size. Its height is infinite where that is free.
    pub cell: Pixel,
    pub framing: Framing,
    pub is_still: bool,
}

impl Manner {
    pub fn pens(&self, scene: &Scene) -> Pens {
        Pens::new(scene, self.cell, self.framing.is_sheet)
    }
}

pub struct CellView<'a> {
    pub scene: &'a Scene,
    pub snapshot: &'a Snapshot,
    pub camera: Camera,
    /// Where the unbroken glass is.
    pub plane: Placement,
    /// The pane's size relative to the default one.
    pub pane_scale: f64,
    /// In the middle of the pane.
    pub pixels_per_metre: f64,
    /// Toward the light.
    pub light: DVec3,
    pub rebuilt: Option<Rebuilt>,
    pub manner: &'a Manner,
    /// The only part of the picture that must be right, where not all of it is wanted.
    pub focus: Option<&'a Region>,
    pub pens: Pens,
    pub colouring: Colouring<'a>,
    /// Whether a layer is drawn over the cracks, which then give way to it.
    is_diagram: bool,
}

impl<'a> CellView<'a> {
    pub fn new(
        scene: &'a Scene,
        snapshot: &'a Snapshot,
        camera: Camera,
        manner: &'a Manner,
    ) -> Self {
        let window = &scene.simulation.pane.window;
        let rebuilt = Rebuilt::of(&scene.simulation);
        let (colouring, shows) = (Colouring::new(scene, manner.delays), |layer| {
            is_shown(scene, layer, manner.framing.is_sheet)
        });
        let is_diagram = (rebuilt.is_none()
            && [Layer::Bonds, Layer::Support, Layer::Hinges].into_iter().any(shows))
            || (shows(Layer::Delays)
                && !colouring.is_on()
                && sim::stagger(&scene.simulation).is_some());
        Self {
            scene,
            snapshot,
            pixels_per_metre: camera
                .pixels_per_metre(scene.simulation.pane.point(DVec2::splat(0.5))),
            light: camera.eye.direction(LIGHT),
            camera,
            plane: window.plane().placement(),
            pane_scale: scene.simulation.pane.scale(),
            rebuilt,
            manner,
            focus: None,
            pens: manner.pens(scene),
            colouring,
            is_diagram,
        }
    }

    pub fn shows(&self, layer: Layer) -> bool {
        is_shown(self.scene, layer, self.manner.framing.is_sheet)
    }

    /// `weight` is relative to a crack's width, and `ink` is from 0 to 1.
    pub fn pen(&self, weight: f64, ink: f64) -> Pen {
        self.pens.pen(weight, ink)
    }

    pub fn is_plain(&self) -> bool {
        self.scene.is_plain()
    }

    /// Where a point of `shard`'s outline, as this look has it, is in the world.
    pub fn point_on(&self, shard: &Shard, point: PanePoint) -> WorldPoint {
        if self.is_plain() { shard.placement.point(point) } else { shard.drawn.point(point) }
    }

    /// `shard`'s outline as this look has it.
    pub fn outline_of<'s>(&self, shard: &'s Shard) -> &'s [PanePoint] {
        if self.is_plain() { &shard.face.outline } else { shard.face.rim() }
    }

    /// As much of that as the picture has.
    pub fn seen_outline(&self, shard: &Shard) -> Points {
        self.camera.polygon(self.outline_of(shard).iter().map(|&point| self.point_on(shard, point)))
    }

    pub fn middle_of(&self, shard: &Shard) -> WorldPoint {
        self.point_on(shard, polygon::centroid(self.outline_of(shard)))
    }

    /// The share of its ink that glass keeps, in the frame and out of it.
    pub fn share_of_ink(&self, has_left: bool) -> f64 {
        match (self.is_diagram, has_left && self.rebuilt.is_none()) {
            (false, _) => 1.0,
            (true, false) => UNDER_DIAGRAM.0,
            (true, true) => UNDER_DIAGRAM.1,
        }
    }

    /// Whether ink is darker than its ground, so that light is drawn by leaving it out.
    pub fn is_on_paper(&self) -> bool {
        self.scene.figure.ramp().darkens()
    }

    /// Whether the picture on the glass is clear in places, as a logo is.
    pub fn is_cut_out(&self) -> bool {
        self.scene.cell.image.as_ref().is_some_and(|image| !image.is_opaque())
    }

    /// False where the picture on the glass is clear.
    pub fn has_glass_at(&self, point: PanePoint) -> bool {
        let fractions = point / self.scene.simulation.pane.size();
        let image = self.scene.cell.image.as_ref().filter(|image| !image.is_opaque());
        image
            .is_none_or(|image| image.sample(fractions.with_y(1.0 - fractions.y))[3] >= LEAST_ALPHA)
    }

    /// Whether the glass is a picture that runs to the edge, with no line around it.
    pub fn is_slide(&self) -> bool {
        self.scene.cell.image.is_some() && self.scene.cell.camera.fit == Fit::Pane
    }
}

pub fn is_shown(scene: &Scene, layer: Layer, is_sheet: bool) -> bool {
    // A picture with no frame is an effect, and not a figure to be explained.
    let is_figure = scene.simulation.pane.is_framed || scene.cell.image.is_none();
    let is_grid = scene.simulation.is_grid() && is_figure;
    scene.cell.switch(layer).unwrap_or(match layer {
        Layer::Frame => scene.simulation.pane.is_framed,
        Layer::Floor => scene.simulation.physics.floor,
        Layer::Impact => is_figure,
        Layer::Glint | Layer::Headings => true,
        Layer::Grit => scene.cell.style.look == Look::Real,
        Layer::Bonds
        | Layer::Support
        | Layer::Hinges
        | Layer::Delays
        | Layer::Segments
        | Layer::Ids
        | Layer::Ruler => false,
        Layer::Ghost | Layer::Inset => is_grid,
        Layer::Labels => is_grid || is_sheet,
    })
}
