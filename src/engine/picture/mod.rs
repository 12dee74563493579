//! From snapshots to a [`Drawing`]: the camera, the layers, and the layout of a sheet.

mod camera;
mod cell_layout;
mod extent;
mod layers;
mod pick;
mod sheet;
mod slider;
mod stack;
mod strokes;
mod title;
mod viewpoint;
mod world_mark;

use rayon::prelude::*;

pub use camera::Camera;
use cell_layout::CellLayout;
pub use pick::{Pick, pick};
pub use sheet::Headings;
use sheet::Layout;
pub use slider::Slider;

use crate::engine::drawing::colour::Ramp;
use crate::engine::drawing::{Drawing, Group, Rect};
use crate::engine::error::{Error, Result};
use crate::engine::scene::Scene;
use crate::engine::sim::Snapshot;
use crate::engine::units::Size;

/// Everything about a figure that is the same in all its frames.
#[derive(Debug, Clone)]
pub struct Composition {
    layout: Layout,
    cell_layout: CellLayout,
    pub ramp: Ramp,
    pub has_images: bool,
}

impl Composition {
    /// One cell that fills the picture.
    pub fn single(scene: &Scene) -> Self {
        let size = scene.output.size;
        Self::with_layout(
            Layout::single(size, 0),
            CellLayout::new(&[scene], size, false, true),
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
        let footer = |cell_layout: &CellLayout| {
            if has_slider { Slider::height(cell_layout.text_size) } else { 0 }
        };
        let Some(headings) = headings else {
            let cell_layout = CellLayout::new(scenes, first.output.size, false, true);
            return Ok(Self::with_layout(
                Layout::single(first.output.size, footer(&cell_layout)),
                cell_layout,
                first,
                scenes,
            ));
        };
        let cell = Size::checked(first.output.cell.x, first.output.cell.y)
            .map_err(|size| Error::input(format!("one cell is {size}")))?;
        let is_title_shared = scenes.iter().all(|scene| scene.title == first.title);
        let cell_layout = CellLayout::new(scenes, cell, true, !is_title_shared);
        let title = first.title.as_deref().filter(|_| is_title_shared);
        let layout = Layout::sheet(
            headings,
            title,
            cell,
            cell_layout.text_size,
            first.output.scale,
            footer(&cell_layout),
        )?;
        Ok(Self::with_layout(layout, cell_layout, first, scenes))
    }

    fn with_layout(
        layout: Layout,
        cell_layout: CellLayout,
        first: &Scene,
        scenes: &[&Scene],
    ) -> Self {
        Self {
            layout,
            cell_layout,
            ramp: first.style.ramp(),
            has_images: scenes.iter().any(|scene| scene.pane.image.is_some()),
        }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// The camera of a picture with one cell.
    pub fn camera(&self, scene: &Scene) -> Camera {
        self.cell_layout.camera(scene, Rect::at(0, 0, self.size()))
    }

    /// Takes what each cell shows, row by row.
    pub fn draw(&self, cells: &[(&Scene, &Snapshot)], slider: Option<&Slider>) -> Drawing {
        let cells = cells.par_iter().zip(&self.layout.cells);
        let mut groups: Vec<Group> = cells
            .flat_map_iter(|((scene, snapshot), &cell)| {
                self.cell_layout.draw(scene, snapshot, cell)
            })
            .collect();
        let whole = Rect::at(0, 0, self.size());
        let footer = Rect { top: whole.bottom - self.layout.footer, ..whole };
        let slider =
            slider.into_iter().flat_map(|slider| slider.marks(footer, self.cell_layout.text_size));
        groups.push(Group::new(whole, self.layout.marks.iter().cloned().chain(slider).collect()));
        Drawing { size: self.size(), ramp: self.ramp, has_images: self.has_images, groups }
    }
}

/// Whether one scene's snapshot at a later time would be drawn just as `earlier` is.
pub fn looks_the_same(earlier: &Snapshot, later: &Snapshot) -> bool {
    !layers::impact::is_showing(earlier) && later.repeats(earlier)
}
