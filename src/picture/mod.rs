//! From snapshots to a [`Drawing`]: the camera, the layers, and the layout of a sheet.

mod camera;
mod extent;
mod framing;
mod layers;
mod sheet;
mod slider;
mod stage;
mod strokes;
mod title;

use rayon::prelude::*;

pub use camera::Camera;
pub use sheet::Headings;
use sheet::Layout;
pub use slider::Slider;
use stage::Stage;

use crate::colour::Ramp;
use crate::drawing::{Drawing, Group, Rect};
use crate::error::Result;
use crate::scene::Scene;
use crate::sim::Snapshot;
use crate::units::Size;

/// Everything about a figure that is the same in all its frames.
#[derive(Debug, Clone)]
pub struct Composition {
    layout: Layout,
    stage: Stage,
    pub ramp: Ramp,
    pub has_images: bool,
}

impl Composition {
    /// One cell that fills the picture.
    pub fn single(scene: &Scene) -> Self {
        let size = scene.output.size;
        Self::with_layout(
            Layout::single(size, 0),
            Stage::new(&[scene], size, false, true),
            scene,
            &[scene],
        )
    }

    /// A sheet, or with no `headings` one cell. `first` sets the colours and sizes, and the camera
    /// suits all of `scenes`.
    pub fn new(
        first: &Scene,
        scenes: &[&Scene],
        headings: Option<&Headings>,
        has_slider: bool,
    ) -> Result<Self> {
        let footer = |stage: &Stage| if has_slider { Slider::height(stage.text_size) } else { 0 };
        let Some(headings) = headings else {
            let stage = Stage::new(scenes, first.output.size, false, true);
            return Ok(Self::with_layout(
                Layout::single(first.output.size, footer(&stage)),
                stage,
                first,
                scenes,
            ));
        };
        let cell = Size::checked(first.output.cell.x, first.output.cell.y, "one cell")?;
        let is_title_shared = scenes.iter().all(|scene| scene.title == first.title);
        let stage = Stage::new(scenes, cell, true, !is_title_shared);
        let title = first.title.as_deref().filter(|_| is_title_shared);
        let layout = Layout::sheet(
            headings,
            title,
            cell,
            stage.text_size,
            first.output.scale,
            footer(&stage),
        )?;
        Ok(Self::with_layout(layout, stage, first, scenes))
    }

    fn with_layout(layout: Layout, stage: Stage, first: &Scene, scenes: &[&Scene]) -> Self {
        Self {
            layout,
            stage,
            ramp: first.style.ramp,
            has_images: scenes.iter().any(|scene| scene.pane.image.is_some()),
        }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// The camera of a picture with one cell.
    pub fn camera(&self, scene: &Scene) -> Camera {
        self.stage.camera(scene, Rect::at(0, 0, self.size()))
    }

    /// Takes what each cell shows, row by row.
    pub fn draw(&self, cells: &[(&Scene, &Snapshot)], slider: Option<&Slider>) -> Drawing {
        let cells = cells.par_iter().zip(&self.layout.cells);
        let mut groups: Vec<Group> = cells
            .flat_map_iter(|((scene, snapshot), &cell)| self.stage.draw(scene, snapshot, cell))
            .collect();
        let whole = Rect::at(0, 0, self.size());
        let footer = Rect { top: whole.bottom - self.layout.footer, ..whole };
        let slider =
            slider.into_iter().flat_map(|slider| slider.marks(footer, self.stage.text_size));
        groups.push(Group::new(whole, self.layout.marks.iter().cloned().chain(slider).collect()));
        Drawing { size: self.size(), ramp: self.ramp, has_images: self.has_images, groups }
    }
}

/// Whether one scene's snapshot at a later time would be drawn just as `earlier` is.
pub fn looks_the_same(earlier: &Snapshot, later: &Snapshot) -> bool {
    !layers::impact::is_showing(earlier) && later.repeats(earlier)
}
