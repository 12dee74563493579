//! One scene's snapshots to pictures, for programs that use the library.

use crate::engine::drawing::{Drawing, Latest};
use crate::engine::picture::{Composition, KeptMarks, Pick};
use crate::engine::raster::{Frame, Painter, Rasterised};
use crate::engine::scene::Scene;
use crate::engine::sim::Snapshot;

/// Draws the snapshots of one scene, exactly as `glassshatter render` does.
///
/// It keeps what stood still from one frame to the next, so use one for a whole sequence.
pub struct Renderer {
    scene: Scene,
    composition: Composition,
    marks: Latest<KeptMarks>,
    sprites: Latest<Rasterised>,
    painter: Painter,
}

impl Renderer {
    /// Takes the camera, the style and the size from `scene`.
    pub fn new(scene: &Scene) -> Self {
        Self {
            scene: scene.clone(),
            composition: Composition::single(scene),
            marks: Latest::default(),
            sprites: Latest::default(),
            painter: Painter::default(),
        }
    }

    /// The picture of `snapshot`, which should come from a simulation of the same scene.
    pub fn draw(&mut self, snapshot: &Snapshot) -> Frame {
        let drawing = self.composition.draw_reusing(0, (&self.scene, snapshot), &self.marks);
        self.paint(&drawing)
    }

    fn paint(&mut self, drawing: &Drawing) -> Frame {
        self.painter.paint(drawing, &[vec![Rasterised::new(drawing, &self.sprites)]]).swap_remove(0)
    }

    /// The glass that shows at `[x, y]` in the picture of `snapshot`, in pixels from its top left.
    pub fn shard_at(&self, snapshot: &Snapshot, pixel: [f64; 2]) -> Option<Pick> {
        self.composition.pick(&self.scene, snapshot, pixel.into(), 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::sim::{Dents, Simulation};
    use crate::engine::units::Seconds;

    #[test]
    fn a_part_that_is_redrawn_over_the_frame_before_gives_the_whole_frame() {
        for glass in [
            "hit.strength = 'smash'\npane.yaw = -30",
            "style.look = 'plain'",
            "variant = 'tempered'\ntempered.fragment_size = 0.15",
            "variant = 'laminated'\npane.wall = false\nhit.projectile = 'none'",
            "variant = 'laminated'",
        ] {
            let scene = Scene::from_toml(&format!("output.size = [640, 360]\n{glass}")).unwrap();
            let mut simulation = Simulation::new(&scene);
            let mut renderer = Renderer::new(&scene);
            let mut share_redrawn = 1.0_f64;
            for time in [0.21, 0.5, 0.8, 1.1, 1.4, 1.7, 2.0, 2.2] {
                let [before, after] = [time, time + 0.03]
                    .map(|time| simulation.snapshot(Seconds(time), Dents::Settled));
                let (drawing, region) = renderer.composition.redraw(&scene, Some(&before), &after);
                let mut shown = renderer.draw(&before).to_rgba();
                let part = renderer.paint(&drawing).to_rgba();
                let rectangles = region.unwrap().rectangles();
                for rect in &rectangles {
                    for y in rect.top as usize..(rect.bottom as usize).min(360) {
                        let span =
                            4 * (640 * y + rect.left as usize)..4 * (640 * y + rect.right as usize);
                        shown[span.clone()].copy_from_slice(&part[span]);
                    }
                }
                assert!(shown == renderer.draw(&after).to_rgba(), "{glass} at {time}");
                let area: u32 = rectangles.iter().map(|rect| rect.width() * rect.height()).sum();
                share_redrawn = share_redrawn.min(f64::from(area) / (640.0 * 360.0));
            }
            assert!(share_redrawn < 0.1, "{glass}: {share_redrawn}");
        }
    }
}
