//! What all the cells of a figure have in common, so that they can be compared.

use crate::engine::drawing::Pixel;
use crate::engine::picture::camera::extent;
use crate::engine::picture::camera::framing::Framing;
use crate::engine::picture::colouring::Delays;
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::line_code::LineCode;
use crate::engine::picture::sizes::Typography;
use crate::engine::scene::{ColourBy, Layer, Scene};

/// A cell has room for labels beside their subjects from this many ems across, and for long ones
/// from this many.
const ROOMY_EMS: f32 = 23.0;
const WIDE_EMS: f32 = 45.0;
/// The line code's widths suit this `style.line_width`.
const USUAL_LINE_WIDTH: f64 = 1.25;

#[derive(Debug, Clone)]
pub struct SharedStyle {
    pub typography: Typography,
    /// This is for what stands around the cells. It has accents if any of them has.
    pub code: LineCode,
    pub delays: Delays,
    /// A cell's size. Its height is infinite where that is free.
    pub cell: Pixel,
    pub framing: Framing,
    /// The floor's grid suits a floor of this radius in metres, so that it holds still in a sweep.
    pub floor_radius: f64,
    pub is_still: bool,
    /// Time stands still in a sweep too, though its picture moves.
    pub does_time_pass: bool,
    is_on_page: bool,
}

impl SharedStyle {
    pub fn new(contents: &FigureContents<'_>, typography: Typography, cell: Pixel) -> Self {
        let scenes = contents.scenes();
        Self {
            code: LineCode {
                ramp: contents.settings.ramp(),
                has_accents: scenes.iter().any(|scene| has_accents(scene)),
                pixel: typography.magnification(),
            },
            typography,
            delays: Delays::new(&scenes),
            cell,
            framing: contents.framing(),
            floor_radius: scenes
                .iter()
                .map(|scene| extent::floor_radius(scene))
                .fold(0.0, f64::max),
            is_still: contents.is_still,
            does_time_pass: !contents.is_still && contents.swept.is_none(),
            is_on_page: contents.settings.page_width().is_some(),
        }
    }

    pub fn code_of(&self, scene: &Scene) -> LineCode {
        let weight = (scene.cell.style.line_width / USUAL_LINE_WIDTH) as f32;
        LineCode { has_accents: has_accents(scene), pixel: self.code.pixel * weight, ..self.code }
    }

    pub fn is_roomy(&self) -> bool {
        self.cell.x >= ROOMY_EMS * self.typography.size
            && self.cell.y >= 0.6 * ROOMY_EMS * self.typography.size
    }

    pub fn is_wide(&self) -> bool {
        self.is_roomy() && self.cell.x >= WIDE_EMS * self.typography.size
    }

    /// Off a page, a still is just one frame of its animation, which has none.
    pub fn has_room_for_callouts(&self) -> bool {
        self.is_still && self.is_on_page && !self.framing.is_sheet && self.is_wide()
    }
}

/// Only what explains has colour. Every other picture stays white lines, as does one with an ink of
/// its own.
fn has_accents(scene: &Scene) -> bool {
    let layers: &[Layer] = if scene.simulation.is_grid() {
        &[Layer::Box, Layer::Vectors, Layer::Axes]
    } else {
        &[Layer::Bonds, Layer::Support, Layer::Hinges]
    };
    let explains = scene.is_diagram()
        || !scene.written.note.is_empty()
        || layers.iter().any(|&layer| scene.cell.switch(layer) == Some(true));
    let colours_faults =
        scene.simulation.is_grid() && scene.cell.style.colour_by == ColourBy::Fault;
    colours_faults || (explains && scene.figure.style.ink.is_none())
}
