//! A scene's keys as typed structs, and the checked [`Scene`] that is made from them.

mod approach;
mod cell;
mod figure;
mod flag;
mod hinge_story;
mod hit;
mod letters;
mod moulding;
mod names;
mod needs;
mod note;
mod outline;
mod pane;
mod pane_text;
mod playback;
mod settings;
mod simulation;
mod timeline;
mod track;
mod values;
mod wall;
mod when;

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

pub(crate) use cell::CellSettings;
pub(crate) use figure::FigureSettings;
pub(crate) use flag::{Flag, FlagGroup};
pub(crate) use hinge_story::{HingeStory, Parting};
pub use hit::{Aim, Strength};
pub(crate) use hit::{Hit, READING_TIME, earliest_hit, times as hit_times};
pub(crate) use letters::Letters;
pub(crate) use names::{
    ColourBy, FileFormat, Fit, Glass, GridVariant, Layer, Look, Pace, ProjectileKind,
    ProjectileSetting, ShardDeed, Side, Theme, Variant,
};
pub(crate) use needs::Need;
pub(crate) use note::Note;
pub(crate) use pane::{Pane, Window, is_allowed_size};
pub(crate) use pane_text::{PaneText, WITHHELD};
pub(crate) use playback::{Playback, Story};
pub(crate) use settings::{CameraSettings, DEFAULT_ELEVATION, FORMAT_VERSION, Physics, Settings};
pub(crate) use simulation::SimulationSettings;
use timeline::Timeline;
pub(crate) use values::ShardChoice;
pub(crate) use wall::{Sill, Wall};
pub(crate) use when::{NamedTimes, When};
#[cfg(all(target_family = "wasm", feature = "page"))]
pub(crate) use {
    names::NamedStrength,
    settings::HitSettings,
    values::{Direction, Fractions, Pixels, Shape, StrengthSetting},
};

use crate::engine::drawing::font::Font;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::{Error, Result};
use crate::engine::units::{Seconds, limits};
use crate::engine::words::text::grouped;

/// A pane, the hits that break it, and how to picture them.
///
/// A `Scene` is always valid: whatever is wrong with its text is reported when it is made.
#[derive(Debug, Clone)]
pub struct Scene {
    pub(crate) simulation: SimulationSettings,
    pub(crate) cell: CellSettings,
    pub(crate) figure: FigureSettings,
    /// The keys that it was made from, so that it can be written out again.
    pub(crate) written: Arc<Settings>,
    /// What is doubtful in its text, such as a key that has no effect.
    pub(crate) warnings: Vec<String>,
}

/// The files that a scene's keys name, once they have been loaded.
pub(crate) struct NamedFiles {
    pub image: Option<Arc<Texture>>,
    pub backdrop: Option<Arc<Texture>>,
    pub font: Font,
    /// The shapes of `pane.text` in that font.
    pub letters: Option<Arc<Letters>>,
}

impl Scene {
    /// Works out what was left out, and checks what no one value's range can.
    pub(crate) fn new(settings: Settings, files: NamedFiles) -> Result<Self> {
        let simulation =
            SimulationSettings::new(&settings, files.image.as_deref().map(Texture::size))?;
        let mut names = NamedTimes { hit: simulation.first_cracked(), end: None };
        let start =
            settings.output.timing.start.and_then(|start| start.time(names)).unwrap_or_default();
        names.end = given_end(&settings, start)?;
        let timeline = Timeline::new(&settings.key, names)?;
        if settings.camera.fit == Fit::Floor && !simulation.physics.floor {
            return Err(Error::in_key(
                "camera.fit",
                "the camera is to fit the floor, and there is none",
            )
            .hint("set physics.floor = true, or leave out camera.fit"));
        }
        if settings.camera.fit == Fit::Plan && !simulation.is_grid() {
            let message = format!(
                "a plan shows how a game rebuilds its window, and {} glass is no game's",
                simulation.variant
            );
            return Err(Error::in_key("camera.fit", message)
                .hint("give --variant gta3, or for the pile from above --fit floor"));
        }
        let text =
            files.letters.map(|letters| PaneText::fitted(letters, &simulation.pane)).transpose()?;
        let cell = CellSettings {
            text: text.map(Arc::new),
            title: settings.title.clone().filter(|title| !title.trim().is_empty()),
            notes: note::checked(&settings.note, &simulation.pane, names)?,
            image: files.image,
            backdrop: files.backdrop,
            camera: settings.camera,
            camera_moves: Arc::new(timeline.camera_moves()),
            followed: settings.camera.shard.map(ShardChoice::id_so_far),
            hinge: None,
            style: settings.style.cell.clone(),
            end: names.end,
            names_its_end: false,
        };
        let figure = FigureSettings::new(&settings, files.font, start, names)?;
        Ok(Self { simulation, cell, figure, written: Arc::new(settings), warnings: Vec::new() })
    }

    /// Makes a scene of other settings, with the same pictures, font and words on the glass.
    pub(crate) fn with_settings(&self, settings: Settings) -> Result<Self> {
        let text = self.cell.text.as_ref().filter(|_| settings.pane.text.is_some());
        let files = NamedFiles {
            image: self.cell.image.clone(),
            backdrop: self.cell.backdrop.clone(),
            font: self.figure.font.clone(),
            letters: text.map(|text| Arc::clone(&text.letters)),
        };
        let mut scene = Self::new(settings, files)?;
        scene.figure.ink_on_host = self.figure.ink_on_host;
        Ok(scene)
    }

