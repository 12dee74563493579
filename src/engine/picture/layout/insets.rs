//! Where a figure's insets go: in a column beside the glass, or small, in a row above it.

use crate::engine::drawing::{Pixel, Rect};
use crate::engine::picture::camera::framing::Framing;
use crate::engine::picture::camera::viewpoint::Viewpoint;
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::layers::inset;
use crate::engine::picture::sizes::Typography;
use crate::engine::scene::Scene;
use crate::engine::units::Size;

/// A view's side, at most, as shares of the cell's width and height.
const BESIDE: Pixel = Pixel::new(0.3, 0.46);
const ABOVE: Pixel = Pixel::new(0.22, 0.25);
/// A view of fewer pixels than this, before `output.scale`, would show nothing.
const SMALLEST: f32 = 22.0;
/// The glass may be this much smaller beside an inset than under one, since only there is it
/// lettered.
const LETTERING_WORTH: f64 = 0.8;

#[derive(Debug, Clone)]
pub struct InsetPlan {
    framing: Framing,
    /// No cell has more views than this. It is zero where there are no insets.
    views: u32,
    side: f32,
    margin: f32,
    is_beside: bool,
    /// In a sweep, an inset stays even while it has nothing to say.
    is_steady: bool,
    /// The farthest thing in any inset is this many metres from its middle.
    pub reach: f64,
}

impl InsetPlan {
    pub fn new(
        contents: &FigureContents<'_>,
        typography: &Typography,
        cell: Pixel,
        viewpoint: &Viewpoint,
    ) -> Self {
        let mut scenes = contents.scenes();
        let framing = contents.framing();
        scenes.retain(|scene| framing.has_inset(scene));
        let views = scenes.iter().map(|scene| inset::view_count(scene)).max().unwrap_or(0);
        let margin = typography.ems(0.35);
        let [beside, above] = [BESIDE, ABOVE].map(|shares| (cell * shares).min_element().floor());
        let [by_side, under] =
            [Pixel::X * beside, Pixel::Y * above].map(|taken| viewpoint.fit(cell - taken));
        let is_lettered = inset::is_lettered(beside, typography);
        let is_beside = by_side >= under
            || (is_lettered && (cell.y.is_infinite() || by_side >= LETTERING_WORTH * under));
        let side = if is_beside { beside } else { above };
        let fits = views > 0 && side >= SMALLEST * contents.settings.canvas.scale as f32;
        Self {
            framing,
            views: if fits { views } else { 0 },
            side,
            margin,
            is_beside: is_beside && fits,
            is_steady: contents.swept.is_some(),
            reach: scenes.iter().map(|scene| inset::reach(scene)).fold(0.0, f64::max),
        }
    }

    /// How many views are too small to name themselves.
    pub fn unlettered_views(&self, typography: &Typography) -> u32 {
        if inset::is_lettered(self.side, typography) { 0 } else { self.views }
    }

    fn views_of(&self, scene: &Scene) -> u32 {
        match self.is_steady {
            true if self.framing.wants_inset(scene) => self.views,
            _ if self.framing.has_inset(scene) => inset::view_count(scene).min(self.views),
            _ => 0,
        }
    }

    /// What every cell keeps free at its right.
    pub fn column_width(&self) -> f32 {
        if self.is_beside { self.side + self.margin } else { 0.0 }
    }

    pub fn column_height(&self) -> f32 {
        if self.is_beside { self.side * self.views as f32 + 2.0 * self.margin } else { 0.0 }
    }

    /// What `scene`'s cell keeps free at its top.
    pub fn header(&self, scene: &Scene) -> f32 {
        if self.is_beside || self.views_of(scene) == 0 { 0.0 } else { self.side + self.margin }
    }

    /// What `scene`'s caption cannot have of the cell's width.
    pub fn width_taken(&self, scene: &Scene) -> f32 {
        let across =
            if self.is_beside { self.views_of(scene).min(1) } else { self.views_of(scene) };
        self.side * across as f32
    }

    pub fn panels(&self, scene: &Scene, cell: Rect) -> Vec<Rect> {
        let first = Pixel::new(
            cell.hi().x - self.margin - self.width_taken(scene),
            cell.lo().y + self.margin,
        );
        let step = if self.is_beside { Pixel::Y } else { Pixel::X } * self.side;
        let size = Size { width: self.side as u32, height: self.side as u32 };
        let corners = (0..self.views_of(scene)).map(|view| first + step * view as f32);
        corners.map(|corner| Rect::at(corner.x as u32, corner.y as u32, size)).collect()
    }

    /// Returns what is blanked behind the insets. A close-up runs on under them, and is cut off
    /// along one straight line.
    pub fn backing(&self, scene: &Scene, cell: Rect) -> Option<Rect> {
        let panels = self.panels(scene, cell);
        let covered = Rect::around(panels.first()?.lo(), panels.last()?.hi());
        let is_close_up =
            scene.cell.camera_path().any(|camera| camera.zoom > 1.0 || camera.target.is_some());
        Some(match (is_close_up, self.is_beside) {
            (false, _) => covered,
            (true, true) => Rect { left: covered.left.saturating_sub(self.margin as u32), ..cell },
            (true, false) => Rect { bottom: covered.bottom + self.margin as u32, ..cell },
        })
    }
}
