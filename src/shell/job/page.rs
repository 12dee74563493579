//! What goes into a figure's interactive page.

use super::figure::Figure;
use super::when::When;
use crate::engine::error::Result;
use crate::engine::renderer::Renderer;
use crate::engine::scene::{Output, Scene};
use crate::engine::scene_file::to_toml;
use crate::engine::sim::Simulation;
use crate::engine::units::Size;
use crate::shell::output::PageContent;

/// The longer side of the still, in pixels at most. It counts toward the page's size.
const STILL_SIDE: f64 = 640.0;

pub fn content(figure: &Figure) -> Result<PageContent> {
    let (scene, when) = (figure.first_scene(), figure.cells[0].when);
    let snapshot = when.unwrap_or(When::Hit).snapshot(scene, &mut Simulation::new(scene));
    let Output { size, scale, .. } = scene.output;
    let share = (STILL_SIDE / f64::from(size.width.max(size.height))).min(1.0);
    let size = Size::checked(f64::from(size.width) * share, f64::from(size.height) * share)
        .unwrap_or(size);
    let smaller = Scene {
        output: Output { size, scale: scale * share, page_width: None, ..scene.output },
        ..scene.clone()
    };
    Ok(PageContent {
        scene: scene.clone(),
        toml: to_toml(scene)?,
        still: Renderer::new(&smaller).draw(&snapshot),
        backdrop_shape: figure.composition.cell_size(),
        paused_at: when.map(|_| snapshot.time()),
    })
}
