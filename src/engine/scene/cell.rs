//! The settings that one cell is drawn with.

use std::sync::Arc;

use super::hinge_story::HingeStory;
use super::names::Layer;
use super::note::Note;
use super::pane_text::PaneText;
use super::settings::{CameraSettings, CellStyle};
use super::timeline::CameraMoves;
use crate::engine::drawing::texture::Texture;
use crate::engine::units::{Seconds, ShardId};

/// Any of these may differ between the cells of a sheet.
#[derive(Debug, Clone)]
pub struct CellSettings {
    pub title: Option<String>,
    pub notes: Vec<Note>,
    /// The picture on the glass.
    pub image: Option<Arc<Texture>>,
    pub text: Option<Arc<PaneText>>,
    pub backdrop: Option<Arc<Texture>>,
    /// The camera as it is wherever no keyframe moves it.
    pub camera: CameraSettings,
    pub camera_moves: Arc<CameraMoves>,
    /// This is the shard that `camera.shard` names.
    pub followed: Option<ShardId>,
    /// This is what happens to that shard on its hinge, where the figure is about that.
    pub hinge: Option<Arc<HingeStory>>,
    pub style: CellStyle,
    /// The time at which it ends, if the scene gives a duration. A sheet plays to its last cell's
    /// end.
    pub end: Option<Seconds>,
    /// Whether a key or a note is timed at the end, so that the last frame must reach it.
    pub names_its_end: bool,
}

impl CellSettings {
    pub fn has_pictures(&self) -> bool {
        self.image.is_some() || self.backdrop.is_some()
    }

    pub fn camera_at(&self, time: Seconds) -> CameraSettings {
        self.camera_moves.camera_at(self.camera, time)
    }

    /// A fair sample of all the ways that the camera stands.
    pub fn camera_path(&self) -> impl Iterator<Item = CameraSettings> {
        self.camera_moves.sample_times().map(|time| self.camera_at(time))
    }

    /// Whether the scene turns `layer` on or off, if it does either.
    pub fn switch(&self, layer: Layer) -> Option<bool> {
        if self.style.hide.contains(&layer) {
            return Some(false);
        }
        self.style.show.contains(&layer).then_some(true)
    }

    pub fn hides(&self, layer: Layer) -> bool {
        self.switch(layer) == Some(false)
    }
}
