//! How a cell is drawn, resolved from its scene before any layer is asked to draw.

pub mod glass;
mod shared;

use glass::GlassStyle;
pub use shared::SharedStyle;

use super::colouring::Colouring;
use super::line_code::{CONSTRUCTION_INK, LineCode};
use super::sizes::Pens;
use crate::engine::scene::{ColourBy, Fit, Layer, Scene};

/// The share of its ink that glass keeps in a diagram, and under notes.
const SUBDUED: f64 = 0.55;
/// Under a layer that explains it, glass keeps these shares of its ink in the frame and as debris.
const EXPLAINED: (f64, f64) = (0.58, 0.3);

#[derive(Debug, Clone)]
pub struct Style<'a> {
    pub subject: Subject,
    pub pens: Pens,
    pub code: LineCode,
    pub glass: GlassStyle,
    pub frame: FrameStyle,
    pub colouring: Colouring<'a>,
    /// Whether a game's gaps, overlaps and misplaced pane are filled, and not only outlined.
    pub fills_faults: bool,
    /// Whether the glass runs to the picture's edge, and so has no line around it.
    pub has_bare_edge: bool,
    /// Whether labels stand beside their subjects, in place of a legend.
    pub is_labelled: bool,
    /// Whether labels with leaders stand in place of a legend. They need a picture that holds
    /// still.
    pub has_callouts: bool,
    /// These are the shares of its ink that glass keeps.
    pub ink_in_frame: f64,
    pub ink_of_debris: f64,
    shown: Vec<Layer>,
}

/// What a cell is a picture of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Scene,
    /// A game's window and its box, from above.
    Plan,
    /// One shard on its hinge.
    Hinge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrameStyle {
    Moulded,
    /// It is a flat band, which stands back from the glass.
    Band,
    /// It is one line, which says where a game's window truly is.
    Line,
}

impl Subject {
    pub fn of(scene: &Scene) -> Self {
        match scene.cell.camera.fit {
            Fit::Plan => Self::Plan,
            _ if scene.lone_hinge().is_some() => Self::Hinge,
            _ => Self::Scene,
        }
    }
}

impl<'a> Style<'a> {
    /// `shown` are its layers, and `is_explained` says whether any of them is drawn over the
    /// cracks.
    pub fn new(
        scene: &'a Scene,
        shared: &SharedStyle,
        shown: Vec<Layer>,
        is_explained: bool,
    ) -> Self {
        let is_diagram = scene.is_diagram();
        let is_game = scene.simulation.is_grid();
        // Orange axes would be lost on orange gaps.
        let fills_faults = is_game
            && (is_diagram || scene.cell.style.colour_by == ColourBy::Fault)
            && scene.cell.image.is_none()
            && shown.contains(&Layer::Ghost)
            && !shown.contains(&Layer::Axes);
        let colouring = Colouring::new(scene, shared.delays);
        // Colours stand apart from a leader as they are.
        let has_notes = !scene.written.note.is_empty() && !colouring.is_on();
        let (ink_in_frame, ink_of_debris) = match (is_explained, is_diagram) {
            (true, true) => (CONSTRUCTION_INK, EXPLAINED.1),
            (true, false) => EXPLAINED,
            (false, _) if is_diagram || fills_faults || has_notes => (SUBDUED, SUBDUED),
            (false, _) => (1.0, 1.0),
        };
        let fills_view = scene.cell.image.is_some()
            || (!shown.contains(&Layer::Frame)
                && scene.cell.camera.zoom >= 1.0
                && scene.simulation.pane.outline.len() == 4);
        let subject = Subject::of(scene);
        let has_labels = !scene.cell.hides(Layer::Labels);
        Self {
            subject,
            pens: Pens::new(scene, shared.cell, shared.framing.is_sheet),
            code: shared.code_of(scene),
            glass: GlassStyle::new(scene, fills_faults),
            frame: match (is_diagram, is_game) {
                (false, _) => FrameStyle::Moulded,
                (true, false) => FrameStyle::Band,
                (true, true) => FrameStyle::Line,
            },
            colouring,
            fills_faults,
            has_bare_edge: scene.cell.camera.fit == Fit::Pane && fills_view,
            is_labelled: has_labels
                && if subject == Subject::Plan { shared.is_wide() } else { shared.is_roomy() },
            has_callouts: has_labels && shared.has_room_for_callouts(),
            ink_in_frame,
            ink_of_debris,
            shown,
        }
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.shown.contains(&layer)
    }

    /// Whether the frame is drawn as the truth that a game's glass is held against.
    pub fn marks_the_window(&self) -> bool {
        self.shows(Layer::Frame) && (self.frame == FrameStyle::Line || self.fills_faults)
    }
}
