//! What every layer is given to draw from.

use glam::{DVec2, DVec3};

use crate::engine::drawing::{Ink, Pen};
use crate::engine::geometry::{PanePoint, Placement};
use crate::engine::picture::camera::Camera;
use crate::engine::scene::{Fit, Layer, Look, Scene};
use crate::engine::sim::{Rebuilt, Snapshot};

/// The light is over the viewer's left shoulder: (right, down, ahead).
const LIGHT: DVec3 = DVec3::new(-0.62, -0.62, -0.48);
/// Where a picture has less alpha than this, there is no glass to draw.
const LEAST_ALPHA: u8 = 64;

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
    pub text_size: f32,
    is_sheet: bool,
}

impl<'a> CellView<'a> {
    pub fn new(
        scene: &'a Scene,
        snapshot: &'a Snapshot,
        camera: Camera,
        is_sheet: bool,
        text_size: f32,
    ) -> Self {
        let window = &scene.pane.window;
        let rebuilt = Rebuilt::of(scene);
        Self {
            scene,
            snapshot,
            pixels_per_metre: camera.pixels_per_metre(scene.pane.point(DVec2::splat(0.5))),
            light: camera.eye.direction(LIGHT),
            camera,
            plane: window.plane().placement(),
            pane_scale: scene.pane.scale(),
            rebuilt,
            text_size,
            is_sheet,
        }
    }

    pub fn shows(&self, layer: Layer) -> bool {
        is_shown(self.scene, layer, self.is_sheet)
    }

    /// `weight` is relative to a crack's width, and `ink` is from 0 to 1.
    pub fn pen(&self, weight: f64, ink: f64) -> Pen {
        Pen {
            width: (weight * self.scene.style.line_width * self.scene.output.scale) as f32,
            ink: Ink::of(ink),
        }
    }

    /// Whether shards are drawn as their straight outlines, as the games' always are.
    pub fn is_plain(&self) -> bool {
        self.scene.style.look == Look::Plain || self.rebuilt.is_some()
    }

    /// Whether ink is darker than its ground, so that light is drawn by leaving it out.
    pub fn is_on_paper(&self) -> bool {
        self.scene.style.ramp().darkens()
    }

    /// Whether the picture on the glass is clear in places, as a logo is.
    pub fn is_cut_out(&self) -> bool {
        self.scene.pane.image.as_ref().is_some_and(|image| !image.is_opaque())
    }

    /// False where the picture on the glass is clear.
    pub fn has_glass_at(&self, point: PanePoint) -> bool {
        let fractions = point / self.scene.pane.size();
        let image = self.scene.pane.image.as_ref().filter(|image| !image.is_opaque());
        image.is_none_or(|image| {
            image.sample(fractions.with_y(1.0 - fractions.y), 0.0)[3] >= LEAST_ALPHA
        })
    }

    /// Whether the glass is a picture that runs to the edge, with no line around it.
    pub fn is_slide(&self) -> bool {
        self.scene.pane.image.is_some() && self.scene.camera.fit == Fit::Pane
    }
}

pub fn is_shown(scene: &Scene, layer: Layer, is_sheet: bool) -> bool {
    let is_grid = scene.variant.grid().is_some();
    scene.style.switch(layer).unwrap_or(match layer {
        Layer::Frame | Layer::Floor | Layer::Glint | Layer::Impact => true,
        Layer::Grit => scene.style.look == Look::Real,
        Layer::Bonds => false,
        Layer::Ghost | Layer::Inset => is_grid,
        Layer::Labels => is_grid || is_sheet,
    })
}
