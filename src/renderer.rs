//! One scene's snapshots to pictures, for programs that use the library.

use crate::error::Error;
use crate::output;
use crate::picture::Composition;
use crate::raster::{Frame, Painter};
use crate::scene::Scene;
use crate::sim::Snapshot;

/// Draws the snapshots of one scene, exactly as `glassshatter render` does.
///
/// It keeps what stood still from one frame to the next, so use one for a whole sequence.
pub struct Renderer {
    scene: Scene,
    composition: Composition,
    painter: Painter,
}

impl Renderer {
    /// Takes the camera, the style and the size from `scene`.
    pub fn new(scene: &Scene) -> Self {
        Self {
            scene: scene.clone(),
            composition: Composition::single(scene),
            painter: Painter::default(),
        }
    }

    /// The picture of `snapshot`, which should come from a simulation of the same scene.
    pub fn draw(&mut self, snapshot: &Snapshot) -> Frame {
        let drawing = self.composition.draw(&[(&self.scene, snapshot)], None);
        self.painter.paint(&[&drawing]).swap_remove(0)
    }
}

impl Frame {
    /// Writes a PNG file, which appears whole or not at all. Missing folders are made.
    pub fn save_png(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        output::save(path.as_ref(), &output::encode_png(self)?)
    }
}
