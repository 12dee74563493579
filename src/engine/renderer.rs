//! One scene's snapshots to pictures, for programs that use the library.

use crate::engine::picture::{Composition, Pick, pick};
use crate::engine::raster::{Frame, Painter};
use crate::engine::scene::Scene;
use crate::engine::sim::Snapshot;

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

    /// The glass at `[x, y]` in the picture of `snapshot`, in pixels from its top left.
    pub fn shard_at(&self, snapshot: &Snapshot, pixel: [f64; 2]) -> Option<Pick> {
        pick(
            &self.scene,
            snapshot,
            &self.composition.camera(&self.scene, snapshot.time()),
            pixel.into(),
        )
    }
}
