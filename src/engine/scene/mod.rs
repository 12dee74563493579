//! A scene's keys as typed structs, and the checked [`Scene`] that is made from them.

mod count;
mod fragment;
mod hit;
mod look;
mod moulding;
mod names;
mod note;
mod outline;
mod pane;
mod settings;
mod timeline;
mod track;
mod values;

use std::sync::Arc;

use glam::DVec2;

pub use hit::{Aim, Strength};
pub(crate) use hit::{Hit, earliest_hit};
pub(crate) use look::Output;
pub(crate) use names::{ColourBy, Fit, Glass, GridVariant, Layer, Look, Variant};
pub(crate) use note::Note;
pub(crate) use pane::{Pane, Window, is_allowed_size};
pub(crate) use settings::{CameraSettings, FORMAT_VERSION, Physics, Settings};
use settings::{GridSettings, LaminatedSettings, RadialSettings, StyleSettings};
use timeline::Timeline;
#[cfg(all(target_family = "wasm", feature = "page"))]
pub(crate) use values::StrengthSetting;

use crate::engine::drawing::font::Font;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::Result;
use crate::engine::units::{Metres, Seconds, limits};

/// A pane, the hits that break it, and how to picture them.
///
/// A `Scene` is always valid: whatever is wrong with its text is reported when it is made.
#[derive(Debug, Clone)]
pub struct Scene {
    pub(crate) variant: Variant,
    pub(crate) seed: u64,
    pub(crate) title: Option<String>,
    pub(crate) pane: Pane,
    /// In order of time.
    pub(crate) hits: Vec<Hit>,
    pub(crate) notes: Vec<Note>,
    pub(crate) font: Font,
    pub(crate) backdrop: Option<Arc<Texture>>,
    /// As it is wherever the timeline does not move it.
    pub(crate) camera: CameraSettings,
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) style: StyleSettings,
    pub(crate) output: Output,
    pub(crate) physics: Physics,
    pub(crate) radial: RadialSettings,
    pub(crate) fragment_size: Metres,
    pub(crate) laminated: LaminatedSettings,
    pub(crate) grid: GridSettings,
    /// What it was made from.
    pub(crate) settings: Arc<Settings>,
    /// About its text.
    pub(crate) warnings: Vec<String>,
}

/// What a scene's keys of these names have led to.
pub(crate) struct NamedFiles {
    pub image: Option<Arc<Texture>>,
    pub backdrop: Option<Arc<Texture>>,
    pub font: Font,
}

impl Scene {
    /// Works out what was left out, and checks what no one value's range can.
    pub(crate) fn new(settings: Settings, files: NamedFiles) -> Result<Self> {
        let written = Arc::new(settings.clone());
        let pane = Pane::new(&settings.pane, settings.variant, files.image)?;
        Ok(Self {
            variant: settings.variant,
            seed: settings.seed,
            title: settings.title.filter(|title| !title.trim().is_empty()),
            hits: hit::in_order(&settings.hit)?,
            notes: note::checked(&settings.note, &pane)?,
            font: files.font,
            backdrop: files.backdrop,
            timeline: Arc::new(Timeline::new(&settings.key)?),
            camera: settings.camera,
            physics: settings.physics,
            radial: settings.radial,
            fragment_size: fragment::size(&settings.tempered, &pane, settings.variant)?,
            laminated: settings.laminated,
            grid: settings.grid,
            style: settings.style,
            output: Output::new(&settings.output, &settings.sheet)?,
            pane,
            settings: written,
            warnings: Vec::new(),
        })
    }

    /// After any other hit at its time.
    pub(crate) fn add_hit(&mut self, hit: Hit) -> Result<()> {
        count::check_count(self.hits.len() + 1, "hits", limits::HITS)?;
        self.hits.insert(self.hits.partition_point(|other| other.time <= hit.time), hit);
        Ok(())
    }

    /// Whether one simulation serves both, because they differ only in how they are pictured.
    pub(crate) fn breaks_as(&self, other: &Self) -> bool {
        fn causes(scene: &Scene) -> impl PartialEq {
            let Pane { window, outline, thickness, moulding, is_framed, attitude: _, image: _ } =
                &scene.pane;
            let Scene {
                seed, variant, hits, physics, radial, fragment_size, laminated, grid, ..
            } = scene;
            (
                seed,
                variant,
                (window, outline, thickness, moulding, is_framed),
                hits,
                physics,
                radial,
                fragment_size,
                laminated,
                grid,
            )
        }
        causes(self) == causes(other)
    }

    /// Whether shards are drawn as their straight outlines, as the games' always are.
    pub(crate) fn is_plain(&self) -> bool {
        self.style.look == Look::Plain || self.variant.grid().is_some()
    }

    pub(crate) fn has_pictures(&self) -> bool {
        self.pane.image.is_some() || self.backdrop.is_some()
    }

    /// The part of the pane's picture that is on the glass, in fractions from its top left.
    pub(crate) fn image_outline(&self) -> Vec<DVec2> {
        // The games rebuild any quad as a rectangle, which shows all of it.
        if self.variant.grid().is_some() {
            return vec![DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        }
        let fractions = self.pane.outline.iter().map(|&point| point / self.pane.size());
        fractions.map(|point| DVec2::new(point.x, 1.0 - point.y)).collect()
    }

    pub(crate) fn camera_at(&self, time: Seconds) -> CameraSettings {
        self.timeline.camera(self.camera, time)
    }

    /// A fair sample of all the ways that the camera stands.
    pub(crate) fn camera_path(&self) -> impl Iterator<Item = CameraSettings> {
        self.timeline.camera_samples().map(|time| self.camera_at(time))
    }

    /// The time on the scene's clock after so many seconds have been played.
    pub(crate) fn time_after(&self, played: f64) -> Seconds {
        self.timeline.time_after(self.output.start, played * self.output.speed)
    }

    /// The seconds that it takes to play as far as `time`.
    pub(crate) fn played_by(&self, time: Seconds) -> f64 {
        self.timeline.played(self.output.start, time) / self.output.speed
    }

    /// How long a hit's cracks take to run out.
    pub(crate) fn crack_time(&self) -> Seconds {
        if self.variant.grid().is_some() { Seconds(0.0) } else { self.radial.crack_time }
    }

    /// When the first hit's cracks have run out; the start of the clock in a scene with no hit.
    pub(crate) fn cracked_time(&self) -> Seconds {
        self.hits.first().map_or(Seconds(0.0), |hit| hit.time + self.crack_time())
    }
}