    /// Whether shards are drawn as their straight outlines, as the games' always are.
    pub(crate) fn is_plain(&self) -> bool {
        self.cell.style.look != Look::Real || self.simulation.is_grid()
    }

    /// A plan and a game's box are diagrams in any look.
    pub(crate) fn is_diagram(&self) -> bool {
        self.cell.style.look == Look::Diagram
            || self.cell.camera.fit == Fit::Plan
            || (self.simulation.is_grid() && self.cell.switch(Layer::Box) == Some(true))
    }

    /// The hinge that the picture shows by itself, if it does.
    pub(crate) fn lone_hinge(&self) -> Option<&HingeStory> {
        self.cell.hinge.as_deref().filter(|_| self.cell.switch(Layer::Hinges) == Some(true))
    }

    /// Glass that fills the picture has no frame, lest only its sides show. A diagram makes room
    /// for all of it.
    pub(crate) fn shows_frame(&self) -> bool {
        let fills_picture = self.cell.camera.fit == Fit::Pane
            && !self.is_diagram()
            && self.cell.camera_path().all(|camera| camera.zoom >= 1.0);
        self.cell.switch(Layer::Frame).unwrap_or(self.simulation.pane.is_framed && !fills_picture)
    }

    /// A picture on glass with no frame is an effect for a film or a slide, so nothing in it is
    /// explained.
    pub(crate) fn is_an_effect(&self) -> bool {
        self.cell.image.is_some() && !self.simulation.pane.is_framed
    }

    pub(crate) fn explains_a_game(&self) -> bool {
        self.simulation.is_grid() && !self.is_an_effect()
    }

    /// Returns the radians by which `camera` is turned about Z.
    pub(crate) fn bearing(&self, camera: &CameraSettings) -> f64 {
        let followed =
            if camera.follow { self.simulation.pane.attitude.yaw.radians() } else { 0.0 };
        camera.azimuth.unwrap_or_default().radians() + followed
    }

    /// Returns the level way from the pane toward `camera`.
    pub(crate) fn toward(&self, camera: &CameraSettings) -> DVec3 {
        DQuat::from_rotation_z(self.bearing(camera)) * DVec3::NEG_Y
    }

    /// Whether the author has left it to the program how fast the scene plays, and for how long.
    pub(crate) fn is_untimed(&self) -> bool {
        let Settings { output, key, .. } = &*self.written;
        let settings::Timing { speed, length, start, .. } = output.timing;
        speed.is_none()
            && length.is_none()
            && start.is_none()
            && output.duration.is_none()
            && key.is_empty()
    }

    /// Outside a building the pane is a diagram or an effect, which nothing should fly through
    /// unasked.
    pub(crate) fn shows_projectiles(&self) -> bool {
        if self.simulation.is_grid() {
            return false;
        }
        let is_asked_for = self
            .simulation
            .hits
            .iter()
            .any(|hit| hit.projectile.is_some_and(|asked| asked != ProjectileSetting::None));
        let suits = !self.is_plain()
            && self.simulation.pane.is_in_building
            && self.cell.camera.fit != Fit::Pane;
        self.cell.switch(Layer::Projectile).unwrap_or((is_asked_for && !self.is_diagram()) || suits)
    }

    /// A wall would cover a backdrop, and has no place in a picture of the glass alone.
    pub(crate) fn shows_wall(&self) -> bool {
        let suits = self.cell.backdrop.is_none()
            && !self.is_diagram()
            && !self.cell.hides(Layer::Frame)
            && self.cell.camera.fit == Fit::Scene;
        self.simulation.pane.wall.is_some() && self.cell.switch(Layer::Wall).unwrap_or(suits)
    }

    /// The part of the pane's picture that is on the glass, in fractions from its top left.
    pub(crate) fn image_outline(&self) -> Vec<DVec2> {
        // The games rebuild any quad as a rectangle, which shows all of it.
        if self.simulation.is_grid() {
            return vec![DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        }
        let pane = &self.simulation.pane;
        let fractions = pane.outline.iter().map(|&point| point / pane.size());
        fractions.map(|point| DVec2::new(point.x, 1.0 - point.y)).collect()
    }
}

fn given_end(Settings { output, .. }: &Settings, start: Seconds) -> Result<Option<Seconds>> {
    if output.duration.is_some() && output.timing.length.is_some() && output.timing.speed.is_some()
    {
        let message = "length, duration and speed are all given, and any two of them set the third";
        return Err(Error::in_key("output.length", message)
            .hint("leave one out; a flag such as --set output.speed= takes away the scene's own"));
    }
    let end = output.duration.map(|duration| start + duration);
    if end.is_some_and(|end| end.0 > limits::CLOCK_SECONDS) {
        let limit = grouped(limits::CLOCK_SECONDS as usize);
        let message = format!("start plus duration passes {limit} s, where the clock ends");
        let hint = "lower output.start or output.duration";
        return Err(Error::in_key("output.duration", message).hint(hint));
    }
    Ok(end)
}
