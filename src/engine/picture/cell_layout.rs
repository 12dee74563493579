//! What all the cells of a figure share: how a cell is divided up, and the camera's scale.

use super::camera::Camera;
use super::layers::{self, CellView};
use super::title::Title;
use super::viewpoint::Viewpoint;
use crate::engine::drawing::{Clip, Group, Pixel, Rect};
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::Snapshot;
use crate::engine::units::Size;

#[derive(Debug, Clone)]
pub struct CellLayout {
    viewpoint: Viewpoint,
    is_sheet: bool,
    /// Whether each cell draws its scene's title.
    has_titles: bool,
    pub text_size: f32,
    title_height: f32,
    label_height: f32,
    legend_height: f32,
    /// How many views the insets have.
    inset_views: u32,
    /// Metres from the middle of an inset to the farthest thing in any.
    inset_reach: f64,
}

impl CellLayout {
    /// `scenes` are all that the figure shows, or a fair sample of them.
    pub fn new(scenes: &[&Scene], cell: Size, is_sheet: bool, has_titles: bool) -> Self {
        let scale = scenes.first().map_or(1.0, |scene| scene.output.scale);
        // Text grows more slowly than the picture, and shrinks with it.
        let roominess = (f64::from(cell.width) / 480.0).min(f64::from(cell.height) / 360.0) / scale;
        let text_size = (13.0 * scale * roominess.min(libm::pow(roominess, 0.7))) as f32;
        let showing = |layer| {
            scenes.iter().copied().filter(move |scene| layers::is_shown(scene, layer, is_sheet))
        };
        let titles = scenes.iter().filter_map(|scene| scene.title.as_ref()).filter(|_| has_titles);
        Self {
            viewpoint: Viewpoint::new(scenes),
            is_sheet,
            has_titles,
            text_size,
            title_height: titles
                .map(|title| Title::new(title, text_size, cell.width as f32).height())
                .fold(0.0, f32::max),
            label_height: showing(Layer::Labels)
                .map(|scene| layers::labels::height(scene, text_size))
                .fold(0.0, f32::max),
            legend_height: showing(Layer::Labels)
                .map(|scene| layers::labels::legend_height(scene, text_size))
                .fold(0.0, f32::max),
            inset_views: showing(Layer::Inset).map(layers::inset::view_count).max().unwrap_or(0),
            inset_reach: showing(Layer::Inset).map(layers::inset::reach).fold(0.0, f64::max),
        }
    }

    /// The top left of the column of insets, and the side of one view. With no insets it is
    /// empty, at the cell's right edge.
    fn inset_column(&self, cell: Rect) -> (Pixel, f32) {
        let margin = if self.inset_views == 0 { 0.0 } else { 0.6 * self.text_size };
        let room = (cell.height() as f32 - self.title_height) / 2.0 - margin;
        let side =
            if self.inset_views == 0 { 0.0 } else { room.clamp(0.0, 0.34 * cell.width() as f32) };
        (
            Pixel::new(
                cell.right as f32 - margin - side,
                cell.top as f32 + self.title_height + margin,
            ),
            side,
        )
    }

    /// The corners of what the title and the insets leave of `cell`.
    fn body(&self, cell: Rect) -> [Pixel; 2] {
        [cell.lo() + Pixel::Y * self.title_height, cell.hi().with_x(self.inset_column(cell).0.x)]
    }

    pub fn camera(&self, scene: &Scene, cell: Rect) -> Camera {
        let [lo, hi] = self.body(cell);
        self.viewpoint.camera(
            scene,
            [lo + Pixel::Y * self.label_height, hi - Pixel::Y * self.legend_height],
            cell,
        )
    }

    pub fn draw(&self, scene: &Scene, snapshot: &Snapshot, cell: Rect) -> [Group; 2] {
        let view =
            CellView::new(scene, snapshot, self.camera(scene, cell), self.is_sheet, self.text_size);
        let (corner, side) = self.inset_column(cell);
        let (corner, side) = (corner.round(), side.round() as u32);
        let column = Rect::at(
            corner.x as u32,
            corner.y as u32,
            Size { width: side, height: side * self.inset_views },
        );
        let column = Some(column).filter(|_| side > 0 && view.shows(Layer::Inset));

        let (mut overlay, mut holes) = (Vec::new(), Vec::from_iter(column));
        if let Some(title) = scene.title.as_ref().filter(|_| self.has_titles) {
            let top = Pixel::new(cell.lo().midpoint(cell.hi()).x, cell.top as f32);
            overlay.extend(Title::new(title, self.text_size, cell.width() as f32).marks(top));
        }
        if let Some(column) = column {
            layers::inset::draw(&view, column, self.inset_reach, &mut overlay);
        }
        if view.shows(Layer::Labels) {
            let backing = layers::labels::draw(&view, self.body(cell), &mut overlay);
            holes.extend(backing.into_iter().filter_map(|hole| hole.overlap(cell)));
        }
        [
            Group { clip: Clip { bounds: cell, holes }, marks: layers::world(&view) },
            Group::new(cell, overlay),
        ]
    }
}
